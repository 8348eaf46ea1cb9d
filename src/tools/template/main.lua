-- Run this with `molt run`, then change it and save: the game carries on with your edit.

local gfx, input = molt.gfx, molt.input

---@class Game: molt.Game
local game = { title = "My game", width = 640, height = 360 }

local SPEED = 200
local COLOR = 0x73e3c0

local player = { x = 320, y = 180, radius = 16 }
local coin = { x = 480, y = 180, radius = 8 }
local score = 0

input.bind("move_left", { "left", "a", "pad:left_stick_left" })
input.bind("move_right", { "right", "d", "pad:left_stick_right" })
input.bind("move_up", { "up", "w", "pad:left_stick_up" })
input.bind("move_down", { "down", "s", "pad:left_stick_down" })

---@param dt number
function game.update(dt)
  if input.pressed("escape") then molt.quit() end
  player.x = player.x + input.axis("move_left", "move_right") * SPEED * dt
  player.y = player.y + input.axis("move_up", "move_down") * SPEED * dt

  local distance = math.sqrt((player.x - coin.x) ^ 2 + (player.y - coin.y) ^ 2)
  if distance < player.radius + coin.radius then
    score = score + 1
    coin.x, coin.y = math.random(40, game.width - 40), math.random(60, game.height - 40)
  end
end

function game.draw()
  gfx.clear(0x101020)
  gfx.circle(coin.x, coin.y, coin.radius, 0xffc857)
  gfx.circle(player.x, player.y, player.radius, COLOR)
  gfx.text("Score " .. score, 16, 12, { size = 20 })
  gfx.text("Arrow keys move", game.width - 16, 16, { align = "right", color = 0x9aa3b8 })
end

return game
