-- The player. It aims by itself, and only the dot in its middle can be hit.

local art = require("art")
local bullets = require("bullets")
local run = require("run")
local tuning = require("tuning")

local input, vec2, world = molt.input, molt.math.vec2, molt.world

---@class Ship
---@field actor molt.Actor
---@field at molt.Transform
---@field hull molt.Renderable
---@field foe molt.Transform
---@field gun molt.Timer
---@field shield? molt.Tween It can't be hit while this blinks.
---@overload fun(fields?: table): Ship
local Ship = world.component("Ship", { needs = { world.Transform } })

---@param ring molt.Actor
local function graze(ring)
  local x, y = ring:require(world.Transform):world_position()
  art.sparks(x, y, 1, art.MINT, 220)
  run.earn(25)
end

function Ship:init()
  self.at = self.actor:require(world.Transform)
  self.actor:add(world.Collider({ radius = tuning.hit_radius, layer = "ship", meets = "bullet" }))

  local part = { parent = self.actor }
  local ring = art.sprite(
    {},
    { source = { image = art.glow }, width = 110, color = 0x20b088, z_index = 0 },
    part
  )
  ring:add(
    world.Collider({ radius = tuning.graze_radius, layer = "ship", meets = "bullet", on_enter = graze })
  )
  local hull = { source = { shape = "triangle" }, width = 22, height = 28, color = art.MINT, z_index = 9 }
  self.hull = select(3, art.sprite({ x = 4, rotation = math.pi / 2 }, hull, part))
  art.sprite(
    {},
    { source = { shape = "circle" }, width = 10, height = 10, color = art.NIGHT, z_index = 9 },
    part
  )
  art.sprite(
    {},
    { source = { shape = "circle" }, width = 5, height = 5, color = 0xffffff, z_index = 9 },
    part
  )

  self.gun = world.every(tuning.shot_interval, function()
    self:shoot()
  end)
end

function Ship:removed()
  self.gun:cancel()
end

function Ship:shoot()
  local angle = self.at.rotation
  for side = -6, 6, 12 do
    local x, y = self.at:world_position(10, side)
    local shot = art.sprite(
      { x = x, y = y, rotation = angle },
      { width = 18, height = 2, color = art.MINT, opacity = 0.6, z_index = 1 }
    )
    shot:add(
      world.Motion({ x = math.cos(angle) * tuning.shot_speed, y = math.sin(angle) * tuning.shot_speed })
    )
    shot:add(world.Collider({ radius = 3, layer = "shot", meets = "star" }))
    shot:add(world.Lifetime({ seconds = tuning.shot_range / tuning.shot_speed }))
  end
end

---@param radius number Of the wave that it sends out.
function Ship:protect(radius)
  bullets.clear(self.at.x, self.at.y, radius)
  self.hull.opacity = 1
  local blinks = math.ceil(tuning.shield_time / 0.2)
  self.shield = world.tween(self.hull, 0.1, { opacity = 0.15 }, { yoyo = true, repeats = blinks - 1 })
end

---@param dt number
function Ship:update(dt)
  local steer = vec2(input.axis("fly_left", "fly_right"), input.axis("fly_up", "fly_down"))
  local speed = input.down("creep") and tuning.creep_speed or tuning.speed
  local place = vec2(self.at.x, self.at.y) + steer / math.max(1, steer:length()) * speed * dt
  place = place / math.max(1, place:length() / tuning.arena_radius)
  self.at.x, self.at.y = place.x, place.y
  self.at.rotation = math.atan(self.foe.y - place.y, self.foe.x - place.x)

  if input.pressed("bomb") and run.bombs > 0 then
    run.bombs = run.bombs - 1
    self:protect(420)
    world.camera():shake(6, 0.5)
  end
end

function Ship:on_enter()
  if self.shield and self.shield.active or run.health == 0 then return end
  run.lives = run.lives - 1
  art.sparks(self.at.x, self.at.y, 90, art.MINT, 520)
  world.camera():shake(14, 0.6)
  if run.lives > 0 then
    self:protect(170)
  else
    self.actor:dispose()
  end
end

return Ship
