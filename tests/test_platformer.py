"""The platformer example, edited while it runs."""

import shutil
import subprocess
import sys

from harness import ROOT
from PIL import Image
from test_3d_examples import with_code

JUMPER = """
function input.pressed(action) return action == "jump" end
function game.draw() end
function game.main()
  while true do
    repeat molt.next_frame() until fox.body.on_floor
    local floor, top = fox.at.y, fox.at.y
    repeat
      molt.next_frame()
      top = math.min(top, fox.at.y)
    until fox.body.on_floor
    print("state", math.floor((floor - top) / 10 + 0.5) * 10, math.floor(fox.at.y + 0.5), run.coins, run.all_coins)
  end
end
"""


def test_it_takes_a_new_jump_height_and_level_and_keeps_its_coins(game):
    source = with_code(game, "platformer", JUMPER)
    game.write("level.lua", r'return "...\n.o.\n.F.\n###\n###"')
    running = game.start(source, "--pixel-ratio", 0.1)
    running.wait_for("state\t50\t48\t1\t1")
    running.reload("jump_height = 54", "jump_height = 20", "tuning.lua")
    running.wait_for("state\t20\t48\t1\t1")
    running.reload(r".F.\n###", r".F.\n#o#", "level.lua")  # the floor becomes a coin
    running.wait_for("state\t20\t64\t2\t2")


def test_the_art_is_what_its_script_makes(tmp_path):
    shutil.copytree(ROOT / "scripts/art", tmp_path / "scripts/art")
    made = tmp_path / "examples/platformer/art"
    made.mkdir(parents=True)
    subprocess.run([sys.executable, tmp_path / "scripts/art/platformer.py"], check=True)

    def pixels(folder):
        return {path.name: Image.open(path).tobytes() for path in folder.iterdir()}

    assert pixels(made) == pixels(ROOT / "examples/platformer/art")
