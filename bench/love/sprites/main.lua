-- bench/sprites for LÖVE, with love.graphics.draw. Arguments: count, width, height, frames.

local WIDTH, HEIGHT, WARM_UP = 800, 600, 5

local count, width, height, frames, image
local sprites = {}
local drawn, draw_calls = 0, 0

function love.load(args)
  io.stdout:setvbuf("line")
  print("driver", (select(2, love.graphics.getRendererInfo())))
  count, width, height, frames = tonumber(args[1]), tonumber(args[2]), tonumber(args[3]), tonumber(args[4])
  local pixels = ("\xff\xc0\x60\xc0"):rep(width * height)
  image = love.graphics.newImage(love.image.newImageData(width, height, "rgba8", pixels))
  for i = 1, count do
    sprites[i] = { x = i * 7.31 % WIDTH, y = i * 3.17 % HEIGHT, dx = i % 7 - 3.5, dy = i % 5 - 2.5 }
  end
end

function love.draw()
  if drawn == WARM_UP then print("start") end
  if drawn == WARM_UP + frames then
    print("end", draw_calls)
    love.event.quit()
  end
  drawn = drawn + 1

  -- LÖVE draws from the top left, and Molt from the centre.
  local draw, left, top = love.graphics.draw, width / 2, height / 2
  for i = 1, count do
    local s = sprites[i]
    local x, y = s.x + s.dx, s.y + s.dy
    if x < 0 or x > WIDTH then s.dx = -s.dx end
    if y < 0 or y > HEIGHT then s.dy = -s.dy end
    s.x, s.y = x, y
    draw(image, x - left, y - top)
  end
  draw_calls = love.graphics.getStats().drawcalls
end
