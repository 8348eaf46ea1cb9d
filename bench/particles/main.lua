-- One emitter whose particles fall, slow, shrink and change colour, all in sight.
-- bench/love/particles is the same for LÖVE. Arguments: count, spin, frames. It prints how many were drawn.

local gfx, world = molt.gfx, molt.world

local LIFE, WARM_UP = 0.5, 35
local game = { width = 800, height = 600 }

local count, spin = assert(tonumber(molt.args[1])), assert(tonumber(molt.args[2]))
local frames = assert(math.tointeger(molt.args[3]))
local image = gfx.image_from_pixels("spark", 2, 2, ("\xff\xc0\x60\xc0"):rep(4))

function game.init()
  local actor = world.actor()
  actor:add(world.Transform({ x = 400, y = 300 }))
  actor:add(world.Particles({
    source = { image = image },
    rate = count / LIFE,
    life = LIFE,
    speed = { 20, 200 },
    area_width = 500,
    area_height = 300,
    gravity_y = 100,
    drag = 1,
    spin = { -spin, spin },
    size = 2,
    size_over_life = { 1, 0.5 },
    color_over_life = { "#ffffffff", "#ff000000" },
  }))
end

function game.update()
  if molt.frame() == WARM_UP then print("start") end
  if molt.frame() == WARM_UP + frames then
    print("end", molt.stats().quads)
    molt.quit()
  end
end

return game
