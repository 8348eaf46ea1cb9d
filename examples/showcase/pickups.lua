-- Gems score and keep a combo alive, "power" adds a stream of bolts, and "life" undoes a hit.

local fx = require("fx")
local run = require("run")
local sounds = require("sounds")
local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

---@alias Pickup { kind: "gem"|"power"|"life", x: number, y: number, angle: number, speed: number }

local pickups = {}

local SCALE = { 0, 3, 5, 7, 10, 12 } -- semitones, which gems climb as a combo grows

local list = {} ---@type Pickup[]

function pickups.reset()
  list = {}
end

---@param at Point
---@param kind "gem"|"power"|"life"
---@param count integer
function pickups.drop(at, kind, count)
  for _ = 1, count do
    local angle, speed = util.random(0, util.TURN), kind == "gem" and util.random(60, 300) or 0
    list[#list + 1] = { kind = kind, x = at.x, y = at.y, angle = angle, speed = speed }
  end
end

---@return Pickup? prize One that is worth a detour.
function pickups.prize()
  for _, pickup in ipairs(list) do
    if pickup.kind ~= "gem" and pickup.x < 500 then return pickup end
  end
end

---@param pickup Pickup
local function collect(pickup)
  run.earn(5)
  run.combo_left = tuning.combo_time
  fx.sparks(pickup, tuning.gold, 4, 180)
  if pickup.kind == "gem" then return sounds.play("gem", pickup, 2 ^ (SCALE[run.combo % #SCALE + 1] / 12)) end
  sounds.play("prize", pickup)
  if pickup.kind == "power" then run.power = math.min(run.power + 1, 5) end
  if pickup.kind == "life" then run.hits = math.max(run.hits - 1, 0) end
  fx.ring(pickup, tuning.friend, 120)
  fx.label(pickup, pickup.kind:upper() .. " UP")
end

---@param dt number
---@param ship Point
function pickups.update(dt, ship)
  util.update_all(list, function(pickup)
    local distance = run.over() and math.huge or util.distance(pickup, ship)
    if distance < tuning.magnet_reach then
      pickup.angle, pickup.speed = util.angle(pickup, ship), pickup.speed + 3200 * dt
    end
    pickup.x, pickup.speed = pickup.x - 150 * dt, pickup.speed * (1 - 4 * dt)
    util.advance(pickup, pickup.speed * dt)
    if distance < 24 then collect(pickup) end
    return distance >= 24 and pickup.x > -30
  end)
end

function pickups.draw()
  gfx.blend("add")
  for _, pickup in ipairs(list) do
    local gem = pickup.kind == "gem"
    fx.glow(pickup, gem and 18 or 60, gem and tuning.gold or tuning.friend, 0.6)
  end
  gfx.blend("alpha")
  for _, pickup in ipairs(list) do
    gfx.sprite(gfx.image("art/" .. pickup.kind .. ".svg"), pickup.x, pickup.y, 0.3 * math.sin(pickup.x / 25))
  end
end

return pickups
