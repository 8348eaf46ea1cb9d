"""The games in examples/: their own tests, and edits to the showcase while it runs."""

import shutil

import pytest
from drawing import backend_flags
from harness import ROOT
from saving import integer, string, table, wrap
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


def copy_example(game, name):
    shutil.copytree(EXAMPLES / name, game.path, dirs_exist_ok=True)


def spy_on_showcase(game, lua):
    """Copies the showcase, with `lua` to run after each update among the locals of its main.lua."""
    copy_example(game, "showcase")
    source = (game.path / "main.lua").read_text()
    game.write("main.lua", source.removesuffix("return game\n") + SPY % lua)


@pytest.mark.parametrize("name", sorted(main.parent.name for main in EXAMPLES.glob("*/main.lua")))
@pytest.mark.parametrize("backend", ["vulkan", "gl"])
def test_an_example_passes_its_own_tests(game, name, backend):
    """Only its picture depends on the back end."""
    chosen = ("--filter", "tests/picture.lua") if backend == "gl" else ()
    result = game.molt("test", EXAMPLES / name, *chosen, *backend_flags(backend))
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr
    assert ":screen(" in (EXAMPLES / name / "tests/picture.lua").read_text()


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


def best_save(score, **options):
    return wrap(table(fields=[(string(b"score"), integer(score))]), **options)


# Ends a game at once, with 900 points.
SCORES = """
if molt.frame() == 1 then print("best", best.score, best.trouble) end
if ui.screen == "play" then run.score, run.hits = 900, tuning.lives end
if ui.screen == "result" then print("best", best.score, best.trouble) molt.quit() end
"""
UNREAD, UNSAVED = "Your best score could not be read", "Your best score could not be saved"


@pytest.mark.parametrize(
    ("before", "seen", "after"),
    [
        (best_save(800), ["800\t", "900\t"], best_save(900)),
        (best_save(1000), ["1000\t", "1000\t"], best_save(1000)),
        (best_save(1000)[:-1], [f"0\t{UNREAD}", "900\t"], best_save(900)),
        (best_save(5, version=2), [f"0\t{UNREAD}", f"900\t{UNSAVED}"], best_save(5, version=2)),
    ],
    ids=["lower", "higher", "damaged", "newer"],
)
def test_the_showcase_keeps_its_best_score_under_its_id(game, before, seen, after):
    save = game.base / "data/molt/afterglow/saves/demo.save"
    save.parent.mkdir(parents=True)
    save.write_bytes(before)
    spy_on_showcase(game, SCORES)
    result = game.run(None, "--", "demo", frames=600)
    assert result.returncode == 0, result.stderr
    assert [line[5:] for line in result.stdout.splitlines() if line.startswith("best\t")] == seen
    assert save.read_bytes() == after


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
