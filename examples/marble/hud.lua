-- What is drawn in 2D over each of the three screens.

local run = require("run")
local tuning = require("tuning")

local gfx = molt.gfx

local hud = { screen = "title" }

local MIDDLE = 320

---@param words string
---@param x number
---@param y number
---@param size number
---@param color? integer
local function text(words, x, y, size, color)
  gfx.text(words, x, y + size / 16, { size = size, color = tuning.ink, opacity = 0.6, align = "center" })
  gfx.text(words, x, y, { size = size, color = color, align = "center" })
end

---@param x number Of its middle.
---@param y number
---@param width number
---@param height number
local function panel(x, y, width, height)
  gfx.rounded_rect(x - width / 2, y, width, height, 16, tuning.ink, 0.8)
end

local screens = {}

function screens.title()
  text("Marble", 130, 26, 58)
  text("Reach the ring. Gems buy time.", 130, 98, 13, tuning.gold)
  panel(MIDDLE, 298, 380, 50)
  text("Press Space", MIDDLE, 303, 16, tuning.mint)
  text("Roll with the arrows, WASD or stick   ·   Jump with Space or A", MIDDLE, 327, 11)
end

function screens.play()
  local left = run.time_left()
  panel(586, 10, 84, 32)
  text(("%.1f"):format(left), 586, 12, 21, left < 5 and tuning.pink or nil)
  panel(48, 10, 72, 32)
  gfx.polygon({ 32, 16, 40, 23, 32, 36, 24, 23 }, tuning.gold)
  text(tostring(run.gems), 60, 12, 21)
end

function screens.result()
  panel(MIDDLE, 84, 280, 184)
  text(run.won and "You made it" or "Out of time", MIDDLE, 98, 22, run.won and tuning.mint or tuning.pink)
  text(tostring(run.score()), MIDDLE, 126, 52)
  text(
    ("Gems %d   ·   Falls %d   ·   Best %d"):format(run.gems, run.falls, run.best),
    MIDDLE,
    198,
    13,
    tuning.gold
  )
  text("Press Space", MIDDLE, 232, 14, tuning.mint)
end

function hud.draw()
  screens[hud.screen]()
end

return hud
