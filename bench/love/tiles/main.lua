-- bench/tiles for LÖVE, with a SpriteBatch that is filled again only when other cells come into view.
-- Arguments: the cells along a side, frames.

local TILE, COLUMNS, ROWS, WARM_UP = 8, 101, 76, 5

local frames, batch, first_column, first_row
local cells, quads = {}, {}
local frame, x, y = 0, 0, 0

function love.load(args)
  io.stdout:setvbuf("line")
  local side = tonumber(args[1])
  frames = tonumber(args[2])
  local pixels = ("\xff\xc0\x60\xff"):rep(4 * TILE * TILE)
  local image = love.graphics.newImage(love.image.newImageData(4 * TILE, TILE, "rgba8", pixels))
  image:setFilter("nearest")
  batch = love.graphics.newSpriteBatch(image, COLUMNS * ROWS)
  for tile = 1, 4 do
    quads[tile] = love.graphics.newQuad((tile - 1) * TILE, 0, TILE, TILE, image)
  end
  for row = 0, side - 1 do
    cells[row] = {}
    for column = 0, side - 1 do
      cells[row][column] = (column + row) % 4 + 1
    end
  end
end

function love.update()
  frame = frame + 1
  if frame == WARM_UP then print("start") end
  if frame == WARM_UP + frames then
    print("end", batch:getCount())
    love.event.quit()
  end

  x, y = frame * 2.3, frame * 1.1
  local left, top = math.floor(x / TILE), math.floor(y / TILE)
  if left == first_column and top == first_row then return end
  first_column, first_row = left, top
  batch:clear()
  for row = top, top + ROWS - 1 do
    local line = cells[row]
    for column = left, left + COLUMNS - 1 do
      batch:add(quads[line[column]], column * TILE, row * TILE)
    end
  end
end

function love.draw()
  love.graphics.draw(batch, -x, -y)
end
