"""Every example gives the same picture on both back ends, and takes edits while it runs."""

import json
import shutil
from itertools import product

import goldens
import pytest
from drawing import backend_flags
from harness import ROOT

EXAMPLES = ROOT / "examples"

# The tolerance: any pixel may be off by 2 levels of 255, and one in 500 by any amount, since a rasteriser may
# put a pixel on either side of a triangle's edge.
TOLERANCE = {"ROUNDING": 2, "EDGE_SHARE": 0.002, "EDGE": 255}

# Each folder's frame and pixel ratio in tests/golden/example_FOLDER.png.
PICTURES = {
    "hello": (3, 1),
    "showcase": (240, 1),
    "triangle": (1, 1),
    "cube": (10, 0.5),
    "post": (10, 0.5),
    "deferred": (3, 0.5),
    "particles": (12, 0.5),
    "diorama": (2, 0.5),
    "marble": (12, 0.5),
    "platformer": (40, 1),
    "toybox": (80, 0.5),
    "barrage": (200, 0.5),
}


def test_every_example_has_a_golden():
    assert set(PICTURES) == {main.parent.name for main in EXAMPLES.glob("*/main.lua")}
    assert [name for name in PICTURES if not (goldens.GOLDEN / f"example_{name}.png").exists()] == []


# test_examples.py has drawn these on Vulkan.
CHECKED = {("hello", "vulkan"), ("showcase", "vulkan")}


@pytest.mark.parametrize(
    ("name", "backend"), [case for case in product(PICTURES, ("vulkan", "gl")) if case not in CHECKED]
)
def test_an_example_looks_like_its_golden(game, monkeypatch, name, backend):
    for limit, value in TOLERANCE.items():
        monkeypatch.setattr(goldens, limit, value)
    if backend != "vulkan":
        monkeypatch.delenv("MOLT_UPDATE_GOLDEN", raising=False)
    frame, ratio = PICTURES[name]
    shutil.copytree(EXAMPLES / name, game.path, dirs_exist_ok=True)
    image = game.capture(None, "--pixel-ratio", ratio, *backend_flags(backend), frames=frame)
    goldens.check_golden(image, f"example_{name}")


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
