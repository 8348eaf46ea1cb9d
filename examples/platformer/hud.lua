-- The score and the messages: actors in screen space, which the camera leaves alone.

local run = require("run")

local gfx, world = molt.gfx, molt.world

local hud = {}

local MIDDLE, INK, CREAM, GOLD = 320, 0x33203f, 0xfff2dc, 0xffd23c

---@param words string
---@param x number Of its middle.
---@param y number
---@param size number
---@param color integer
---@param opacity? number
local function text(words, x, y, size, color, opacity)
  gfx.text(words, x, y, { size = size, color = color, opacity = opacity, align = "center" })
end

local Board = world.component("Board", { z_index = -1 })

function Board:draw()
  gfx.rounded_rect(10, 10, 112, 32, 16, INK, 0.75)
  text(("%d / %d"):format(run.coins, run.all_coins), 78, 15, 16, CREAM)
  gfx.rounded_rect(558, 10, 72, 32, 16, INK, 0.75)
  text(("%.1f"):format(run.seconds), 594, 15, 16, CREAM)

  if run.won then
    gfx.rounded_rect(MIDDLE - 160, 60, 320, 112, 16, INK, 0.85)
    text(run.coins >= run.all_coins and "Every last coin!" or "Home by sundown", MIDDLE, 70, 26, GOLD)
    local result = "Coins %d   ·   Tumbles %d   ·   %.1f seconds"
    text(result:format(run.coins, run.tumbles, run.seconds), MIDDLE, 114, 13, CREAM)
    text("Press Enter to run again", MIDDLE, 142, 13, GOLD)
  elseif run.seconds < 5 then
    local opacity = 5 - run.seconds
    gfx.rounded_rect(MIDDLE - 150, 10, 300, 32, 16, INK, 0.75 * math.min(1, opacity))
    text("Arrows to run   ·   Hold Space to jump high", MIDDLE, 17, 13, CREAM, opacity)
  end
end

function hud.init()
  world.actor({ space = "screen" }):add(Board())

  local coin = world.actor({ space = "screen" })
  coin:add(world.Transform({ x = 28, y = 26, scale = 2 }))
  coin:add(world.Renderable({ source = { image = "art/things.png" } }))
  coin:add(world.Animation({ frame_width = 16 }))
end

return hud
