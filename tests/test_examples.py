"""The games in examples/, played by the real program."""

import shutil

import pytest
from goldens import check_golden
from harness import ROOT
from PIL import Image
from sounding import RATE, level, read_wav

EXAMPLES = ROOT / "examples"

# Wraps the showcase's `update` to report on it. Without `draw`, minutes of play take seconds.
SPY = """
local update = game.update
game.draw = nil
function game.update(dt)
  update(dt)
  %s
end
return game
"""


def rgb(color):
    return tuple(color.to_bytes(3))


def copy_example(game, name):
    shutil.copytree(EXAMPLES / name, game.path, dirs_exist_ok=True)


def spy_on_showcase(game, lua):
    """Copies the showcase, with `lua` to run after each update among the locals of its main.lua."""
    copy_example(game, "showcase")
    source = (game.path / "main.lua").read_text()
    game.write("main.lua", source.removesuffix("return game\n") + SPY % lua)


def test_hello_draws_its_square_ship_and_text(game):
    copy_example(game, "hello")
    image = game.capture(frames=3)

    background, square = rgb(0x101020), rgb(0x73E3C0)
    assert image.size == (640, 360)
    assert [image.getpixel(at) for at in [(0, 100), (31, 131)]] == [square] * 2
    assert [image.getpixel(at) for at in [(0, 99), (32, 131), (31, 132)]] == [background] * 3
    with Image.open(game.path / "ship.png") as ship:
        # The ship is 96 pixels a side and centred on 320, 180.
        assert image.getpixel((272 + 42, 132 + 56)) == ship.getpixel((42, 56))[:3] != background
    check_golden(image, "example_hello")


def test_the_showcase_plays_itself_behind_its_title(game):
    """Frame 240 is the picture that scripts/run saves where there is no display."""
    copy_example(game, "showcase")
    image = game.capture(frames=240)

    assert image.size == (960, 540)
    # The first colour of tuning.sky, and tuning.forest.
    assert image.getpixel((480, 2)) == pytest.approx(rgb(0x080A24), abs=1)
    assert image.getpixel((20, 538)) == pytest.approx(rgb(0x0C0A22), abs=1)
    check_golden(image, "example_showcase")


def test_the_showcase_goes_from_title_to_play_to_result_and_back(game):
    spy_on_showcase(
        game,
        """
        if ui.screen ~= seen then
          print(ui.screen, run.hits, run.score, run.best)
          if seen == "result" then molt.quit() end
          seen = ui.screen
          game.draw = ui.screen == "result" and ui.draw or nil
        end
        """,
    )
    lines = [line.split("\t") for line in game.output(None, "--", "demo", frames=60 * 60 * 10)]

    assert [line[0] for line in lines] == ["title", "play", "result", "title"]
    _, play, result, title = ([int(word) for word in line[1:]] for line in lines)
    assert play == [0, 0, 0]
    hits, score, best = result
    assert hits == 3
    assert 0 < score == best == title[2]


def test_live_edits_change_the_showcase_and_keep_its_score(game):
    spy_on_showcase(
        game,
        """
        local streams = require("tuning").streams
        if ui.screen == "play" and run.score > 0 then print("state", run.score, streams, run.level_age) end
        """,
    )
    running = game.start(None, "--", "demo")
    assert running.state()[1] == "2"

    for name, old, new in [
        ("tuning.lua", "streams = 2,", "streams = 12,"),
        ("run.lua", "points * run.multiplier()", "points * 1000000"),
    ]:
        running.reload(old, new, name)
        before = next(line for line in reversed(running.seen) if line.startswith("state")).split("\t")[1:]
        score, streams, level_age = running.state()
        assert int(score) >= int(before[0]) > 0
        assert float(level_age) == pytest.approx(float(before[2]) + 1 / 60)
        assert streams == "12"

    # The next points are worth millions, and land on top of the old score.
    while int(score) < 1_000_000:
        score = running.state()[0]
    assert int(score) % 1_000_000 == int(before[0])


def test_the_autopilot_flies_the_showcase_for_a_player_who_is_away(game):
    spy_on_showcase(game, 'if ui.screen == "play" then print(ship.y) end')
    # With no keys to press, this is the only way past the title.
    source = (game.path / "main.lua").read_text()
    heights = game.output(source.replace('input.pressed("confirm")', "true"), frames=600)

    # tuning.autopilot_after is 4 seconds, or 240 updates.
    assert {float(y) for y in heights[:239]} == {270}
    assert len(set(heights[241:])) > 100


def test_the_showcase_has_music_behind_its_title_and_effects_in_play(game):
    spy_on_showcase(game, "")
    game.output(None, "--audio-out", "mix.wav", "--", "demo", frames=480)
    left, right = read_wav(game.base / "mix.wav")
    title, play = slice(RATE, 3 * RATE), slice(6 * RATE, None)
    assert level(left[title]) > 0.02 and left[title] == right[title]
    assert level(left[play]) > 2 * level(left[title]) and left[play] != right[play]


def test_the_showcase_takes_edits_to_its_sounds_while_they_play(game):
    spy_on_showcase(game, 'print("state", molt.audio.voice_count())')
    running = game.start(None, "--audio-out", game.base / "mix.wav")
    running.state()
    running.reload("from = 1300", "from = 900", "sounds.lua")
    running.reload("level = 0.15", "level = 0", "music.lua")
    running.reload("level = 0.08", "level = 0", "music.lua")
    assert [int(running.state()[0]) >= 2 for _ in range(3)] == [True] * 3
    running.stop()
    left, _ = read_wav(game.base / "mix.wav")
    assert any(left) and not any(left[-400:])
