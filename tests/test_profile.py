"""--profile, and molt.profile.zone."""

import json
import resource
import signal
import subprocess
from decimal import Decimal

import pytest
from harness import MOLT, PATIENCE


def paths(text):
    """Each zone as "frame/update/…", in the order begun. Fails unless they nest."""
    events = json.loads(text, parse_float=Decimal)["traceEvents"]
    zones = [event for event in events if event["ph"] == "X"]
    found, around = [], []
    zones.reverse()  # of two with the same times, the outer is written last
    for zone in sorted(zones, key=lambda zone: (zone["ts"], -zone["dur"])):
        assert zone["dur"] >= 0
        while around and around[-1][1] <= zone["ts"]:
            around.pop()
        assert not around or zone["ts"] + zone["dur"] <= around[-1][1], zone
        around.append((zone["name"], zone["ts"] + zone["dur"]))
        found.append("/".join(name for name, _ in around))
    return found


@pytest.fixture
def trace(game):
    return game.base / "out" / "trace.json"


def zones_under(prefix, trace):
    inside = (path.removeprefix(prefix) for path in paths(trace.read_text()) if path.startswith(prefix))
    return [path for path in inside if not path.endswith("gc")]


def in_update(code):
    return f"local zone = molt.profile.zone return {{ update = function()\n{code}\nend }}"


UPDATE = "frame/update/game.update/"


def test_the_engine_has_zones_and_graphs_of_its_own(game, trace):
    main = """return {
      init = function() molt.world.actor() molt.task("patrol", function() molt.wait(9) end) end,
      update = function() collectgarbage() end,
      draw = function() molt.gfx.clear(0) end,
    }"""
    game.output(main, "--profile", trace, frames=3)
    found = paths(trace.read_text())
    each_frame = ["events", "update/game.update", "update/tasks", "update/world step", "draw/game.draw"]
    for path in [*each_frame, "update/sound", "draw/world draw", "submit"]:
        assert found.count("frame/" + path) == 3, path
    assert {"load", "frame/init/game.init", "frame/update/tasks/patrol", UPDATE + "gc"} <= set(found)
    counts = [event["name"] for event in json.loads(trace.read_text())["traceEvents"] if event["ph"] == "C"]
    assert counts == ["lua bytes", "gc ms", "draw calls"] * 3


@pytest.mark.parametrize("profiled", [False, True])
def test_a_zone_passes_on_arguments_results_errors_and_yields(game, trace, profiled):
    code = """
    print(zone("a", function(...) return select("#", ...), ... end, nil, 2, nil))
    print(select("#", zone("b", function() end)))
    local thrown = {}
    print(select(2, pcall(zone, "c", error, thrown)) == thrown)
    local co = coroutine.wrap(zone)
    print(co("d", coroutine.yield, 1), co(2, 3))
    do local _ <close> = zone("e") end"""
    flags = ("--profile", trace) if profiled else ()
    assert game.output(in_update(code), *flags) == ["3\tnil\t2\tnil", "0", "true", "1\t2\t3"]


def test_zones_nest_and_end_with_their_block_or_an_error(game, trace):
    code = """
    zone("a", function()
      do local _ <close> = zone("b") zone("c", type, 1) end
      pcall(zone, "fails", function() local _ <close> = zone("too") error("no") end)
      pcall(coroutine.wrap(function() zone("dies", error) end))
      zone("never closed")
    end)
    zone("last", type, 1)"""
    game.output(in_update(code), "--profile", trace)
    expected = ["a", "a/b", "a/b/c", "a/fails", "a/fails/too", "a/dies", "a/never closed", "last"]
    assert zones_under(UPDATE, trace) == expected


def test_a_zone_in_a_task_covers_only_the_time_that_the_task_runs(game, trace):
    main = """local zone = molt.profile.zone
    return { main = function()
      zone("outer", function()
        do local _ <close> = zone("inner") molt.next_frame() end
        molt.wait(2 / 60)
      end)
      zone("after", molt.wait, 9)
    end }"""
    game.output(main, "--profile", trace, frames=6)
    expected = ["outer", "outer/inner", "outer", "outer/inner", "outer", "after"]
    assert zones_under("frame/update/tasks/main/", trace) == expected


def test_an_abandoned_coroutines_zones_dont_pass_to_a_new_one(game, trace):
    code = "for i = 1, 50 do coroutine.wrap(zone)('z', coroutine.yield) collectgarbage() end"
    game.output(in_update(code), "--profile", trace)
    assert zones_under(UPDATE, trace) == ["z"] * 50


def test_zones_that_never_end_dont_pile_up(game, trace):
    game.output(in_update("for _ = 1, 100000 do zone('z') end"), "--profile", trace)
    assert len(zones_under(UPDATE, trace)) == 256 - 3


def test_any_name_makes_valid_json(game, trace):
    game.output(
        in_update(r"""zone('"\\\n\0é\255', type, 1) zone(('n'):rep(999), type, 1)"""), "--profile", trace
    )
    assert zones_under(UPDATE, trace) == ['"\\\n\0é\ufffd', "n" * 200]


@pytest.mark.parametrize("ending", ["error('no')", "os.exit(1)", "while true do end"])
def test_the_trace_has_the_frame_in_which_the_game_failed(game, trace, ending):
    main = f"return {{ time_limit = 0.2, update = function() molt.profile.zone('z', function() {ending} end) end }}"
    game.error(main, "--profile", trace)
    assert zones_under(UPDATE, trace) == ["z"]


def test_the_trace_of_a_killed_game_is_whole_and_has_its_reload(game, trace):
    running = game.start("return { update = function() print('state', 1) end }", "--profile", trace)
    running.state()
    running.reload("1", "2")
    for _ in range(30):  # more updates than one frame catches up
        running.state()
    game.started.remove(running)
    running.process.kill()
    running.stop()
    assert "frame/reload" in paths(trace.read_text())


def test_a_full_disk_ends_only_the_trace(game, trace):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    # It ends before it draws, since the limit would hit the software driver's memory too.
    game.write(
        "main.lua",
        "return { init = function() for _ = 1, 20000 do molt.profile.zone('z', type, 1) end os.exit(7) end }",
    )
    result = game.molt("run", game.path, "--headless", "--profile", trace, preexec_fn=limit)
    assert result.returncode == 7 and result.stderr.count("the profile ends here: File too large") == 1
    assert 1000 < paths(trace.read_text()).count("z") < 20000


def test_the_trace_may_go_down_a_pipe(game):
    game.write("main.lua", "")
    command = [MOLT, "run", game.path, "--headless", "--frames", "2", "--profile", "/dev/stdout"]
    assert paths(subprocess.check_output(command, env=game.env, timeout=PATIENCE)).count("frame") == 2


def test_mistakes_are_named(game):
    assert "can't be written" in game.error("", "--profile", game.path)
    assert "profile.zone: argument 1 (name) must be a string" in game.error(in_update("zone(print)"))
    assert "profile.zone: argument 2 (fn) must be a function, not nil" in game.error(
        in_update("zone('a', nil)")
    )
