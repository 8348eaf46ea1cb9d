-- The least that draws with a shader. Leave it running, and edit the tint here or anything in triangle.wgsl.

local gpu = molt.gpu

---@type molt.Game
local game = { title = "Triangle", width = 256, height = 256 }

function game.draw()
  gpu.pass({ clear = 0x101040 }, function()
    gpu.draw(gpu.shader("triangle.wgsl"), { count = 3, bind = { tint = { 1, 0.5, 0, 1 } } })
  end)
end

return game
