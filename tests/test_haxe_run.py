"""Running, testing and packing a Haxe game, and what its errors say."""

import random
import re
import shutil
import subprocess
import zipfile

import haxe_games as haxe
import pytest
from harness import ROOT

SMALL = 'class Main { static function update(dt:Float) Sys.println("hello"); static function draw() {} }'


def test_statics_of_the_main_class_are_the_settings_and_callbacks(game):
    main = """
        package my;
        class Game {
          static final width = 20 * 2;
          static var height = half(60);
          static var frames = 0;
          static function half(n:Int) return n >> 1;
          static function update(dt:Float) frames++;
          static function draw() untyped __lua__("molt.gfx.clear({0})", #if green 0x00ff00 #else 0 #end);
          static function running() return frames < 3;
          static function quit() Sys.println('quit at $frames');
        }"""
    hxml = "# Comments, long flags and other files\n--class-path code\n-L molt\nmore.hxml\n--lua out.lua\n"
    haxe.write(
        game, "", {"game.hxml": hxml, "more.hxml": "-D green\r\n--main my.Game\r\n", "code/my/Game.hx": main}
    )
    result = game.molt("run", game.path / "game.hxml", "--headless", "--capture", game.base / "capture.png")
    assert (result.returncode, result.stdout, result.stderr) == (0, "quit at 3\n", "")
    assert (game.captured().size, game.captured().getpixel((5, 5))) == ((40, 30), (0, 255, 0))
    assert not (game.path / "out.lua").exists()


def test_a_lone_main_is_a_task_that_ends_the_game_after_its_timers(game):
    main = 'function main() haxe.Timer.delay(() -> Sys.println("late"), 200);'
    assert haxe.write(game, main).output(frames=None) == ["late"]


FAILING = """
    class Broken extends haxe.Exception {
      public function new() {
        super("it broke");
      }
    }
    class Main {
      static var nothing:{x:Int};
      static var list:Array<Int>;
      static inline function inlined() return nothing.x;
      static function fail(how:String):Int {
        final unused = [1].map(n -> {
          n + 1;
        });
        if (how == "null")
          return nothing.x; // null
        else if (how == "inline")
          return inlined(); // inline
        switch how {
          case "value":
            throw {code: 7}; // value
          case "exception":
            try {
              throw new Broken(); // exception
            } catch (e:String) {}
          case "library":
            return Lambda.count(list); // library
          case "engine":
            untyped __lua__("molt.gfx.rect(nil)"); // engine
        }
        return 0;
      }
      static function relay() return fail(Sys.args()[0]);
      static function update(dt:Float) {
        relay(); // caller
      }
    }"""


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("null", "attempt to index a nil value (field 'nothing')"),
        ("inline", "attempt to index a nil value"),
        ("value", "{ code : 7 }"),
        ("exception", "it broke"),
        ("library", "attempt to index a nil value"),
        ("engine", "gfx.rect: argument 1 (x)"),
    ],
)
def test_an_error_names_the_haxe_line_and_its_callers(game, how, message):
    error = haxe.write(game, FAILING).error(None, "--", how)
    first, excerpt, *traceback = error.splitlines()
    assert first.startswith(f"molt: error: {haxe.line_of(game, f'// {how}')}: {message}")
    assert excerpt.endswith(f"// {how}")
    places = re.findall(r"\S+:\d+(?=: in )", "\n".join(traceback))
    assert places[-2:] == [haxe.line_of(game, "function relay"), haxe.line_of(game, "// caller")]
    assert ".lua" not in error


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"game.hxml": "-cp src\n-lib molt\n"}, "game.hxml: names no main class"),
        ({"game.hxml": haxe.HXML + "--js a.js\n"}, "game.hxml:4: Molt compiles a game to Lua, so --js"),
        ({"game.hxml": "-cp src\n-main Other\n"}, "Type not found : Other"),
        (
            {haxe.MAIN: "class Main {\n function update(dt:Float) {} }"},
            "src/Main.hx:2: Main.update must be static",
        ),
        ({haxe.MAIN: "class Main {\n static var width = -1; }"}, "src/Main.hx:2: the game's width"),
    ],
)
def test_a_mistake_in_the_project_says_where_it_is(game, files, message):
    assert message in haxe.write(game, SMALL, files).error()


def test_a_missing_compiler_is_named_and_molt_haxe_names_another(game):
    real = shutil.which("haxe")
    haxe.write(game, SMALL).env["PATH"] = str(game.base)
    assert "there is no `haxe` on the PATH; install it" in game.error()
    game.env["MOLT_HAXE"] = str(game.base / "absent")
    assert f"MOLT_HAXE names {game.base / 'absent'} as the Haxe compiler" in game.error()
    game.env["MOLT_HAXE"] = real
    assert game.output() == ["hello"]
    assert re.search(rf"Haxe +{real}, version \d", game.molt("doctor").stdout)


def test_a_replay_repeats_random_numbers_timers_and_the_clock(game):
    main = """
        class Main {
          static function init() new haxe.Timer(50).run = () -> Sys.println('${Math.random()} ${Sys.time()}');
        }"""
    replay = game.base / "game.replay"
    recorded = haxe.write(game, main).output(None, "--seed", 5, "--record", replay, frames=12)
    assert len(set(recorded)) == 4
    assert game.output(None, "--replay", replay, frames=12) == recorded


def test_molt_test_reaches_a_games_classes(game):
    main = "class Main { static var frames = 0; static function update(dt:Float) frames++; }"
    test = """
        for _, count in ipairs({ 2, 3 }) do
          molt.test("counts to " .. count, function(t)
            t:step(count)
            t:equal(Main.frames, count)
          end)
        end"""
    result = haxe.write(game, main, {"tests/count.lua": test}).molt("test", game.path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "2 passed" in result.stdout


def test_a_test_can_be_written_in_haxe(game):
    main = """class Main { static function draw() {
        molt.Gfx.polygon(haxe.ds.Vector.fromArrayCopy([0, 0, 40, 0, 0, 40]), 0xff0000); } }"""
    checks = """@:keep class Checks { static function run(t:molt.Test) {
        t.step(); t.pixelIs(5, 5, 0xff0000); t.equal({a: [1]}, {a: [1]});
        t.equal([1], [2]); } }"""
    files = {
        "game.hxml": haxe.HXML + "Checks\n",
        "src/Checks.hx": checks,
        "tests/all.lua": 'molt.test("in Haxe", Checks.run)',
    }
    result = haxe.write(game, main, files).molt("test", game.path)
    assert "src/Checks.hx:3: Test:equal: at [1]: expected 2, got 1" in result.stdout


def test_a_pack_has_the_lua_compiled_in_and_needs_no_haxe(game):
    main = 'class Main {\n static function update(dt:Float) { Sys.println("hello");\n throw "bye"; } }'
    result = haxe.write(game, main).molt("pack", game.path, "-o", game.base / "out")
    assert result.returncode == 0, result.stderr
    with zipfile.ZipFile(game.base / "out" / "game.zip") as packed:
        assert sorted(packed.namelist()) == [".molt/game.lua", ".molt/pack.json"]
    command = [game.base / "out" / "game", "--headless", "--frames", "1"]
    played = subprocess.run(command, env={**game.env, "PATH": ""}, capture_output=True, text=True)
    assert played.stdout == "hello\n"
    assert "src/Main.hx:3: bye" in played.stderr


def test_a_long_function_stays_within_luas_limit_on_locals(game):
    """Each inlined call leaves locals behind. The game's own must outlive those, and still be captured."""
    chance = random.Random(1)
    lines, total = [], 0
    for n in range(300):
        name = f"v{n % 40}"
        if n < 40 or chance.random() < 0.2:
            lines.append(
                f"var {name} = World.actor().add(new Transform({{x: {n}}})); reads.push(() -> {name}.x);"
            )
            total += n
        else:
            lines.append(
                chance.choice(
                    [
                        f"{name}.x += Gfx.size().width / 640;",
                        f"try {name}.x += World.actor().children().length + 1 catch (e) {{}}",
                        f"if (Gfx.size().width < 0) return; else {{ var one = Gfx.size(); {name}.x += one.width / 640; }}",
                        f"for (i in 0...3) {{ if (i == Gfx.size().width % 2) continue; {name}.x++; break; }}",
                    ]
                )
            )
            total += 1
    body = "\n".join(lines)
    main = f"""import molt.*;
        class Main {{ static function init() {{ final reads = [];
        {body}
        Sys.println(Lambda.fold(reads, (read, sum) -> sum + read(), 0.0));
        throw "last"; }} }}"""
    haxe.write(game, main.replace('throw "last";', ""))
    assert game.output(None) == [str(total)]
    assert haxe.line_of(haxe.write(game, main), "throw") + ": last" in game.error()


def test_the_main_class_may_be_named_by_its_file_and_have_a_native_name(game):
    main = '@:native("a.B") class Main { static function init() Sys.println("ran"); }'
    assert haxe.write(game, main, {"game.hxml": "-cp src\n--main Main.hx\n"}).output(None) == ["ran"]


def test_a_type_that_a_wildcard_import_hides_is_named(game):
    main = (
        "import molt.*;\nclass Main { static function init() { Camera.mine(); new Point(); } } class More {}"
    )
    files = {
        "src/Camera.hx": "class Camera { public static function mine() {} }",
        "src/Point.hx": "class Point { public function new() {} }",
    }
    error = haxe.write(game, "import Point; " + main, files).error()
    assert error.count("src/Main.hx:1: `import molt.*` makes Camera mean molt.Camera here") == 1
    assert "makes Point" not in error


@pytest.mark.parametrize("first", ["--!generated", "--!failed", "--!molt:generated"])
def test_comments_like_a_compilers_do_no_harm_to_a_lua_script(game, first):
    marks = ["", "x", "-1 a", "1", "2147483647 a.hx", "99999999999 a", "3 a\0bcdefghi", "300 ../b.hx", "1 "]
    functions = "".join(
        f"do local function f()\n--[[@{mark}]]\nreturn tostring(1)\nend f() end\n" for mark in marks
    )
    script = f"{first}\n--!molt:edited \n{functions}print('ran')\nreturn {{}}\n--[[@5 ]]"
    game.write_all(None, {"main.lua": script})
    assert game.output(None, "--watch") == ["ran"]


def test_a_save_of_the_first_format_still_gives_haxes_values(game):
    sample = ROOT / "tests/samples/haxe-save-1"
    saves = game.base / "data/molt/game/saves"
    saves.mkdir(parents=True)
    shutil.copy(sample / "slot.save", saves)
    printed = haxe.write(game, (sample / "Main.hx").read_text()).output(None)
    assert printed == ["true Ada [Key,Potion(3)] [1,null,3] 2", "true false"]
