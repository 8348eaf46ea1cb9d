-- Light, sparks, shock rings, floating numbers, screen shake and slow motion.

local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

---@class Particle
---@field x number
---@field y number
---@field life number Falls from 1 to 0, in `time` seconds.
---@field time number
---@field color integer
---@field size number A spark's speed, or a flash's or a ring's radius.
---@field angle number
---@field text? string

local fx = {}

---@type Particle[], Particle[], Particle[], Particle[]
local sparks, flashes, rings, labels = {}, {}, {}, {}
local shake, slow = 0, 0

-- One soft white dot, tinted and stretched, is all the light in the game.
local pixels = {}
for y = -31.5, 31.5 do
  for x = -31.5, 31.5 do
    local light = math.max(0, 1 - (math.sqrt(x * x + y * y) / 32) ^ 1.5) ^ 2.5
    pixels[#pixels + 1] = string.char(255, 255, 255, math.floor(255 * light))
  end
end
local DOT = gfx.image_from_pixels("dot", 64, 64, table.concat(pixels))

---Draws a patch of light, which is a streak if it has a `width`. Best with the "add" blend mode.
---@param at Point
---@param radius number
---@param color integer
---@param opacity number
---@param width? number
---@param angle? number
function fx.glow(at, radius, color, opacity, width, angle)
  gfx.sprite(DOT, at.x, at.y, angle, radius / 32, (width or radius) / 32, color, opacity)
end

---@param list Particle[]
---@param at Point
---@param color integer
---@param size number
---@param time number
---@return Particle
local function add(list, at, color, size, time)
  local angle = util.random(0, util.TURN)
  list[#list + 1] = { x = at.x, y = at.y, life = 1, time = time, color = color, size = size, angle = angle }
  return list[#list]
end

---@param at Point
---@param color integer
---@param count number
---@param speed number
function fx.sparks(at, color, count, speed)
  for _ = 1, count do
    add(sparks, at, color, speed * util.random(0.2, 1), util.random(0.35, 0.95))
  end
end

---@param at Point
---@param color integer
---@param radius number
function fx.ring(at, color, radius)
  add(rings, at, color, radius, 0.55)
end

---@param at Point
---@param text string
function fx.label(at, text)
  add(labels, at, tuning.paper, 0, 0.7).text = text
end

---@param at Point
---@param color integer
---@param size number 1 for a moth.
function fx.explode(at, color, size)
  fx.sparks(at, color, tuning.sparks * size * 0.6, 260 + 90 * size)
  fx.sparks(at, tuning.gold, tuning.sparks * size * 0.4, 160 + 70 * size)
  fx.ring(at, color, 20 + 24 * size)
  add(flashes, at, color, 45 + 30 * size, 0.4)
  shake = math.max(shake, 2.2 * size)
end

function fx.slow_motion()
  slow = 1
end

---@return number
function fx.time_scale()
  return 1 - 0.85 * slow
end

---Not random: drawing must leave the game's random numbers alone, as it runs at the display's rate.
---@return number x, number y
function fx.shake_offset()
  local size = shake * tuning.shake
  return size * math.sin(molt.time() * 71), size * math.cos(molt.time() * 53)
end

---@param particle Particle
---@param dt number
---@return boolean alive
local function fade(particle, dt)
  particle.life, particle.x = particle.life - dt / particle.time, particle.x - 50 * dt
  return particle.life > 0
end

---@param dt number
function fx.update(dt)
  shake, slow = shake * (1 - 7 * dt), math.max(0, slow - 3.5 * dt)
  for _, list in ipairs({ sparks, flashes, rings, labels }) do
    util.update_all(list, fade, dt)
  end
  for _, spark in ipairs(sparks) do
    util.advance(spark, spark.size * spark.life ^ 2 * dt)
  end
end

function fx.draw()
  gfx.blend("add")
  for _, flash in ipairs(flashes) do
    fx.glow(flash, flash.size, flash.color, flash.life)
    fx.glow(flash, flash.size * 0.5 * flash.life, tuning.paper, 1)
    fx.glow(flash, flash.size * 1.8, tuning.paper, flash.life ^ 2, 3)
  end
  for _, spark in ipairs(sparks) do
    local length, opacity = 4 + spark.size * spark.life ^ 2 / 14, math.min(1, 2 * spark.life)
    fx.glow(spark, length, spark.color, opacity, 4, spark.angle)
    fx.glow(spark, length / 2, tuning.paper, spark.life, 2, spark.angle)
  end
  for _, ring in ipairs(rings) do
    local radius = ring.size * util.ease(1 - ring.life)
    gfx.circle_outline(ring.x, ring.y, radius, 1 + 5 * ring.life ^ 2, ring.color, ring.life)
  end
  gfx.blend("alpha")
  for _, label in ipairs(labels) do
    local style = { size = 14, align = "center", color = label.color, opacity = math.min(1, 2 * label.life) }
    gfx.text(label.text, label.x, label.y - 20 - 24 * util.ease(1 - label.life), style)
  end
  if slow > 0.5 then
    gfx.rect(-40, -40, util.WIDTH + 80, util.HEIGHT + 80, tuning.danger, 0.6 * (slow - 0.5))
  end
end

return fx
