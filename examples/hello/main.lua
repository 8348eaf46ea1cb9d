local gfx, input = molt.gfx, molt.input

---@type molt.Game
local game = { title = "Hello", width = 640, height = 360 }

local SPEED = 120 -- edit this while the game runs
local x = 0 -- and this keeps its value

---@param dt number The length of a step, in seconds.
function game.update(dt)
  if input.down("right") then x = x + SPEED * dt end
  if input.pressed("escape") then molt.quit() end
end

function game.draw()
  gfx.clear(0x101020)
  gfx.rect(x, 100, 32, 32, 0x73e3c0)
  gfx.sprite(gfx.image("ship.png"), 320, 180)
  gfx.text("frame " .. molt.frame(), 8, 8)
end

return game
