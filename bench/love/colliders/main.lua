-- bench/colliders for LÖVE, with sensors of love.physics. Arguments: count, frames.

local RADIUS, ROOM, SPEED, WARM_UP = 4, 32, 60, 10

local state = 1
local function random()
  state = state * 16807 % 2147483647
  return state / 2147483647
end

function love.load(args)
  local count, frames = tonumber(args[1]), tonumber(args[2])
  local world, side = love.physics.newWorld(0, 0, false), math.sqrt(count) * ROOM
  for _ = 1, count do
    local x, y, angle = random() * side, random() * side, random() * 2 * math.pi
    local body = love.physics.newBody(world, x, y, "dynamic")
    body:setLinearVelocity(math.cos(angle) * SPEED, math.sin(angle) * SPEED)
    love.physics.newFixture(body, love.physics.newCircleShape(RADIUS)):setSensor(true)
  end

  -- One call is for both sides.
  local entries = 0
  world:setCallbacks(function()
    entries = entries + 2
  end)
  for frame = 1, frames - 1 do
    local start = love.timer.getTime()
    entries = 0
    world:update(1 / 60)
    if frame >= WARM_UP then print(love.timer.getTime() - start, entries) end
  end
  love.event.quit()
end
