"""molt.math, as scripts use it."""

import json
import re

from live import after, start
from test_cli import language_server

NAMES = "local m = molt.math local vec2, vec3, vec4, quat, mat4 = m.vec2, m.vec3, m.vec4, m.quat, m.mat4"

# Rounds what it prints to four places.
ROUNDED = """
local function rounded(...)
  local words = {}
  for i, value in ipairs({ ... }) do
    words[i] = tostring(value):gsub("%f[%w%-]%-?%d[%d.e%-]*", function(digits)
      return ("%g"):format(math.floor(tonumber(digits) * 1e4 + 0.5) / 1e4)
    end)
  end
  return table.concat(words, " ")
end
local QUARTER = math.pi / 2
"""

RESULTS = {
    "vec2(), vec3(2), vec4({ 1, 2, 3, 4 })": "vec2(0, 0) vec3(2, 2, 2) vec4(1, 2, 3, 4)",
    "vec4(vec3(1, 2, 3), 4).xyz, vec4(1, 2, 3, 4).w, vec3(1, 2, 3):unpack()": "vec3(1, 2, 3) 4 1 2 3",
    "quat(), quat(0, 3, 0, 4), quat({ 0, 0, 2, 0 })": "quat(0, 0, 0, 1) quat(0, 0.6, 0, 0.8) quat(0, 0, 1, 0)",
    "vec2(1, 2) + vec2(3, 5), { 1, 2 } - vec2(3, 5), -vec2(1, 0)": "vec2(4, 7) vec2(-2, -3) vec2(-1, 0)",
    "vec2(1, 2) * { 3, 5 }, 2 * vec2(1, 2), vec2(1, 2) / 2": "vec2(3, 10) vec2(2, 4) vec2(0.5, 1)",
    "8 / vec2(2, 4), 1 - vec2(2, 4), vec2(2, 4) + 1": "vec2(4, 2) vec2(-1, -3) vec2(3, 5)",
    "vec3(1) == vec3(1), vec3(1) == vec3(1, 1, 2), vec4(0, 0, 0, 1) == quat()": "true false false",
    "quat(0, 0, 0, -1) == quat(), mat4() == m.scaling(1), vec2() == io.stdout": "true true false",
    "vec2(3, 4):length(), vec2(3, 4):length_squared(), vec2(1, 1):distance({ 4, 5 })": "5 25 5",
    "vec3():normalize(), vec2(3e-40, 0):normalize(), vec2(0, 3e38):normalize()": (
        "vec3(0, 0, 0) vec2(1, 0) vec2(0, 1)"
    ),
    "vec3(1, 2, 3):dot({ 4, 5, 6 }), vec3(1, 0, 0):cross({ 0, 1, 0 })": "32 vec3(0, 0, 1)",
    "vec2(2, 0):cross({ 0, 3 }), vec2(0, 2):angle(), (-vec2()):angle(), vec2(1, 0):rotate(QUARTER)": (
        "6 1.5708 0 vec2(0, 1)"
    ),
    "vec2(1, 5):min({ 2, 3 }), vec2(1, 5):max({ 2, 3 }), vec2(-1.5, 2.5):floor():abs()": (
        "vec2(1, 3) vec2(2, 5) vec2(2, 2)"
    ),
    "vec2(0, 10):lerp({ 4, 20 }, 0.25), vec2(1, -1):reflect({ 0, 5 })": "vec2(1, 12.5) vec2(1, 1)",
    "m.axis_angle({ 0, 0, 9 }, QUARTER) * vec3(1, 0, 0)": "vec3(0, 1, 0)",
    "m.euler(QUARTER, 0) * { 0, 0, -1 }, m.euler(0, QUARTER) * { 0, 0, -1 }": "vec3(0, 1, 0) vec3(-1, 0, 0)",
    "m.euler(QUARTER, QUARTER, QUARTER) * { 1, 2, 3 }": "vec3(1, -3, 2)",
    "m.euler(QUARTER, 0.5, 0.25):to_euler()": "1.5708 0.25 0",
    "m.rotation_between({ 1, 0, 0 }, { -2, 0, 0 }), quat():to_axis_angle()": "quat(0, 1, 0, 0) vec3(0, 1, 0) 0",
    "m.look_rotation({ 0, -3, 0 }):to_euler()": "-1.5708 0 0",
    "quat():slerp(m.euler(0, 3 * QUARTER), 0.5):to_euler()": "0 -0.7854 0",
    "m.translation({ 1, 2, 3 }):get(2, 4), m.translation({ 1, 2, 3 }):column(4)": "2 vec4(1, 2, 3, 1)",
    "m.translation({ 1, 2, 3 }):transpose()": "mat4({1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3, 0, 0, 0, 1})",
    "m.compose({ 1, 0, 0 }, m.euler(0, 0, QUARTER), 2):transform_point({ 1, 0, 0 })": "vec3(1, 2, 0)",
    "m.compose({ 9, 9, 9 }, nil, 2):transform_direction({ 1, 0, 0 })": "vec3(2, 0, 0)",
    "m.scaling({ 2, 3, -4 }):determinant(), m.scaling(2) * vec4(1)": "-24 vec4(2, 2, 2, 1)",
    "m.look_at({ 5, 0, 0 }, { 0, 0, 0 }):transform_point({ 0, 1, -2 })": "vec3(2, 1, -5)",
    "m.look_at({ 0, 5, 0 }, { 0, 0, 0 }):transform_point({ 2, 0, -1 })": "vec3(2, 1, -5)",
    "m.perspective(QUARTER, 2, 1, 10):transform_point({ 2, 1, -1 })": "vec3(1, 1, 0)",
    "m.perspective(QUARTER, 2, 1, 10):transform_point({ 0, -5, -10 })": "vec3(0, -0.5, 1)",
    "m.orthographic(0, 4, 0, 2, 1, 5):transform_point({ 4, 0, -2 })": "vec3(1, -1, 0.25)",
    "m.lerp(2, 4, 1.5), m.clamp(0.5, 0, 1), math.type(m.clamp(7, 1, 3)), m.clamp(-7, 1, 3)": "5 0.5 integer 1",
    "m.smoothstep(0, 4, 1), m.smoothstep(4, 0, 1), m.smoothstep(1, 1, 0), m.smoothstep(1, 1, 1)": (
        "0.1563 0.8438 0 1"
    ),
}


def test_results_worked_out_by_hand(game):
    main = NAMES + ROUNDED + "\n".join(f"print(rounded({code}))" for code in RESULTS)
    assert dict(zip(RESULTS, game.output(main), strict=True)) == RESULTS


MISTAKES = {
    "vec3().y = 1": "Vec3: it never changes; make a new one, as in v = vec3(v.x, y, v.z)",
    "quat().w = 1": "Quat: it never changes; make a new one",
    "_ = vec2().z": 'Vec2: there is no field "z"',
    "vec3():normalise()": 'did you mean "normalize"?',
    "vec3().length()": "call it with a colon",
    "vec3(1, 2)": "math.vec3: give all 3 components, or one number for them all, or one list",
    "vec3(0 / 0)": "math.vec3: argument 1 (x) must be a finite number, not NaN",
    "vec3(vec2())": "must be a number, or a Vec3 or a list of 3 numbers, not a Vec2",
    "vec4(vec3())": "after a Vec3 comes one number, w",
    "quat(0, 0, 0, 0)": "a rotation can't be all zeros",
    "quat(1, 2, 3)": "for angles, use euler or axis_angle",
    "_ = vec2() + vec3()": "Vec2 +: can't take a Vec2 and a Vec3. It takes two vectors of one size",
    "_ = vec3() * nil": "can't take a Vec3 and nil",
    "_ = mat4() * vec3()": "use transform_point or transform_direction",
    "_ = vec3(1) / 0": "Vec3 /: division by zero",
    "_ = 1 / vec2(1, 0)": "Vec2 /: division by zero",
    "_ = vec3(3e38) * 2": "the result is too large for a Vec3",
    "m.scaling({ 1, 0, 1 }):inverse()": "Mat4:inverse: the matrix has no inverse",
    "mat4({ .1, .7, .3, .9, .3, .2, .9, .4, .1, .7, .3, .9, .6, .1, .8, .7 }):inverse()": "has no inverse",
    "mat4():get(0, 1)": "row must be from 1 to 4, not 0",
    "m.perspective(1, 1, 1, 2):decompose()": "has a projection in it",
    "m.perspective(1, 1, 1, 2):transform_point(vec3())": "level with the projection's eye",
    "m.look_at(vec3(1), vec3(1))": "the eye and the target are the same point",
    "m.axis_angle(vec3(), 1)": "the axis is zero",
    "m.perspective(60, 1, 1, 2)": "fov must be between 0 and pi radians, not 60",
    "m.perspective(1, 1, 2, 2)": "far more than near; they are 2 and 2",
    "m.orthographic(0, 1, 0, 1, 2, 2)": "near and far must differ",
    "m.clamp(0, 2, 1)": "low (2) is more than high (1)",
}


def test_each_mistake_is_named_with_its_line(game):
    main = "\n".join([NAMES, *(f"print(select(2, pcall(function() {code} end)))" for code in MISTAKES)])
    for line, (said, wanted) in enumerate(zip(game.output(main), MISTAKES.values(), strict=True), 2):
        assert said.startswith(f"main.lua:{line}: ") and wanted in said


LAWS = """
local checked = 0
local function near(law, a, b)
  local gap
  if type(a) == "number" then gap = math.abs(a - b)
  elseif getmetatable(a) == "Quat" then gap = a:angle_to(b)
  elseif getmetatable(a) == "Mat4" then
    gap = 0
    for i = 1, 4 do gap = gap + a:column(i):distance(b:column(i)) end
  else gap = a:distance(b) end
  assert(gap < 1e-3, ("%s: %s is not %s"):format(law, a, b))
  checked = checked + 1
end
local function number() return math.random() * 4 - 2 end
-- Often along an axis, where the special cases are.
local function vector()
  local v = vec3(number(), number(), number())
  if math.random(3) == 1 then v = v:floor():max(vec3(-1)) * { math.random(0, 1), 1, math.random(0, 1) } end
  return v == vec3() and vector() or v
end
local function rotation()
  if math.random(3) > 1 then return quat(number(), number(), number(), number()) end
  return m.euler(math.random(-2, 2) * math.pi / 2, number(), math.random(-2, 2) * math.pi / 2)
end

for _ = 1, 2000 do
  local a, b, p, q, t = vector(), vector(), rotation(), rotation(), math.random()
  near("Lagrange", a:cross(b):length_squared() + a:dot(b) ^ 2, a:length_squared() * b:length_squared())
  near("reflect", a:reflect(b):reflect(b), a)
  near("lerp", a:lerp(b, t), a + (b - a) * t)
  near("length", (q * a):length(), a:length())
  near("order", (p * q) * a, p * (q * a))
  near("inverse", q:inverse() * (q * a), a)
  near("euler", m.euler(q:to_euler()), q)
  near("axis", m.axis_angle(q:to_axis_angle()), q)
  near("slerp from", p:angle_to(p:slerp(q, t)), p:angle_to(q) * t)
  near("slerp to", q:angle_to(p:slerp(q, t)), p:angle_to(q) * (1 - t))
  near("between", m.rotation_between(a, b) * a:normalize(), b:normalize())
  near("look", m.look_rotation(a, b) * { 0, 0, -1 }, a:normalize())
  near("upright", (m.look_rotation(a, b) * { 1, 0, 0 }):dot(b), 0)
  near("view", m.look_at(a, a + b):inverse(), m.compose(a, m.look_rotation(b)))

  local scale = vector()
  local matrix, solid = m.compose(a, q, scale), m.compose(b, p, scale:abs() + 0.5)
  near("compose", matrix, m.translation(a) * m.rotation(q) * m.scaling(scale))
  near("point", matrix:transform_point(b), a + q * (b * scale))
  near("decompose", m.compose(matrix:decompose()), matrix)
  near("undo", solid * solid:inverse(), mat4())
  near("transpose", (matrix * solid):transpose(), solid:transpose() * matrix:transpose())
  assert(mat4(matrix:to_list()) == matrix)
  assert(load("return " .. tostring(matrix), "text", "t", m)() == matrix)
end

local step, turned = rotation(), quat()
for _ = 1, 100000 do turned = turned * step end
near("drift", vec4(turned:unpack()):length(), 1)
print(checked)
"""


def test_the_laws_of_the_algebra_hold_for_random_values(game):
    assert game.output(NAMES + LAWS, "--seed", 1) == ["38001"]


EXTREMES = """
local sizes = { 0, 0, 1, 1, -1, 2, 0.5, 1e-44, 1e-20, 1e20, 3e38, -3e38 }
local function numbers(count)
  local list = {}
  for i = 1, count do list[i] = sizes[math.random(#sizes)] end
  return list
end
local function make(kind)
  if kind == "molt.Easing" then return ({ "expo_in", "bounce_out", "elastic_in_out" })[math.random(3)] end
  local class = kind:match("molt%.(%w+)")
  if class then return m[class:lower()](numbers(class == "Mat4" and 16 or tonumber(class:sub(4)) or 4)) end
  return math.random(20) == 1 and 1.7e308 * math.random(-1, 1) or numbers(1)[1]
end
local function attempt(call)
  local arguments = {}
  for i, kind in ipairs(call.types) do arguments[i] = make(kind) end
  if call.name == "decompose" then arguments[1] = m.compose(numbers(3), numbers(4), numbers(3)) end
  local owner = call.method and arguments[1] or m
  return owner[call.name](table.unpack(arguments, 1, math.random(2) == 1 and 1 or #arguments))
end
for _, call in ipairs(molt.files.data("calls.json")) do
  local worked = false
  for _ = 1, 1000 do
    local results = { pcall(attempt, call) }
    for i = 2, results[1] and #results or 0 do
      local text = tostring(results[i])
      assert(not text:find("nan") and not text:find("inf"), call.name .. " gave " .. text)
      if getmetatable(results[i]) == "Quat" then assert(math.abs(vec4(results[i]:unpack()):length() - 1) < 1e-5) end
      worked = true
    end
  end
  if not worked then print(call.name) end
end
"""


def test_extreme_input_gives_finite_results_or_errors(game):
    api = json.loads(game.molt("api", "--json").stdout)
    scopes = [
        s for s in api["modules"] + api["classes"] if re.match(r"molt\.(math|Vec|Quat|Mat4)", s["name"])
    ]
    calls = [
        {
            "name": function["name"],
            "method": scope["name"] != "molt.math",
            "types": [scope["name"]] * (scope["name"] != "molt.math")
            + [p["type"] for p in function["parameters"]],
        }
        for scope in scopes
        for function in scope["functions"]
    ]
    assert len(calls) > 60
    never_worked = game.output(NAMES + EXTREMES, files={"calls.json": json.dumps(calls)})
    assert never_worked == []


TOP = f"""{NAMES} -- a comment
local GRAVITY, spin, view = vec3(0, -9, 0), quat(), mat4()
local ship = {{ at = vec2(1, 2), path = {{ vec2(3), vec2(4) }} }}
HOME = vec2(5)
local function holder(held) return function(new) held = new or held return held end end
local hold = holder(vec2(6))
local spawn = vec2(0)
molt.once("spawn", function() spawn = vec2(7) end)
local beside = spawn + 1"""
PLAY = """GRAVITY = GRAVITY * 2 spin = quat(1, 0, 0, 0) view = m.scaling(2) ship.at = -ship.at ship.path[2] = vec2()
HOME = vec2() hold(vec2()) spawn = vec2() beside = vec2()"""
SHOW = "GRAVITY, spin, view:get(1, 1), ship.at, ship.path[1], ship.path[2], HOME, hold(), spawn, beside"


def test_a_running_vector_survives_a_save_and_gives_way_to_an_edit(game):
    running = start(game, TOP, play=PLAY, show=SHOW)
    wanted = ["vec3(0, -18, 0)", "quat(1, 0, 0, 0)", "2", "vec2(-1, -2)", "vec2(3, 3)", *["vec2(0, 0)"] * 5]
    assert running.first == wanted
    for old, new in (("a comment", "a remark"), ("vec2(5)", "vec2(5, 2 + 3)")):
        assert "while running" not in running.reload(old, new)
        assert running.state() == wanted

    said = running.reload("-9", "-1.5")
    assert "GRAVITY was vec3(0, -18, 0) while running; the edit makes it vec3(0, -1.5, 0)" in said
    wanted[0] = "vec3(0, -1.5, 0)"
    for position, old, new, value in [
        (1, "quat(), ", "vec4(0, 0, 0, 1), ", "vec4(0, 0, 0, 1)"),
        (2, "mat4()", "m.scaling(3)", "3"),
        (3, "vec2(1, 2)", "vec2(1, 3)", "vec2(1, 3)"),
        (4, "vec2(3)", "vec2(9)", "vec2(9, 9)"),
        (7, "vec2(6)", "vec2(8)", "vec2(8, 8)"),
        (9, "spawn + 1", "spawn + 2", "vec2(9, 9)"),
    ]:
        running.reload(old, new)
        wanted[position] = value
        assert running.state() == wanted


def test_a_vector_put_back_as_it_was_counts_as_unchanged(game):
    running = start(game, f"{NAMES} local v = vec2(1)", play="v = v + 0", show="v")
    assert "while running" not in running.reload("vec2(1)", "vec2(2)")
    assert running.state() == ["vec2(2, 2)"]


def test_an_item_of_a_list_is_known_by_its_vectors(game):
    top = f"{NAMES} local foes = {{ {{ at = vec2(1) }}, {{ at = vec2(2) }} }}"
    shown = after(game, top, "{ at = vec2(1) }, ", "", play="foes[2].hurt = true", show="#foes, foes[1].hurt")
    assert shown == "1 true"


def test_a_table_keyed_by_vectors_keeps_working(game):
    top = f"{NAMES} local TWIN, UP = vec2(0, 1), vec2(0, 1) local names = {{ [UP] = 'up' }} -- a comment"
    running = start(game, top, show="names[UP], next(names, (next(names)))")
    running.reload("a comment", "a remark")
    assert running.state() == ["up", "nil"]
    running.reload("'up'", "'north'")
    assert running.state() == ["north", "nil"]
    running.reload("vec2(0, 1) local", "vec2(0, 2) local")
    assert running.state() == ["north", "nil"]


def test_the_stubs_give_the_types_of_operators(game):
    assert game.molt("new", game.path).returncode == 0
    game.write(
        "sums.lua",
        """
        local m = molt.math
        local v, q, matrix = m.vec3(1, 2, 3), m.euler(0, 1), m.translation({ 1, 2, 3 })
        print((-(2 * v + v / 2 - { 1, 2, 3 })):cross({ 0, 1, 0 }).z, (q * q):to_euler(), (q * { 0, 0, 1 }):cross(q * v))
        print((matrix * matrix):inverse(), (matrix * m.vec4(v, 1)).xyz, m.compose(v, q, 2), m.vec2({ 1, 2 }))
        print((v + v).w)
        print((2 * v).w)
        print((q * v).w)
        print((q * q):length())
        print((matrix * m.vec4()):inverse())
        print(v:dot("up"))
        """,
    )
    found = language_server(game.path).stdout
    assert {int(line) for line in re.findall(r"sums\.lua:(\d+)", found)} == set(range(5, 11)), found
