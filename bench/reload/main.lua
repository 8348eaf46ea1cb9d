-- Says when it is running a newly saved VERSION, with many tables alive.
-- Arguments: how many tables, and where they are: "local", "global", "top" or "closures".

local VERSION = 0

local count, place = assert(math.tointeger(molt.args[1])), molt.args[2]
local game = {}

---@param value integer
---@return fun(): integer
local function constant(value)
  return function()
    return value
  end
end

---@return table[]
local function make_tables()
  local tables = {}
  for i = 1, count do
    tables[i] = { x = i, y = i, dx = 1, dy = 1 }
    if place == "closures" then tables[i].describe = constant(i) end
  end
  return tables
end

local tables = place == "top" and make_tables() or {}
local shown = -1

function game.init()
  if place ~= "top" then tables = make_tables() end
  if place == "global" then rawset(_G, "tables", tables) end
end

function game.update()
  if shown ~= VERSION then
    shown = VERSION
    print(VERSION, #tables)
  end
end

return game
