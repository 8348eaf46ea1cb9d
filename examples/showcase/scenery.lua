-- The sunset. The land is drawn in greys in art/, and takes its colours from tuning.lua.

local fx = require("fx")
local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

local scenery = {}

local HORIZON = 440

-- An image one pixel wide, stretched: linear filtering makes the gradient.
local SKY = gfx.image_from_pixels("sky", 1, #tuning.sky, tuning.sky)

-- A reload draws the same random numbers here, so the stars stay where they are.
local STARS = {}
for i = 1, 130 do
  STARS[i] = { x = util.random(0, util.WIDTH), y = 330 * math.random() ^ 1.4, size = math.random() ^ 3 }
end

---@param speed number As a share of `tuning.scroll_speed`.
---@param period number
---@param x number
---@return number x
local function scroll(speed, period, x)
  return (x - molt.time() * tuning.scroll_speed * speed) % period
end

---@param path string A picture whose left and right edges match.
---@param top number
---@param speed number
---@param color integer
local function layer(path, top, speed, color)
  local image = gfx.image(path)
  local x, y = scroll(speed, image.width, top * 7), top + image.height / 2
  gfx.sprite(image, x - image.width / 2, y, 0, 1, 1, color)
  gfx.sprite(image, x + image.width / 2, y, 0, 1, 1, color)
end

function scenery.draw()
  gfx.clear(tuning.forest)
  gfx.sprite(SKY, util.WIDTH / 2, HORIZON / 2, 0, util.WIDTH, HORIZON / SKY.height)
  for i, star in ipairs(STARS) do
    local at = { x = scroll(0.01 + 0.04 * star.size, util.WIDTH, star.x), y = star.y }
    local twinkle = 0.75 + 0.25 * math.sin(3 * molt.time() + i)
    fx.glow(at, 1.8 + 2.2 * star.size, tuning.paper, twinkle * (1 - star.y / 360))
  end
  gfx.sprite(gfx.image("art/sun.svg"), 730, 325)
  layer("art/peaks.svg", 350, 0.08, tuning.mountains[1])
  layer("art/ridge.svg", 410, 0.22, tuning.mountains[2])
  layer("art/hills.svg", 455, 0.5, tuning.mountains[3])
  layer("art/forest.svg", 470, 1.2, tuning.forest)
end

return scenery
