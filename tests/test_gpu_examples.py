"""The examples of molt.gpu take edits while they run."""

import json
import shutil

import pytest
from harness import ROOT

EXAMPLES = ROOT / "examples"

# Says after each frame whether the middle of the screen is white.
SPY = """
local draw, shot = game.draw, nil
function game.draw()
  draw()
  if shot and not shot.ready then return end
  if shot then
    local r, g, b = shot:pixel(shot.width // 2, shot.height // 2)
    print("state", r + g + b > 2.9 and "white" or "not white")
  end
  shot = molt.gpu.read()
end
return game
"""


def spy_on(game, name):
    """Copies an example, and gives its main.lua with the spy in it."""
    shutil.copytree(EXAMPLES / name, game.path, dirs_exist_ok=True)
    return (game.path / "main.lua").read_text().removesuffix("return game\n") + SPY


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("triangle", "triangle.wgsl", "return tint", "return tint + 1"),
        ("cube", "cube.frag", "vec3(0.10, 0.15, 0.28)", "vec3(1000)"),
        ("post", "water.frag", "1.0 - 0.9 * dot", "0.0) + (1.0 + dot"),
        ("deferred", "show.slang", "float3(0.008, 0.012, 0.03)", "100"),
        ("particles", "show.wgsl", "vec3f(0.001, 0.001, 0.004)", "vec3f(9)"),
    ],
)
def test_an_edit_shows_while_the_example_runs(game, name, file, old, new):
    running = game.start(spy_on(game, name), "--pixel-ratio", 0.1)
    assert running.state() == ["not white"]
    running.reload(old, new, file)
    running.wait_for("state\twhite")


def test_the_cube_follows_its_data_file(game):
    source = spy_on(game, "cube")
    game.write("backdrop.frag", "out vec4 color; void main() { color = vec4(1); }")
    running = game.start(source.replace("SPIN = 0.5", "SPIN = 0"), "--pixel-ratio", 0.1)
    assert running.state() == ["not white"]
    mesh = json.loads((game.path / "mesh.json").read_text())
    mesh["vertices"] = [[x + 4, *rest] for x, *rest in mesh["vertices"]]
    game.write("mesh.json", json.dumps(mesh))
    running.applied("mesh.json")
    running.wait_for("state\twhite")
