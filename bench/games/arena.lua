-- A game that is all script, written with no thought for the collector: vectors are tables made for each sum, and
-- events are closures and strings. Molt and LÖVE both run this file.

local arena = { started = false }

local SHOTS, SCENERY, LIFE = 4000, 100000, 90

---@class arena.Vector
---@field x number
---@field y number
---@operator add(arena.Vector): arena.Vector
---@operator mul(number): arena.Vector
local Vector = {}

---@param x number
---@param y number
---@return arena.Vector
local function vector(x, y)
  return setmetatable({ x = x, y = y }, Vector)
end

---@param a arena.Vector
---@param b arena.Vector
function Vector.__add(a, b)
  return vector(a.x + b.x, a.y + b.y)
end

---@param a arena.Vector
---@param factor number
function Vector.__mul(a, factor)
  return vector(a.x * factor, a.y * factor)
end

---@alias arena.Shot { at: arena.Vector, speed: arena.Vector, ends: integer, on_end: fun(): string }

local shots = {} ---@type arena.Shot[]
local scenery = {} ---@type table[] Never used, but every collection has to mark it.
local log = {} ---@type string[]

---@param index integer
---@param ends integer
---@return arena.Shot
local function fire(index, ends)
  return {
    at = vector(400, 300),
    speed = vector(math.cos(index), math.sin(index)) * (50 + index % 130),
    ends = ends,
    on_end = function()
      return "shot " .. index .. " ended in frame " .. ends
    end,
  }
end

local function start()
  arena.started = true
  for i = 1, SCENERY do
    scenery[i] = { id = i }
  end
  for i = 1, SHOTS do
    shots[i] = fire(i, i % LIFE)
  end
end

---@param frame integer
---@return arena.Shot[]
function arena.step(frame)
  if not arena.started then start() end
  local next_shots = {}
  for i, shot in ipairs(shots) do
    shot.speed = shot.speed + vector(0, 30) * (1 / 60)
    shot.at = shot.at + shot.speed * (1 / 60)
    if frame >= shot.ends then log[i % 100 + 1] = shot.on_end() end
    next_shots[i] = frame < shot.ends and shot or fire(i, frame + LIFE)
  end
  shots = next_shots
  return shots
end

---The 99th percentile of `times`, which it sorts, as a percentage of their median.
---@param times number[]
---@return integer
function arena.spread(times)
  table.sort(times)
  return math.floor(100 * times[math.ceil(#times * 0.99)] / times[math.ceil(#times / 2)])
end

return arena
