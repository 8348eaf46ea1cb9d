-- The star's bullets. Once one is made, the engine moves, draws, tests and disposes it with no Lua at all.

local art = require("art")
local run = require("run")

local world = molt.world

local bullets = {}

local FIELD = { x = -740, y = -540, width = 1480, height = 1080 } -- more than the camera ever sees
local DEPTHS = { violet = 2, sky = 3, rose = 4, amber = 5 } -- a depth each makes a colour one draw call

---@class Volley
---@field x number
---@field y number
---@field color string From art.palette.
---@field wheel? molt.Actor What the bullets turn with. `x` and `y` are then measured from it.

---@param volley Volley
---@param angle number
---@param speed number
function bullets.fire(volley, angle, speed)
  local bullet = art.sprite({ x = volley.x, y = volley.y, rotation = angle }, {
    source = { image = art.bullets[volley.color], fit = "stretch" },
    width = 26,
    height = 18,
    z_index = DEPTHS[volley.color],
  }, { parent = volley.wheel })
  bullet:add(world.Motion({ x = math.cos(angle) * speed, y = math.sin(angle) * speed }))
  bullet:add(world.Collider({ radius = 3, layer = "bullet", meets = { "ship", "wave" } }))
  bullet:add(world.Lifetime({ bounds = FIELD }))
end

---A volley that turns as it spreads.
---@param x number
---@param y number
---@param color string
---@param spin number
---@return Volley
function bullets.wheel(x, y, color, spin)
  local wheel = world.actor()
  wheel:add(world.Transform({ x = x, y = y }))
  wheel:add(world.Motion({ spin = spin }))
  wheel:add(world.Lifetime({ seconds = 16 }))
  return { x = 0, y = 0, color = color, wheel = wheel }
end

local Wave = world.component("Wave", { needs = { world.Collider }, opacity = 1, z_index = 7 })

---@param bullet molt.Actor
function Wave.on_enter(_, bullet)
  if bullet.disposed or not bullet:remove(world.Collider) then return end
  bullet:require(world.Lifetime).seconds = 0.3
  world.tween(bullet:require(world.Transform), 0.3, { scale = 0 }, { easing = "back_in" })
  run.earn(1)
end

function Wave:draw()
  local radius = self.actor:require(world.Collider).radius
  art.ring(radius, 24, art.MINT, 0.15 * self.opacity)
  art.ring(radius, 3, 0xffffff, self.opacity)
end

---Sends out a ring that pops the bullets it reaches.
---@param x number
---@param y number
---@param radius number
function bullets.clear(x, y, radius)
  local actor = world.actor()
  actor:add(world.Transform({ x = x, y = y }))
  actor:add(world.Lifetime({ seconds = 0.9 }))
  local collider = actor:add(world.Collider({ radius = 1, layer = "wave", meets = "bullet" }))
  world.tween(collider, 0.9, { radius = radius }, { easing = "cubic_out" })
  world.tween(actor:add(Wave()), 0.9, { opacity = 0 }, { easing = "quad_in" })
end

return bullets
