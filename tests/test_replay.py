"""Replays that a person types, and recordings of headless games."""

import os
import signal

import pytest
from harness import ROOT
from PIL import Image


def updating(body, top=""):
    return f"local input, game = molt.input, {{}} {top}\nfunction game.update()\n{body}\nend return game"


def replay(game, text, main, *flags, **options):
    (game.base / "in.replay").write_bytes(text if isinstance(text, bytes) else text.encode())
    return game.run(main, "--replay", "in.replay", *flags, **options)


def said(result):
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout.replace("\t", " ").splitlines()


def data_files(game):
    return {path.name: path.read_bytes() for path in (game.base / "data").rglob("*") if path.is_file()}


ENTER = updating("""
    if molt.frame() == 1 then print(math.random(0)) end
    if input.pressed("enter") then print(molt.frame(), "down") end
    if input.released("enter") then print(molt.frame(), "up") end""")
TYPED = "molt-replay 1\nseed 42\n30 key down enter\n32 key up enter\n"


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.rstrip(),
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.encode("utf-16"),
        "# a jump\n\n  molt-replay\t1 # version\n32  key up enter\n\t30 key down enter#now\nseed 42\n \n",
    ],
)
def test_each_line_is_seen_by_the_update_of_its_frame(game, text):
    assert said(replay(game, text, ENTER, frames=40)) == ["-1276290044721465627", "30 down", "32 up"]


def test_the_mouse_text_and_pads_have_lines(game):
    main = updating("""
        print(molt.frame(), table.concat({ input.mouse() }, ","), input.down("mouse:left"), select(2, input.wheel()),
          ("%q"):format(input.text()), input.gamepad(2), input.down("pad:a"), input.value("pad2:left_trigger"))""")
    text = r"""molt-replay 1
        1 mouse move 10 -2.5
        1 mouse down left
        1 text two words # and no more
        1 pad down a
        2 mouse up left
        2 mouse wheel 0 -1
        2 text "é \"#\" \x41"
        2 pad 2 connect Big Pad
        2 pad 2 move left_trigger 0.25
        3 pad 2 disconnect
        """
    assert said(replay(game, text, main, frames=3)) == [
        '1 10,-2.5 true 0 "two words" nil true 0',
        '2 10,-2.5 false -1 "é \\"#\\" A" Big Pad true 0.25',
        '3 10,-2.5 false 0 "" nil true 0',
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3 key down entr", 'there is no key "entr"; did you mean "enter"?'),
        ("3 key down jump", 'there is no key "jump"; a replay names no actions, only keys such as "a"'),
        ("3 key down pad:a", 'is like "30 mouse down left" or "30 pad down a"'),
        (r'3 text "caf\xe9"', "is not UTF-8"),
        ("3 pad move left_stick 0.5", "only a trigger or a stick's direction moves"),
        ("3\xa0key down a", "the line has a no-break space"),
        ("3 key press a", 'expected "down" or "up", not "press"'),
        ("3 key down", "the key is missing"),
        ("3 key down a b", 'too much on the line, from "b" on'),
        ("key down a", "the frame at the start of a line must be a whole number"),
        ("-1 key down a", "must be from 0"),
        ("0 key down a", "the first is frame 1"),
        ("3 keyboard down a", '"keyboard"'),
        ("3 mouse move 1 nan", "y must be from"),
        ("3 mouse down a", 'there is no button "a"'),
        ("3 pad 5 down a", "the pad must be from 1 to 4"),
        ("3 pad move left_trigger 2", "from 0 to 1"),
        ('3 text "open', "closing quote"),
        (r'3 text "\q"', "backslash"),
        ('0 file "../x" "y"', "../x"),
        ("3 window 0 0", "the width must be from"),
        ("seed 1.5", "the seed must be a whole number"),
    ],
)
def test_a_bad_line_is_reported_by_number(game, line, words):
    result = replay(game, f"molt-replay 1\r\n\r\n# fine\r\n{line}", "print('ran')")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("molt: error: in.replay:4: ")
    assert words in result.stderr


@pytest.mark.parametrize(
    ("text", "words"), [("", "is empty"), ("1 key down a", "no replay"), ("molt-replay 2", "newer Molt")]
)
def test_what_is_no_replay_is_refused(game, text, words):
    result = replay(game, text, "")
    assert result.returncode == 1
    assert words in result.stderr


CURIOUS = updating(
    """
    print(os.clock(), os.clock(), os.time(), os.date(), os.date("*t", 1e9).hour, os.time({ year = 2020, month = 1, day = 1 }))
    print(os.getenv("MOOD"), os.getenv("LACK"), math.random(1000), molt.args[1], molt.window.size())
    local file = assert(io.open("count", "a+"))
    file:write("x"):seek("set")
    print(file:read("a"), io.open("never") == nil)
    file:close()""",
    "print(os.time(), os.getenv('MOOD'))",
)


def test_a_replay_has_the_clock_environment_and_files_of_its_recording(game):
    game.env |= {"MOOD": 'a "good"\none', "TZ": "EAST-5:30"}
    game.output(CURIOUS)
    flags = ("--record", "in.replay", "--seed", "7", "--size", "99x77", "--", "an argument")
    recorded = game.output(CURIOUS, *flags, frames=3)
    assert "xxxx\ttrue" in recorded

    game.env |= {"MOOD": "other", "LACK": "there", "TZ": "WEST+8"}
    (game.base / "data/molt/game/never").write_text("now")
    before = data_files(game)
    assert game.output(CURIOUS, "--replay", "in.replay", frames=3) == recorded
    assert data_files(game) == before

    (game.base / "data").rename(game.base / "gone")
    assert game.output(CURIOUS, "--replay", "in.replay", "--record", "again", frames=3) == recorded
    assert (game.base / "again").read_text() == (game.base / "in.replay").read_text()
    assert not (game.base / "data").exists()


def test_a_typed_replay_reads_real_files_and_changes_none(game):
    game.env["TMPDIR"] = str(game.base / "temporary")
    os.mkdir(game.env["TMPDIR"])
    game.output(updating('io.open("a", "w"):write("old"):close()'))
    main = updating("""
        print(io.open("a"):read("a"), os.rename("a", "b"), io.open("a") == nil, io.open("b"):read("a"))
        io.open("c", "w"):write("new"):close()
        print(io.open("c"):read("a"), os.remove("b"))""")
    assert said(replay(game, "molt-replay 1", main)) == ["old true true old", "new true"]
    assert data_files(game) == {"a": b"old"}
    assert os.listdir(game.env["TMPDIR"]) == []


def test_the_sample_of_version_1_still_plays(game):
    main = (ROOT / "tests/samples/replay-1/main.lua").read_text()
    files = {"a.png": Image.new("RGB", (3, 3))}
    result = game.run(main, "--replay", ROOT / "tests/samples/replay-1/game.replay", files=files, frames=5)
    assert said(result) == (ROOT / "tests/samples/replay-1/printed.txt").read_text().splitlines()


DICE = updating("for _ = 1, molt.frame() >= LATE and 2 or 1 do math.random() end") + "\n"


def test_a_replay_says_on_which_frame_its_random_numbers_diverge(game):
    game.output(DICE.replace("LATE", "99"), "--record", "in.replay", frames=20)
    drawing = DICE.replace("LATE", "99").replace(
        "return game", "game.draw = function() math.random() end return game"
    )
    assert game.output(drawing, "--replay", "in.replay", frames=30) == []
    result = game.run(DICE.replace("LATE", "13"), "--replay", "in.replay", frames=30)
    assert result.returncode == 0
    assert result.stderr.count("diverges") == 1
    assert "the replay diverges on frame 13" in result.stderr


def test_a_recording_survives_a_kill_up_to_the_frame_that_was_running(game):
    """The frames before the kill have no line of their own, and yet the key, window and variable hold."""
    main = updating("""
        print(molt.frame(), input.down("a"), os.getenv("MOOD"), molt.frame() == 9 and math.random(99), molt.window.size())
        while molt.frame() == 9 and molt.args[1] do end""")
    (game.base / "typed").write_text("molt-replay 1\n2 key down a")
    game.env["MOOD"] = "grim"
    flags = ("--replay", game.base / "typed", "--size", "99x77", "--record", game.base / "out", "--", "hang")
    running = game.start(main, *flags)
    seen = running.until("9\ttrue")
    running.process.send_signal(signal.SIGKILL)
    game.started.pop().stop()

    del game.env["MOOD"]
    left = (game.base / "out").read_text().replace('args "hang"\n', "")
    *replayed, after = said(replay(game, left, main, frames=10))
    assert replayed == [line.replace("\t", " ") for line in seen]
    assert after == "10 false nil false 640 360"


def test_a_last_line_that_was_cut_short_is_told_from_a_mistake(game):
    game.output(ENTER, "--record", "in.replay", frames=3)
    whole = (game.base / "in.replay").read_text()
    result = replay(game, whole.replace("3 end\n", "3 key do"), ENTER)
    assert result.returncode == 0
    assert "last line was cut short" in result.stderr
    result = replay(game, whole + "4 key do", ENTER)
    assert result.returncode == 1
    assert f"in.replay:{len(whole.splitlines()) + 1}: " in result.stderr


def test_a_recording_can_go_to_a_pipe(game):
    game.output(updating(""), "--record", "out", frames=3)
    piped = game.output(None, "--record", "/dev/stdout", frames=3)
    assert piped == (game.base / "out").read_text().splitlines()
    assert piped[-1] == "3 end"


def test_a_replay_reads_the_saves_of_its_recording_and_writes_none(game):
    main = updating(
        """
        local best = (molt.save.read("best") or { 0 })[1]
        molt.save.write("best", { best + 1, "\\0\\r\\n\\xff" })
        print(best, first and first[1], molt.save.delete("spare"))
        molt.save.write("spare", {})""",
        "local first = molt.save.read('best')",
    )
    game.output(main, frames=2)
    recorded = game.output(main, "--record", "in.replay", frames=2)
    assert recorded == ["2\t2\ttrue", "3\t2\ttrue"]
    before = data_files(game)
    assert game.output(main, "--replay", "in.replay", frames=4)[:2] == recorded
    assert data_files(game) == before
    (game.base / "data").rename(game.base / "gone")
    assert game.output(main, "--replay", "in.replay", frames=2) == recorded
    assert not (game.base / "data").exists()


def test_a_failed_game_leaves_a_recording_that_fails_alike(game):
    main = updating('assert(math.random(50) > 1, "unlucky on " .. molt.frame())')
    error = game.error(main, "--record", "deep/out.replay", "--seed", "3", frames=0)
    assert game.error(main, "--replay", "deep/out.replay", frames=0) == error


def test_a_recording_that_can_t_be_written(game):
    assert "can't be written" in game.error(ENTER, "--record", game.path)
    result = game.run(ENTER, "--record", "/dev/full", frames=3)
    assert result.returncode == 0
    assert result.stderr.count("the recording ends here") == 1


def test_pairs_over_keys_with_no_order_warns_once_for_each_line(game):
    main = updating("""for _ in pairs({ 1, a = 2, [true] = {} }) do end
        for _ in pairs({ [{}] = 1 }) do end
        for _ in pairs({ a = 1, [print] = 1 }) do end
        for key in pairs(setmetatable({ [{}] = 1 }, { __pairs = function() return ipairs({ 5 }) end })) do print(key) end""")
    assert game.output(main) == ["1"]
    result = game.run(main, "--record", "out.replay", frames=3)
    first, second = result.stderr.splitlines()
    assert "main.lua:4: pairs over a table with a table as a key" in first
    assert "main.lua:5: pairs over a table with a function as a key" in second
    assert result.stdout == "1\n" * 3


LOADER = updating(
    """
    if molt.frame() == 2 then
      local actor = molt.world.actor()
      actor:add(molt.world.Transform())
      view = actor:add(molt.world.Renderable({ source = { image = "big.png" } }))
    end
    if view and view.width > 0 then print("arrived", molt.frame()) molt.quit() end""",
    "game.rate = 1000 local view",
)


def test_a_replay_sees_a_load_finish_on_the_step_that_it_did(game):
    files = {"big.png": Image.effect_noise((1500, 1500), 60)}
    assert game.output(LOADER, files=files, frames=0) == ["arrived\t3"]
    recorded = game.output(LOADER, "--watch", "--record", "in.replay", frames=0)
    assert game.output(LOADER, "--replay", "in.replay", frames=0) == recorded

    delayed = "molt-replay 1\n" + "".join(f"{frame} loading big.png\n" for frame in range(3, 9))
    assert said(replay(game, delayed, LOADER, frames=0)) == ["arrived 9"]


def test_drawing_an_image_does_not_change_when_an_actor_gets_it(game):
    main = LOADER.replace("return game", 'function game.draw() molt.gfx.image("big.png") end return game')
    assert game.output(main, files={"big.png": Image.new("L", (2, 2))}, frames=0) == ["arrived\t3"]


def test_a_replay_sees_a_readback_arrive_on_the_step_that_it_did(game):
    main = updating("""
        readback = readback or molt.gpu.read(molt.gfx.target("t", 2, 2))
        if readback.ready then print(molt.frame()) molt.quit() end""")
    assert said(replay(game, "molt-replay 1", main, frames=0)) == ["2"]
    assert said(replay(game, "molt-replay 1\n2 readbacks 1\n3 readbacks 1", main, frames=0)) == ["4"]
