"""Runs a stretch of physics as a game's main task."""

import textwrap

import pytest

approx = pytest.approx

# It shares the first line with the test's code, so that line numbers are the test's own.
PRELUDE = """
    local world, physics, physics3d = molt.world, molt.physics, molt.physics3d
    local function steps(count) for _ = 1, count do molt.next_frame() end end
    local function round(x) return math.floor(x + 0.5) end
    local function thing(x, y, options)
      local actor = world.actor()
      local at = actor:add(world.Transform({ x = x, y = y }))
      return actor:add(world.Body(options)), at
    end
    local function floor(options)
      options = options or {}
      options.kind, options.width, options.height = "static", 2000, 100
      return (thing(0, 50, options))
    end
    """.replace("\n", " ")


def main_of(code, rate=60):
    code = textwrap.dedent(code).strip()
    return f"{PRELUDE} return {{ width = 8, height = 8, rate = {rate}, main = function() {code}\nend }}"


def simulate(game, code, **settings):
    """The printed lines, with spaces for tabs. The floor's top is at y = 0."""
    return [line.replace("\t", " ") for line in game.output(main_of(code, **settings), frames=None)]


def numbers(game, code, **settings):
    return [[float(word) for word in line.split()] for line in simulate(game, code, **settings)]
