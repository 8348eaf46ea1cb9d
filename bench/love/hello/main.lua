-- examples/hello for LÖVE.

local graphics = love.graphics

local SPEED = 120
local x, frame, ship = 0, 0, nil

function love.load()
  local file = assert(io.open(love.filesystem.getSource() .. "/../../../examples/hello/ship.png", "rb"))
  ship = graphics.newImage(love.filesystem.newFileData(file:read("*a"), "ship.png"))
  file:close()
end

function love.update(dt)
  frame = frame + 1
  if love.keyboard.isDown("right") then x = x + SPEED * dt end
  if love.keyboard.isDown("escape") then love.event.quit() end
end

function love.draw()
  graphics.clear(0x10 / 255, 0x10 / 255, 0x20 / 255)
  graphics.setColor(0x73 / 255, 0xe3 / 255, 0xc0 / 255)
  graphics.rectangle("fill", x, 100, 32, 32)
  graphics.setColor(1, 1, 1)
  graphics.draw(ship, 320 - ship:getWidth() / 2, 180 - ship:getHeight() / 2)
  graphics.print("frame " .. frame, 8, 8)
end
