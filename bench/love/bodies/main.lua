-- bench/bodies for LÖVE, whose love.physics is Box2D. Arguments: count, steps.

local SIZE, ROWS = 20, 20

function love.load(args)
  local physics = love.physics
  local count, steps = tonumber(args[1]), tonumber(args[2])
  physics.setMeter(50)
  local world = physics.newWorld(0, 9.81 * 50, false)
  local function add(x, y, kind, shape)
    local body = physics.newBody(world, x, y, kind)
    physics.newFixture(body, shape):setFriction(0.5)
    body:setAngularDamping(0.05)
    return body
  end

  local columns = count / ROWS
  local width = columns * (SIZE + 2) + SIZE
  add(width / 2, 50, "static", physics.newRectangleShape(width + 200, 100))
  add(-50, -500, "static", physics.newRectangleShape(100, 1000))
  add(width + 50, -500, "static", physics.newRectangleShape(100, 1000))
  local bodies = {}
  for i = 0, count - 1 do
    local row = math.floor(i / columns)
    local shape = i % 3 == 0 and physics.newCircleShape(SIZE / 2) or physics.newRectangleShape(SIZE, SIZE)
    bodies[i + 1] =
      add((i % columns + 0.5) * (SIZE + 2) + row % 3 * 7, -(row + 1) * (SIZE + 2), "dynamic", shape)
  end
  for _ = 1, steps do
    local start = love.timer.getTime()
    world:update(1 / 60)
    print(love.timer.getTime() - start)
  end
  local sum = 0
  for _, body in ipairs(bodies) do
    sum = sum - body:getY()
  end
  print(sum / count)
  love.event.quit()
end
