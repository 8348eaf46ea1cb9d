-- Values that a call should refuse, or survive.

local dice, pool = require("dice"), require("pool")
local chance, one_of, pick = dice.chance, dice.one_of, dice.pick
local vmath = molt.math
local hostile = {}

-- stylua: ignore
local NUMBERS = {
  0 / 0, math.huge, -math.huge, 0, -0.0, -1, 1, 2, 0.5, 255, 256, 8193, 65535, 65536, 1e6, -1e6, 1e-6, 1e9, -1e9,
  2 ^ 31 - 1, 2 ^ 31, -2 ^ 31, 2 ^ 32 - 1, 2 ^ 32, 1e12, -1e12, 1e-12, 2 ^ 53, math.maxinteger, math.mininteger, 1e19, 1e-20,
  1e30, 3.4e38, -3.4e38, 1e-38, 1e-45, -1e-45, 1e-300, 5e-324, 1.7e308, -1.7e308,
}
--- Those that a float holds, which get past more checks.
local FLOATS = { 0, -1, 1e6, 1e-6, 1e9, 1e12, -1e12, 1e-12, 1e19, 1e-20, 1e30, 3.4e38, -3.4e38, 1e-38, 1e-45 }
-- None of these leads further out than the test's own folder, should a path ever be let through.
-- stylua: ignore
local STRINGS = {
  "", " ", "\0", "a\0b", "\n", "\r\n\t", "\xff\xfe", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xc0\x80", "\27[2J",
  "%s%n{}{0}{", ".", "..", "../x", "a/../../x", "a//b/", "x\\y", "12", "#", "#12345", "#ff000080", "é", "e\u{301}\u{301}",
  "\u{202e}\u{5d0}a\u{200d}", "\u{3042}\u{1f600}", "\u{ad}\u{feff}\u{2028}", ("\u{301}"):rep(300), ("a/"):rep(300), ("x"):rep(5000),
  "a.png", "a.svg", "a.wav", "a.glb", "a.json", "all.wgsl", "damaged.png", "tests", "Transform", "Renderable", "main", "master",
}
local LONG_STRING = ("word \n"):rep(12000)

local long_list, deep_list = {}, {}
for i = 1, 12000 do
  long_list[i], deep_list = i % 7, { deep_list }
end

--- Called from inside the engine's work. calls.lua puts its own here.
function hostile.meddle() end

function hostile.number()
  return pick(chance(0.6) and NUMBERS or FLOATS)
end

function hostile.string()
  return chance(0.01) and LONG_STRING or pick(STRINGS)
end

function hostile.vector(class)
  local count = ({ Vec2 = 2, Vec3 = 3, Vec4 = 4, Quat = 4, Mat4 = 16 })[class]
  if not count then return nil end
  local same = chance(0.5) and pick(FLOATS)
  local numbers = dice.list(count, function()
    return same or chance(0.5) and pick(FLOATS) or 1
  end)
  if class == "Quat" and same == 0 then return numbers end
  numbers[1] = class == "Quat" and numbers[1] == 0 and 1 or numbers[1]
  return vmath[class:lower()](numbers)
end

local function meddling(result)
  return function()
    hostile.meddle()
    return result
  end
end

local function table_()
  local kind = math.random(10)
  if kind == 1 then return chance(0.2) and long_list or deep_list end
  if kind == 2 then
    local circle = {}
    circle[one_of(1, "x", "position", "__index")] = circle
    return circle
  elseif kind == 3 then -- it claims a length of 2^40
    local gaps = {}
    for bit = 40, 0, -1 do
      gaps[math.tointeger(2 ^ bit)] = 1
    end
    return gaps
  elseif kind == 4 then
    local events = { __name = one_of("Transform", "Renderable", "Collider", "Image", "", 1) }
    for _, event in ipairs({ "__index", "__newindex", "__len", "__pairs", "__call", "__eq", "__close" }) do
      events[event] = meddling(1)
    end
    events.__tostring = meddling("x")
    return setmetatable({}, events)
  elseif kind == 5 then
    return { [true] = 1, [0.5] = 1, [hostile.string()] = hostile.number() }
  elseif kind == 6 then
    return { 1, nil, 3, x = 1 }
  elseif kind == 7 then
    return { {}, { {} } }
  end
  return dice.list(
    one_of(0, 0, 1, 2, 3, 4, 6, 9, 16, 65),
    one_of(hostile.number, hostile.number, hostile.string)
  )
end

local function anything()
  local kind = math.random(9)
  if kind == 1 then return hostile.number() end
  if kind == 2 then return hostile.string() end
  if kind == 3 then return pool.stale() end
  if kind == 4 then return hostile.vector(one_of("Vec2", "Vec3", "Vec4", "Quat", "Mat4")) end
  if kind == 5 then return one_of(meddling(), os.clock, coroutine.running(), io.stdin) end
  if kind == 6 then return chance(0.5) end
  if kind == 7 then return nil end
  return table_()
end

--- Mostly of the same type as `value`, so as to get past the first check.
function hostile.instead_of(value)
  if chance(0.25) then return anything() end
  local kind = type(value)
  if kind == "number" then return hostile.number() end
  if kind == "string" then return hostile.string() end
  if kind == "table" then return table_() end
  if kind == "userdata" then return hostile.vector(getmetatable(value)) or pool.stale(value) end
  return anything()
end

local function is_open(value)
  return type(value) == "table" and not getmetatable(value) and value ~= long_list and value ~= deep_list
end

--- Replaces the value under `key`, or one inside it.
function hostile.spoil(holder, key)
  for _ = 1, 4 do
    local value = holder[key]
    if not is_open(value) or next(value) == nil or chance(0.12) then break end
    holder, key = value, #value > 0 and math.random(#value) or pick(dice.keys(value))
  end
  holder[key] = hostile.instead_of(holder[key])
end

--- Makes about half of the numbers in a table extreme, since some faults take two.
function hostile.stretch(holder, depth)
  for _, key in ipairs(dice.keys(holder)) do
    local value = holder[key]
    if is_open(value) and depth < 4 then
      hostile.stretch(value, depth + 1)
    elseif chance(0.5) then
      holder[key] = type(value) == "number" and key ~= "n" and pick(FLOATS)
        or hostile.vector(getmetatable(value))
        or value
    end
  end
end

return hostile
