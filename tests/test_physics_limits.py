"""Physics is repeatable, and survives whatever a script gives it."""

import shutil

import pytest
from harness import MOLT
from simulating import main_of, simulate

HINGE = "physics.joint({ kind = 'hinge', body = thing(0, 0) })"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("world.actor():add(world.Body())", "Transform"),
        ("world.Body({ width = 0 })", "width must be from 0.25 to 500000, not 0"),
        ("world.Body({ radius = 3 })", 'the shape "box" takes no "radius"'),
        ("world.Body({ width = 3, shapes = { {} } })", 'a body with "shapes" takes no "width"'),
        ("world.Body({ shapes = {} })", "a body needs from 1 to 4096 shapes, not 0"),
        ("world.Body({ shape = 'capsule', height = 3 })", "must be at least twice the radius"),
        ("world.Body({ shape = 'polygon', points = { 0, 0, 9, 0, 4, 2, 9, 9, 0, 9 } })", "must be convex"),
        ("world.Body({ shape = 'polygon', points = { 0, 0, 5, 5, 9, 9 } })", "must enclose some area"),
        ("world.Body({ shape = 'chain', points = { 0, 0, 5, 5 } })", 'must be "static" or "kinematic"'),
        ("world.Body({ mass = 1, density = 1 })", "but not both"),
        ("world.Body({ kind = 'static', velocity_x = 1 })", 'make it "kinematic"'),
        ("world.Body():apply_force(1, 1)", "add it to an actor first"),
        ("for i = 1, 64 do world.Body({ layer = 'l' .. i }) end", 'no room for "l64"'),
        ("world.Body() physics.set_units_per_meter(10)", "before the first Body is made"),
        ("physics.set_gravity(0, 1e9)", "gravity must be from -500000 to 500000"),
        ("physics.joint({ kind = 'rope', body = thing(0, 0) })", '"to_anchor"'),
        ("physics.joint({ kind = 'slider', body = thing(0, 0) })", 'needs an "axis"'),
        ("local b = thing(0, 0) physics.joint({ kind = 'fixed', body = b, to = b })", "to itself"),
        ("physics.joint({ kind = 'fixed', body = physics3d.body() })", "must be a Body"),
        (f"{HINGE}.min = 1", "min must be from -3.14159 to 0, not 1"),
        (
            f"{HINGE}.length = 1",
            '"length" is for a "rod", "rope" or "spring" joint, and this is a "hinge" one',
        ),
        ("physics3d.body({ shape = 'hull', points = { 0,0,0, 1,0,0, 0,1,0, 1,1,0 } })", "enclose some space"),
        (
            "physics3d.body({ shape = 'mesh', points = { 0,0,0 }, indices = { 0, 0, 1 } })",
            "there is no point 1",
        ),
        (
            "physics3d.body({ shape = 'mesh', points = { 0,0,0 }, indices = { 0, 0, 0 } })",
            "too close together",
        ),
        ("physics3d.body({ shape = 'hull', model = 'no.glb' })", "no.glb: not found"),
        ("physics3d.raycast({ 0, 0, 0 }, { 0, 0, 0 })", "direction can't be zero"),
    ],
)
def test_a_mistake_is_named(game, code, message):
    first = game.error(main_of(code)).splitlines()[0]
    assert first.startswith("molt: error: main.lua:1: ") and message in first


def test_a_refused_value_changes_nothing(game):
    code = """
        local body = thing(0, 0, { bounce = 0.5, mass = 2 })
        print((pcall(function() body.bounce = 2 end)), (pcall(function() body.density = 0 end)),
          (pcall(body.set_shape, body, { shape = "chain", points = { 0, 0, 9, 9 } })))
        print(body.bounce, body.mass, physics.body_at(0, 0) == body)
    """
    assert simulate(game, code) == ["false false false", "0.5 2 true"]


def test_a_heap_falls_the_same_way_whatever_the_collector_does(game):
    code = """
        collectgarbage("%s")
        floor()
        local places, heard = {}, {}
        for i = 1, 80 do
          for _ = 1, i %% 4 do world.Body() end -- loose ones take slots until they are collected
          if collectgarbage("isrunning") then collectgarbage() end
          local body, at = thing(math.random(-60, 60), -100, { shape = i %% 2 == 0 and "box" or "circle",
            on_enter = function(_, other) heard[#heard + 1] = i .. ":" .. other.name end })
          body.actor.name = tostring(i)
          if i %% 7 == 0 then body.actor:dispose() else places[#places + 1] = at end
          steps(2)
        end
        print(table.concat(heard, ","))
        for _, at in ipairs(places) do print(("%%a %%a %%a"):format(at.x, at.y, at.rotation)) end
    """
    first = simulate(game, code % "stop")
    assert first[0].count(":") > 200
    assert simulate(game, code % "restart") == first


def test_too_many_bodies_is_an_error_and_any_number_may_come_and_go(game):
    code = """
        local bodies = {}
        for i = 1, 30000 do bodies[i] = physics3d.body({ kind = "static", position = { i % 200 * 2, 0, i // 200 * 2 } }) end
        print(select(2, pcall(physics3d.body)):match("at most %d+ bodies"))
        for i = 2, 30000 do bodies[i]:dispose() end
        for _ = 1, 100000 do bodies[1].enabled = false bodies[1].enabled = true end
        print(physics3d.body_at({ 2, 0, 0 }) == bodies[1])
    """
    assert simulate(game, code) == ["at most 30000 bodies", "true"]


@pytest.mark.parametrize(
    "heap",
    [
        "for i = 1, 400 do thing(i / 100, 0, { shape = 'circle' }) end",
        "for _ = 1, 30000 do physics3d.body() end",
        "local all = {} for i = 1, 4096 do all[i] = {} end for x = 0, 1 do thing(x, 0, { shapes = all }) end",
    ],
)
def test_too_many_contacts_is_one_warning_and_no_hang(game, heap):
    result = game.run(main_of(f"{heap} steps(2)"), frames=None)
    assert (result.returncode, result.stderr.count("more than 65536 contacts")) == (0, 1)


def test_without_its_module_only_physics_fails(game):
    program = game.base / "bare" / "bin" / "molt"
    program.parent.mkdir(parents=True)
    shutil.copy(MOLT, program)
    game.write("main.lua", "return { init = function() print('on') molt.world.Body() end }")
    result = game.molt("run", game.path, "--headless", "--frames", 1, executable=program)
    assert (result.returncode, result.stdout) == (1, "on\n")
    assert "main.lua:1: world.Body: physics needs Molt's physics module" in result.stderr


# Makes random calls with extreme values, many of which are refused. Whatever comes back must be finite.
FUZZ = """
    local function any(list) return list[math.random(#list)] end
    local function size() return any({ 0.005, 0.25, 0.5, 1, 3, 40, 1e4, 5e5 }) end
    local function number() return any({ 0, 0, 1, -1, 2, 0.3, 1e-6, 1e-40, 30, -70, 1e3, 1e6, -1e9, 1e12, 3e38 }) end
    local function vector(n) return { number(), number(), n == 3 and number() or nil } end
    local function points(n)
      local list, scale = {}, size()
      for i = 1, n * math.random(3, 6) do list[i] = math.random(-2, 2) * scale end
      return list
    end
    local function shape(n)
      if n == 2 then
        return any({ { width = size(), height = size() }, { shape = "circle", radius = size() },
          { shape = "capsule", radius = size(), height = size() }, { shape = any({ "polygon", "chain" }), points = points(2) } })
      end
      return any({ { size = { size(), size(), size() } }, { shape = "sphere", radius = size() },
        { shape = any({ "capsule", "cylinder" }), radius = size(), height = size() },
        { shape = any({ "hull", "mesh" }), points = points(3) } })
    end
    local function finite(...)
      for _, x in ipairs({ ... }) do if x - x ~= 0 then molt.quit(3) end end
    end
    local all, joints, done = { [2] = {}, [3] = {} }, {}, 0
    local moves = {
      function(n)
        local options = shape(n)
        options.kind = any({ "dynamic", "dynamic", "static", "kinematic" })
        all[n][math.random(math.min(#all[n] + 1, 12))] = n == 2 and thing(0, 0, options) or physics3d.body(options)
      end,
      function(n, body) (n == 2 and body.actor or body):dispose() end,
      function(n, body) (n == 2 and body.actor or body).enabled = math.random(4) > 1 end,
      function(n, body) body:set_shape({ shape(n), math.random(2) == 1 and shape(n) or nil }) end,
      function(_, body) body.kind = any({ "dynamic", "dynamic", "static", "kinematic" }) end,
      function(_, body) body[any({ "mass", "density", "friction", "bounce", "damping", "gravity_scale" })] = number() end,
      function(_, body) body[any({ "bullet", "sensor", "fixed_rotation", "can_sleep", "awake" })] = math.random(2) == 1 end,
      function(n, body)
        local push = any({ body.apply_force, body.apply_impulse })
        if n == 2 then push(body, number() * any({ 1, 1e270 }), number(), number(), number()) else push(body, vector(3), vector(3)) end
      end,
      function(n, body) body.angular_velocity = n == 2 and number() or vector(3) end,
      function(n, body)
        if n == 3 then body.position = vector(3) else body.actor:get(world.Transform)[any({ "x", "y", "rotation" })] = number() end
      end,
      function(n, body)
        local kind = any({ "fixed", "point", "hinge", "slider", "rod", "rope", "spring", "drag" })
        joints[#joints + 1] = (n == 2 and physics or physics3d).joint({ kind = kind, body = body,
          to = kind ~= "drag" and any(all[n]) or nil, anchor = math.random(2) == 1 and vector(n) or nil,
          axis = (kind == "slider" or kind == "hinge" and n == 3) and vector(n) or nil })
      end,
      function() any(joints)[any({ "min", "max", "motor_speed", "strength", "length", "frequency", "damping" })] = number() end,
      function(n) any(joints).target = vector(n) end,
      function() local joint = any(joints) finite(joint.position, joint.force) end,
      function(n)
        local hit = n == 3 and physics3d.raycast(vector(3), vector(3)) or physics.raycast(number(), number(), number(), number())
        finite(hit.distance, hit.normal_x)
      end,
    }
    for _ = 1, 200 do
      for _ = 1, 25 do
        local n = math.random(2, 3)
        local ok, problem = pcall(any(moves), n, all[n][math.random(#all[n] + 1)])
        if ok then done = done + 1 else assert(not problem:find("result"), problem) end
      end
      steps(1)
      for _, actor in ipairs(world.actors(world.Body)) do
        local at, body = actor:get(world.Transform), actor:get(world.Body)
        finite(at.x, at.y, at.rotation, body.velocity_x, body.angular_velocity)
      end
      for _, body in ipairs(all[3]) do
        if not body.disposed then finite(body.position.x, body.rotation.w, body.velocity.y, body.angular_velocity.z) end
      end
    end
    print(done)
"""


@pytest.mark.parametrize("seed", range(4))
def test_extreme_values_never_crash_or_make_a_nan(game, seed):
    result = game.run(main_of(FUZZ), "--seed", seed, frames=None)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 1000
