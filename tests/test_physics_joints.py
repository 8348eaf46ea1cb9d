"""Joints, mostly in the plane, against figures worked out from mechanics."""

from math import pi, sqrt

import pytest
from simulating import approx, numbers, simulate

G = 9.81 * 50

# Prints the mean time between the moments at which `measure()` rises through 0.
PERIOD = """
    local times, before = {}, measure()
    for step = 1, 600 do
      steps(1)
      local now = measure()
      if before < 0 and now >= 0 then times[#times + 1] = (step - now / (now - before)) / 60 end
      before = now
      if #times == 3 then break end
    end
    print((times[3] - times[1]) / 2)
"""


@pytest.mark.parametrize(
    "joint",
    [
        "kind = 'rod', to_anchor = { 0, 0 }",
        "kind = 'rope', to_anchor = { 0, 0 }",
        "kind = 'hinge', anchor = { 0, 0 }",
    ],
)
def test_a_pendulum_has_its_period(game, joint):
    code = f"""
        local bob, at = thing(100 * math.sin(0.1), 100 * math.cos(0.1), {{ shape = "circle", radius = 2 }})
        physics.joint({{ body = bob, {joint} }})
        local function measure() return at.x end
    """
    assert numbers(game, code + PERIOD) == [[approx(2 * pi * sqrt(100 / G), rel=0.005)]]


def test_a_spring_has_its_frequency(game):
    code = """
        physics.set_gravity(0, 0)
        local bob, at = thing(150, 0, { mass = 7 })
        physics.joint({ kind = "spring", body = bob, to_anchor = { 0, 0 }, length = 100, frequency = 0.8, damping = 0 })
        local function measure() return at.x - 100 end
    """
    assert numbers(game, code + PERIOD) == [[approx(1 / 0.8, rel=0.01)]]


def test_a_rope_is_slack_until_its_length_and_then_bears_the_weight(game):
    code = """
        local bob, at = thing(0, 10, { mass = 3 })
        local rope = physics.joint({ kind = "rope", body = bob, to_anchor = { 0, 0 }, length = 100 })
        steps(10)
        print(bob.velocity_y, rope.force)
        steps(120)
        print(at.y, rope.position, rope.force)
        rope.length = 150
        steps(120)
        print(at.y)
        rope:dispose()
        steps(60)
        print(bob.velocity_y)
    """
    expected = [[G / 6, 0], [100, 100, 3 * G], [150], [G]]
    assert numbers(game, code) == [approx(each, rel=0.002) for each in expected]


def test_a_hinge_keeps_to_its_limits_and_its_motor_to_its_strength(game):
    code = """
        local arm, at = thing(50, 0, { width = 100, height = 4, mass = 2 })
        local hinge = physics.joint({ kind = "hinge", body = arm, anchor = { 0, 0 }, min = -0.25, max = 0.5 })
        steps(90)
        print(hinge.position, at.rotation)
        local weight = 2 * select(2, physics.gravity()) * 50 * math.cos(0.5)
        hinge.motor_speed, hinge.strength = -1, weight * 0.9
        steps(30)
        print(hinge.position)
        hinge.strength = nil
        steps(15)
        print(hinge.position, arm.angular_velocity)
        steps(60)
        print(hinge.position)
    """
    expected = [[0.5, 0.5], [0.5], [0.25, -1], [-0.25]]
    assert numbers(game, code) == [approx(each, abs=0.015) for each in expected]


def test_a_slider_goes_only_along_its_axis(game):
    code = """
        local box, at = thing(0, 0)
        local slider = physics.joint({ kind = "slider", body = box, axis = { 4, 3 }, max = 100 })
        steps(120)
        print(at.x, at.y, at.rotation, slider.position)
        slider.motor_speed = -50
        steps(60)
        print(slider.position)
    """
    assert numbers(game, code) == [approx([80, 60, 0, 100], abs=0.1), [approx(50, abs=0.1)]]


def test_fixed_bodies_move_as_one_and_joined_ones_overlap_unless_they_collide(game):
    code = """
        physics.set_gravity(0, 0)
        local a, b = thing(0, 0, { mass = 1 }), thing(20, 0, { mass = 3 })
        physics.joint({ kind = "fixed", body = a, to = b })
        a:apply_impulse(0, 400, 15, 0)
        local c, c_at = thing(500, 0, { kind = "static" })
        local d, d_at = thing(520, 0)
        local rope = physics.joint({ kind = "rope", body = d, to = c, length = 100 })
        steps(60)
        print(a.velocity_y, b.velocity_y, a.angular_velocity, d_at.x)
        rope:dispose()
        physics.joint({ kind = "rope", body = d, to = c, length = 100, collide = true })
        steps(60)
        print(d_at.x)
    """
    assert numbers(game, code) == [approx([100, 100, 0, 520], abs=0.1), [approx(532, abs=0.3)]]


def test_a_drag_brings_its_anchor_to_the_target_but_not_through_a_wall(game):
    code = """
        floor()
        local box, at = thing(0, -16)
        steps(60)
        local drag = physics.joint({ kind = "drag", body = box, anchor = { 0, -26 } })
        drag.target = { 200, -150 }
        steps(240)
        print(at.x, at.y)
        drag.target = { 200, 40 }
        steps(120)
        print(at.y)
    """
    [x, y], [low] = numbers(game, code)
    assert ([x, y], low) == (approx([200, -140], abs=1), approx(-16, abs=1))


def test_a_joint_pauses_with_a_body_and_goes_with_it(game):
    code = """
        local hook, bob = thing(0, 0, { kind = "static" }), thing(0, 100)
        local rod = physics.joint({ kind = "rod", body = bob, to = hook })
        steps(60)
        hook.actor.enabled = false
        steps(10)
        print(rod.position > 105)
        hook.actor.enabled = true
        steps(60)
        print(round(rod.position), rod.length, rod.kind)
        hook.actor:dispose()
        print(select(2, pcall(function() return rod.length end)):find("freed") ~= nil)
    """
    assert simulate(game, code) == ["true", "100 100 rod", "true"]


def test_a_new_shape_leaves_the_anchor_where_it_was(game):
    code = """
        local box, at = thing(0, 0)
        physics.joint({ kind = "fixed", body = box })
        box:set_shape({ x = 20, y = 30 })
        steps(30)
        print(at.x, at.y)
    """
    assert numbers(game, code) == [approx([0, 0], abs=0.05)]


def test_joints_hold_in_3d(game):
    code = """
        local bob = physics3d.body({ shape = "sphere", radius = 0.05, position = { 0, -2 * math.cos(0.1), 2 * math.sin(0.1) } })
        physics3d.joint({ kind = "point", body = bob, anchor = { 0, 0, 0 } })
        local door = physics3d.body({ size = { 1, 2, 0.1 }, position = { 5.5, 0, 0 } })
        physics3d.joint({ kind = "hinge", body = door, anchor = { 5, 0, 0 }, axis = { 0, 1, 0 },
          motor_speed = 1, min = 0, max = math.pi / 2 })
        local held = physics3d.body({ position = { -5, 0, 0 } })
        physics3d.joint({ kind = "drag", body = held }).target = { -6, 2, 3 }
        local function measure() return bob.position.z end
    """
    after = "for _, body in ipairs({ door, held }) do local p = body.position print(p.x, p.y, p.z) end"
    period, door, held = numbers(game, code + PERIOD + after)
    assert period == [approx(2 * pi * sqrt(2 / 9.81), rel=0.005)]
    assert (door, held) == (approx([5, 0, -0.5], abs=0.01), approx([-6, 2, 3], abs=0.02))
