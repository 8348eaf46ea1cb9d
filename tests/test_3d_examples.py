"""The examples of molt.gfx3d, edited while they run."""

import shutil
import subprocess
import sys

from harness import ROOT
from test_gpu_examples import EXAMPLES, spy_on


def with_code(game, name, code):
    """Copies an example, and gives its main.lua with `code` at the end."""
    shutil.copytree(EXAMPLES / name, game.path, dirs_exist_ok=True)
    return (game.path / "main.lua").read_text().removesuffix("return game\n") + code + "return game\n"


def test_the_diorama_follows_its_sky(game):
    running = game.start(spy_on(game, "diorama"), "--pixel-ratio", 0.1)
    assert running.state() == ["not white"]
    running.reload("SUN_BRIGHTNESS = 1.15", "SUN_BRIGHTNESS = 5000", "sky.lua")
    running.wait_for("state\twhite")


def test_the_island_is_what_its_script_makes(game, tmp_path):
    shutil.copytree(ROOT / "scripts/art", tmp_path / "scripts/art")
    made = tmp_path / "examples/diorama/island.glb"
    made.parent.mkdir(parents=True)
    subprocess.run([sys.executable, tmp_path / "scripts/art/diorama.py"], check=True)
    # Pictures are compared, since another zlib may pack the textures differently.
    committed = game.capture(with_code(game, "diorama", ""), "--pixel-ratio", 0.25)
    game.write("island.glb", made.read_bytes())
    assert game.capture(None, "--pixel-ratio", 0.25).tobytes() == committed.tobytes()


STATE = """
function input.pressed(action) return action == "confirm" end
function game.draw() print("state", hud.screen, run.gems, #course.tiles, run.time_left() > 1000) end
"""


def test_marble_takes_a_new_level_and_tuning_and_keeps_its_score(game):
    source = with_code(game, "marble", STATE)
    game.write("level.lua", 'return "#S#"')
    game.write("tuning.lua", (game.path / "tuning.lua").read_text().replace("time = 20", "time = 900"))
    running = game.start(source, "--pixel-ratio", 0.1)
    running.wait_for("state\tplay\t0\t3\tfalse")
    running.reload("#S#", "So##", "level.lua")  # a gem appears where the marble is
    running.wait_for("state\tplay\t1\t4\tfalse")
    running.reload("time = 900", "time = 9000", "tuning.lua")
    running.reload("So##", "So###", "level.lua")
    running.wait_for("state\tplay\t1\t5\ttrue")
