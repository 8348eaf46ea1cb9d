-- Boxes and balls that fall into a bin and never sleep. It prints what each step costs, and last the pile's mean
-- height. bench/love/bodies is the same for LÖVE. Arguments: count, steps.

local world = molt.world

local game = { width = 8, height = 8 }

local SIZE, ROWS = 20, 20
local count, steps = assert(math.tointeger(molt.args[1])), assert(math.tointeger(molt.args[2]))

---@param x number
---@param y number
---@param options molt.BodyOptions
---@return molt.Transform
local function add(x, y, options)
  local actor = world.actor()
  local place = actor:add(world.Transform({ x = x, y = y }))
  actor:add(world.Body(options))
  return place
end

function game.main()
  local columns = count / ROWS
  local width = columns * (SIZE + 2) + SIZE
  add(width / 2, 50, { kind = "static", width = width + 200, height = 100 })
  add(-50, -500, { kind = "static", width = 100, height = 1000 })
  add(width + 50, -500, { kind = "static", width = 100, height = 1000 })
  local places = {} ---@type molt.Transform[]
  for i = 0, count - 1 do
    local row = math.floor(i / columns)
    ---@type molt.BodyOptions
    local options = i % 3 == 0 and { shape = "circle", radius = SIZE / 2 } or { width = SIZE, height = SIZE }
    options.can_sleep = false
    places[i + 1] = add((i % columns + 0.5) * (SIZE + 2) + row % 3 * 7, -(row + 1) * (SIZE + 2), options)
  end
  for _ = 1, steps do
    molt.next_frame()
    print(molt.stats().world.step_time)
  end
  local sum = 0
  for _, place in ipairs(places) do
    sum = sum - place.y
  end
  print(sum / count)
end

return game
