"""Tweens and easings."""

import json
from itertools import pairwise

import pytest
from staging import told

PRELUDE = """
local world, vec3 = molt.world, molt.math.vec3
local t, actor, at, look, tween = { x = 0, y = 0 }
local function hero()
  actor = world.actor()
  at, look = actor:add(world.Transform()), actor:add(world.Renderable({ color = 0x0000ff }))
end
""".replace("\n", " ")


def source(init, show="", update="", top=""):
    """Four steps a second. It prints `show` after each."""
    return f"""{PRELUDE} local game = {{ rate = 4 }} {top}
function game.init() hero() {init} end
function game.update() local frame = molt.frame() {update} end
function game.draw() {f"print({show})" if show else ""} end
return game
"""


def course(game, init, show="t.x", frames=6, **parts):
    """The numbers that `show` gives, step after step."""
    lines = game.output(source(init, show, **parts), frames=frames)
    return [float(word) for line in lines for word in line.split("\t")]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [2, 4, 6, 8, 8, 8, 8, 8, 8]),
        ("easing = 'quad_in'", [0.5, 2, 4.5, 8, 8, 8, 8, 8, 8]),
        ("delay = 0.375", [0, 1, 3, 5, 7, 8, 8, 8, 8]),
        ("repeats = 1", [2, 4, 6, 8, 2, 4, 6, 8, 8]),
        ("repeats = true", [2, 4, 6, 8, 2, 4, 6, 8, 2]),
        ("yoyo = true, easing = 'quad_in'", [0.5, 2, 4.5, 8, 4.5, 2, 0.5, 0, 0]),
        ("yoyo = true, repeats = 1", [2, 4, 6, 8, 6, 4, 2, 0, 2]),
    ],
)
def test_a_tween_takes_its_course(game, options, expected):
    assert course(game, f"world.tween(t, 1, {{ x = 8 }}, {{ {options} }})", frames=9) == expected


def test_one_made_in_a_step_starts_with_the_next(game):
    update = "if frame == 1 then world.tween(t, 0.5, { x = 8 }) world.tween(t, 0, { y = 1 }) end"
    assert course(game, "", "t.x, t.y", 3, update=update) == [0, 0, 4, 1, 8, 1]


def easings(game):
    api = json.loads(game.molt("api", "--json").stdout)
    return next(enum["values"] for enum in api["enums"] if enum["name"].endswith("Easing"))


def test_every_easing_ends_exactly_on_time_and_on_its_values(game):
    names = ", ".join(f"'{name}'" for name in easings(game))
    main = f"""return {{ init = function()
      for _, easing in ipairs({{ {names} }}) do
        for _ = 1, 10 do
          local steps, t, goal = math.random(50), {{ x = math.random() * 1e6 }}, math.random()
          molt.world.tween(t, steps / 60, {{ x = goal }}, {{ easing = easing, on_finish = function()
            print(t.x == goal and molt.frame() == steps)
          end }})
        end
      end
    end }}"""
    assert game.output(main, frames=50) == ["true"] * 310


def test_easings_are_unbroken_and_have_their_shapes(game):
    names = easings(game)
    main = f"""for _, name in ipairs({{ {", ".join(f"'{name}'" for name in names)} }}) do
      local values = {{}}
      for i = -1, 1001 do values[#values + 1] = molt.math.ease(name, i / 1000) end
      print(table.concat(values, " "))
    end return {{}}"""
    curves = {}
    for name, line in zip(names, game.output(main), strict=True):
        below, *curve, above = map(float, line.split())
        assert (below, curve[0], curve[-1], above) == (0, 0, 1, 1)
        assert max(abs(a - b) for a, b in pairwise(curve)) < 0.05
        assert (min(curve) < 0 or max(curve) > 1) == name.startswith(("back", "elastic"))
        curves[name] = curve
    halfway = {"sine_in": 0.2929, "quad_out": 0.75, "cubic_in": 0.125, "quart_in": 0.0625, "circ_out": 0.866}
    halfway |= {"quint_in": 1 / 32, "expo_in": 1 / 33, "bounce_out": 0.7656, "elastic_in_out": 0.5}
    assert {name: curves[name][500] for name in halfway} == pytest.approx(halfway, abs=1e-4)
    assert curves["cubic_in_out"][250] == 0.0625
    assert max(curves["back_out"]) == pytest.approx(1.1, abs=1e-4)


def test_components_and_the_camera_are_tweened(game):
    init = "world.tween(at, 1, { x = 8, scale = 3 }) world.tween(world.camera(), 1, { zoom = 5 })"
    assert course(game, init, "at.x, at.scale_y, world.camera().zoom", 2) == [2, 1.5, 2, 4, 2, 3]


@pytest.mark.parametrize(
    ("init", "show", "expected"),
    [
        ("world.tween(look, 0.5, { color = 0xc80037 })", "look.color", [0x64009B, 0xC80037]),
        ("world.tween(look, 0.5, { color = '#0000ff01' })", "look.color", ["#0000ff80", "#0000ff01"]),
        (
            "t.sky_color = 0 world.tween(t, 0.5, { sky_color = { 0.8, 0, 0 } })",
            "t.sky_color",
            [0x660000, 0xCC0000],
        ),
        ("t.ink = 0x0000c8 world.tween(t, 0.5, { ink = '#00c800' })", "t.ink", [0x006464, 0x00C800]),
    ],
)
def test_a_colour_moves_by_channel(game, init, show, expected):
    assert game.output(source(init, show), frames=2) == [str(color) for color in expected]


def test_a_node_moves_scales_and_turns_the_short_way(game):
    init = """
      t = molt.gfx3d.node()
      local q = molt.math.axis_angle(vec3(0, 0, 1), 2)
      world.tween(t, 1, { position = { 4, 8, 0 }, scale = 5, rotation = { -q.x, -q.y, -q.z, -q.w } })
    """
    show = (
        "t.position.y, t.scale.z, math.atan((t.rotation * vec3(1, 0, 0)).y, (t.rotation * vec3(1, 0, 0)).x)"
    )
    assert course(game, init, show, 4) == pytest.approx([2, 2, 0.5, 4, 3, 1, 6, 4, 1.5, 8, 5, 2], abs=1e-5)


def test_a_later_tween_takes_only_the_fields_that_it_shares(game):
    init = "tween = world.tween(t, 1, { x = 8, y = 8 })"
    update = "if frame == 2 then world.tween(t, 0.5, { x = 0 }) assert(tween.active) end"
    assert course(game, init, "t.x, t.y", 4, update=update) == [2, 2, 2, 4, 1, 6, 0, 8]


def test_a_tween_that_loses_all_its_fields_is_cancelled(game):
    init = """
      tween = world.tween(at, 0.5, { x = 8 }, { on_finish = error })
      world.tween(actor:get(world.Transform), 1, { x = -4 })
      assert(not tween.active)
    """
    assert course(game, init, "at.x", 4) == [-1, -2, -3, -4]


def test_delays_line_up_a_sequence(game):
    init = "world.tween(t, 0.5, { x = 8 }) world.tween(t, 0.5, { x = 2 }, { delay = 0.5 })"
    assert course(game, init) == [4, 8, 5, 2, 2, 2]


def test_cancelling_leaves_the_fields_where_they_are(game):
    init = "tween = world.tween(t, 1, { x = 8 }, { on_finish = error })"
    update = "if frame >= 3 then tween:cancel() end assert(tween.active == (frame < 3))"
    assert course(game, init, update=update) == [2, 4, 4, 4, 4, 4]


def test_a_task_waits_for_a_tween_however_it_ends(game):
    top = """function game.main()
      world.tween(t, 0.5, { x = 8 }):wait()
      print(molt.frame(), t.x)
      world.after(0.25, function() actor:dispose() end)
      world.tween(at, 99, { x = 8 }, { on_finish = error }):wait():wait()
      print(molt.frame())
    end"""
    assert game.output(source("", top=top), frames=99) == ["4\t8.0", "6"]


@pytest.mark.parametrize("easing", ["back_out", "elastic_out", "elastic_in_out", "back_in"])
def test_an_overshoot_stops_at_a_limit_and_goes_on_where_there_is_none(game, easing):
    init = f"""
      look.opacity, look.width = 0, 0.01
      world.tween(look, 10, {{ opacity = 1, width = 1.01, z_index = 1 }}, {{ easing = "{easing}" }})
    """
    values = course(game, init, "look.opacity, look.z_index", 40)
    opacities, free = values[::2], values[1::2]
    assert min(free) < 0 or max(free) > 1
    assert opacities == [min(max(value, 0), 1) for value in free]


def test_a_scene_starts_and_ends_its_tweens(game):
    top = "world.scene('next', { init = function() world.tween(t, 1, { y = 4 }) end })"
    init = "t.z = 0 world.tween(t, 1, { x = 4 }) world.tween(t, 1, { z = 4 }, { persistent = true })"
    update = "if frame == 2 then world.go_to('next') end"
    assert course(game, init, "t.x, t.y, t.z", 3, top=top, update=update) == [1, 0, 1, 2, 0, 2, 2, 1, 3]


def test_a_setter_may_cancel_and_start_tweens(game):
    init = """
      local proxy = setmetatable({}, { __index = t, __newindex = function(self, name, value)
        t[name] = value
        tween:cancel()
        tween = world.tween(self, 1, { x = 8, y = 8 })
      end })
      tween = world.tween(proxy, 1, { x = 8, y = 8 })
    """
    assert course(game, init, "t.x, t.y", 2) == [2, 0, 3.5, 0]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("world.tween(look, 1, { opacity = 2 })", "opacity must be from 0 to 1, not 2"),
        ("world.tween(look, 1, { colour = 0 })", 'did you mean "color"'),
        ("world.tween(look, 1, { color = 0.5 })", '"color" must go to a colour, not 0.5'),
        ("world.tween(look, 1, { visible = false })", '"visible" must be a number'),
        ("world.tween(t, 1, { z = 1 })", '"z" must be a number, not nil'),
        ("world.tween(t, 1, { x = 0 / 0 })", '"x" must go to a finite number, not NaN'),
        ("world.tween(molt.gfx3d.node(), 1, { position = { 1, 2 } })", "a vector of 3 numbers"),
        ("world.tween(molt.gfx3d.node(), 1, { rotation = { 0, 0, 0, 0 } })", "a quaternion"),
        ("world.tween(t, 1, {})", "such as { x = 10 }, not an empty one"),
        ("world.tween(t, -1, { x = 1 })", "seconds must be 0 or more"),
        ("world.tween(t, 0, { x = 1 }, { repeats = true })", "for a tween that repeats"),
        ("world.tween(t, 1, { x = 1 }, { easing = 'out_quad' })", '"quad_out"'),
        ("actor:dispose() world.tween(at, 1, { x = 1 })", "has been freed"),
    ],
)
def test_a_mistake_is_named_at_the_call(game, code, message):
    error = game.error(source(code))
    assert "main.lua:2: " in error and message in error


def test_a_refused_tween_changes_nothing(game):
    init = "world.tween(look, 1, { height = 40 }) pcall(world.tween, look, 1, { height = 1, opacity = 2 })"
    assert course(game, init, "look.height, look.opacity", 2) == [34, 1, 36, 1]


def test_a_delayed_tween_whose_field_has_changed_kind_says_so(game):
    init = "world.tween(t, 1, { x = 1 }, { delay = 0.25 }) t.x = vec3()"
    assert 'a tween has stopped: the field "x" holds another kind' in game.error(source(init))


def test_an_edit_reaches_a_callback_that_is_waiting(game):
    main = """
        local t = { x = 0 }
        return {
          init = function()
            local function again()
              print("state", "old")
              molt.world.tween(t, 0.02, { x = 1 }, { on_finish = again })
            end
            again()
          end,
        }
    """
    running = game.start(main)
    assert running.state() == ["old"]
    running.reload('"old"', '"new"')
    assert running.state() == ["new"]


def test_random_tweens_timers_cameras_and_scene_changes_never_crash(game):
    top = """
      local NUMBERS = { 0, 1, -1, 0.25, 0.5, 2, 1e-320, 1e-6, 1e12, -1e12, 1e300, 0 / 0 }
      local FIELDS = { "x", "y", "zoom", "rotation", "scale", "opacity", "color", "position", "responsiveness" }
      local live, done = {}, 0
      local function any(list) return list[math.random(#list)] end
      local function number() return any(NUMBERS) end
      local function meddle()
        local camera = world.camera()
        done = done + (pcall(any({
          function()
            live[#live + 1] = world.tween(any({ t, at, look, camera, molt.gfx3d.node() }), number(),
              { [any(FIELDS)] = number() }, { easing = any({ "elastic_in_out", "linear" }), delay = any({ 0, 0.5 }),
                yoyo = math.random(2) == 1, repeats = any({ 0, 1, true }), on_finish = meddle })
          end,
          function() live[#live + 1] = world.after(number(), meddle) end,
          function() any(live):cancel() end,
          function() camera[any(FIELDS)] = number() end,
          function() camera:follow(actor, { responsiveness = number(), offset_x = number() }) end,
          function() camera.bounds = { x = number(), width = number(), height = number() } end,
          function() camera:shake(number(), number()) end,
          function() actor:add(world.Lifetime({ seconds = number() })) end,
          function() if math.random(9) == 1 then world.go_to("next") else hero() end end,
        })) and 1 or 0)
      end
      world.scene("next", { init = function() hero() meddle() end })
    """
    update = """
      for _ = 1, 20 do meddle() end
      assert(math.abs(world.mouse().x) < math.huge)
      if frame == 12 then print(done) end
    """
    main = source("", update=update, top=top)
    outcomes = [game.run(main, "--seed", seed, "--pixel-ratio", 0.1, frames=12) for seed in range(20)]
    # A delayed tween may come to an end value that its target refuses.
    assert all(each.returncode == 0 or "a tween has stopped" in each.stderr for each in outcomes)
    assert sum(each.returncode == 0 and int(each.stdout) > 100 for each in outcomes) > 10


def test_a_tween_that_follows_on_lets_the_one_before_it_end(game):
    main = """
        local it = { x = 0 }
        world.tween(it, 0.5, { x = 20 }, { delay = 0.5 })
        world.tween(it, 0.5, { x = 10 }, { on_finish = function() print(it.x == 10) end })
        molt.wait(1.1)
        print(it.x == 20)
        """
    assert told(game, main) == ["true", "true"]
