-- The player's ship, which fires by itself. Nothing hurts it during a dash.

local enemies = require("enemies")
local fx = require("fx")
local run = require("run")
local sounds = require("sounds")
local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

---@class Ship
local ship = { x = 0, y = 0, vx = 0, vy = 0, radius = 7, reload = 0, since_dash = 99, since_hit = 99 }

local SAFE_TIME = 2 -- after a hit

local bolts = {} ---@type { x: number, y: number, angle: number, flown: number }[]
local trail = {} ---@type Point[]

function ship.reset()
  ship.x, ship.y, ship.vx, ship.vy, ship.since_dash, ship.since_hit = 30, 270, 1400, 0, 99, 99
  bolts, trail = {}, {}
end

---@return boolean
function ship.dashing()
  return ship.since_dash < tuning.dash_time + 0.15 -- a little grace, while it slows down
end

function ship.hurt()
  if ship.since_hit < SAFE_TIME then return end
  ship.since_hit, run.hits, run.combo, run.power = 0, run.hits + 1, 0, math.max(0, run.power - 1)
  fx.explode(ship, tuning.friend, run.over() and 6 or 3)
  fx.slow_motion()
  sounds.play("hurt", ship, run.over() and 0.5 or 1)
end

local function fire()
  local count = tuning.streams + run.power
  for i = 1, count do
    local side = i - (count + 1) / 2
    bolts[#bolts + 1] = { x = ship.x + 22, y = ship.y + side * 6, angle = side * tuning.spread, flown = 0 }
  end
  ship.reload = 1 / tuning.shots_per_second
  sounds.play("shot", ship)
end

---@param dt number
---@param x number With `y`, the way to fly; full speed at a length of 1.
---@param y number
---@param dash boolean
function ship.update(dt, x, y, dash)
  util.update_all(bolts, function(bolt)
    bolt.flown = bolt.flown + tuning.bolt_speed * dt
    return util.advance(bolt, tuning.bolt_speed * dt)
      and bolt.flown < tuning.bolt_range
      and not enemies.shoot(bolt)
  end)
  if run.over() then return end

  ship.reload, ship.since_dash, ship.since_hit = ship.reload - dt, ship.since_dash + dt, ship.since_hit + dt
  local push = math.sqrt(x * x + y * y)
  if dash and ship.since_dash > tuning.dash_recharge then
    local angle = push > 0.3 and math.atan(y, x) or 0
    ship.vx, ship.vy = math.cos(angle) * tuning.dash_speed, math.sin(angle) * tuning.dash_speed
    ship.since_dash = 0
    fx.ring(ship, tuning.friend, 70)
    sounds.play("dash", ship)
  elseif ship.since_dash > tuning.dash_time then
    local speed, grip = tuning.ship_speed / math.max(1, push), 14 * dt
    ship.vx, ship.vy = ship.vx + (x * speed - ship.vx) * grip, ship.vy + (y * speed - ship.vy) * grip
  end
  ship.x = util.clamp(ship.x + ship.vx * dt, 30, util.WIDTH - 30)
  ship.y = util.clamp(ship.y + ship.vy * dt, 24, util.HEIGHT - 40)
  if ship.reload <= 0 then fire() end
  if ship.dashing() then fx.sparks(ship, tuning.friend, 2, 200) end

  table.insert(trail, 1, { x = ship.x - 16, y = ship.y })
  trail[32] = nil
  for _, point in ipairs(trail) do
    point.x = point.x - 420 * dt
  end
end

function ship.draw()
  for _, bolt in ipairs(bolts) do
    local opacity = util.clamp((tuning.bolt_range - bolt.flown) / 120, 0, 1)
    fx.glow(bolt, 34, tuning.friend, opacity, 6, bolt.angle)
    fx.glow(bolt, 18, 0xffffff, opacity, 2.5, bolt.angle)
  end
  if run.over() then return end

  for i = 2, #trail do
    local from, to, left = trail[i - 1], trail[i], 1 - i / #trail
    local length, angle = 2.5 * util.distance(from, to), util.angle(from, to)
    fx.glow(to, length, tuning.friend, 0.8 * left, 2 + 8 * left, angle)
    fx.glow(to, length, tuning.paper, left * left, 3, angle)
  end
  gfx.blend("add")
  fx.glow({ x = ship.x - 26, y = ship.y }, 30 + 6 * math.sin(50 * molt.time()), tuning.gold, 1, 10)
  fx.glow(ship, ship.dashing() and 110 or 62, tuning.friend, ship.dashing() and 1 or 0.45)
  gfx.blend("alpha")

  local blink = ship.since_hit < SAFE_TIME and ship.since_hit * 8 % 1 < 0.5
  local tilt = util.clamp(ship.vy / 1500, -0.5, 0.5)
  local span = 1 - 0.7 * math.abs(tilt)
  gfx.sprite(gfx.image("art/ship.svg"), ship.x, ship.y, tilt, 1, span, nil, blink and 0.3 or 1)
  local charge = ship.since_dash / tuning.dash_recharge
  if charge < 1 then
    gfx.circle_outline(ship.x, ship.y, 70 - 44 * charge, 1.5, tuning.friend, 0.7 * charge)
  end
end

return ship
