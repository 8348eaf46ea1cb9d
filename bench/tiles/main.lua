-- Scrolls over a square map that has a tile in every cell. bench/love/tiles is the same for LÖVE.
-- Arguments: the cells along a side, frames. The count that it prints is the tiles drawn.

local gfx, world = molt.gfx, molt.world

local TILE, WARM_UP = 8, 5
local game = { width = 800, height = 600, filter = "nearest", time_limit = 60 }

local side, frames = assert(math.tointeger(molt.args[1])), assert(math.tointeger(molt.args[2]))
local image = gfx.image_from_pixels("tiles", 4 * TILE, TILE, ("\xff\xc0\x60\xff"):rep(4 * TILE * TILE))

function game.init()
  local actor = world.actor()
  actor:add(world.Transform())
  local map = actor:add(world.TileMap({ image = image, tile_width = TILE, columns = side, rows = side }))
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      map:set(column, row, (column + row) % 4 + 1)
    end
  end
end

function game.update()
  local frame, camera = molt.frame(), world.camera()
  camera.x, camera.y = 400 + frame * 2.3, 300 + frame * 1.1
end

local drawn = 0

function game.draw()
  if drawn == WARM_UP then print("start") end
  if drawn == WARM_UP + frames then
    print("end", molt.stats().quads)
    molt.quit()
  end
  drawn = drawn + 1
end

return game
