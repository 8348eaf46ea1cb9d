"""Rigid bodies in the plane, against figures worked out from mechanics."""

from math import pi, sqrt

import pytest
from simulating import approx, numbers, simulate

G = 9.81 * 50
DT = 1 / 60


def test_a_body_falls_as_gravity_says_and_drives_its_transform(game):
    [[y, speed, other]] = numbers(
        game,
        """
        local ball, at = thing(0, 100, { shape = "circle" })
        local _, light = thing(100, 0, { gravity_scale = -0.5 })
        steps(60)
        print(at.y, ball.velocity_y, light.y)
        """,
    )
    fall = G * DT * DT * 60 * 61 / 2  # each step adds to the speed, and then moves
    assert [y, speed, other] == approx([100 + fall, G, -fall / 2], rel=1e-4)


@pytest.mark.parametrize("rate", [10, 144])
def test_a_force_lasts_one_step_at_any_rate(game, rate):
    code = """
        physics.set_gravity(0, 0)
        local body = thing(0, 0, { mass = 2 })
        body:apply_force(600, 0)
        steps(3)
        print(body.velocity_x)
    """
    assert numbers(game, code, rate=rate) == [[approx(300 / rate, rel=1e-4)]]


def test_the_scale_sets_the_default_gravity_and_masses(game):
    code = """
        physics.set_units_per_meter(10)
        print(select(2, physics.gravity()), thing(0, 0, { width = 20, height = 30, density = 2 }).mass)
    """
    assert numbers(game, code) == [approx([98.1, 12])]


@pytest.mark.parametrize(
    ("shape", "area", "inertia"),
    [
        ("width = 100, height = 50", 2, (4 + 1) / 12),
        ("shape = 'circle', radius = 50", pi, 1 / 2),
        ("shape = 'circle', radius = 0.5", pi * 1e-4, 1e-4 / 2),
        ("shape = 'polygon', points = { 0, 0, 150, 0, 0, 200 }", 6, (9 + 16 + 25) / 36),
        ("shape = 'capsule', radius = 50, height = 200", 4 + pi, (8 / 3 + 1.5 * pi + 8 / 3) / (4 + pi)),
        (
            "shapes = { { width = 50, height = 50, x = 0 }, { width = 50, height = 50, x = 200 } }",
            2,
            4 + 1 / 6,
        ),
    ],
)
def test_mass_and_inertia_follow_from_the_area(game, shape, area, inertia):
    """`area` is in square metres, and `inertia` is that of 1 kg."""
    code = f"""
        local body = thing(0, 0, {{ {shape} }})
        body:apply_angular_impulse(body.mass * 50 * 50 * {inertia})
        print(body.mass, body.angular_velocity)
    """
    assert numbers(game, code) == [approx([area, 1], rel=1e-4)]


def test_an_impulse_off_the_centre_turns_it_clockwise_and_whole_turns_count(game):
    code = """
        physics.set_gravity(0, 0)
        local body, at = thing(10, 20, { shape = "circle", radius = 10, mass = 2, angular_damping = 0 })
        body:apply_impulse(0, 200, 20, 20)
        steps(60)
        print(at.x, at.y, at.rotation)
    """
    assert numbers(game, code) == [approx([10, 120, 10 * 200 / (2 * 100 / 2)], rel=1e-4)]


@pytest.mark.parametrize(("bounce", "after"), [(0, [50, 50]), (1, [-100, 100])])
def test_a_collision_keeps_momentum(game, bounce, after):
    code = f"""
        physics.set_gravity(0, 0)
        local a = thing(0, 0, {{ shape = "circle", mass = 1, velocity_x = 200, bounce = {bounce} }})
        local b = thing(100, 0, {{ shape = "circle", mass = 3 }})
        steps(40)
        print(a.velocity_x, b.velocity_x)
    """
    assert numbers(game, code) == [approx(after, rel=1e-3)]


def test_friction_stops_a_box_in_the_right_distance(game):
    code = """
        floor({ friction = 1 })
        local _, at = thing(0, -5, { width = 40, height = 10, friction = 0.25, velocity_x = 300 })
        steps(120)
        print(at.x)
    """
    assert numbers(game, code) == [[approx(300**2 / (2 * 0.5 * G) - 300 * DT / 2, rel=0.01)]]


def test_a_stack_rests_sleeps_and_falls_when_its_floor_goes(game):
    code = """
        local ground = floor()
        local top, at
        for i = 1, 8 do top, at = thing(i % 2, 16 - 32 * i) end
        steps(180)
        print(at.x, at.y, at.rotation, top.awake and 1 or 0)
        ground.actor:dispose()
        steps(30)
        print(top.velocity_y)
    """
    [x, y, rotation, awake], [speed] = numbers(game, code)
    assert (x, y, rotation, awake) == (approx(0, abs=1), approx(-240, abs=2), approx(0, abs=0.01), 0)
    assert speed == approx(G / 2, rel=0.05)


def test_every_shape_rests_at_its_height_on_a_box_and_on_either_side_of_a_chain(game):
    code = """
        local shapes = {
          { height = 20 }, { shape = "circle", radius = 10 },
          { shape = "capsule", radius = 10, rotation = math.pi / 2 },
          { shape = "polygon", points = { -20, 10, 20, 10, 0, -10 } },
        }
        thing(0, 10, { kind = "static", width = 500, height = 20 })
        thing(1000, 0, { kind = "static", shape = "chain", points = { -250, 0, 0, 0, 250, 0 } })
        thing(2000, 0, { kind = "static", shape = "chain", points = { 250, 0, -250, 0 } })
        local places = {}
        for ground = 0, 2 do
          for i, shape in ipairs(shapes) do
            places[#places + 1] = select(2, thing(ground * 1000 + i * 80 - 200, -40, { shapes = { shape } }))
          end
        end
        steps(120)
        for _, at in ipairs(places) do print(at.y) end
    """
    assert numbers(game, code) == [[approx(-10, abs=0.3)]] * 12


def test_a_box_slides_over_the_seams_of_a_chain(game):
    code = """
        local points = {}
        for i = 0, 100 do points[2 * i + 1], points[2 * i + 2] = i * 10 - 50, 0 end
        thing(0, 0, { kind = "static", shape = "chain", points = points, friction = 0 })
        local box, at = thing(0, -16, { velocity_x = 300 })
        steps(120)
        print(box.velocity_x, at.rotation)
    """
    assert numbers(game, code) == [approx([300, 0], abs=0.1)]


@pytest.mark.parametrize("shape", ["box", "circle", "capsule"])
def test_bodies_made_inside_each_other_come_apart(game, shape):
    code = f"""
        physics.set_gravity(0, 0)
        local a = thing(0, 0, {{ shape = "{shape}" }})
        local b, at = thing(0, 0, {{ shape = "{shape}" }})
        at.rotation = 1.5
        steps(90)
        local other = a.actor:get(world.Transform)
        print(math.sqrt((at.x - other.x) ^ 2 + (at.y - other.y) ^ 2))
    """
    assert numbers(game, code)[0][0] > 31


def test_only_a_bullet_is_stopped_by_a_thin_wall(game):
    code = """
        physics.set_gravity(0, 0)
        thing(450, 0, { kind = "static", width = 1, height = 500 })
        local _, plain = thing(0, -100, { shape = "circle", radius = 2, velocity_x = 6000 })
        local _, bullet = thing(0, 100, { shape = "circle", radius = 2, velocity_x = 6000, bullet = true })
        steps(10)
        print(plain.x, bullet.x)
    """
    assert numbers(game, code) == [approx([1000, 447.5], abs=0.5)]


def test_setting_the_transform_moves_a_body_and_a_kinematic_one_carries_its_load(game):
    code = """
        local lift, lift_at = thing(0, 10, { kind = "kinematic", width = 200, height = 20 })
        local _, at = thing(500, 500, { friction = 2 })
        at.x, at.y = 0, -16
        steps(60)
        for i = 1, 120 do lift_at.x, lift_at.y = i / 2, 10 - i / 4 steps(1) end
        steps(30)
        print(at.x, at.y, lift_at.x, lift_at.y, lift.velocity_x)
        lift.velocity_x = 0.5
        steps(120)
        print(lift_at.x)
    """
    [x, y, *lift], [crept] = numbers(game, code)
    assert [x, y] == approx([60, -46], abs=1.5)  # it slips a little as the lift starts and stops
    assert lift == [60, -20, 0]
    assert crept == approx(61, abs=0.01)


def test_a_child_keeps_to_the_world_and_a_kinematic_child_goes_with_its_parent(game):
    code = """
        physics.set_gravity(0, 0)
        local child, child_at = thing(0, 100, { velocity_x = 60 })
        local rider = thing(0, -100, { kind = "kinematic" })
        local parent = thing(0, 0, { velocity_y = -30, angular_velocity = math.pi / 2, angular_damping = 0 })
        child.actor.parent, rider.actor.parent = parent.actor, parent.actor
        steps(60)
        print(child_at.x, child_at.y, child_at.rotation, physics.body_at(100, -30) == rider and 1 or 0)
    """
    assert numbers(game, code) == [approx([130, -60, -pi / 2, 1], abs=0.01)]


def test_a_disabled_body_waits_with_its_speed(game):
    code = """
        physics.set_gravity(0, 0)
        local body, at = thing(0, 0, { velocity_x = 60 })
        body.actor.enabled = false
        steps(30)
        print(at.x, physics.body_at(0, 0) and 1 or 0)
        body.actor.enabled = true
        steps(30)
        print(at.x)
    """
    assert numbers(game, code) == [[0, 0], [approx(30)]]


def test_contacts_come_once_in_order_and_outlast_sleep(game):
    code = """
        local function tell(name)
          return { on_enter = function(_, other, c) print(name, "meets", other.name, round(c.x), round(c.y), round(c.normal_y)) end,
                   on_exit = function(_, other) print(name, "leaves", other.name) end }
        end
        local ground = floor(tell("floor"))
        local b = thing(100, -50, tell("b"))
        local a = thing(-100, -50, tell("a"))
        ground.actor.name, a.actor.name, b.actor.name = "floor", "a", "b"
        steps(120)
        print(a.awake, #ground:touching(), ground:touching()[1] == b.actor)
        a.velocity_y = -1000
        steps(5)
        b.actor.enabled = false
        steps(1)
    """
    assert simulate(game, code) == [
        "floor meets b 100 0 1",
        "b meets floor 100 0 -1",
        "floor meets a -100 0 1",
        "a meets floor -100 0 -1",
        "false 2 true",
        "floor leaves a",
        "a leaves floor",
        "floor leaves b",
        "b leaves floor",
    ]


def test_a_contact_has_the_speed_of_the_blow(game):
    code = """
        floor()
        thing(0, -216, { on_enter = function(_, _, contact) print(contact.speed) end })
        steps(90)
    """
    assert numbers(game, code) == [[approx(sqrt(2 * G * 200), rel=0.02)]]


def test_a_callback_may_dispose_of_both_bodies(game):
    code = """
        local ground = floor({ on_exit = function() print("left") end })
        for x = 0, 200, 100 do
          local body
          body = thing(x, -16, { on_enter = function(_, other)
            print("met")
            body.actor:dispose()
            if x == 200 then other:dispose() end
          end })
        end
        steps(5)
        print(physics.body_at(0, 5))
    """
    assert simulate(game, code) == ["met", "met", "met", "nil"]


def test_sensors_hear_and_layers_let_through(game):
    code = """
        floor({ layer = "ground" })
        thing(0, -100, { kind = "static", sensor = true, width = 500, meets = "ghost",
          on_enter = function() print("in") end, on_exit = function() print("out") end })
        local ghost, ghost_at = thing(-100, -200, { layer = "ghost", meets = { "default" } })
        local solid, solid_at = thing(100, -200)
        steps(120)
        print(ghost_at.y > 500, round(solid_at.y), ghost.layer, ghost.meets[1], solid.meets)
        solid.meets = {}
        steps(60)
        print(solid_at.y > 200)
    """
    assert simulate(game, code) == ["in", "out", "true -16 ghost default nil", "true"]


def test_rays_and_points_find_the_right_body(game):
    code = """
        local box = thing(100, 0, { kind = "static", width = 20, height = 20, layer = "box" })
        local ball = thing(200, 0, { kind = "static", shape = "circle", radius = 10 })
        local zone = thing(50, 0, { kind = "static", sensor = true })
        local rope = thing(30000, 0, { kind = "static", shape = "chain", points = { 0, -50, 0, 50 } })
        local function show(hit, body)
          print(hit.body == body and hit.actor == body.actor and 1 or 0, hit.x, hit.y, hit.normal_x, hit.normal_y, hit.distance)
        end
        show(physics.raycast(0, 6, 500, 6), box)
        show(physics.raycast(0, 6, 500, 6, { layers = { "default" } }), ball)
        show(physics.raycast(0, 6, 500, 6, { ignore = box }), ball)
        show(physics.raycast(100, 6, 1e12, 6), ball)
        show(physics.raycast(0, 0, 500, 0, { sensors = true }), zone)
        show(physics.raycast(0, 20, 1e12, 20), rope)
        show(physics.raycast(30010, 20, 0, 20), rope)
        assert(not physics.raycast(0, 0, 89, 0) and not physics.raycast(100, 0, 100, 0))
        assert(physics.body_at(207, 7) == ball and not physics.body_at(208, 8))
        assert(not physics.body_at(50, 0) and physics.body_at(50, 0, { sensors = true }) == zone)
    """
    ball = [1, 192, 6, -0.8, 0.6]
    expected = [[1, 90, 6, -1, 0, 90], [*ball, 192], [*ball, 192], [*ball, 92], [1, 34, 0, -1, 0, 34]]
    expected += [[1, 30000, 20, -1, 0, 30000], [1, 30000, 20, 1, 0, 10]]
    assert numbers(game, code) == [approx(each, abs=0.01) for each in expected]


def test_a_body_changes_its_kind_and_shape_in_place(game):
    code = """
        floor()
        local body, at = thing(0, -100, { kind = "static" })
        steps(10)
        print(at.y)
        body.kind = "dynamic"
        steps(120)
        body:set_shape({ width = 50, height = 100 })
        steps(120)
        print(at.y, body.mass)
    """
    assert numbers(game, code) == [[-100], approx([-50, 2], rel=0.01)]


def test_each_scene_has_its_own_bodies_and_gravity(game):
    main = """
        local world, physics = molt.world, molt.physics
        local kept, ball
        local function body(persistent)
          local actor = world.actor({ persistent = persistent })
          actor:add(world.Transform())
          return actor:add(world.Body({ meets = {} }))
        end
        world.scene("moon", { init = function()
          physics.set_gravity(0, 60)
          ball = molt.physics3d.body()
        end })
        world.scene("home", {})
        local function gain()
          local before = kept.velocity_y
          molt.wait(0.5)
          return math.floor(kept.velocity_y - before + 0.5)
        end
        return { main = function()
          physics.set_gravity(0, 600)
          kept = body(true)
          for _, name in ipairs({ "moon", "home" }) do
            world.go_to(name)
            molt.wait(0.1)
            print(gain(), (pcall(function() assert(ball.velocity.y < -5) end)))
          end
        end }
    """
    assert game.output(main, frames=None) == ["30\ttrue", "300\tfalse"]


def test_debug_drawing_follows_the_camera_and_shows_each_kind(game):
    main = """
        local world, physics = molt.world, molt.physics
        local function thing(x, options)
          local actor = world.actor()
          actor:add(world.Transform({ x = x, y = 0 }))
          options.width, options.height = 10.5, 10.5
          return actor:add(world.Body(options))
        end
        return { width = 160, height = 60, init = function()
          physics.set_debug_draw(true)
          physics.set_gravity(0, 0)
          thing(-30, { kind = "static" })
          thing(-15, { kind = "kinematic" })
          physics.joint({ kind = "hinge", body = thing(0, {}) })
          thing(15, { sensor = true })
          local camera = world.camera()
          camera.x, camera.y, camera.zoom = 0, 0, 2
        end }
    """
    image = game.capture(main)
    edges = [image.getpixel((x, 19)) for x in (20, 50, 80, 110, 140)]
    assert edges == [(192, 192, 192), (208, 128, 255), (64, 255, 128), (255, 224, 64), (0, 0, 0)]
    assert (image.getpixel((80, 30)), image.getpixel((20, 30))) == ((255, 144, 64), (0, 0, 0))


def test_a_body_under_a_mirrored_parent_lies_as_it_is_drawn(game):
    assert (
        simulate(
            game,
            """
        local parent = world.actor()
        parent:add(world.Transform({ scale_x = -1 }))
        local body, at = thing(0, 0, { kind = "kinematic", width = 100, height = 6 })
        body.actor.parent, at.rotation = parent, 0.5
        for _ = 1, 2 do
          steps(20)
          local x, y = at:world_position(40, 0)
          print(physics.body_at(x, y) == body, physics.body_at(-x, y))
          body.angular_velocity = -1
        end
        """,
        )
        == ["true nil"] * 2
    )
