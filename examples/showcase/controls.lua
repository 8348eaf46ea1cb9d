-- Turns keys, mouse, gamepad or the autopilot into a direction to fly in and a wish to dash.

local enemies = require("enemies")
local pickups = require("pickups")
local tuning = require("tuning")
local util = require("util")

local input = molt.input

input.bind("fly_left", { "left", "a", "pad:left", "pad:left_stick_left" })
input.bind("fly_right", { "right", "d", "pad:right", "pad:left_stick_right" })
input.bind("fly_up", { "up", "w", "pad:up", "pad:left_stick_up" })
input.bind("fly_down", { "down", "s", "pad:down", "pad:left_stick_down" })
input.bind("dash", { "space", "mouse:left", "pad:a" })
input.bind("confirm", { "space", "enter", "mouse:left", "pad:a", "pad:start" })
input.bind("quit", { "escape", "pad:back" })

local controls = {
  locked = true, -- keeps the player out, as on the title
  idle = 0, -- seconds since the player did anything
}

local mouse = { x = 0, y = 0, steers = false }

---@param ship Point
---@return number x, number y, boolean dash
local function player(ship)
  local x, y = input.axis("fly_left", "fly_right"), input.axis("fly_up", "fly_down")
  local mouse_x, mouse_y = input.mouse()
  local pushed, moved = x ~= 0 or y ~= 0, mouse_x ~= mouse.x or mouse_y ~= mouse.y
  mouse.x, mouse.y = mouse_x, mouse_y
  mouse.steers = (mouse.steers or moved) and not pushed and not controls.locked
  if pushed or moved or input.down("dash") then controls.idle = 0 end
  if mouse.steers then
    x, y = (mouse.x - ship.x) / 45, (mouse.y - ship.y) / 45
  end
  return x, y, input.pressed("dash")
end

---Heads for a prize or lines up with an enemy, shies away from what is near, and dashes when cornered.
---@param ship Point
---@return number x, number y, boolean dash
local function autopilot(ship)
  local prize, prey = pickups.prize(), enemies.list[1]
  local goal = prize or { x = 250 + 70 * math.sin(molt.time()), y = prey and prey.y or 270 }
  local x, y = util.clamp((goal.x - ship.x) / 70, -2, 2), util.clamp((goal.y - ship.y) / 70, -1, 1)
  local dash = false
  for _, threats in ipairs({ enemies.list, enemies.orbs }) do
    for _, threat in ipairs(threats) do
      local distance, away = util.distance(threat, ship), util.angle(threat, ship)
      local fear = math.max(0, 3 - distance / 35)
      x, y, dash = x + math.cos(away) * fear, y + math.sin(away) * fear, dash or distance < 42
    end
  end
  return x, y, dash
end

---The autopilot also takes over from a player who has left for the editor.
---@return boolean
function controls.on_autopilot()
  return controls.locked or controls.idle > tuning.autopilot_after
end

---@param dt number
---@param ship Point
---@return number x, number y, boolean dash
function controls.read(dt, ship)
  controls.idle = controls.idle + dt
  local x, y, dash = player(ship)
  if controls.on_autopilot() then return autopilot(ship) end
  return x, y, dash
end

return controls
