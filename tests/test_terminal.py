"""The terminal host: in tmux for what a player sees, and on a bare pty for the bytes."""

import re
import signal
from pathlib import Path

import pytest
from harness import MOLT, children_of
from PIL import Image
from terminal import PROMPT, Pty, until

TEXT = """
local term, input = molt.term, molt.input
local game = { title = "Text" }
local GREETING = "hello"
local typed, log = "", ""
function game.init() print("printed") io.write("written\\n") end
function game.update()
  typed = typed .. input.text()
  for _, name in ipairs({ "up", "escape", "shift", "mouse:left" }) do
    if input.pressed(name) then log = log .. "+" .. name end
    if input.released(name) then log = log .. "-" .. name end
  end
  if input.pressed("q") then molt.quit(7) end
  if input.text() == "e" then error("oh dear") end
  if input.pressed("s") then string.find(("a"):rep(99), ("a*"):rep(30) .. "b") end
end
function game.draw()
  term.clear()
  term.print(0, 0, GREETING, { color = 0xff8700, bold = true })
  term.print(0, 1, ("size=%dx%d"):format(term.size()))
  term.print(0, 2, "typed=" .. typed)
  term.print(0, 3, log)
  term.print(0, 4, ("mouse=%d,%d"):format(term.mouse()))
end
return game
"""
PICTURE = """
local game = { width = 640, height = 384 }
function game.draw()
  molt.gfx.clear(0x0000ff)
  molt.gfx.rect(0, 0, 640, 8, 0xff0000)
end
return game
"""
NOISE = """
local game = {}
function game.draw()
  local frame = math.min(molt.frame(), 60)
  for row = 1, 23 do
    for column = 0, 79 do molt.term.print(column, row, "x", { color = frame * 4000 + row * 80 + column }) end
  end
  molt.term.print(0, 0, frame == 60 and "finished" or "")
  if molt.frame() == 60 then print("done") end
end
return game
"""
LEAVE = b"\x1b[?1049l"


def on_pty(game, main, *flags, **options):
    game.write("main.lua", main)
    return Pty(game, "run", game.path, "--terminal", *flags, **options)


def modes(tmux):
    names = "alternate_on cursor_flag mouse_any_flag mouse_sgr_flag keypad_cursor_flag wrap_flag pane_title"
    return [tmux.ask(name) for name in names.split()]


def test_keys_mouse_and_resize_reach_the_game(tmux):
    tmux.play(TEXT)
    assert "printed" not in tmux.wait_for("size=80x24")
    assert tmux.ask("pane_title") == "Text"
    tmux.keys("Up")
    tmux.wait_for("+up-up")
    tmux.keys("Escape")
    tmux.wait_for("+escape-escape")
    tmux.type("漢éA")
    tmux.wait_for("typed=漢éA")
    tmux.wait_for("+shift-shift")
    tmux.type("\x1b[<0;11;6M\x1b[<0;11;6m")
    assert "mouse=10,5" in tmux.wait_for("+mouse:left-mouse:left")
    tmux.resize(50, 10)
    assert "hello" in tmux.wait_for("size=50x10")


def test_edits_the_error_screen_and_molts_keys_work(tmux, game):
    tmux.play(TEXT)
    tmux.wait_for("hello")
    tmux.type("abc")
    tmux.wait_for("typed=abc")
    game.write("main.lua", TEXT.replace("hello", "howdy"))
    assert "typed=abc" in tmux.wait_for("howdy")
    tmux.keys("e")
    tmux.wait_for("oh dear")
    game.write("main.lua", TEXT)
    tmux.wait_until(lambda screen: "hello" in screen and "oh dear" not in screen)
    tmux.keys("F5")
    tmux.wait_for("typed=\n")


@pytest.mark.parametrize(
    "broken",
    [
        "return { oops",
        'error("oops")',
        'require("oops")',
        'return { host = "oops" }',
        'return { host = "terminal", init = function() error("oops") end }',
        'return { host = "terminal", main = function() error("oops") end }',
        'return { host = "terminal", draw = function() molt.gfx.clear(0x112233) error("oops") end }',
    ],
)
def test_a_game_that_starts_broken_waits_for_its_fix_with_no_display_or_gpu(game, broken):
    game.write("main.lua", broken)
    with Pty(game, "run", game.path, DISPLAY=None, WAYLAND_DISPLAY=None) as pty:
        pty.wait_for(b"oops", pty.wait_for(b"Paused"))
        fields = 'host = "terminal", main = function() molt.wait(1e6) end'
        game.write("main.lua", TEXT.replace('title = "Text"', fields))
        pty.wait_for(b"hello")
        assert not re.search("vulkan|libEGL", Path(f"/proc/{pty.process.pid}/maps").read_text())
        pty.send(b"q")
        assert pty.exit_code() == 7


@pytest.mark.parametrize(("main", "term"), [("return {}", "xterm"), ("return { oops", "dumb")])
def test_a_missing_display_is_named_where_the_terminal_is_no_answer(game, main, term):
    game.write("main.lua", main)
    with Pty(game, "run", game.path, TERM=term, DISPLAY=None, WAYLAND_DISPLAY=None) as pty:
        assert pty.exit_code() == 1
        assert b"there is no display" in pty.output


@pytest.mark.parametrize(("key", "code", "said"), [("q", 7, ""), ("C-c", 0, ""), ("e", 1, "oh dear")])
def test_the_screen_comes_back_with_what_was_printed(tmux, key, code, said):
    before = modes(tmux)
    tmux.play(TEXT, "--no-watch")
    tmux.wait_for("hello")
    tmux.keys(key)
    assert tmux.exit_code() == code
    screen = tmux.screen()
    assert screen.startswith("printed\nwritten\n") and said in screen and "hello" not in screen
    assert modes(tmux) == before


def test_ctrl_z_gives_the_shell_its_terminal_until_fg(tmux):
    before = modes(tmux)
    tmux.play(TEXT)
    tmux.wait_for("hello")
    for background in (False, True):
        tmux.keys("C-z")
        assert "printed" in tmux.wait_until(lambda screen: screen.rstrip().endswith(PROMPT))
        if background:
            tmux.shell("bg; wait %1; echo again=$?")
            tmux.wait_for(f"again={128 + signal.SIGTTOU}")
        assert modes(tmux) == before
        tmux.shell("fg")
        tmux.wait_for("hello")
    tmux.keys("Up")
    tmux.wait_for("+up")
    tmux.keys("C-z")
    tmux.wait_until(lambda screen: screen.rstrip().endswith(PROMPT))
    tmux.shell("kill %1")
    until(lambda: not tmux.jobs(), tmux.screen)


def test_ctrl_z_works_under_a_script_that_stops_first(tmux, game):
    game.write("main.lua", TEXT)
    tmux.shell(f"bash -c '\"{MOLT}\" run --terminal; echo code=$?'")
    tmux.wait_for("hello")
    tmux.keys("C-z")
    tmux.wait_for("printed")
    [molt] = children_of(tmux.pid)
    until(lambda: "T (stopped)" in Path(f"/proc/{molt}/status").read_text(), tmux.screen)
    tmux.shell("fg")
    tmux.wait_for("hello")
    tmux.keys("q")
    tmux.wait_for("code=7")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGSEGV", "SIGABRT"])
def test_a_signal_leaves_the_terminal_as_it_was(game, name):
    number = getattr(signal, name)
    with on_pty(game, TEXT) as pty:
        pty.wait_for(b"hello")
        assert pty.modes() != pty.modes_before
        pty.process.send_signal(number)
        assert (pty.exit_code() == 0) == (name in ("SIGTERM", "SIGHUP"))
        assert pty.modes() == pty.modes_before
        assert b"printed\r\nwritten\r\n" in pty.output.partition(LEAVE)[2]


def test_a_stuck_game_that_molt_gives_up_on_leaves_it_too(game):
    with on_pty(game, TEXT.replace('title = "Text"', "time_limit = 0.3")) as pty:
        pty.wait_for(b"hello")
        pty.send(b"s")
        assert pty.exit_code() == 1
        assert pty.modes() == pty.modes_before
        assert b"Molt has to stop" in pty.output.partition(LEAVE)[2]


def test_the_game_ends_when_its_terminal_goes(game):
    with on_pty(game, TEXT) as pty:
        pty.wait_for(b"hello")
        pty.hang_up()
        assert pty.exit_code() == 0


def test_kitty_keys_are_used_where_the_terminal_answers_and_ctrl_c_still_quits(game):
    with on_pty(game, TEXT) as pty:
        pty.wait_for(b"\x1b[?u")
        assert b"\x1b[>" not in pty.output
        pty.send(b"\x1b[?0u")
        pty.wait_for(b"\x1b[>31u")
        pty.send(b"\x1b[?31u\x1b[A")
        pty.wait_for(b"+up")
        pty.send(b"Z")  # as if pasted, so its shift shows when the hold time has passed
        pty.wait_for(b"-shift")
        assert b"-up" not in pty.output
        pty.send(b"\x1b[1;1:3A")
        pty.wait_for(b"-up")
        pty.send(b"\x1b[99::105;5u")  # where Dvorak has it
        assert pty.exit_code() == 0
        assert pty.output.index(b"\x1b[<u") < pty.output.index(LEAVE)


def test_only_changed_cells_are_sent_and_a_text_game_opens_no_gpu(game):
    main = TEXT.replace("typed = typed", "if molt.frame() % 10 == 0 then print('tick') end typed = typed")
    log = game.base / "log.txt"
    with log.open("w") as file, on_pty(game, main, stdout=file) as pty:
        start = pty.wait_for(b"mouse=0,0")
        ticks = log.read_text().count("tick")
        until(lambda: log.read_text().count("tick") > ticks + 1, log.read_text)
        assert pty.read()[start:] == b""
        pty.send(b"z")
        pty.wait_for(b"z", start)
        assert pty.output[start:] == b"\x1b[3;7Hz"
        assert not re.search("vulkan|libEGL", Path(f"/proc/{pty.process.pid}/maps").read_text())


def test_a_terminal_that_is_behind_misses_frames_but_not_the_last(game):
    log = game.base / "log.txt"
    with log.open("w") as file, on_pty(game, NOISE, stdout=file, COLORTERM="truecolor") as pty:
        until(lambda: "done" in log.read_text(), lambda: "the game waits for the terminal")
        pty.wait_for(b"finished")
        assert pty.output.count(b"x") < 10 * 80 * 23


def test_frames_wait_for_a_terminal_whose_answers_show_a_backlog(game):
    log, ask, answer = game.base / "log.txt", b"\x1b[c", b"\x1b[?62c"
    with log.open("w") as file, on_pty(game, NOISE, stdout=file, COLORTERM="truecolor") as pty:
        pty.wait_for(ask)
        pty.send(answer)
        until(lambda: pty.read() and "done" in log.read_text(), lambda: "the game waits for the terminal")
        assert pty.output.count(b"x") < 10 * 80 * 23
        pty.send(answer * 4)
        pty.wait_for(b"finished")


@pytest.mark.parametrize(
    ("variables", "cell"),
    [
        ({"COLORTERM": "truecolor"}, "\x1b[38;2;255;0;0m\x1b[48;2;0;0;255m▀"),
        ({}, "\x1b[38;5;196m\x1b[48;5;21m▀"),
        ({"TERM": "xterm", "LANG": "C"}, "\x1b[31m\x1b[44m▀"),
        ({"LANG": "en_US.ISO-8859-1"}, "\x1b[48;5;90m "),
        ({"TERM": "vt100", "LANG": None}, "...."),
    ],
)
def test_a_picture_is_half_blocks_in_the_colours_there_are(game, variables, cell):
    with on_pty(game, PICTURE, **variables) as pty:
        pty.wait_for(cell.encode())


def test_text_keeps_its_columns_and_cannot_give_commands(tmux):
    main = """
    local term = molt.term
    return { title = "a\\27]2;b\\7c", draw = function()
      term.print(0, 0, "漢字😀e\\u{301}\\u{2630}|\\27[2Jend")
      term.print(79, 23, "#")
    end }
    """
    tmux.play(main)
    lines = tmux.wait_for("#").splitlines()
    assert lines[0].startswith("漢字😀e\u0301") and lines[0].endswith("|\ufffd[2Jend")
    assert lines[23] == " " * 79 + "#"
    assert tmux.ask("pane_title") == "a\ufffd]2;b\ufffdc"


@pytest.mark.parametrize(
    ("term", "said"), [(None, b"TERM is not set"), ("nonesuch", b"TERM=nonesuch"), ("dumb", b"TERM=dumb")]
)
def test_an_unusable_terminal_is_named(game, term, said):
    with on_pty(game, TEXT, TERM=term) as pty:
        assert pty.exit_code() == 1
        assert said in pty.output and b"\x1b" not in pty.output


def test_no_terminal_and_two_hosts_are_refused(game):
    game.write("main.lua", 'return { host = "terminal" }')
    result = game.molt("run", game.path, input="")
    assert result.returncode == 1 and "there is no terminal" in result.stderr
    assert game.molt("run", game.path, "--terminal", "--headless").returncode == 2


def test_an_entry_is_found_where_the_user_keeps_it(game):
    folders = (Path(folder, "x/xterm-256color") for folder in ("/lib/terminfo", "/usr/share/terminfo"))
    entry = next(path for path in folders if path.exists()).read_bytes()
    game.write(".terminfo/m/molty-256color", entry.replace(b"xterm-256color", b"molty-256color"))
    with Pty(game, "doctor", TERM="molty-256color", HOME=str(game.path), size=(90, 30)) as pty:
        pty.wait_for(b"molty-256color, 90x30, 256 colours, UTF-8")


def test_what_was_played_in_a_terminal_replays_headless_and_is_captured(game):
    main = TEXT.replace(
        "return game", "function game.quit() print(molt.frame(), term.text()) end return game"
    )
    replay, log = game.base / "run.replay", game.base / "log.txt"
    flags = ("--record", replay, "--capture", game.base / "capture.png")
    with log.open("w") as file, on_pty(game, main, *flags, size=(60, 20), stdout=file) as pty:
        pty.wait_for(b"hello")
        pty.send(b"abc\x1b[A\x1b[<35;4;9M")
        pty.wait_for(b"-up")
        pty.send(b"q")
        assert pty.exit_code() == 7
    assert "size=60x20" in log.read_text() and "mouse=3,8" in log.read_text()
    assert game.run(None, "--replay", replay, frames=0).stdout == log.read_text()
    assert game.captured().size == (480, 320)


def test_view_shows_an_image(game):
    game.write("green.png", Image.new("RGB", (64, 64), (0, 255, 0)))
    with Pty(game, "view", game.path / "green.png", "--terminal") as pty:
        pty.wait_for(b"\x1b[48;5;46m")
