"""The ready character, from the side and from above."""

import pytest
from colliding import play, script

# Its feet are at its position, and it stands at 0, 0.
HERO = """
local function hero(options)
  local actor, at = put("hero", 0, 0, { width = 10, height = 20, offset_y = -10, kind = "solid" })
  local character = actor:add(world.Character(options))
  steps(2)
  return character, at
end
local function floor(kind, motion) return box("floor", 0, 5, 200, 10, kind or "wall", motion) end
local function peak(at)
  local top = at.y
  for _ = 1, 240 do
    steps()
    top = math.min(top, at.y)
  end
  return -top
end
"""


def test_it_speeds_up_slows_down_and_stops_at_a_wall(game):
    assert play(
        game,
        HERO
        + """
        floor()
        box("wall", -60, 0, 10, 100, "wall")
        local it, at = hero({ speed = 60, acceleration = 600, deceleration = 1200 })
        it:steer(5)
        steps(3)
        say(it.velocity_x, it.on_floor, it.floor, it.on_wall, it.wall_side)
        steps(9)
        say(it.velocity_x)
        it:steer(0)
        steps(2)
        say(it.velocity_x)
        it:steer(-1)
        steps(99)
        say(at.x, at.y, it.velocity_x, it.on_floor, it.on_wall, it.wall_side)
    """,
    ) == ["30 true floor false 0", "60", "20", "-50 0 0 true true -1"]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_jump_has_its_height_at_any_rate(game, rate):
    body = script(HERO + "floor() local it, at = hero({ jump_height = 70 }) it:jump() say(peak(at))")
    (height,) = game.output(body.replace("return { main", f"return {{ rate = {rate}, main"), frames=None)
    assert 69.8 < float(height) <= 70


def test_letting_go_cuts_a_jump_but_not_a_launch(game):
    lines = play(
        game,
        HERO
        + """
        floor()
        local it, at = hero({ jump_height = 80, jump_cut = 0.5 })
        it:jump()
        it:end_jump()
        say(peak(at))
        it:jump()
        steps(6)
        it:end_jump()
        say(peak(at))
        it:launch(100)
        it:end_jump()
        say(peak(at))
    """,
    )
    # It starts at 400 a second. After 0.1 s it is 35 up at 300, and half of that is worth 11.25 more.
    assert list(map(float, lines)) == pytest.approx([20, 46.25, 100], abs=0.05)


@pytest.mark.parametrize(("late", "jumps"), [(1, "true"), (6, "true"), (7, "false")])
def test_it_can_jump_for_a_moment_after_an_edge_and_only_once(game, late, jumps):
    assert play(
        game,
        HERO
        + f"""
        floor()
        local it = hero({{ coyote_time = 0.1 }})
        it:steer(1)
        while it.on_floor do steps() end
        steps({late} - 1)
        it:jump()
        steps()
        say(it.jumped)
        it:jump()
        steps()
        say(it.jumped)
    """,
    ) == [jumps, "false"]


@pytest.mark.parametrize(("early", "jumps"), [(1, "true"), (6, "true"), (7, "false")])
def test_an_early_jump_waits_for_the_floor(game, early, jumps):
    # Falling 44 at 1000 takes 0.297 s, which is into the 18th step.
    assert play(
        game,
        HERO
        + f"""
        floor()
        local it, at = hero({{ jump_buffer = 0.1 }})
        at:teleport(0, -44)
        steps(18 - {early})
        it:jump()
        steps({early})
        say(it.landed)
        steps()
        say(it.jumped, it.landed)
    """,
    ) == ["true", f"{jumps} false"]


def test_a_ceiling_ends_a_jump_and_a_fall_has_a_top_speed(game):
    assert play(
        game,
        HERO
        + """
        local ground = floor()
        box("roof", 0, -35, 100, 10, "wall")
        local it, at = hero({ fall_speed = 250 })
        it:jump()
        steps(2)
        say(at.y, it.on_ceiling, it.velocity_y)
        ground:dispose()
        steps(60)
        say(it.velocity_y, it.on_ceiling, it.on_floor, it.floor)
    """,
    ) == ["-10 true 0", "250 false false nil"]


def test_it_jumps_up_through_a_ledge_and_drops_down_through_it(game):
    assert play(
        game,
        HERO
        + """
        floor()
        box("ledge", 0, -38, 50, 4, "one_way")
        local it, at = hero()
        for _, act in ipairs({ it.jump, it.drop, it.drop }) do
          act(it)
          steps(60)
          say(at.y, it.floor)
        end
    """,
    ) == ["-40 ledge", "0 floor", "0 floor"]


@pytest.mark.parametrize("kind", ["wall", "one_way"])
def test_a_platform_carries_it_every_way(game, kind):
    assert play(
        game,
        HERO
        + f"""
        local _, lift = floor("{kind}")
        local it, at = hero()
        for step = 1, 300 do
          lift.x, lift.y = math.sin(step / 9) * 150, 5 + math.sin(step / 7) * 150
          steps()
          assert(it.on_floor and not it.landed and math.abs(at.x - lift.x) + math.abs(at.y + 5 - lift.y) < 1e-6, step)
        end
        say(it.velocity_x, it.velocity_y)
    """,
    ) == ["0 0"]


@pytest.mark.parametrize("speed", [-100, 100])
def test_it_drops_through_a_platform_that_is_moving(game, speed):
    assert play(
        game,
        HERO
        + f"""
        local ledge, lift = floor("one_way", {{}})
        local it, at = hero()
        ledge:require(world.Motion).y = {speed}
        steps(5)
        it:drop()
        steps(30)
        say(it.on_floor, at.y > lift.y + 50)
    """,
    ) == ["false true"]


def test_from_above_a_diagonal_is_no_faster_and_walls_are_slid_along(game):
    assert play(
        game,
        HERO
        + """
        box("wall", 0, 55, 1000, 10, "wall")
        local it, at = hero({ mode = "top_down", speed = 100 })
        it:jump()
        steps(5)
        say(at.x, at.y)
        it:steer(1, 1)
        steps(20)
        say(it.velocity_x, it.velocity_y, it.on_wall)
        steps(60)
        say(at.y, it.velocity_x, it.velocity_y, it.on_wall, it.on_floor)
    """,
    ) == ["0 0", "70.711 70.711 false", "50 70.711 0 true false"]


def test_a_disabled_character_waits_as_it_is(game):
    assert play(
        game,
        HERO
        + """
        local it, at = hero()
        local y, speed = at.y, it.velocity_y
        it.actor.enabled = false
        steps(9)
        say(at.y == y, it.velocity_y == speed)
        it.actor.enabled = true
        steps()
        say(at.y > y)
    """,
    ) == ["true true", "true"]
