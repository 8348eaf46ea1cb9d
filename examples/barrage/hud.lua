-- Actors in screen space, which the camera neither moves nor shakes.

local art = require("art")
local run = require("run")
local tuning = require("tuning")

local gfx, world = molt.gfx, molt.world

local hud = {}

local ON_SCREEN = { space = "screen" }

local Label = world.component("Label", { words = "", size = 16, color = art.PALE, opacity = 0, z_index = 1 })

function Label:draw()
  local spaced = self.words:upper():gsub(".", "%0\u{2009}")
  local style = { size = self.size, color = self.color, opacity = self.opacity, align = "center" }
  gfx.text(spaced, 0, -self.size * 0.62, style)
end

---A line of text that rises into place, across the middle of the screen.
---@param words string
---@param y number
---@param style { size?: number, color?: integer, delay?: number }
---@return table label Its `opacity` may be tweened.
function hud.label(words, y, style)
  local actor = world.actor(ON_SCREEN)
  local at = actor:add(world.Transform({ x = 480, y = y + 24 }))
  local label = actor:add(Label({ words = words, size = style.size, color = style.color }))
  world.tween(at, 0.6, { y = y }, { easing = "back_out", delay = style.delay })
  world.tween(label, 0.4, { opacity = 1 }, { delay = style.delay })
  return label
end

---A label that goes again.
---@param words string
function hud.announce(words)
  local label = hud.label(words, 110, { size = 34, color = 0xffffff })
  world.tween(label, 0.5, { opacity = 0 }, { delay = 1.5 })
  label.actor:add(world.Lifetime({ seconds = 2 }))
end

---A dark strip that opens, for labels to be read against.
---@param y number
---@param height number
function hud.band(y, height)
  local look = { width = 960, height = height, color = art.NIGHT, opacity = 0.86 }
  local _, at = art.sprite({ x = 480, y = y, scale_y = 0 }, look, ON_SCREEN)
  world.tween(at, 0.5, { scale_y = 1 }, { easing = "expo_out" })
end

---Covers the screen, and clears.
---@param color integer
---@param opacity number
function hud.flash(color, opacity)
  local sheet = { width = 960, height = 540, color = color, opacity = opacity, z_index = 2 }
  local actor, _, look = art.sprite({ x = 480, y = 270 }, sheet, ON_SCREEN)
  world.tween(look, 0.5, { opacity = 0 }, { easing = "quad_out" })
  actor:add(world.Lifetime({ seconds = 0.5 }))
end

local Status = world.component("Status")

function Status.draw()
  gfx.rect(0, 0, 960, 40, art.NIGHT, 0.75)
  gfx.text(("%07d"):format(run.score), 20, 7, { size = 22 })
  for number, phase in ipairs(tuning.phases) do
    local width = 440 / #tuning.phases
    local left = number == run.phase and run.health / phase.health or number > run.phase and 1 or 0
    gfx.rounded_rect(700 - number * width, 17, width - 6, 6, 3, art.PALE, 0.15)
    gfx.rounded_rect(700 - number * width, 17, (width - 6) * left, 6, 3, art.palette.rose)
  end
  for life = 1, run.lives do
    local x = 954 - life * 22
    gfx.polygon({ x, 11, x + 7, 29, x - 7, 29 }, art.MINT)
  end
  for bomb = 1, run.bombs do
    gfx.circle_outline(940 - (tuning.lives + bomb) * 22, 20, 8, 2, art.MINT)
  end
end

function hud.status()
  world.actor(ON_SCREEN):add(Status())
end

return hud
