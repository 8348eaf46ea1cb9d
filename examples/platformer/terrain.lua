-- The level's text as two tile maps: the ground, and the water and plants in front of the fox.

local world = molt.world

local terrain = {}

-- In art/tiles.png. The first 16 are ground, with each choice of sides open to the air.
local TILESET, SIDE = "art/tiles.png", 16
local PLANK, PLANK_END, THORNS, DEEP, WAVES, PEBBLES = 17, 18, 19, 20, 21, 32
local GRASS, CAMPION, DAISY, BUSH = 25, 27, 29, 31
local PLANTS = { GRASS, 0, CAMPION, GRASS, 0, BUSH, 0, DAISY, GRASS, 0, 0 }

local ground ---@type molt.TileMap
local front ---@type molt.TileMap
local lines = {} ---@type string[]

---@param options molt.TileMapOptions
---@return molt.TileMap
local function layer(options)
  options.image, options.tile_width, options.cells = TILESET, SIDE, {}
  local actor = world.actor()
  actor:add(world.Transform())
  return actor:add(world.TileMap(options))
end

function terrain.init()
  local solid = { PEBBLES }
  for tile = 1, 16 do
    solid[#solid + 1] = tile
  end
  ground = layer({ solid = solid, one_way = { PLANK, PLANK_END }, layer = "ground", z_index = -1 })
  front = layer({
    z_index = 2,
    animations = {
      { frames = { WAVES, WAVES + 1, WAVES + 2, WAVES + 3 }, rate = 6 },
      { frames = { GRASS, GRASS + 1 }, rate = 2 },
      { frames = { CAMPION, CAMPION + 1 }, rate = 1.5 },
      { frames = { DAISY, DAISY + 1 }, rate = 1.2 },
    },
  })
end

---Beyond its edges, the level goes on as it is there.
---@param column integer
---@param row integer
---@return string
local function letter_at(column, row)
  local line = lines[math.max(1, math.min(row + 1, #lines))]
  local index = math.max(1, math.min(column + 1, #line))
  return line:sub(index, index)
end

---@param column integer
---@param row integer
---@return integer
local function ground_tile(column, row)
  local tile = 1
  for bit, side in pairs({ [1] = { 0, -1 }, [2] = { 1, 0 }, [4] = { 0, 1 }, [8] = { -1, 0 } }) do
    if letter_at(column + side[1], row + side[2]) ~= "#" then tile = tile + bit end
  end
  return tile == 1 and (column * column + row * 3) % 5 < 2 and PEBBLES or tile
end

---@param letter string
---@param column integer
---@param row integer
local function lay(letter, column, row)
  if letter == "#" then
    ground:set(column, row, ground_tile(column, row))
  elseif letter == "=" then
    local left, right = letter_at(column - 1, row) == "=", letter_at(column + 1, row) == "="
    ground:set(column, row, left and right and PLANK or PLANK_END, left and "flip_x" or "upright")
  elseif letter == "~" then
    front:set(column, row, letter_at(column, row - 1) == "~" and DEEP or WAVES)
  elseif letter == "^" then
    front:set(column, row, THORNS)
  elseif letter == "." and letter_at(column, row + 1) == "#" then
    local plant = PLANTS[(column * 3 + row) % #PLANTS + 1]
    local map = plant == BUSH and ground or front
    map:set(column, row, plant)
  end
end

---@param visit fun(letter: string, column: integer, row: integer)
function terrain.each_letter(visit)
  for row, line in ipairs(lines) do
    for column = 1, #line do
      visit(line:sub(column, column), column - 1, row - 1)
    end
  end
end

---@param text string
function terrain.load(text)
  local columns = 0
  lines = {}
  for line in text:gmatch("[^\r\n]+") do
    lines[#lines + 1] = line
    columns = math.max(columns, #line)
  end
  ground:load({ columns = columns, rows = #lines })
  front:load({ columns = columns, rows = #lines })
  terrain.each_letter(lay)
end

---@return { x: number, y: number, width: number, height: number }
function terrain.bounds()
  return { x = 0, y = 0, width = ground.columns * SIDE, height = ground.rows * SIDE }
end

---@param column integer
---@param row integer
---@return number x, number y
function terrain.centre(column, row)
  return ground:cell_center(column, row)
end

---@param x number
---@param y number
---@return "water"|"thorns"|nil
function terrain.danger(x, y)
  local column, row = front:cell_at(x, y)
  local tile = front:get(column, row)
  if tile == WAVES or tile == DEEP or row > front.rows then return "water" end
  return tile == THORNS and "thorns" or nil
end

return terrain
