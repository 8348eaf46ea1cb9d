-- Koi: swim loops round lotus buds to open them. This file has the screens, the controls and the save.
local look = require("look")
local pond = require("pond")
local sounds = require("sounds")
local audio, gfx, input, world = molt.audio, molt.gfx, molt.input, molt.world

local game = { title = "Koi", id = "molt-koi", width = 960, height = 540 }

input.bind("west", { "left", "a", "pad:left", "pad:left_stick_left" })
input.bind("east", { "right", "d", "pad:right", "pad:left_stick_right" })
input.bind("north", { "up", "w", "pad:up", "pad:left_stick_up" })
input.bind("south", { "down", "s", "pad:down", "pad:left_stick_down" })
input.bind("choose", { "enter", "space", "pad:a" })
input.bind("rest", { "escape", "p", "pad:start" })

local MENU_TOP, MENU_ROW = 300, 42

local readable, stored = pcall(molt.save.read, "koi")
---@type { best: integer[], music: boolean, effects: boolean }
local saved = readable and stored or { best = {}, music = true, effects = true }

---@alias Screen "title"|"play"|"pause"|"over"

local screen = "title" ---@type Screen
local round = pond.new()
local selected = 1
local mouse = { x = 0, y = 0, moved = false, steers = false }
local edited = false -- while it runs

---@param next_screen Screen
local function show(next_screen)
  screen, selected = next_screen, 1
  world.set_paused(screen == "pause")
  molt.window.set_pointer_visible(screen ~= "play")
end

local function apply_settings()
  audio.bus("music").muted, audio.bus("effects").muted = not saved.music, not saved.effects
end

local function tint_water()
  local hour = look.hour(round.level)
  world.tween(look.water, 2, { shallow_color = hour.shallow, deep_color = hour.deep })
end

local function start()
  round = pond.new()
  tint_water()
  show("play")
end

local function finish()
  table.insert(saved.best, round.score)
  table.sort(saved.best, function(a, b)
    return a > b
  end)
  saved.best[6] = nil
  molt.save.write("koi", saved)
  show("over")
end

---@param label string
---@param setting "music"|"effects"
local function switch(label, setting)
  local function flip()
    saved[setting] = not saved[setting]
    apply_settings()
    molt.save.write("koi", saved)
  end
  return { label = label .. (saved[setting] and ": on" or ": off"), choose = flip }
end

---@return { label: string, choose: function }[]
local function menu()
  local first = { label = screen == "over" and "Swim again" or "Swim", choose = start }
  if screen == "pause" then
    first = {
      label = "Swim on",
      choose = function()
        show("play")
      end,
    }
  end
  local items = { first, switch("Music", "music"), switch("Sounds", "effects") }
  if screen == "pause" then items[4] = { label = "Give up", choose = finish } end
  return items
end

local function update_menu()
  local items = menu()
  local row = math.floor((mouse.y - MENU_TOP) / MENU_ROW) + 1
  local pointed = items[row] and math.abs(mouse.x - game.width / 2) < 120
  local clicked = pointed and input.pressed("mouse:left")
  if clicked or (pointed and mouse.moved) then selected = row end
  if input.pressed("south") then selected = selected % #items + 1 end
  if input.pressed("north") then selected = (selected - 2) % #items + 1 end
  if clicked or input.pressed("choose") then
    items[selected].choose()
    sounds.click()
  end
end

---The keys or the stick steer, or else the mouse or a finger, whichever was used last.
local function steering()
  local x, y = input.axis("west", "east"), input.axis("north", "south")
  mouse.steers = (mouse.steers or mouse.moved) and x == 0 and y == 0
  if mouse.steers then return mouse.x - round.koi.x, mouse.y - round.koi.y end
  return x, y
end

---@param dt number
local function circle_the_menu(dt)
  local koi = round.koi
  local angle = math.atan((koi.y - 270) / 225, (koi.x - 480) / 340) - 0.4
  round.next_beetle = 1
  pond.update(round, 480 + 340 * math.cos(angle) - koi.x, 270 + 225 * math.sin(angle) - koi.y, dt)
end

function game.init()
  apply_settings()
  molt.task("music", sounds.play_music)
end

---Whoever edits the game has the focus in an editor, and wants to see the koi swim.
function game.reloaded()
  edited = true
  if screen == "pause" and not molt.window.focused() then show("play") end
end

---@param dt number
function game.update(dt)
  local x, y = input.mouse()
  mouse.x, mouse.y, mouse.moved = x, y, x ~= mouse.x or y ~= mouse.y

  if screen == "play" then
    local level = round.level
    local steer_x, steer_y = steering()
    pond.update(round, steer_x, steer_y, dt)
    if round.level > level then tint_water() end
    if round.lives == 0 then
      finish()
    elseif input.pressed("rest") or not (molt.window.focused() or edited) then
      show("pause")
    end
  elseif screen == "pause" and input.pressed("rest") then
    show("play")
  else
    if screen == "title" then circle_the_menu(dt) end
    if screen == "over" then pond.age(round, dt) end
    update_menu()
  end
end

local function draw_menu()
  local middle = game.width / 2
  gfx.rounded_rect(middle - 215, 90, 430, MENU_TOP - 70 + #menu() * MENU_ROW, 28, 0x03222e, 0.6)
  if screen == "title" then
    look.text("Koi", middle, 96, 92)
    look.text("Swim a loop round buds to open them.\nCircle the beetles before they bite.", middle, 218, 19)
  elseif screen == "pause" then
    look.text("Resting", middle, 160, 60)
  else
    look.text(round.score == saved.best[1] and "Your best yet" or "The pond is still", middle, 125, 26)
    look.text(tostring(round.score), middle, 165, 76, { color = 0xffd166 })
  end
  for i, item in ipairs(menu()) do
    local y = MENU_TOP + (i - 1) * MENU_ROW
    if i == selected then gfx.rounded_rect(middle - 120, y, 240, MENU_ROW - 4, 19, 0xff5a26) end
    look.text(item.label, middle, y + 4, 22)
  end
  if saved.best[1] then look.text("Best:  " .. table.concat(saved.best, "  ·  "), middle, 498, 20) end
end

function game.draw()
  look.draw(round)
  if screen ~= "title" then look.hud(round) end
  if screen ~= "play" then draw_menu() end
  if screen == "play" and mouse.steers then look.lure(mouse.x, mouse.y) end
end

return game
