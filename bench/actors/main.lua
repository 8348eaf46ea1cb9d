-- Actors that drift across the window, all in sight. bench/love/actors is the same for LÖVE.
-- Arguments: count, "unlike" if neighbours are to differ in size, frames.
-- The count that it prints is the engine's bytes for each.

local gfx, world = molt.gfx, molt.world

local WIDTH, HEIGHT, MARGIN, WARM_UP = 800, 600, 20, 5
local game = { width = WIDTH, height = HEIGHT, time_limit = 60 }

local count, frames = assert(math.tointeger(molt.args[1])), assert(math.tointeger(molt.args[#molt.args]))
local unlike = molt.args[2] == "unlike"
local source = { image = gfx.image_from_pixels("sprite", 2, 2, ("\xff\xc0\x60\xc0"):rep(4)) }

function game.init()
  for i = 1, count do
    local actor = world.actor()
    local x, y = MARGIN + i * 7.31 % (WIDTH - 2 * MARGIN), MARGIN + i * 3.17 % (HEIGHT - 2 * MARGIN)
    actor:add(world.Transform({ x = x, y = y }))
    actor:add(world.Renderable({ source = source, width = unlike and 2 + i % 3 / 4 or 2 }))
    actor:add(world.Motion({ x = i % 7 - 3.5, y = i % 5 - 2.5 }))
  end
  collectgarbage()
end

function game.update()
  if molt.frame() == WARM_UP then print("start") end
  if molt.frame() == WARM_UP + frames then
    local stats = molt.stats()
    assert(stats.quads == count, "some actors are out of sight")
    print("end", math.floor(stats.world.bytes / count))
    molt.quit()
  end
end

return game
