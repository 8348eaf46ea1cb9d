"""The examples of molt.gfx3d, played and edited while they run."""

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


# Holds the game's own actions: it heads for the next gem or the goal, and jumps where the floor ends.
PLAYER = """
local held = {}
function input.axis(_, positive) return held[positive] or 0 end
function input.pressed(action) return held[action] end

local function steer()
  local at, goal = marble.position, nil
  for _, thing in ipairs(course.things) do
    if thing.kind:find("[o*G+]") and thing.home.z < at.z - 0.4 then goal = thing.home end
  end
  if not goal then return end
  local push = ((goal - at) * vec3(1, 0, 1)):normalize() * 5.5 - marble.velocity * 0.8
  local ahead = at * vec3(1, 0, 1) + vec3(0, 0, -0.2)
  local tile, nearest = course.nearest(ahead)
  held.roll_right, held.roll_back = push.x, push.z
  held.jump = not tile or nearest:distance(ahead) > 0.1
end
"""

# Says how each run ended. It plays the first, and sits out the second.
TWO_RUNS = """
local update, screen, runs = game.update, "title", 0
function game.update(dt)
  held = { confirm = hud.screen ~= "play" }
  if runs == 0 then steer() end
  update(dt)
  if hud.screen == "result" and screen == "play" then
    runs = runs + 1
    print(run.won, run.gems, run.time_left() > 0, run.score(), run.best)
  end
  screen = hud.screen
  if runs == 2 then molt.quit() end
end
game.draw = hud.draw
"""


def test_marble_can_be_won_and_lost(game):
    source = with_code(game, "marble", PLAYER + TWO_RUNS)
    first, second = (line.split("\t") for line in game.output(source, "--pixel-ratio", 0.1, frames=4000))
    won, gems, in_time, score, best = first
    assert (won, in_time, best) == ("true", "true", score)
    assert int(gems) >= 8 and int(score) > 100 * int(gems)
    assert second == ["false", "0", "false", "0", score]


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
