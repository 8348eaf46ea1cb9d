-- bench/actors for LÖVE, with a SpriteBatch. Arguments: count, frames.

local WIDTH, HEIGHT, MARGIN, WARM_UP, DT = 800, 600, 20, 5, 1 / 60

local count, frames, batch
local sprites = {}
local frame = 0

function love.load(args)
  io.stdout:setvbuf("line")
  count, frames = tonumber(args[1]), tonumber(args[2])
  local image = love.graphics.newImage(love.image.newImageData(2, 2, "rgba8", ("\xff\xc0\x60\xc0"):rep(4)))
  batch = love.graphics.newSpriteBatch(image, count, "stream")
  for i = 1, count do
    local x, y = MARGIN + i * 7.31 % (WIDTH - 2 * MARGIN), MARGIN + i * 3.17 % (HEIGHT - 2 * MARGIN)
    sprites[i] = { x = x, y = y, dx = i % 7 - 3.5, dy = i % 5 - 2.5 }
  end
end

function love.update()
  frame = frame + 1
  if frame == WARM_UP then print("start") end
  if frame == WARM_UP + frames then
    print("end", batch:getCount())
    love.event.quit()
  end

  batch:clear()
  for i = 1, count do
    local s = sprites[i]
    s.x, s.y = s.x + s.dx * DT, s.y + s.dy * DT
    batch:add(s.x - 1, s.y - 1)
  end
end

function love.draw()
  love.graphics.draw(batch)
end
