"""An RPG Maker game's messages, errors and resets, and the ways in which it ends."""

import signal
import subprocess
import wave

import pytest
from harness import PATIENCE
from rpg import MOLT_RGSS, every_version
from rpg_files import project
from terminal import Pty
from xserver import eventually

FOCUSED = "getwindowfocus getwindowname getwindowgeometry"


@every_version
def test_messages_go_to_stdout_when_headless(rpg, version):
    say, inspect = ("msgbox", "msgbox_p") if version == 3 else ("print", "p")
    script = f"{say} '勇', 1; {inspect} 'a', [nil]; puts respond_to?(:msgbox, true), RGSSError.superclass"
    said = rpg.output(script, version=version)
    assert said == ["勇1", '"a"', "[nil]", str(version == 3).lower(), "StandardError"]


@every_version
def test_an_error_names_its_section_and_line(game, version):
    player = "class Player\n  def follow(target)\n    @x = target.x\n  end\nend"
    main = "begin\n  Player.new.follow(nil)\nrescue\n  puts $!.backtrace[0][/.*?:\\d+/]\n  raise\nend"
    result = game.run(files=project(version, Gap="", 主人公=player, Main=main))
    assert (result.returncode, result.stdout) == (1, "{0001}:3\n" if version == 3 else "Section001:3\n")
    assert result.stderr.splitlines() == [
        "molt: error: 主人公:3: undefined method 'x' for nil (NoMethodError)",
        "  3 | @x = target.x",
        "    from 主人公:3:in 'Player#follow'",
        "    from Main:2:in '<compiled>'",
    ]


@pytest.mark.parametrize(
    ("script", "start"),
    [
        ("#\nx = )", "Main:2: syntax error"),
        ("def f = f\nf", "Main:1: stack level too deep (SystemStackError)"),
        ("#\neval('raise \"inner\"')", "Main:2: inner (RuntimeError)"),
        ('raise "\\xff語"', "Main:1: \ufffd語 (RuntimeError)"),
        ("class Odd < Exception; def message = raise; end; raise Odd", "Main:1: its message raised"),
        ("raise RuntimeError, 'bare', []", "bare (RuntimeError)"),
        ("def Regexp.union(*) = raise; class Odd < Exception; def message = raise; end; raise Odd", ""),
        ("at_exit { raise 'late' }", "Main:1: late (RuntimeError)"),
        ("Fiber.new { Bitmap.new(0, 0) }.resume", "Main:1: failed to create bitmap"),
    ],
)
def test_every_kind_of_error_is_reported_briefly(game, script, start):
    said = game.error(files=project(3, Main=script))
    assert said.startswith(f"molt: error: {start}")
    assert said.count("\n") < 30
    assert "<molt>" not in said


@pytest.mark.parametrize(
    ("script", "code", "said"),
    [
        ("exit", 0, "last\n"),
        ("exit 7", 7, "last\n"),
        ("abort", 1, "last\n"),
        ("exit!(3)", 3, ""),
        ("begin; rgss_stop; ensure; puts Graphics.frame_count; end", 0, "2\nlast\n"),
        ("loop { begin; Graphics.update; rescue Exception; puts $!.class; end }", 0, "SystemExit\nlast\n"),
    ],
)
def test_a_game_ends_with_its_own_code_and_its_files_whole(game, script, code, said):
    files = project(3, Main=f"Graphics.update; at_exit {{ puts 'last' }}; {script}")
    result = game.run(None, "--audio-out", "out.wav", "--capture", "capture.png", files=files, frames=3)
    assert (result.returncode, result.stdout, result.stderr) == (code, said, "")
    assert game.captured().size == (544, 416)
    with wave.open(str(game.base / "out.wav")) as sound:
        assert sound.getnframes() > 0


@pytest.mark.parametrize(
    ("version", "main", "said"),
    [
        (1, "loop { Graphics.update }", ["first", "first", "true"]),
        (2, "begin; loop { Graphics.update }; rescue Exception; puts $!.class; end", ["first", "Reset"]),
        (3, "loop { Graphics.update }", ["first", "first", "true"]),
        (3, "rgss_main { puts $sprite.disposed?; rgss_stop }", ["first", "false", "true"]),
    ],
)
def test_f12_starts_the_scripts_again(game, version, main, said):
    (game.base / "keys").write_text("molt-replay 1\n2 key down f12\n")
    first = "puts 'first'; puts $sprite.disposed? if $sprite; $sprite = Sprite.new"
    assert game.output(None, "--replay", "keys", files=project(version, A=first, B=main), frames=6) == said


@pytest.mark.parametrize(
    ("number", "script"),
    [
        (signal.SIGINT, "loop { Graphics.update }"),
        (signal.SIGHUP, "Graphics.wait(1 << 30)"),
        (signal.SIGTERM, "sleep"),
        (signal.SIGINT, "nil while true"),
        (signal.SIGTERM, "loop { begin; loop {}; rescue Exception; end }"),
    ],
)
def test_a_signal_ends_any_script(game, number, script):
    running = game.start(files=project(3, Main=f"at_exit {{ puts 'last' }}; puts 'ready'; {script}"))
    running.wait_for("ready")
    running.process.send_signal(number)
    assert running.until("last") == ["last"]
    assert running.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("script", "code", "said"),
    [
        ("raise 'broken'", 1, b"Main:1: broken"),
        ("loop { Graphics.update }", 0, b"hello"),
        ("loop { begin; loop {}; rescue Exception; end }", 0, b"hello"),
    ],
)
def test_the_terminal_is_given_back(game, script, code, said):
    game.write_all(None, project(1, Main=f"print 'hello'; Graphics.update; File.write('up', ''); {script}"))
    with Pty(game, "run", game.path, "--terminal") as pty:
        eventually(lambda: pty.read() and (game.path / "up").exists(), True)
        if code == 0:
            pty.send(b"\3")
        assert pty.exit_code() == code
        assert pty.modes() == pty.modes_before
        assert said in pty.output[pty.output.rindex(b"\x1b[?1049l") :]


@pytest.mark.parametrize("script", ["loop { Graphics.update }", "nil while true"])
def test_closing_the_window_ends_any_script(game, x, script):
    files = project(3, Main=f"at_exit {{ puts 'last' }}; Graphics.wait(2); puts 'ready'; {script}")
    files["Game.ini"] += "Title=勇者の冒険".encode("cp932")
    running = game.start(files=files, headless=False)
    running.wait_for("ready")
    x.focused("勇者の冒険")
    x.do("key alt+F4")
    running.wait_for("last")
    assert running.process.wait(PATIENCE) == 0


def test_a_player_is_shown_messages_and_errors_in_dialogs(game, x):
    game.write_all(None, project(1, "Title=Quest", Main="print 'hello'; raise 'broken'"))
    assert game.molt("run", game.path, "--frames", 1).stdout == "hello\n"

    (game.path / "Game").symlink_to(MOLT_RGSS)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([game.path / "Game"], env=game.env, text=True, **pipes) as process:
        try:
            # The dialog has the game's title, but not its size.
            eventually(lambda: "Quest" in (seen := x.do(FOCUSED)) and "640x480" not in seen, True)
            assert "error" not in x.do(FOCUSED)
            eventually(lambda: (x.do("key Return"), process.poll())[1], 1)
        finally:
            process.kill()
        assert process.stdout.read() == "hello\n"
        assert "Main:1: broken" in process.stderr.read()
