"""Whether a game has the focus, and whether the pointer shows: in a window, a terminal and a replay."""

import shutil

from harness import ROOT
from terminal import Pty
from test_window import play
from xserver import eventually

CHANGES = """
    if molt.window.focused() ~= had then print("state", molt.frame(), molt.window.focused()) end
    had = molt.window.focused()"""
REPORTER = f"return {{ update = function() {CHANGES} end }}"


def test_headless_and_in_a_test_a_game_has_the_focus_and_only_remembers_the_pointer(game):
    main = """
        local window = molt.window
        return { init = function()
          print(window.focused(), window.pointer_visible())
          window.set_pointer_visible(false)
        end, update = function() print(window.focused(), window.pointer_visible()) end }"""
    test = "molt.test('focus', function(t) t:step() t:ok(molt.window.focused()) end)"
    assert game.output(main, files={"tests/focus.lua": test}) == ["true\ttrue", "true\tfalse"]
    assert game.molt("test", game.path).returncode == 0


def test_a_window_loses_and_regains_the_focus_and_so_does_its_replay(game, x):
    running = play(game, x, CHANGES, "--record", game.base / "r")
    for command, focused in (("windowminimize", "false"), ("windowactivate", "true")):
        x.do(command, running.window)
        assert running.state()[1] == focused
    assert running.stop() == 0
    states = [line for line in running.seen if line.startswith("state")]
    replayed = game.output(None, "--replay", game.base / "r", frames=int(states[-1].split()[1]))
    assert [line for line in replayed if line != "ready"] == states and len(states) == 3


def test_the_recording_of_a_game_that_never_asks_has_no_word_of_the_focus(game):
    (game.base / "in").write_text("molt-replay 1\n2 focus lost\n4 focus gained\n")
    flags = ("--replay", "in", "--record", "out")
    assert game.output(REPORTER, *flags, frames=5) == ["state\t1\ttrue", "state\t2\tfalse", "state\t4\ttrue"]
    assert "\n2 focus lost\n4 focus gained\n" in (game.base / "out").read_text()
    game.output("return {}", *flags, frames=5)
    assert "focus" not in (game.base / "out").read_text()


def test_a_replay_keeps_the_focus_that_its_window_has_lost(game, x):
    (game.base / "r").write_text("molt-replay 1\n1000000 end\n")
    running = play(game, x, "print('state', molt.window.focused())", "--replay", game.base / "r")
    x.do("windowminimize", running.window)
    eventually(lambda: x.do("getwindowfocus") == running.window, False)
    running.reload("'state'", "'state', 'later'")
    assert [running.state() for _ in range(30)] == [["later", "true"]] * 30


def test_a_terminal_reports_the_focus_and_the_shortest_loss_shows(game):
    game.write("main.lua", REPORTER)
    log = game.base / "log.txt"
    with log.open("w") as file, Pty(game, "run", game.path, "--terminal", stdout=file) as pty:
        wanted = []
        for report, states in [
            ("", "true"),
            ("\33[O", "false"),
            ("\33[I", "true"),
            ("\33[O\33[I", "false true"),
        ]:
            pty.send(report.encode())
            wanted += states.split()
            eventually(lambda: pty.read() and log.read_text().split()[2::3], wanted)


def test_the_pointer_hides_until_it_is_shown_or_the_game_stops(game, x):
    update = """
        if input.pressed("h") then molt.window.set_pointer_visible(not molt.window.pointer_visible()) end
        if input.pressed("e") then error("oh dear") end"""
    play(game, x, update)
    x.do("mousemove 50 50")
    for key, visible in zip(["h", "h", "h", "F2", "F2", "F5", "h", "e"], [False, True] * 4, strict=True):
        x.do("key", key)
        eventually(x.pointer_visible, visible)


def spy_on_koi(game):
    shutil.copytree(ROOT / "examples/koi", game.path, dirs_exist_ok=True)
    spy = """
        local update, last = game.update, nil
        game.draw = nil
        function game.update(dt)
          update(dt)
          if screen ~= last then print("state", screen, molt.window.pointer_visible()) end
          last = screen
        end
        return game"""
    game.write("main.lua", (game.path / "main.lua").read_text().removesuffix("return game\n") + spy)


def test_koi_rests_when_the_focus_goes_until_it_has_been_edited(game, x):
    spy_on_koi(game)
    running = game.start(headless=False)
    assert running.state() == ["title", "true"]
    window = x.focused("Koi")
    x.do("key Return")
    assert running.state() == ["play", "false"]
    x.do("windowminimize", window)
    assert running.state() == ["pause", "true"]
    running.reload("MENU_ROW = 300, 42", "MENU_ROW = 300, 43")
    assert running.state() == ["play", "false"]
