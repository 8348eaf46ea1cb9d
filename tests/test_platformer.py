"""The platformer example, played and edited while it runs."""

import shutil
import subprocess
import sys

from harness import ROOT
from PIL import Image
from test_3d_examples import with_code

# Holds the game's own actions. `walk` and `leap` head for a column, and end on a floor there.
PLAYER = """
local steering, jump = 0, false
function input.axis() return steering end
function input.pressed(action) return action == "jump" and jump end
function input.released() return false end
local function slime_is_near()
  for _, actor in ipairs(world.overlap_box(fox.at.x, fox.at.y - 4, 72, 4)) do
    if actor.name == "slime" then return true end
  end
end
local function walk(column, leaping)
  repeat
    local gap = column * 16 + 8 - fox.at.x
    steering = math.max(-1, math.min(1, gap / 8))
    jump, leaping = leaping or fox.body.on_floor and slime_is_near() or false, false
    molt.next_frame()
  until run.won or run.tumbles > 0 or math.abs(gap) < 2 and fox.body.on_floor
end
local function leap(column) walk(column, true) end
local function report() print(run.won, run.coins, run.all_coins, run.tumbles) end
function game.draw() end
"""

EVERY_COIN = """
function game.main()
  molt.wait(0.1)
  leap(5) walk(7) walk(9.4) leap(13.2) walk(17) leap(20) leap(21) walk(20) leap(17) walk(15) walk(17.4)
  leap(21) walk(24) walk(25) walk(30.4) leap(34.6) walk(37) leap(41) walk(42) leap(46) walk(47) leap(50)
  walk(53)
  jump = false
  steering = 1
  repeat molt.next_frame() until fox.body.velocity_y < 0
  steering = (55.5 * 16 - fox.at.x) / 48
  repeat molt.next_frame() until fox.at.y < 7 * 16
  walk(58) leap(60) walk(62.4) leap(66) walk(67) walk(70) walk(74.4) leap(78.4) walk(81) leap(85) walk(88)
  leap(90) walk(99)
  report()
  input.pressed = function(action) return action == "again" end
  molt.next_frame()
  report()
end
"""


def test_the_level_can_be_finished_with_every_coin(game):
    lines = game.output(with_code(game, "platformer", PLAYER + EVERY_COIN), "--pixel-ratio", 0.1, frames=3000)
    assert lines == ["true\t29\t29\t0", "false\t0\t29\t0"]


def test_water_thorns_and_slimes_send_the_fox_back_to_its_lantern(game):
    code = """
        function game.main()
          for _, danger in ipairs({ "^", "s", "~" }) do
            local floor = danger == "~" and "#######~~" or "#########"
            level = "F..L..." .. danger:gsub("~", ".") .. "..#\\n" .. floor .. "##\\n"
            start()
            steering = 1
            repeat molt.next_frame() until run.tumbles > 0
            steering = 0
            repeat molt.next_frame() until fox.actor.enabled
            print(run.tumbles, fox.at.x)
          end
        end
    """
    source = with_code(game, "platformer", PLAYER + code)
    assert game.output(source, "--pixel-ratio", 0.1, frames=900) == ["1\t56"] * 3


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


def test_the_camera_starts_in_the_levels_bottom_left_corner(game):
    image = game.capture(with_code(game, "platformer", ""))
    # A tile is 32 pixels. The first meadow is three of them high, and ends ten from the left.
    grass = [x for x in range(640) if image.getpixel((x, 360 - 3 * 32 + 2)) == (0xD4, 0xEE, 0x6A)]
    assert set(range(70, 316)) <= set(grass) and not set(range(320, 416)) & set(grass)
