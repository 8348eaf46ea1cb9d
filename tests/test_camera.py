"""The 2D camera: what it shows, its conversions, following, bounds and shake."""

import math

import pytest
from drawing import BLUE, GREEN, RED, box_of, colors

PRELUDE = """
local world, gfx = molt.world, molt.gfx
local function box(x, y, width, height, color, options)
  local actor = world.actor(options)
  local transform = actor:add(world.Transform({ x = x, y = y }))
  actor:add(world.Renderable({ width = width or 2, height = height or 2, color = color }))
  return actor, transform
end
local camera, hero, at
""".replace("\n", " ")


def source(init="", update="", draw="", settings="", top=""):
    """A game of 40 by 20, whose `camera` is that of its first scene."""
    return f"""{PRELUDE} local game = {{ width = 40, height = 20, {settings} }} {top}
function game.init() camera = world.camera() {init} end
function game.update(dt) local frame = molt.frame() {update} end
function game.draw(alpha) {draw} end
return game
"""


def numbers(lines):
    return [[float(word) for word in line.split("\t")] for line in lines]


def close(*values):
    return pytest.approx(list(values), abs=1e-6)


SAY_AREA = "print(camera:visible_area())"

# The settings, the window, the screen's size, the pixels a point that a unit takes, and where in the window
# the screen's origin is, in points.
VIEWPORTS = [
    ('aspect = "fit"', "100x40", (40, 20), 2, (10, 0)),
    ('aspect = "fit", integer_scale = true', "110x70", (40, 20), 2, (15, 15)),
    ('aspect = "fill"', "40x40", (40, 20), 2, (-20, 0)),
    ('aspect = "adaptive"', "100x70", (100, 70), 1, (0, 0)),
]


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize(("settings", "window", "size", "scale", "origin"), VIEWPORTS)
def test_the_picture_and_the_conversions_agree(game, settings, window, size, scale, origin, ratio):
    """Turned a quarter clockwise, the camera sees what is to its right above it, and on its side."""
    init = """
      camera.x, camera.y, camera.zoom, camera.rotation = 1000, -500, 2, math.pi / 2
      box(1002, -499, 2, 1, 0xff0000)
      box(14, 16, 2, 2, 0x00ff00, { space = "screen" })
    """
    draw = """
      gfx.push() camera:apply() gfx.rect(997, -501, 1, 1, 0x0000ff) gfx.pop()
      local shown = world.to_screen(world.point(1002, -499))
      local back = world.to_world(world.screen_point(shown.x, shown.y))
      assert(shown.space == "screen" and back.space == "world")
      print(shown.x, shown.y, back.x, back.y)
    """
    flags = ("--size", window, "--pixel-ratio", ratio, "--capture", game.base / "capture.png")
    said = game.output(source(init, draw=draw, settings=settings), *flags)
    x, y = size[0] / 2, size[1] / 2
    assert numbers(said) == [close(x + 2, y - 4, 1002, -499)]

    if "integer_scale" in settings and ratio == 2:
        scale, origin = 2.5, (5, 10)  # five whole pixels fit

    def pixels(*edges):
        return tuple((edge * scale + origin[i % 2]) * ratio for i, edge in enumerate(edges))

    image = game.captured()
    assert box_of(image, RED) == pixels(x + 1, y - 6, x + 3, y - 2)
    assert box_of(image, BLUE) == pixels(x - 2, y + 4, x, y + 6)
    assert box_of(image, GREEN) == pixels(13, 15, 15, 17)


@pytest.mark.parametrize(("settings", "window"), [case[:2] for case in VIEWPORTS])
def test_by_default_the_world_and_the_screen_coincide(game, settings, window):
    update = (
        f"local p = world.to_screen(world.point(3, 7)) print(p.x, p.y) {SAY_AREA} print(gfx.visible_area())"
    )
    point, seen, shown = game.output(source(update=update, settings=settings), "--size", window)
    assert point == "3\t7" and seen == shown


def test_a_camera_far_from_the_origin_draws_as_exactly(game):
    image = game.capture(source("camera.x = 1e11 box(1e11 + 3, 10, 2, 2, 0xff0000)"))
    assert box_of(image, RED) == (22, 9, 24, 11)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("world.to_world(world.point(1, 2))", "in world space already; this takes a screen point"),
        ("world.to_screen(world.screen_point(1, 2))", "in screen space already; this takes a world point"),
        ("world.to_world(world.mouse())", "in world space already"),
        ("world.to_screen({ x = 1, y = 2 })", "make one with world.point(x, y)"),
        ("world.to_world({ x = 1, space = 'screen' })", "make one with world.screen_point(x, y)"),
        ("camera.zoom = 0", "zoom must be from"),
        ("camera.x = 0 / 0", "x must be a finite number"),
        ("camera.y = 1e300", "y must be from"),
        ("camera.bounds = { width = 10 }", "bounds.height must be more than 0"),
        ("camera.bounds = { width = 1, height = 1 } camera.bounds.x = 1", "read-only"),
        ("camera:follow(world.actor())", "needs a Transform"),
        ("camera:follow((box(0, 0, 1, 1, 0, { space = 'screen' })))", "in screen space"),
        ("camera:follow(box(0, 0), { responsiveness = -1 })", "responsiveness must be 0 or more"),
        ("camera:shake(-1)", "strength must be 0 or more"),
        ("camera:apply()", "draw in game.draw"),
    ],
)
def test_a_mistake_is_named(game, code, message):
    assert message in game.error(source(code))


def test_a_refused_follow_changes_nothing(game):
    init = """
      pcall(camera.follow, camera, box(0, 0), { responsiveness = 3, bounds = { width = -1, height = 1 } })
      print(camera.responsiveness, camera.target, camera.x)
    """
    assert game.output(source(init)) == ["0\tnil\t20"]


def test_following_sees_where_the_actor_ended_the_step(game):
    init = """
      hero, at = box(100, 50, 2, 2, 0xff0000)
      hero:add(world.Motion({ x = 600 }))
      camera:follow(hero, { offset_y = -4 })
    """
    image = game.capture(source(init), frames=5)
    assert box_of(image, RED) == (19, 13, 21, 15)


@pytest.mark.parametrize("rate", [30, 60, 240])
@pytest.mark.parametrize("speed", [0, 90])
def test_smoothing_takes_the_same_path_at_any_rate(game, rate, speed):
    init = f"""
      hero = box(100, 0)
      hero:add(world.Motion({{ x = {speed} }}))
      camera.x = 100
      camera:follow(hero, {{ responsiveness = 4 }})
      camera:snap()
      camera.x = 0
      world.every(0.1, function() due = true end)
    """
    draw = "if due then print(camera.x) due = false end"
    said = game.output(source(init, draw=draw, settings=f"rate = {rate}"), frames=rate // 2)

    def exact(t):
        """The solution of x' = 4 (100 + speed t - x) from x = 0."""
        return 100 + speed * t - speed / 4 + (speed / 4 - 100) * math.exp(-4 * t)

    assert [x for (x,) in numbers(said)] == close(*(exact(tenth / 10) for tenth in range(1, 6)))


def test_a_scene_opens_on_its_target_and_a_later_one_is_approached(game):
    init = "camera:follow(box(300, 200), { responsiveness = 6 })"
    update = "if frame == 2 then camera:follow((box(400, 200))) elseif frame == 3 then camera:snap() end"
    said = game.output(source(init, update, "print(camera.x, camera.y)"), frames=3)
    assert numbers(said) == [close(300, 200), close(400 - 100 * math.exp(-0.1), 200), close(400, 200)]


@pytest.mark.parametrize("stop", ["hero:dispose()", "camera:follow(nil)"])
def test_the_camera_stays_where_following_stopped(game, stop):
    init = "hero = box(0, 0) hero:add(world.Motion({ x = 60 })) camera:follow(hero) assert(camera.target == hero)"
    update = f"if frame == 3 then {stop} end if frame == 6 then print(camera.x, camera.target) end"
    assert game.output(source(init, update), frames=6) == ["2\tnil"]


@pytest.mark.parametrize(
    ("change", "flags", "area"),
    [
        ("", (), (100, 380, 40, 20)),
        ("camera.zoom = 4", (), (100, 395, 10, 5)),
        ("camera.rotation = math.pi / 2", (), (100, 360, 20, 40)),
        ("camera.zoom = 1 / 8", (), (40, 240, 320, 160)),  # too wide, so it is centred across
        ("", ('aspect = "fill"', "40x40"), (100, 380, 20, 20)),
        ("", ('aspect = "adaptive"', "100x70"), (100, 330, 100, 70)),
    ],
)
def test_bounds_hold_the_view(game, change, flags, area):
    settings, window = flags or ("", "40x20")
    init = "camera:follow(box(0, 999), { bounds = { x = 100, y = 200, width = 200, height = 200 } })" + change
    said = game.output(source(init, SAY_AREA, SAY_AREA, settings), "--size", window)
    assert numbers(said) == [close(*area)] * 2


def test_nothing_beyond_the_bounds_shows_at_any_zoom_or_rotation(game):
    update = """
      for _ = 1, 500 do
        camera.x, camera.y = math.random(-900, 900), math.random(-900, 900)
        camera.zoom, camera.rotation = 0.25 + math.random() * 4, math.random() * 7
        local slack = math.huge
        for _, corner in ipairs({ { 0, 0 }, { 40, 0 }, { 0, 20 }, { 40, 20 } }) do
          local p = world.to_world(world.screen_point(corner[1], corner[2]))
          slack = math.min(slack, p.x + 100, 100 - p.x, p.y + 100, 100 - p.y)
        end
        assert(slack > -1e-9)
        touched = (touched or 0) + (slack < 1e-9 and 1 or 0)
      end
      assert(touched > 450, "it should go right up to the bounds")
    """
    init = "camera.bounds = { x = -100, y = -100, width = 200, height = 200 } box(0, 0, 201, 201, 0xff0000)"
    assert colors(game.capture(source(init, update))) == {RED}


def test_each_scene_has_a_camera_of_its_own(game):
    top = """world.scene("next", { init = function()
      local own = world.camera()
      print(own == camera, own.x, own.zoom)
      own.x = -70
    end })"""
    update = """
      if frame == 1 then world.go_to("next") end
      print(world.camera().x, (pcall(function() return camera.x end)))
    """
    said = game.output(source("camera.x, camera.zoom = 500, 3", update, top=top), frames=2)
    assert said == ["false\t20\t1", "500\ttrue", "-70\tfalse"]


def test_a_shake_dies_away_and_leaves_the_rest_alone(game):
    update = "if frame == 2 then camera:shake(1, 9) end"  # weaker, so it is ignored
    draw = "local p = world.to_screen(world.point(20, 10)) print(p.x - 20, p.y - 10, camera.x, camera.y)"
    init = "camera.bounds = { width = 40, height = 20 } camera:shake(6, 0.5)"
    said = numbers(game.output(source(init, update, draw), frames=40))
    jolts = [math.hypot(x, y) for x, y, *_ in said]
    assert all(jolt <= max(0, 6 * (1 - step / 30)) + 1e-9 for step, jolt in enumerate(jolts, 1))
    assert max(jolts) > 5 and len({(x > 0, y > 0) for x, y, *_ in said[:29]}) == 4
    assert {tuple(line[2:]) for line in said} == {(20, 10)}


def test_drawing_glides_between_steps_but_not_across_a_cut(game, server):
    game.env["DISPLAY"] = server.name
    update = "camera.x = frame * 100 if frame % 2 == 0 then camera:snap() end"
    draw = "print('state', molt.frame(), alpha, world.to_world(world.screen_point(20, 10)).x)"
    running = game.start(source("", update, draw, "rate = 10"), headless=False)
    seen = set()
    while len(seen) < 2:
        frame, alpha, x = map(float, running.state())
        glides = frame % 2 == 1 and frame > 1
        assert x == pytest.approx((frame - 1 + alpha if glides else frame) * 100)
        if alpha < 0.9:
            seen.add(glides)


def test_the_mouse_picks_through_the_camera(game, server):
    game.env["DISPLAY"] = server.name
    init = "camera.x, camera.y, camera.zoom = 1000, 500, 2"
    update = """
      if frame == 2 then print("ready") end
      if molt.input.pressed("mouse:left") then print("state", world.mouse().x, world.mouse().y) end
    """
    running = game.start(source(init, update, "gfx.clear()"), "--size", "500x200", headless=False)
    running.wait_for("ready")
    # Ten points a unit, from 50 points in: this is 30, 4 on the screen.
    server.do(f"mousemove --window {server.focused('Molt')} 350 40 click 1")
    assert [float(word) for word in running.state()] == pytest.approx([1005, 497], abs=0.06)
