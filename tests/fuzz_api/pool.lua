-- The objects that calls have returned, by class, and those that have since been disposed of.

local dice, schema = require("dice"), require("schema")
local pool = {}

local MOST, MOST_ACTORS, MOST_STALE = 8, 40, 6
--- How to end the things that would otherwise pile up.
local ENDINGS = {
  Actor = "dispose",
  Body3d = "dispose",
  Joint = "dispose",
  Timer = "cancel",
  Tween = "cancel",
  Voice = "stop",
}

local live, stale, classes = {}, {}, {}
local seen = setmetatable({}, { __mode = "k" })

local function class_of(value)
  local class = type(value) == "userdata" and getmetatable(value)
  return type(class) == "string" and class or nil
end

--- Returns the one that had to make way.
local function put(list, value, most)
  local slot = #list < most and #list + 1 or math.random(most)
  value, list[slot] = list[slot], value
  return value
end

--- Takes in the objects in a result.
function pool.keep(value, depth)
  local class = class_of(value)
  if class and not seen[value] then
    seen[value] = true
    if not live[class] then
      live[class], stale[class], classes[#classes + 1] = {}, {}, class
    end
    local old = put(live[class], value, class == "Actor" and MOST_ACTORS or MOST)
    if old and ENDINGS[class] then
      put(stale[class], old, MOST_STALE)
      pool.guard(old[ENDINGS[class]], old)
    end
  elseif type(value) == "table" and not depth and not getmetatable(value) and #value < MOST then
    for _, key in ipairs(dice.keys(value)) do
      pool.keep(value[key], 1)
    end
  end
end

local function has_gone(object, probe)
  local value = object[probe] -- an error, once it has been freed
  return probe == "disposed" and value
end

function pool.live(class)
  local list, probe = live[class] or {}, schema.probes[class]
  while #list > 0 do
    local slot = math.random(#list)
    local object = list[slot]
    if not probe then return object end
    local ok, gone = pcall(has_gone, object, probe)
    if ok and not gone then return object end
    put(stale[class], table.remove(list, slot), MOST_STALE)
  end
end

--- One that is stale if there is any, and of the same class as `like` if that has one.
function pool.stale(like)
  local class = class_of(like) or dice.pick(classes)
  return dice.pick(stale[class] or {}) or pool.live(class)
end

--- Runs a call that may fail. calls.lua puts its own here.
pool.guard = pcall

return pool
