local gfx, app = molt.gfx, molt.app
local game = { title = "Orbits" }
local COLORS = { 0xe8a87c, 0x73e3c0, 0xf26d78, 0x8ab4ff }
local wishes = 0

function game.update()
  if molt.input.pressed("space") then wishes = app.wish() end
end

function game.draw()
  gfx.clear(0x101020)
  gfx.circle(320, 180, 22, 0xffd166)
  for i, color in ipairs(COLORS) do
    local radius = 20 + 35 * i
    local x, y = app.orbit(radius, molt.time() + 10)
    gfx.circle_outline(320, 180, radius, 1, color, 0.3)
    gfx.circle(320 + x, 180 + y, 4 + i, color)
  end
  gfx.text("Space makes a wish: " .. wishes, 12, 10)
end

return game
