"""Scripts that were written for Ruby 1.8 and 1.9. Each case is some Ruby and how its value is shown."""

import random

import pytest
from rpg import every_version

eighteen = pytest.mark.parametrize("version", [1, 2])

PRELUDE = """
def pair(a, b) [a, b] end
def given(*values) values end
def failure; yield; :none; rescue Exception => e; e.class; end
def show(value) STDOUT.puts(value.inspect) end
"""

# What no longer compiles. A surrogate stands for a stray byte.
SYNTAX = [
    ("pair (1, 2)", "[1, 2]"),
    ("x = pair (1, pair (2, 3)); x", "[1, [2, 3]]"),
    ("[7, 8, 9].slice (1, 2).first", "8"),
    ("pair\t (1,\n 2)", "[1, 2]"),
    ("given (*[1, 2])", "[1, 2]"),
    ("given (1 => 2).first.to_a", "[[1, 2]]"),
    ('"<#{pair (1, 2).join}>"', '"<12>"'),
    ("if pair (1, 2) == [1, 2] then :yes end", ":yes"),
    ("Class.new(Array) { def initialize; super (2, 0); end }.new", "[0, 0]"),
    ("def twice; yield (1, 2); end; twice { |a, b| a + b }", "3"),
    ("case 2\nwhen 1: :one\nwhen 2, 3: :two\nend", ":two"),
    ("case 2\nwhen 1:\n :one\nwhen 2 :\n :two\nend", ":two"),
    ("x = 5; case 2\nwhen 2:x\nend", "5"),
    ("x = 2; case 2\nwhen x: 6\nend", "6"),
    ("case 2\nwhen String: 1\nwhen Integer: 2\nend", "2"),
    ("case 2\nwhen File::SEPARATOR: 1\nwhen File::RDWR: 2\nend", "2"),
    ("case :b\nwhen :a: 1\nwhen :b: 2\nend", "2"),
    ('case "b"\nwhen "a": 1\nwhen \'b\': 2\nend', "2"),
    ("case 4\nwhen 1..2: 1\nwhen 3...5: true ? 2 : 3\nend", "2"),
    ("case nil\nwhen true: 1\nwhen nil: 2\nelse 3\nend", "2"),
    ("x = 0; if x == 1: 1 elsif x == 0: 2 end", "2"),
    ("x = 0; while x < 3: x += 1 end; x", "3"),
    ("x = 0; for i in 1..3: x += i end; x", "6"),
    ("def stray\n x = 1\nelse\n x + 1\nend\nstray", "2"),
    ("class Stray\n def go\n  1\n else\n  2\n end\nelse\n A = 3\nend\nStray.new.go + Stray::A", "5"),
    ("begin\n x = 1\nelse\n x + 2\nend", "3"),
    ("{1, 2, 3, 4}.to_a", "[[1, 2], [3, 4]]"),
    ("[[1, 2]].each { |@first, $second| }; [@first, $second]", "[1, 2]"),
    ("x = []; [5].each { |x[0]| }; x", "[5]"),
    ("[[1, 2]].map { |a, a| a }", "[2]"),
    ("_1 = 4; _1 + 1", "5"),
    ("def jumps(x) break if x; 1 end; [jumps(false), failure { jumps(true) }]", "[1, LocalJumpError]"),
    ("def skips(x) next if x; 1 end; skips(false)", "1"),
    ("x = []; for i in 1..2 do x << i; retry if x.size == 2 end; x", "[1, 2, 1, 2]"),
    ("x = []; [1, 2].each { |i| x << i; retry if x.size == 1 }; x", "[1, 1, 2]"),
    ("[].empty? ? Integer:String", "Integer"),
    ('"a\udc82\udca0".unpack("C*")', "[97, 130, 160]"),
    ("'\\n\udcff#{1}'.unpack('C*')", "[92, 110, 255, 35, 123, 49, 125]"),
    ("%w(a \udcff).map { |word| word.unpack('C*') }", "[[97], [255]]"),
    ('x = <<TEXT\n\udcfe\nTEXT\nx.unpack("C*")', "[254, 10]"),
    ("# \udc82\udca0\n1", "1"),
    ("\udc82\udca0 = 3; \udc82\udca0 + 1", "4"),
    (r'"aé".gsub(/[\x80-\xff]/, "_")', '"a__"'),
    (r'["\x81", "a", "é"].map { |text| text =~ /[\x7f-\x9f]/ }', "[0, nil, nil]"),
    (r'x = "b"; "b\xff" =~ /#{x}[\200-\377]/', "0"),
    ('"x\udc82" =~ /\udc82/', "1"),
    (r'"C:\users"', '"C:users"'),
    ('["[" =~ /[[]/, "]" =~ /[]]/, "&" =~ /[[&&]/]', "[0, 0, 0]"),
    (r'["+a-_"[/[\w-_]+/], "b-1"[/[a-\d[:space:]]+/], "a-"[/[\w-_-]+/]]', '["a-_", "-1", "a-"]'),
    # The same shapes in strings and comments, and what still compiles, are left as they are.
    ('pair ("when 1: f (a, b)", 2) # when x: (a, b)', '["when 1: f (a, b)", 2]'),
    ("pair (1, given((2 + 3) * 4))\ngiven (2 + 3) * 4", "[20]"),
    ("case 1\nwhen 1: {a: 1, 'b': 2}.values\nend", "[1, 2]"),
]

EVERY_VERSION = [
    ("[1, 2, 3].pack('C, s*<').unpack('C; s2 z')", "[1, 2, 3]"),
    ("failure { [1].pack('C z C') }", "ArgumentError"),
    ("[File.exists?('script.rb'), Dir.exists?('.'), FileTest.exists?('none')]", "[true, true, false]"),
    ("[1.is_a?(Fixnum), (2**80).is_a?(Bignum), TRUE, FALSE, NIL]", "[true, true, true, false, nil]"),
    ("class Fixnum; def double() self * 2 end end; 4.double", "8"),
    ("[{1 => 2}.index(2), {1 => 2}.indexes(1, 3), [4, 5].indices(1)]", "[1, [2, nil], [5]]"),
    ("[[1, nil, false].nitems, [3].choice]", "[2, 3]"),
    ("x = Thread.critical; Thread.critical = true; [x, Thread.critical]", "[false, true]"),
    ("Thread.exclusive { Thread.exclusive { 5 } }", "5"),
    ("['a'.taint.untaint, 'a'.tainted?, 5 =~ /5/]", '["a", false, nil]'),
    ("[nil.to_s << 'a', true.to_s << 'b', nil.to_s]", '["a", "trueb", ""]'),
    ("[sprintf('%d%', 5), '%s%%%' % 'a', failure { format('%d') }]", '["5%", "a%%", ArgumentError]'),
    ("'ab'.chars.with_index.to_a", '[["a", 0], ["b", 1]]'),
    ("File.open('script.rb') { |file| file.lines.first.class }", "String"),
    ("[Hash.new(:y => 1)[0].to_a, Hash.new { |_, key| key }[2]]", "[[[:y, 1]], 2]"),
    ("x = Hash.new(7).update(1 => 2); [x.reject { |key, _| key == 1 }[1], x[1]]", "[7, 2]"),
    ("Struct.new(:x).new(:y => 1).x.to_a", "[[:y, 1]]"),
    ("Class.new { include Comparable; def <=>(other) other.nothing end }.new == 1", "false"),
    ("def as_lambda(&block) lambda(&block) end; as_lambda { |a| a + 1 }.call(1)", "2"),
    ("def returns; lambda { return 1 }.call; 2; end; returns", "2"),
    ("callcc { |resume| resume.call(3); 4 }", "3"),
    ("[Array::String, failure { Array::Nothing }]", "[String, NameError]"),
    ("Set.new([1]).size + Queue.new.size", "1"),
    ("module Data; A = 1 end; class Warning < Array; end; [Data::A, Warning.new]", "[1, []]"),
    ("module Mixed; def mixed() 9 end end; include Mixed; [self.to_s, 1.mixed]", '["main", 9]'),
    ("Kernel.pair(1, 2)", "[1, 2]"),
    ("@@outside = 1\nclass Inside; def get() @@outside end end\nInside.new.get", "1"),
    ("class << Math; @@lone = 2; def lone() @@lone += 1 end end; Math.lone", "3"),
    (r"Regexp.new('[\x80-\xff]') =~ 'aé'", "1"),
    ("Regexp.new('A', true, 'n') =~ 'ba'", "1"),
    ("x = 1; eval('x += 1'); eval('pair (x, 3)', proc {})", "[2, 3]"),
    ("[[1].instance_eval('pair (size, 2)'), Array.class_eval('pair (name, 2)')]", '[[1, 2], ["Array", 2]]'),
    ("x = 0; [failure { eval('x += 1; eval(\"(\")') }, x]", "[SyntaxError, 1]"),
    ("5.instance_eval { self + 1 }", "6"),
    ("Class.new.class_eval('@@kept = 4; @@kept')", "4"),
    (
        """eval('module Outer; N = 7; [Array.class_eval("N"), [].instance_eval("N")]; end', TOPLEVEL_BINDING)""",
        "[7, 7]",
    ),
]

EIGHTEEN = [
    ("[[195, 169].pack('C,C'), 'é'.unpack('a2,')[0]]", '["é", "é"]'),
    ("['è', 'é'].index('é'.dup.force_encoding('BINARY'))", "1"),
    ("x = Object.new; [x.id == x.object_id, nil.id, 1.type, 5.to_a]", "[true, 4, Integer, [5]]"),
    ("x = Class.new { def method_missing(name) name end }.new; [x.id, x.type]", "[:id, :type]"),
    ("[[*5], Array(:a), [*nil], given(*'a')]", '[[5], [:a], [], ["a"]]'),
    ('[[1, [2]].to_s, "#{[3, 4]}", {1 => 2}.to_s]', '["12", "34", "12"]'),
    ("{1 => 2, 3 => 4}.select { |key, _| key > 1 }", "[[3, 4]]"),
    ("x = {1 => 1, 2 => 2}; x.each { |key, _| x[key + 10] = 0; x.delete(2) }; x.keys", "[1, 11]"),
    ("[{1 => 2}.map { |key, value| key + value }, {1 => 2}.each_value.to_a]", "[[3], [2]]"),
    ("['aé'.size, 'aé'[0], 'aé'[-1], 'a'[1], 'éa'[2, 1], 'éa'[0..1]]", '[3, 97, 169, nil, "a", "é"]'),
    (
        "['éa'.index('a'), 'éa'.index(97), 'éa' =~ /a/, 'éaa'.rindex(/a/), /a/.match('éa').end(0)]",
        "[2, 2, 2, 3, 3]",
    ),
    (
        "x = 'éab'; x[2] = 65; x[3, 1] = 'ü'; x.insert(2, '-'); [x.slice!(0, 2), x.slice!(0), x]",
        '["é", 45, "Aü"]',
    ),
    ("[('' << 195 << 169), 195.chr + 169.chr, [195, 169].pack('C*') + 'é']", '["é", "é", "éé"]'),
    (
        "x = 'é字'; [x.slice!(/./m), x.scan(/./), 'é'.ljust(3), 'ab'.include?(98)]",
        '["é", ["字"], "é ", true]',
    ),
    (r'x = "\xff[é]"; x.gsub!(/\[(.+)\]/) { $1 + "é" }; [x[1..-1], x.split(/\xc3/n).size]', '["éé", 3]'),
    ("'k=é' =~ /=(.)/; [$1, 'ab'[/(b)/] && $1, 'ab'.sub(/a/) { $& * 2 }]", '["é", "b", "aab"]'),
    ("Zlib::Inflate.inflate(Zlib::Deflate.deflate('é')) + 'é'", '"éé"'),
    (
        "File.open('byte', 'wb') { |f| f << 'aé' }; File.open('byte', 'rb') { |f| [f.getc, f.read] }",
        '[97, "é"]',
    ),
    (r'x = []; "a\nb".each { |line| x << line }; [x, "a\nb".to_a.size]', r'[["a\n", "b"], 2]'),
    ("[2**-1, 2**3, (0.1 + 0.2).to_s, 1e20.to_s, 2.0.to_s]", '[0.5, 8, "0.3", "1.0e+20", "2.0"]'),
    ("[Integer(nil), sprintf('%02d%s', nil, nil), failure { Integer('x') }]", '[0, "00", ArgumentError]'),
    ("Struct.new(:a).new.members", '["a"]'),
    (":a.to_i.to_sym", ":a"),
    ("x = Object.new; x.instance_eval { @a = 1 }; x.instance_variables", '["@a"]'),
    ("[Array.instance_methods.include?('push'), Array.instance_methods.include?(:push)]", "[true, true]"),
    ("[Array.const_defined?(:String), Object.const_defined?(:String)]", "[false, true]"),
    ("def ends; proc { return 1 }.call + 1; end; ends", "2"),
    ("[lambda { 1 }.call(2), lambda { |a| a }.call, lambda { |a| a }.call(1, 2)]", "[1, nil, [1, 2]]"),
    ("[$KCODE, VERSION.class]", '["UTF8", String]'),
    ("['a'[0] == ?a, 'b'[0] - ?a, 'b'[0] > ?a, 'a' == 'a', 'a' == 'b']", "[true, 1, true, true, false]"),
    ("'a5-'.unpack('C*').map { |c| case c when ?a then 1 when ?0..?9 then 2 else 3 end }", "[1, 2, 3]"),
    (
        "class Twice; A = 1; end\nx = Twice\nclass Twice < Array; end\n[x::A, Twice.new, Twice.constants]",
        "[1, [], []]",
    ),
    ("class Twice < Hash # again\nend\nTwice.superclass", "Hash"),
    ("module Own\n class Twice < Array; A = 2; end\n class Twice < ::Array\n end\nend\nOwn::Twice::A", "2"),
    ("class Own::Twice < String\nend\n[Own::Twice.superclass, Twice.superclass]", "[String, Hash]"),
    ("class Plane < Sprite\nend\nPlane.superclass", "Sprite"),
    # Ruby's own library still gets today's.
    ("require 'shellwords'; Shellwords.split('é \"a b\"')", '["é", "a b"]'),
]

NINETEEN = [
    ("Class.new { def initialize(a) super end }.new(1).class.class", "Class"),
    ("['é'.size, 'é'[0], [1].to_s, ?a]", '[1, "é", "[1]", "a"]'),
    ("[1.respond_to?(:id), 1.respond_to?(:to_a), failure { Integer(nil) }]", "[false, false, TypeError]"),
]


def as_bytes(source):
    return source.encode(errors="surrogateescape")


def check(rpg, cases, version, run="load(name); $value"):
    """Each case is a script of its own, in which `$value` takes the last statement."""
    files = {
        f"{index}.rb": as_bytes(f"$value = begin\n{code}\nend\n") for index, (code, _) in enumerate(cases)
    }
    script = f"""{PRELUDE}
        {len(cases)}.times do |index|
          name = "#{{index}}.rb"
          show(begin; {run}; rescue Exception => e; e.message[0, 200]; end)
        end
    """
    shown = rpg.output(script, version=version, files=files)
    assert list(zip((code for code, _ in cases), shown, strict=True)) == cases


@every_version
def test_old_syntax_runs(rpg, version):
    check(rpg, SYNTAX, version)


@pytest.mark.parametrize("version", [1, 3])
def test_old_syntax_runs_in_eval(rpg, version):
    check(rpg, SYNTAX, version, run="eval(File.open(name, 'r:utf-8') { |file| file.read })")


@every_version
def test_methods_that_have_gone_or_changed_are_back(rpg, version):
    check(rpg, EVERY_VERSION + (NINETEEN if version == 3 else EIGHTEEN), version)


@pytest.mark.parametrize(("seed", "version"), [(1, 1), (2, 3)])
def test_any_mixture_of_old_syntax_in_one_script_runs(rpg, seed, version):
    cases = random.Random(seed).choices([case for case in SYNTAX if "_1" not in case[0]], k=120)
    script = PRELUDE + "".join(
        f"1.times do\nshow(begin\n{code}\nend)\nend\n" for code, _ in cases if "def " not in code
    )
    assert rpg.output(as_bytes(script), version=version) == [
        shown for code, shown in cases if "def " not in code
    ]


def test_a_repaired_script_keeps_its_lines(rpg):
    script = "def f(a, b) end\nf (1,\n 2)\ncase 1\nwhen 1: nil\nend\nraise 'here'\n"
    assert "script.rb:7: here" in rpg.error(script, version=1)


def test_a_true_mistake_is_reported_at_its_own_line(rpg):
    message = rpg.error("def f(a, b) end\nf (1, 2)\nx = 1 +* 2\n", version=1)
    assert "script.rb:3:" in message
    assert "SyntaxError" in message


def test_a_game_may_alias_and_replace_what_was_put_back(rpg):
    script = """
        class String
          alias getbyte []
          alias old_size size
          def size() old_size + 100 end
        end
        module Prism; end
        alias old_eval eval
        x = 1
        STDOUT.puts "é".getbyte(0), "é".size, old_eval("[x, 2].slice (0, 1)"), Prism.constants.size
    """
    assert rpg.output(script, version=1) == ["195", "102", "1", "0"]


@every_version
def test_ordinary_scripts_keep_the_fast_paths_and_need_no_second_parser(rpg, version):
    script = """
        fast = {
          Integer => %w[+ - * / % < <= > >= == === & | succ], Float => %w[+ - * / < <= > >= ==],
          Array => %w[[] []= << size length empty? + max min each], Hash => %w[[] []= size empty?],
          String => %w[== === + empty?], Symbol => %w[== ===], NilClass => %w[nil? ===],
        }
        fast.each do |owner, names|
          names.each do |name|
            place = owner.instance_method(name).source_location
            replaced = owner.private_method_defined?("modern #{name}") || (place && place[0] !~ /internal/)
            STDOUT.puts "#{owner}##{name}" if replaced
          end
        end
        STDOUT.puts RubyVM::YJIT.enabled?, $LOADED_FEATURES.grep(/prism/).size
    """
    assert rpg.output(script, version=version) == ["true", "0"]


@eighteen
def test_editing_a_string_by_position_matches_a_list_of_bytes(rpg, version):
    script = """
        srand(7)
        text, bytes = "é字a" * 9, ("é字a" * 9).unpack("C*")
        500.times do
          at, count = rand(bytes.size), rand(4)
          other = Array.new(rand(5)) { rand(256) }
          raise "read" unless text[at, count].unpack("C*") == bytes[at, count] && text[at] == bytes[at]
          case rand(4)
          when 0 then text[at, count] = other.pack("C*"); bytes[at, count] = other
          when 1 then text.insert(at, other.pack("C*")); bytes.insert(at, *other)
          when 2 then other.each { |byte| text << byte }; bytes.concat(other)
          else raise "cut" unless text.slice!(at, count).unpack("C*") == bytes.slice!(at, count)
          end
          raise "edit" unless text.unpack("C*") == bytes && (text + "é").size == bytes.size + 2
        end
        STDOUT.puts "same"
    """
    assert rpg.output(script, version=version) == ["same"]


@every_version
def test_a_native_long_has_four_bytes_as_on_windows(rpg, version):
    script = "puts [1, 2].pack('l!L_').size, [3, -4].pack('ll').unpack('l!*').inspect"
    assert rpg.output(script, version=version) == ["8", "[3, -4]"]


@every_version
def test_a_backtrace_has_the_old_form_and_only_the_games_lines(rpg, version):
    script = """class Hero
          def self.read; 1.then { return caller(0, 1) + caller(2, 1) }; end
          def find; File.open('gone'); end
        end
        begin; Hero.new.find; rescue; puts $!.backtrace.last(2), $!.backtrace.grep(/molt>/).size; end
        puts Hero.read
    """
    top, block = [":in `<main>'", "block in "] if version == 3 else ["", ""]
    assert [line.rpartition("script.rb:")[2] for line in rpg.output(script, version=version)] == [
        "3:in `find'",
        f"5{top}",
        "0",
        f"2:in `{block}read'",
        f"6{top}",
    ]


def test_eval_may_open_a_class_with_another_superclass_in_1_8(rpg):
    script = r"""
        class Twice < Array; end
        eval("puts Twice.superclass\nclass Twice < Hash\nend")
        eval("puts Twice.superclass\nclass Twice < String\nend", binding, 'more', 40)
        puts Twice.superclass
    """
    assert rpg.output(script, version=2) == ["Array", "Hash", "String"]


@eighteen
def test_a_script_that_needs_repair_has_its_spaced_brackets_read_as_in_1_8(rpg, version):
    script = """
        def half (number) number / 2 end
        puts (1 + 2) * 3
        puts 'x'.is_a? (Array) ? 0 : 'x'.is_a? (String) ? 1 : 2
        x = half (8) + 2
        puts x, [1, 2].fetch (5, 7)
    """
    assert rpg.output(script, version=version) == ["9", "1", "6", "7"]


@every_version
def test_a_game_may_answer_every_missing_method(rpg, version):
    script = """
        class Object; def method_missing(*) nil end; end
        save_data([1, 'a'], 'kept')
        Sprite.new.bitmap = Bitmap.new(2.5, 2)
        puts rand(1), [7, 8][1.0], 'ab'[0.0, 1], 3.nothing.inspect, load_data('kept'), File.exist?('KEPT')
    """
    assert rpg.output(script, version=version) == ["0", "8", "a", "nil", "1", "a", "true"]
