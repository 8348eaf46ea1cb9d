"""Edits to a running Haxe game."""

import os
import signal
import time
from pathlib import Path

import haxe_games as haxe
from harness import PATIENCE, children_of
from haxe_games import MAIN


def counter(members="", show="VALUE"):
    return f"""
        class Main {{
          static final VALUE = 1;
          static var frames = 0;
          {members}
          static function update(dt:Float) {{
            frames++;
            Sys.println("state\\t" + {show} + "\\t" + frames);
          }}
        }}"""


def test_what_is_edited_changes_and_the_rest_keeps_its_running_value(game):
    main = """
        enum Mood { Calm; Angry(level:Int); }
        class Main {
          static final SPEED = 5;
          static final DASH = SPEED * 2;
          static inline final GAP = 3;
          static var score = 0;
          static var list = [1, 2];
          static var names = ["a" => 1];
          static var mood = Angry(1);
          static var calm = Calm;
          static var ship:Dynamic;
          static var bound:() -> String;
          static var fromEngine = "";

          static function init() {
            score = 7;
            list.push(9);
            names["b"] = 2;
            mood = Angry(4);
            ship = new ships.Ship(8);
            bound = (ship : ships.Ship).name;
            var captured = 40;
            captured++;
            untyped __lua__("molt.world.every")(0.01, function() { fromEngine = 'timer$captured'; });
          }

          static function feeling(of:Mood) return switch of {
            case Calm: "calm";
            case Angry(level): 'angry$level';
            default: "other";
          }

          static function update(dt:Float) {
            final all:Array<Dynamic> = [SPEED, DASH, GAP, score, list, names["a"] + names["b"], feeling(mood)];
            Sys.println("state\\t" + all.concat([feeling(calm), Std.isOfType(ship, ships.Ship), bound(), fromEngine]).join("\\t"));
          }
        }"""
    ship = """
        package ships;
        class Ship {
          final size:Int;
          public function new(size) this.size = size;
          public function name() return 'ship$size';
        }"""
    running = haxe.write(game, main, {"src/ships/Ship.hx": ship}).start()

    def state():
        running.state()
        return " ".join(running.state())

    assert state() == "5 10 3 7 [1,2,9] 3 angry4 calm true ship8 timer41"

    text = (game.path / MAIN).read_text()
    for old, new in [("D = 5", "D = 6"), ("P = 3", "P = 4"), ("'timer", "'clock"), ('"a" => 1', '"a" => 5')]:
        text = text.replace(old, new)
    game.write(
        MAIN, text.replace("{ Calm; Angry(level:Int); }", "{ Angry(level:Int); Sad(why:String); Calm; }")
    )
    assert running.applied(MAIN) == "molt: reloaded src/Main.hx"
    assert state() == "6 12 4 7 [1,2,9] 7 angry4 calm true ship8 clock41"

    # A new class, field and method; and then they go.
    game.write("src/ships/Flag.hx", 'package ships; class Flag { public static var color = "red"; }')
    added = "return flag() + size;\n  function flag() return Flag.color;"
    running.reload("return 'ship$size';", added, "src/ships/Ship.hx")
    assert state().endswith("true red8 clock41")
    (game.path / "src/ships/Flag.hx").unlink()
    assert "warning" not in running.reload(added, "return 'boat$size';", "src/ships/Ship.hx")
    assert state().endswith("true boat8 clock41")

    said = running.reload(
        "score = 0;\n  static var list = [1, 2]", "score = 50;\n  static var list = [1, 3]", MAIN
    )
    assert "Main.score was 7 while running; the edit makes it 50" in said
    running.reload("mood = Angry(1)", 'mood = Sad("rain")', MAIN)
    assert state() == "6 12 4 50 [1,3] 7 other calm true boat8 clock41"


def test_closures_are_paired_through_haxes_wrappers_and_old_instances_get_new_constants(game):
    main = """
        class Main {
          static var made = [for (i in 1...2) () -> 'static$i'];
          static var held:Array<() -> String> = [];
          static var one:Main;
          var name = "first";
          function new() {}
          static function init() {
            one = new Main();
            one.name = null;
            held.push(() -> { if (one == null) trace("never"); "a"; });
            held.push(() -> "b");
            held.push(made[0]);
          }
          static function update(dt:Float) {
            Sys.println('state\\t${held.map(f -> f())}\\t${one.name}\\t${(one : Dynamic).speed}');
          }
        }"""
    running = haxe.write(game, main).start()
    assert running.state() == ["[a,b,static1]", "null", "null"]
    text = (game.path / MAIN).read_text()
    for old, new in [
        ("  static var made", "  static var other = [for (i in 0...2) i];\n  static var made"),
        ("'static$i'", "'edited$i'"),
        ("function new", "var speed = 2.5;\n  function new"),
        ("one.name = null;", 'one.name = null;\n    held.push(() -> "inserted");'),
        ('held.push(() -> "b");', 'held.push(() -> "c");\n    try trace(one == null ? 1 : 2) catch (e) {}'),
    ]:
        text = text.replace(old, new)
    game.write(MAIN, text)
    assert running.applied(MAIN) == "molt: reloaded src/Main.hx"
    assert running.state() == ["[a,c,edited1]", "null", "2.5"]


def test_the_game_runs_on_through_a_compile_error_and_a_static_that_acts(game):
    running = haxe.write(game, counter()).start()
    running.state()
    running.edit("frames++;", "frames += missing;", MAIN)
    error = running.refused()
    assert f"{haxe.line_of(game, 'missing')}: Unknown identifier : missing\n  6 | frames += missing;" in error
    before = running.state()
    assert before[0] == "1"

    running.edit("frames += missing;", "frames += Step.SIZE;", MAIN)
    assert "Type not found : Step" in running.refused()
    game.write("src/Step.hx", "class Step { public static final SIZE = 1; }")
    running.applied(MAIN)

    running.edit("VALUE = 1;", 'VALUE = 2;\n  static var bad = untyped __lua__("molt.quit()");', MAIN)
    error = running.refused()
    assert f"{haxe.line_of(game, 'bad')}: molt.quit: " in error
    assert "init" in error
    running.reload("molt.quit()", "molt.gfx.target('a', 4, 4)", MAIN)
    value, frames = running.state()
    assert value == "2"
    assert int(frames) > int(before[1])

    running.edit("-lib molt", "-lib molt\n--next", "game.hxml")
    assert "game.hxml:3: --next can't be used" in running.refused()


def test_a_game_that_starts_broken_or_fails_waits_for_a_good_save(game):
    running = haxe.write(game, counter(show="oops")).start()
    assert "src/Main.hx:7: Unknown identifier : oops" in running.wait_for("molt: error: ")
    running.edit("oops", "VALUE", MAIN)
    assert running.state() == ["1", "1"]

    running.reload("frames++;", 'if (frames++ > 0) throw "stop";', MAIN)
    assert running.wait_for("molt: error: ") == "molt: error: src/Main.hx:6: stop"
    running.reload('if (frames++ > 0) throw "stop";', "frames++;", MAIN)
    assert int(running.state()[1]) > 2


def test_quick_saves_end_with_the_last_and_the_server_ends_with_molt(game):
    running = haxe.write(game, counter()).start()
    running.state()
    text, path = (game.path / MAIN).read_text(), game.path / MAIN
    for last in (3, 5, 7):
        for value in (last + 1, last):  # of one size, and as a rule within one second
            path.write_text(text.replace("VALUE = 1", f"VALUE = {value}"))
            time.sleep(0.01 * last)
        running.wait_for(f"state\t{last}\t")

    [server] = children_of(running.process.pid)
    assert not [each for each in Path(f"/proc/{server}/fd").iterdir() if "socket" in os.readlink(each)]
    os.kill(server, signal.SIGKILL)
    running.reload("VALUE = 7", "VALUE = 8", MAIN)
    running.reload("VALUE = 8", "VALUE = 9", MAIN)
    assert running.state()[0] == "9"

    [server] = children_of(running.process.pid)
    running.process.kill()
    game.started.remove(running)
    running.stop()
    deadline = time.monotonic() + PATIENCE
    while is_alive(server):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert sorted(each.name for each in game.path.rglob("*")) == ["Main.hx", "game.hxml", "src"]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_a_rewind_plays_the_edits_again_and_f5_starts_afresh(game, x):
    main = counter("static final rate = 2; static var sum = 0;", '(sum += VALUE) + "\\t" + Std.random(1000)')
    running = haxe.write(game, main).start(headless=False)
    running.state()
    x.focused("Molt")
    x.tap("F2")
    running.edit("VALUE = 1", "VALUE = oops", MAIN)
    running.refused()
    running.reload("oops", "100", MAIN)

    def step(count):
        x.tap(*["F3"] * count)
        return [running.state() for _ in range(count)]

    played = step(12)
    assert int(played[-1][0]) > 1200
    x.tap("F7")
    running.wait_for("went back")
    assert step(10) == played[2:]
    x.tap("F5")
    running.wait_for("state\t100\t")


def test_a_project_of_500_classes_runs_and_reloads(game):
    files = {
        f"src/C{i}.hx": f"class C{i} {{ public static var n = [{i}]; public static function f() return n[0]; }}"
        for i in range(500)
    }
    members = f"static final all = [{', '.join(f'C{i}.f' for i in range(500))}];"
    running = haxe.write(game, counter(members, "Lambda.fold(all, (f, sum) -> sum + f(), 0)"), files).start()
    assert running.state()[0] == "124750"
    running.reload("return n[0]", "return n[0] + 1", "src/C499.hx")
    assert running.state()[0] == "124751"
