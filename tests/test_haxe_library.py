"""Haxe's language and standard library, in a game."""

import json
import random
import re

import haxe_games as haxe
import pytest

TYPES = """
    using StringTools;
    enum Shape { Dot; Box(w:Int, h:Int); }
    interface Named {}
    class Base implements Named { public var x = 1; public function new() {} public function twice(n) return 2 * n; }
    class Derived extends Base {}
"""

EXPECTED = {
    # Numbers
    "6 / 2": "3",
    "[0.5, 1 / 0, -1 / 0, Math.NaN, -7 % 3, 1e15]": "[0.5,Infinity,-Infinity,NaN,-1,1000000000000000]",
    "{ var f:Float = 1; for (_ in 0...30) f *= 10; f > 9e29; }": "true",
    "[Math.pow(2, 10), Math.atan2(0, 1), Math.round(2.5), Math.floor(-0.5), Math.max(1, 2)]": "[1024,0,3,-1,2]",
    "[3.9, -3.9, 4294967301.0, Math.NaN].map(Std.int)": "[3,-3,5,0]",
    '["12px", "0xff", "x"].map(Std.parseInt)': "[12,255,null]",
    '["-.5", "1e3x", "2e", "x", " 7."].map(Std.parseFloat)': "[-0.5,1000,2,NaN,7]",
    "{ var n:haxe.Int32 = 0x7fffffff; n + 1; }": "-2147483648",
    "haxe.Int64.toStr(haxe.Int64.make(1, 0) * 1000 - 1)": "4294967295999",
    "{ var n = 0; do { if (++n < 3) continue; break; } while (true); n; }": "3",
    # FNV-1a, xorshift32 and a linear congruential generator
    '{ var h = 0x811c9dc5; for (c in "hello world") h = (h ^ c) * 16777619; h.hex(); }': "D58B3FA7",
    "{ var x = 1; for (_ in 0...3) { x ^= x << 13; x ^= x >>> 17; x ^= x << 5; } x; }": "-1647531835",
    "{ var s = 1; for (_ in 0...3) s = (s * 1103515245 + 12345) & 0x7fffffff; s; }": "662824084",
    # Strings
    '" a b ".trim().replace(" ", "-").lpad("0", 5).toUpperCase()': "00A-B",
    'StringTools.hex(-1) + "a b&".urlEncode() + "<".htmlEscape()': "FFFFFFFFa%20b%26&lt;",
    '"é\\n+".urlEncode() + "a+%2B%0D%0A".urlDecode().length': "%C3%A9%0A%2B5",
    """'<é☺"'.htmlEscape(true) + Xml.parse("<a>é</a>")""": "&lt;é☺&quot;<a>é</a>",
    '"_hx_bind(a(),a().b) function(_,...) return "': "_hx_bind(a(),a().b) function(_,...) return ",
    '[for (code in "ab") code]': "[97,98]",
    'haxe.crypto.Md5.encode("a")': "0cc175b9c0f1b6a831c399e269772661",
    'haxe.crypto.Sha1.encode("a")': "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8",
    'haxe.crypto.Base64.encode(haxe.io.Bytes.ofString("héllo"))': "aMOpbGxv",
    "{ var b = haxe.io.Bytes.alloc(8); b.setDouble(0, -1.25); b.getDouble(0); }": "-1.25",
    'Xml.parse("<a b=\'c\'/>").firstElement().get("b")': "c",
    'new haxe.Template("::n::!").execute({n: 3})': "3!",
    'DateTools.format(new Date(2020, 1, 3, 4, 5, 6), "%F %T")': "2020-02-03 04:05:06",
    '{ var u:UnicodeString = "aé☺b"; [u.length, u.indexOf("b"), u.charCodeAt(2)] + u.substr(-3, 2); }': "[4,3,9786]é☺",
    '[for (at => code in new UnicodeString("é😀")) at + code]': "[233,128513]",
    # Collections
    "[for (i in 0...7) i]": "[0,1,2,3,4,5,6]",
    "{ var a = [31, 12, 33, 11, 2]; a.sort((x, y) -> Std.int(x / 10) - Std.int(y / 10)); a; }": "[2,12,11,31,33]",
    "{ var a = [1, null, 3, null]; ([a.shift(), a.length, a] : Array<Dynamic>); }": "[1,3,[null,3,null]]",
    "{ var a = [1, 2, 3, 4]; [a.slice(-9, -1), a.splice(-3, 2), a, a.splice(5, 1)]; }": "[[1,2,3],[2,3],[1,4],[]]",
    '[for (v in (["a" => null] : Map<String, Null<Int>>)) v]': "[null]",
    "[for (k => v in [1 => 2]) k + v]": "[3]",
    "[Box(1, 2) => 5][Box(1, 2)]": "5",
    "{ var m = [for (i in 0...9) new Base() => i]; [for (v in m) v]; }": "[0,1,2,3,4,5,6,7,8]",
    # Reflection
    "{b: [Dot, Box(1, 2)], a: null}": "{ a : null, b : [Dot,Box(1,2)] }",
    "[-1, 0.5, 3e9].map(Type.typeof)": "[TInt,TFloat,TFloat]",
    "Std.isOfType(new Derived(), Named) && !Std.isOfType(new Base(), Derived)": "true",
    'Type.getClassName(Type.getClass(Type.createInstance(Type.resolveClass("Derived"), [])))': "Derived",
    'Type.createEnum(Shape, "Box", [3, 4]).equals(Box(3, 4))': "true",
    "Box(3, 4).getIndex() + ' ' + Box(3, 4).getParameters() + Shape.getConstructors()": "1 [3,4][Dot,Box]",
    '{ var b = new Base(); Reflect.callMethod(b, Reflect.field(b, "twice"), [4]); }': "8",
    "Reflect.fields(Reflect.copy({a: 1}))": "[a]",
    'haxe.Unserializer.run(haxe.Serializer.run({a: [Box(1, -2)], b: "é"}))': "{ a : [Box(1,-2)], b : é }",
    # JSON
    "haxe.Json.stringify([1, -2, 1.5, 6 / 2, null, {a: 'é\"'}])": '[1,-2,1.5,3,null,{"a":"é\\""}]',
    """haxe.Json.parse('{"a": [1, null, -2.5e1], "b": null, "c": "\\\\ud83d\\\\ude00"}')""": (
        "{ a : [1,null,-25], b : null, c : 😀 }"
    ),
    'haxe.Json.parse("[1,]")': "throws Invalid char 93 at position 3",
    'haxe.Json.parse("[1")': "throws Invalid JSON: it ends too soon",
    # Regular expressions
    '~/(\\w+)@(\\w+)/g.replace("a@b c@d", "$2$$$1")': "b$a d$c",
    '[~/, */g.split("a, b,,c"), ~/,/.split("a,b,c"), ~//g.split("aé")].join(" ")': "[a,b,,c] [a,b,c] [a,é]",
    '~/[à-ÿ]+|^B/gim.map("éé\\nb", r -> "" + r.matchedPos().len).split("\\n")': "[4,1]",
    'new EReg(EReg.escape("a.(b"), "").match("a.(b")': "true",
    'new EReg("(a", "")': "throws EReg: a ( is not closed, at position 2 of /(a/",
    # The system
    '[Sys.getEnv("GREETING"), Sys.getEnv("NOT_SET")]': "[hello,null]",
    "Sys.args()": "[one,two]",
    "Sys.time() > 1e9": "true",
    '{ sys.io.File.saveContent("a/b.txt", "kept"); sys.io.File.getContent("a/b.txt"); }': "kept",
    '{ sys.io.File.copy("a/b.txt", "c"); sys.io.File.getBytes("c").toHex(); }': "6b657074",
    '["a/b.txt", "src", "nothing"].map(sys.FileSystem.exists)': "[true,true,false]",
    'sys.FileSystem.readDirectory("src")': "[Main.hx]",
    "haxe.CallStack.callStack()[0].match(FilePos(_, 'src/Main.hx', _))": "true",
    'Sys.command("ls")': "throws Sys.command can't be used in a Molt game: it starts no other programs",
}


def test_the_standard_library_gives_what_it_does_on_other_targets(game):
    game.env["GREETING"] = "hello"
    assert (
        dict(zip(EXPECTED, haxe.values(game, EXPECTED, "--", "one", "two", types=TYPES), strict=True))
        == EXPECTED
    )


def signed(number):
    return (number + 2**31) % 2**32 - 2**31


def random_json(chance, depth=0):
    kind = chance.randrange(4 if depth > 2 else 6)
    if kind == 4:
        return [random_json(chance, depth + 1) for _ in range(chance.randrange(4))]
    if kind == 5:
        return {f"k{i}": random_json(chance, depth + 1) for i in range(chance.randrange(4))}
    text = "".join(chance.choices('a"\\\n\t/é😀', k=3))
    return [chance.choice([None, True, False]), chance.randint(-(2**40), 2**40), chance.uniform(-9, 9), text][
        kind
    ]


def random_pattern(chance, depth=0):
    def term():
        kind = chance.randrange(10 if depth < 2 else 7)
        if kind == 6:
            return chance.choice(["^", "$", r"\b", "(?=a)", "(?!b)", "(?<=a)", "(?<!b)"])
        if kind < 6:
            atom = chance.choice(["a", "b", "a", "b", ".", "[ab]", "[^a]", r"\w", r"\s"])
        else:  # never empty, since engines differ over a repeat of nothing
            options = (chance.choice("ab") + random_pattern(chance, depth + 1) for _ in range(kind - 6))
            atom = chance.choice(["(", "(?:"]) + "|".join(options) + ")"
        return atom + chance.choice(["", "", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}"])

    return "".join(term() for _ in range(chance.randint(1, 3 - depth)))


def test_bits_json_and_patterns_agree_with_python_on_random_cases(game):
    chance = random.Random(8)
    edges = [0, 1, -1, 31, 32, 2**31 - 1, -(2**31)]
    pairs = [[chance.choice([*edges, signed(chance.getrandbits(32))]) for _ in "ab"] for _ in range(300)]
    documents = [random_json(chance) for _ in range(200)]
    searches = [[random_pattern(chance), "".join(chance.choices("aab ", k=8))] for _ in range(600)]
    main = """
        class Main {
          static function init() {
            final cases = haxe.Json.parse(sys.io.File.getContent("cases.json"));
            final bits = (cases.pairs : Array<Array<Int>>).map(pair -> {
              final a = pair[0], b = pair[1];
              [a & b, a | b, a ^ b, ~a, a << b, a >> b, a >>> b, (a * 31 + b) | 0];
            });
            final found = (cases.searches : Array<Array<String>>).map(search -> {
              final pattern = new EReg(search[0], "");
              pattern.match(search[1]) ? pattern.replace(search[1], "<$0>") : null;
            });
            Sys.println(haxe.Json.stringify({bits: bits, documents: cases.documents, found: found}));
          }
        }"""
    cases = json.dumps({"pairs": pairs, "documents": documents, "searches": searches}, indent=1)
    got = json.loads(haxe.write(game, main, {"cases.json": cases}).output()[0])

    for (a, b), bits in zip(pairs, got["bits"], strict=True):
        by = b & 31
        wanted = [a & b, a | b, a ^ b, ~a, a << by, a >> by, a % 2**32 >> by, a * 31 + b]
        assert bits == list(map(signed, wanted)), (a, b)
    assert got["documents"] == documents
    for (pattern, text), found in zip(searches, got["found"], strict=True):
        wanted = re.sub(pattern, r"<\g<0>>", text, count=1) if re.search(pattern, text) else None
        assert found == wanted, (pattern, text)


def test_timers_run_in_game_time_and_main_runs_before_init(game):
    main = """
        class Main {
          static var frame = 0;
          static function main() {
            trace("main", 1);
            haxe.Timer.delay(() -> Sys.println('once $frame ${haxe.Timer.stamp()}'), 500);
            final timer = new haxe.Timer(100);
            timer.run = () -> { Sys.println('tick $frame'); if (frame > 10) timer.stop(); };
          }
          static function init() Sys.println("init");
          static function update(dt:Float) frame++;
        }"""
    lines = haxe.write(game, main).output(frames=60)
    assert lines == ["src/Main.hx:4: main, 1", "init", "tick 5", "tick 11", "once 29 0.5"]


@pytest.mark.parametrize(
    ("use", "name"),
    [('new sys.io.Process("ls")', "sys.io.Process"), ('haxe.Http.requestUrl("")', "sys.Http")],
)
def test_a_class_that_cannot_work_is_refused_by_name_where_it_is_used(game, use, name):
    error = haxe.write(game, f"class Main {{\n static function init() {use}; }}").error()
    assert f"src/Main.hx:2: {name} can't be used in a Molt game" in error


def test_threads_are_refused_by_name(game):
    error = haxe.write(game, "function init() sys.thread.Thread.current();").error()
    assert "sys.thread.Thread can't be used in a Molt game" in error
