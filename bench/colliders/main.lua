-- Moves circles that each count the others they meet, and prints what a step costs. Arguments: count, kind.

local world = molt.world

local game = { width = 320, height = 180 }

local RADIUS, ROOM, SPEED, WARM_UP = 4, 32, 60, 10
local entries = 0

local function count_entry()
  entries = entries + 1
end

-- bench/love/colliders draws the same numbers, so both have the same scene.
local state = 1
local function random()
  state = state * 16807 % 2147483647
  return state / 2147483647
end

function game.init()
  local count, kind = assert(tonumber(molt.args[1])), molt.args[2] --[[@as molt.ColliderKind]]
  local side = math.sqrt(count) * ROOM
  for _ = 1, count do
    local x, y, angle = random() * side, random() * side, random() * 2 * math.pi
    local actor = world.actor()
    actor:add(world.Transform({ x = x, y = y }))
    actor:add(world.Motion({ x = math.cos(angle) * SPEED, y = math.sin(angle) * SPEED }))
    actor:add(world.Collider({ radius = RADIUS, kind = kind, on_enter = count_entry }))
  end
end

function game.update()
  if molt.frame() > WARM_UP then print(molt.stats().world.step_time, entries) end
  entries = 0
end

return game
