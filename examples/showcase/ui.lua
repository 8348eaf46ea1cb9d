-- What is drawn over the game on each of the three screens.

local best = require("best")
local controls = require("controls")
local run = require("run")
local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

local ui = { screen = "title", age = 0 }

local MIDDLE = util.WIDTH / 2

local shown_score = 0 -- runs after the real one

---@param screen "title"|"play"|"result"
function ui.show(screen)
  ui.screen, ui.age, shown_score = screen, 0, 0
end

---@param dt number
function ui.update(dt)
  ui.age = ui.age + dt
  shown_score = shown_score + math.ceil((run.score - shown_score) * 8 * dt)
end

---@param words string
---@param x number
---@param y number
---@param size number
---@param color integer
---@param opacity? number
---@param align? molt.Align
local function text(words, x, y, size, color, opacity, align)
  gfx.text(words, x, y, { size = size, color = color, opacity = opacity, align = align or "center" })
end

---@param words string
---@return string capitals With a thin space after each.
local function spaced(words)
  return (words:upper():gsub(".", "%0\u{2009}"))
end

---@param number number
---@return string digits Such as "12,345".
local function grouped(number)
  return (("%.0f"):format(number):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param words string
---@param y number
---@param opacity number
local function button(words, y, opacity)
  local width = gfx.measure_text(spaced(words), { size = 15 }) + 56
  local pulse = 0.7 + 0.3 * math.cos(ui.age * math.pi)
  gfx.rounded_rect(MIDDLE - width / 2, y, width, 40, 20, tuning.forest, 0.8 * opacity)
  gfx.rounded_rect_outline(MIDDLE - width / 2, y, width, 40, 20, 1.5, tuning.friend, pulse * opacity)
  text(spaced(words), MIDDLE, y + 10, 15, tuning.friend, opacity)
end

local screens = {}

function screens.title()
  local first, second = util.ease(ui.age / 0.9), util.ease(ui.age - 0.4)
  gfx.sprite(gfx.image("art/logo.svg"), MIDDLE - 80 * (1 - first), 92, 0, 1, 1, nil, first)
  if best.score > 0 then
    text(spaced("Best " .. grouped(best.score)), MIDDLE, 146, 15, tuning.gold, second)
  end
  text(best.trouble, MIDDLE, 170, 14, tuning.paper, second)
  button("Press Space", 436 + 20 * (1 - second), second)
  local help = "Fly with the arrows, WASD, mouse or stick   ·   Dash through anything with Space, click or A"
  text(help, MIDDLE, 489, 14, tuning.paper, second)
  text("Edit tuning.lua while you play", MIDDLE, 511, 14, tuning.gold, second)
end

function screens.play()
  text(spaced("Level " .. run.level), 29, 18, 11, tuning.muted, 1, "left")
  text(grouped(shown_score), 28, 29, 32, tuning.paper, 1, "left")
  if run.combo > 1 then
    local left = run.combo_left / tuning.combo_time
    text(("×%.0f"):format(run.multiplier()), 28, 70, 20, tuning.gold, 1, "left")
    gfx.rounded_rect(72, 82, 70, 4, 2, tuning.gold, 0.2)
    gfx.rounded_rect(72, 82, 70 * left, 4, 2, tuning.gold)
  end
  for i = 1, math.min(tuning.lives, 20) do
    local opacity = i > run.hits and 1 or 0.2
    gfx.sprite(gfx.image("art/life.svg"), util.WIDTH - 10 - 32 * i, 38, 0, 0.75, 0.75, nil, opacity)
  end
  if controls.on_autopilot() and not controls.locked and not run.over() then
    text("The autopilot flies while you edit. Move to take over.", MIDDLE, 511, 14, tuning.gold)
  end
  local banner = util.ease(run.level_age / 0.5) - util.ease((run.level_age - 1.6) / 0.5)
  if banner > 0 and not run.over() then
    text(spaced("Level " .. run.level), MIDDLE, 50 + 14 * banner, 28, tuning.paper, banner)
    gfx.rect(MIDDLE - 70 * banner, 108, 140 * banner, 2, tuning.friend, banner)
  end
end

function screens.result()
  local shown = util.ease(ui.age / 0.6)
  gfx.push()
  gfx.translate(0, 30 * (1 - shown))
  gfx.rounded_rect(MIDDLE - 220, 100, 440, 320, 18, tuning.forest, 0.88 * shown)
  gfx.rounded_rect_outline(MIDDLE - 220, 100, 440, 320, 18, 1, tuning.muted, 0.3 * shown)
  text(spaced(best.is_new and "A new best" or "Night falls"), MIDDLE, 130, 15, tuning.gold, shown)
  text(grouped(shown_score), MIDDLE, 150, 72, tuning.paper, shown)
  for i, fact in ipairs({ { "Level", run.level }, { "Combo", run.best_combo }, { "Best", best.score } }) do
    local x, opacity = MIDDLE + (i - 2) * 130, util.ease(2 * ui.age - 0.3 * i)
    text(spaced(fact[1]), x, 266, 11, tuning.muted, opacity)
    text(grouped(fact[2]), x, 282, 24, tuning.paper, opacity)
  end
  text(best.trouble, MIDDLE, 321, 12, tuning.gold, shown)
  button("Continue", 348, util.ease(2 * (ui.age - 0.8)))
  gfx.pop()
end

function ui.draw()
  screens[ui.screen]()
end

return ui
