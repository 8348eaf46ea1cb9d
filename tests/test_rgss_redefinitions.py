"""A game that replaces Ruby's own methods gets its replacements, and Molt's Ruby doesn't."""

from pathlib import Path

from rpg import every_version
from rpg_files import project

LIBRARY = Path(__file__).parents[1] / "src/ruby/lib"

# All but those that Ruby itself calls by name, and `nitems`, which the game goes on to use.
REPLACE_EVERYTHING = """
spared = %w[default each each_line match nitems to_a to_str to_ary to_int to_proc].map { |name| name.to_sym }
victims = [Array, Hash, String, Symbol, Integer, Float, Range, Regexp].map do |owner|
  names = (owner.instance_methods - Object.instance_methods).map { |name| name.to_sym }
  names.grep(/\\A[a-z]\\w*[?!]?\\z/).map { |name| [owner, name] }
end.flatten(1)
victims += %w[format sprintf loop proc lambda sleep tap then Array Integer String].map { |name| [Object, name] }
victims.reject! { |_, name| spared.include?(name) }
victims.each { |owner, name| owner.send(:define_method, name) { |*| raise "replaced #{name}" } }
"""

USE_MOLT = """
save_data([1, 'é'], 'data\\\\Kept')
STDOUT.puts load_data('DATA/kept')[1], Dir.glob('data/k*'), Dir.entries('DATA')[2], [nil, 1].nitems
STDOUT.puts File.open('game.INI') { |file| file.gets }, RPG::Map.new(2, 3).data.ysize
title = "\\0" * 5
Win32API.new('kernel32', 'GetPrivateProfileString', 'pppplp', 'l').call('game', 'title', '', title, 6, 'Game.ini')
window = Win32API.new('user32', 'FindWindow', 'pp', 'l').call('RGSS Player', nil)
STDOUT.puts title, Win32API.new('user32', 'MoveWindow', 'lllll', 'l').call(window, 0, 0, 400, 300)
load 'EXTRA.rb'
1.clamp(2, 3)
"""


@every_version
def test_molt_works_whatever_a_game_replaces(game, version):
    files = project(version, "Title=Quest", Replace=REPLACE_EVERYTHING, Main=USE_MOLT)
    result = game.run(files={**files, "extra.rb": "STDOUT.puts 'extra'"})
    assert result.stderr.startswith("molt: error: Replace:8: replaced clamp (RuntimeError)")
    assert "from Main:9" in result.stderr
    assert result.stdout.split() == ["é", "data/Kept", "Kept", "1", "[Game]", "3", "Quest", "1", "extra"]


@every_version
def test_old_syntax_is_repaired_after_a_game_adds_what_its_ruby_lacked(game, version):
    additions = """
        class Array
          def first() self[0] end
          def last() self[-1] end
          def sum(field) 0 end
          def count() size end
          def find(wanted) index(wanted) end
          def to_h() {} end
        end
        class String
          def lines() split("\\n") end
          def bytes() size end
          def start_with?(text) index(text) == 0 end
          def end_with?(text) rindex(text) == size - text.size end
          def b() "<b>#{self}</b>" end
        end
        def format(text) text end
        def type(text) text end
    """
    main = """
        @@outside = 1
        def pair(a, b) [a, b] end
        case pair (1, 2).last
        when 2: STDOUT.puts 'é' =~ /[\\x80-\\xff]/, 'x'.b, eval('pair (3, 4)').count
        end
    """
    said = game.output(files=project(version, Additions=additions, Main=main))
    assert said == ["0", "<b>x</b>", "2"]


def test_all_of_molts_ruby_uses_the_originals():
    others = {
        file.name
        for file in LIBRARY.rglob("*.rb")
        if "\nusing Molt::Native::Originals\n" not in file.read_text()
    }
    assert others == {"boot.rb", "originals.rb", "reference.rb", "rpg.rb"}
