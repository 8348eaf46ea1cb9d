-- Crowds of 2×2 sprites, natively and in a browser. Prints the seconds of script and submit of each frame.
-- Arguments: "sprites", which the script moves and draws, or "actors", which the engine does; count; frames.

local gfx, world = molt.gfx, molt.world

local WIDTH, HEIGHT, WARM_UP = 800, 600, 20
local game = { width = WIDTH, height = HEIGHT, time_limit = 60 }

local kind = molt.args[1]
local count, frames = math.tointeger(molt.args[2]) or 0, math.tointeger(molt.args[3]) or 0
local image = gfx.image_from_pixels("sprite", 2, 2, ("\xff\xc0\x60\xc0"):rep(4))

---@type { x: number, y: number, dx: number, dy: number }[]
local sprites = {}

function game.init()
  for i = 1, count do
    local x, y, dx, dy = 20 + i * 7.31 % (WIDTH - 40), 20 + i * 3.17 % (HEIGHT - 40), i % 7 - 3.5, i % 5 - 2.5
    if kind == "sprites" then
      sprites[i] = { x = x, y = y, dx = dx, dy = dy }
    else
      local actor = world.actor()
      actor:add(world.Transform({ x = x, y = y }))
      actor:add(world.Renderable({ source = { image = image } }))
      actor:add(world.Motion({ x = dx, y = dy }))
    end
  end
end

function game.update(dt)
  if molt.frame() > WARM_UP then
    local stats = molt.stats()
    assert(stats.quads == count, "some are out of sight")
    -- A software driver makes its caller wait for the rasteriser, so its time is left out.
    print("frame " .. stats.script_time + stats.submit_time - stats.driver_time)
  end
  if molt.frame() == WARM_UP + frames then
    print("done")
    molt.quit()
  end
  for i = 1, #sprites do
    local s = sprites[i]
    s.x, s.y = s.x + s.dx * dt, s.y + s.dy * dt
  end
end

function game.draw()
  local sprite = gfx.sprite
  for i = 1, #sprites do
    local s = sprites[i]
    sprite(image, s.x, s.y)
  end
end

return game
