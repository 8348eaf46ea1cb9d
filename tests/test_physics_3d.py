"""Rigid bodies in 3D, and the nodes that they drive."""

from math import pi, sqrt

import pytest
from simulating import approx, numbers, simulate
from xserver import XServer

GROUND = (
    'local ground = physics3d.body({ kind = "static", size = { 100, 1, 100 }, position = { 0, -0.5, 0 } })'
)
PYRAMID = "{ { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 }, { -1, 0, 1 }, { 0, 1.5, 0 } }"


def test_a_thrown_body_drives_its_node_through_a_parent(game):
    code = """
        local parent = molt.gfx3d.node({ position = { 10, 0, 0 }, scale = 2 })
        parent:set_rotation(0, math.pi / 2, 0)
        local node = molt.gfx3d.node({ parent = parent, position = { 0, 0, 1 } })
        local body = physics3d.body({ node = node, velocity = { 0, 5, 3 } })
        parent, node = nil, nil
        collectgarbage()
        steps(60)
        for _, v in ipairs({ body.position, body.node.world_position, body.node.rotation * molt.math.vec3(1, 0, 0) }) do
          print(v.x, v.y, v.z)
        end
        body.node:dispose()
        steps(1)
        assert(body.node == nil)
    """
    place = approx([12, 5 - 9.81 * 61 / 120, 3], abs=1e-3)
    assert numbers(game, code) == [place, place, approx([1, 0, 0], abs=1e-5)]


@pytest.mark.parametrize(
    ("shape", "volume", "inertia", "height"),
    [
        ("size = { 1, 2, 3 }", 6, 10 / 12, 1),
        ("size = 0.02", 8e-6, 4e-4 / 6, 0.01),
        ("shape = 'sphere'", pi / 6, 0.1, 0.5),
        ("shape = 'cylinder', radius = 1, height = 0.5", pi / 2, 0.5, 0.25),
        ("shape = 'capsule', fixed_rotation = true", pi / 4 + pi / 6, None, 1),
        (f"shape = 'hull', points = {PYRAMID}", 2, 0.4, 0),
        ("shapes = { { position = { -1, 1, 0 } }, { position = { 1, 1, 0 } } }", 2, 1 + 1 / 6, -0.5),
    ],
)
def test_each_shape_has_its_mass_and_inertia_and_rests_at_its_height(game, shape, volume, inertia, height):
    """`inertia` is that of 1 kg about y."""
    code = f"""
        {GROUND}
        local body = physics3d.body({{ {shape}, position = {{ 0, {height} + 0.02, 0 }} }})
        body:apply_angular_impulse({{ 0, body.mass * {inertia or 1}, 0 }})
        print(body.mass, body.angular_velocity.y)
        body.angular_velocity = {{ 0, 0, 0 }}
        steps(90)
        print(body.position.y, body.awake and 1 or 0)
    """
    assert numbers(game, code) == [
        approx([volume, 1 if inertia else 0], rel=1e-3),
        approx([height, 0], abs=0.006),
    ]


def test_a_ball_rolls_down_a_mesh_at_five_sevenths(game):
    code = """
        physics3d.body({ kind = "static", shape = "mesh", friction = 1, indices = { 0, 1, 2, 0, 2, 3 },
          points = { -4, 3, -5, -4, 3, 5, 40, -30, 5, 40, -30, -5 } })
        local ball = physics3d.body({ shape = "sphere", position = { 0.3, 0.4, 0 }, friction = 1, angular_damping = 0 })
        steps(120)
        print(ball.velocity:length())
    """
    assert numbers(game, code) == [[approx(5 / 7 * 9.81 * 0.6 * 2, rel=0.01)]]


def test_a_model_gives_a_mesh_or_a_hull(game):
    game.write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
    code = """
        print(physics3d.body({ shape = "hull", model = "wedge.obj", scale = 2, position = { 99, 0, 0 } }).mass)
        physics3d.body({ kind = "static", shape = "mesh", model = "wedge.obj", scale = { -1, 1, 1 } })
        local hit = physics3d.raycast({ -0.25, 5, 0.25 }, { 0, -2, 0 })
        print(hit.point.y, hit.normal.x, hit.distance)
    """
    assert numbers(game, code) == [[approx(8 / 6)], approx([0.5, -1 / sqrt(3), 4.5], abs=1e-4)]


def test_contacts_and_rays_name_the_bodies(game):
    code = f"""
        {GROUND}
        local ball = physics3d.body({{ shape = "sphere", position = {{ 1, 1, 2 }},
          on_enter = function(_, other, c) print(other == ground, round(c.point.x), round(c.point.z), round(c.normal.y)) end,
          on_exit = function(body, other) print("left", body ~= ground and other == ground) end }})
        steps(120)
        print(ball:touching()[1] == ground, physics3d.body_at({{ 1, 0.5, 2 }}) == ball)
        local down = {{ 0, -1, 0 }}
        print(physics3d.raycast({{ 1, 5, 2 }}, down).body == ball, physics3d.raycast({{ 1, 5, 2 }}, down, {{ distance = 3.9 }}))
        ground.enabled = false
        steps(30)
        print(ball.position.y < 0)
    """
    assert simulate(game, code) == ["true 1 2 1", "true true", "true nil", "left true", "true"]


def test_a_node_is_drawn_between_steps_and_updates_never_see_that(game):
    main = """
        local body, between = nil, 0
        return { width = 8, height = 8, rate = 7,
          init = function()
            body = molt.physics3d.body({ node = molt.gfx3d.node(), gravity_scale = 0, velocity = { 7, 0, 0 } })
          end,
          update = function() assert(body.node.position == body.position) end,
          draw = function(alpha)
            if body.position.x == 0 then return end
            assert(math.abs(body.node.position.x - (body.position.x - 1 + alpha)) < 1e-3)
            if alpha > 0.1 and alpha < 0.9 then between = between + 1 end
            if between > 3 and body.position.x > 2.5 then molt.quit() end
          end }
    """
    game.write("main.lua", main)
    with XServer(game.base) as server:
        game.env["DISPLAY"] = server.name
        result = game.molt("run", game.path, "--no-watch")
    assert result.returncode == 0, result.stderr


def test_a_callback_may_dispose_of_both_bodies_and_their_nodes(game):
    code = f"""
        {GROUND}
        for x = 0, 4, 2 do
          local body
          body = physics3d.body({{ node = molt.gfx3d.node(), position = {{ x, 0.5, 0 }}, on_enter = function(_, other)
            print(other.disposed)
            body.node:dispose()
            body:dispose()
            other:dispose()
          end }})
        end
        steps(5)
    """
    assert simulate(game, code) == ["false", "true", "true"]


def test_the_plane_and_3d_never_meet(game):
    code = """
        floor()
        physics3d.set_gravity({ 0, 6, 0 })
        local ball = physics3d.body({ position = { 0, -1, 0 } })
        steps(60)
        print(ball.velocity.y, select(2, physics.gravity()))
    """
    assert numbers(game, code) == [approx([6, 9.81 * 50], rel=1e-4)]


def test_debug_drawing_goes_through_the_camera_and_leaves_out_what_is_behind_it(game):
    main = """
        local physics3d = molt.physics3d
        return { width = 100, height = 100,
          init = function()
            physics3d.body({ kind = "static", size = { 2.1, 4.1, 1 } })
            physics3d.body({ kind = "static", shape = "sphere", position = { 3, 0, 9 } })
          end,
          draw = function() physics3d.debug_draw({ position = { 0, 0, 5 }, projection = "orthographic" }) end }
    """
    image = game.capture(main)
    assert image.getbbox() == (39, 29, 61, 71)
    assert [image.getpixel(at) for at in ((39, 50), (50, 70), (50, 50))] == [(192,) * 3, (192,) * 3, (0,) * 3]
