-- The formations. A path is a function of time, so editing one bends the enemies already in flight.

local enemies = require("enemies")
local run = require("run")
local tuning = require("tuning")
local util = require("util")

local waves = {}

local EDGE = util.WIDTH + 60

local sent, countdown = 0, 0

---@param y number
local function snake(y)
  for i = 0, 7 + run.level do
    enemies.spawn("moth", function(time)
      local x = EDGE + i * 42 - 190 * time
      return x, y + 80 * math.sin(x / 95)
    end)
  end
end

---@param y number
local function wheel(y)
  enemies.spawn("lantern", function(time)
    return EDGE + 60 - 140 * time, y
  end)
  for i = 1, 10 do
    enemies.spawn("moth", function(time)
      local angle = i / 10 * util.TURN + 1.2 * time
      return EDGE + 60 - 140 * time + 82 * math.cos(angle), y + 82 * math.sin(angle)
    end)
  end
end

---@param y number
local function arrow(y)
  local wing = math.min(1 + math.floor(run.level / 3), 3)
  y = math.max(y, 20 + 44 * wing)
  for i = -wing, wing do
    enemies.spawn("wasp", function(time)
      return EDGE + math.abs(i) * 46 - 130 * time, y + i * 44 + 20 * math.sin(2 * time)
    end)
  end
end

---@param y number
local function queen(y)
  enemies.spawn("queen", function(time)
    return EDGE - 190 * util.ease(time / 2) - 32 * time, y + 60 * math.sin(time)
  end)
end

local ORDER = { snake, wheel, snake, arrow, wheel, queen, snake, arrow }

function waves.reset()
  sent, countdown = 0, 0.5
end

---@param dt number
function waves.update(dt)
  countdown = countdown - dt * run.pace()
  if countdown > 0 then return end
  -- Stepping by the golden ratio keeps each wave well away from the one before.
  local lane = (sent * 0.618 + util.random(0.2, 0.3)) % 1
  ORDER[sent % #ORDER + 1](110 + 290 * lane)
  sent, countdown = sent + 1, tuning.wave_gap / run.pace()
end

return waves
