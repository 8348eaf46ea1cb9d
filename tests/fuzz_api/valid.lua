-- Makes a value of any of the schema's types, which a call is likely to accept. hints.lua has what types can't say.

local dice, pool, schema = require("dice"), require("pool"), require("schema")
local chance, one_of, pick, random = dice.chance, dice.one_of, dice.pick, math.random
local vmath = molt.math

local valid = {
  --- By "Owner.name" or "name": functions that make that parameter or field. `nil` leaves it to the type.
  values = {},
  --- By a record's name: a function that makes the fields which it needs.
  records = {},
  --- By the name of a type that is neither a record nor an enum.
  types = {},
  --- By an entry's name: a function that runs the one given to it in the surroundings that the entry needs.
  places = {},
  --- The options in the values made since this was last emptied, as "Record.field".
  options = {},
  --- Those that a call has accepted.
  accepted = {},
}

--- Makes an object of a class. calls.lua puts its own here.
function valid.create(_) end

local function number()
  return one_of(1, 0.5, 0.25, random(), random() * 8)
end

local function vector(name, count)
  return function()
    return chance(0.1) and pool.live(name) or vmath[name:lower()](dice.list(count, number))
  end
end

valid.types = {
  number = number,
  integer = function()
    return one_of(1, 1, 2, 4)
  end,
  boolean = function()
    return chance(0.5)
  end,
  string = function()
    return one_of("a", "b", "c")
  end,
  Color = function()
    return one_of(random(0, 0xffffff), "#73e3c0", "#73e3c080", { 1, random(), 0 }, { 0, 1, 1, random() })
  end,
  Points = function()
    return one_of(
      { 0, 0, 20, 0, 20, 20 },
      { 0, 0, 20, 0, 20, 20, 0, 20 },
      dice.list(2 * random(3, 8), number)
    )
  end,
  Vec2 = vector("Vec2", 2),
  Vec3 = vector("Vec3", 3),
  Vec4 = vector("Vec4", 4),
  Quat = vector("Quat", 4),
  Mat4 = function()
    local scale = valid.types.Vec3()
    return chance(0.1) and pool.live("Mat4")
      or vmath.compose({ number(), 0, 1 }, vmath.euler(number(), 0), scale)
  end,
}

function valid.object(class)
  return not chance(0.04) and pool.live(class) or valid.create(class) or pool.live(class)
end

local function record(name)
  local fields = schema.records[name]
  local made = valid.records[name] and valid.records[name]() or {}
  for _ = 1, one_of(0, 1, 1, 2, 4) do
    local field = pick(fields)
    for _ = 1, chance(0.7) and #fields or 0 do
      if valid.accepted[name .. "." .. field.name] then field = pick(fields) end
    end
    if made[field.name] == nil then made[field.name] = valid.variable(field) end
  end
  for key in pairs(made) do
    valid.options[#valid.options + 1] = name .. "." .. key
  end
  return made
end

function valid.of(choices)
  local choice = pick(choices)
  if choice.union then return valid.of(choice.union) end
  if choice.map then return { a = valid.of(choice.map), b = valid.of(choice.map) } end
  if choice.list then
    local count = random(3)
    for _, other in ipairs(choices) do -- a list may stand for a vector
      count = ({ Vec2 = 2, Vec3 = 3, Vec4 = 4, Quat = 4, Mat4 = 16 })[other] or count
    end
    return dice.list(count, function()
      return valid.of(choice.list)
    end)
  end
  if schema.enums[choice] then return pick(schema.enums[choice]) end
  if schema.records[choice] then return record(choice) end
  return (valid.types[choice] or valid.object)(choice)
end

--- For a parameter or a field.
function valid.variable(variable)
  local hint = valid.values[variable.owner .. "." .. variable.name] or valid.values[variable.name]
  local value = hint and hint(variable.type[1])
  if value ~= nil then return value end
  return valid.of(variable.type)
end

return valid
