-- Each toy shows one kind of joint. Edit one, and press R to build it again.

local gfx, world, physics = molt.gfx, molt.world, molt.physics
local parts = require("parts")

local PAINTS, STEEL, WOOD = parts.PAINTS, parts.STEEL, parts.WOOD

local toys = {}

--- No joints: only friction holds it up.
---@param x number
---@param floor number
---@param rows integer
function toys.pyramid(x, floor, rows)
  local size = 22
  for row = 1, rows do
    for column = 0, rows - row do
      local across = (column - (rows - row) / 2) * (size + 1)
      parts.block(x + across, floor - (row - 0.5) * size, size, PAINTS[(row - 1) % #PAINTS + 1])
    end
  end
end

--- A chain of hinges. Light links would stretch under the ball, so one rope bears its weight.
---@param x number
---@param y number
---@param links integer
---@param angle number From straight down.
function toys.wrecking_ball(x, y, links, angle)
  local length, radius = 18, 20
  local function along(distance)
    return x - math.sin(angle) * distance, y + math.cos(angle) * distance
  end

  local above ---@type molt.Body?
  for i = 0, links - 1 do
    local link_x, link_y = along((i + 0.5) * length)
    local look = { width = i % 2 == 0 and 6 or 3, height = length, color = STEEL }
    local link = parts.new(link_x, link_y, look, { width = 5, height = length, mass = 0.3 }, angle)
    physics.joint({ kind = "hinge", body = link, to = above, anchor = { along(i * length) } })
    above = link
  end
  local ball_x, ball_y = along(links * length + radius)
  local ball = parts.ball(ball_x, ball_y, radius, STEEL)
  ball.mass, ball.bounce = 5, 0
  physics.joint({ kind = "hinge", body = ball, to = above, anchor = { along(links * length) } })
  physics.joint({ kind = "rope", body = ball, to_anchor = { x, y } })
end

--- A hinge with a motor, on a body of two shapes.
---@param x number
---@param y number
function toys.windmill(x, y)
  local hub = { source = { shape = "hexagon" }, width = 18, height = 16, color = WOOD, z_index = 1 }
  local sails = { { width = 96, height = 7 }, { width = 7, height = 96 } }
  local mill = parts.new(x, y, hub, { shapes = sails })
  for i, sail in ipairs(sails) do
    local actor = world.actor({ parent = mill.actor })
    actor:add(world.Transform())
    actor:add(world.Renderable({ width = sail.width, height = sail.height, color = PAINTS[3 + i] }))
  end
  physics.joint({ kind = "hinge", body = mill, motor_speed = 1.2 })
end

--- Planks, hinged to each other and to two posts.
---@param left number
---@param right number
---@param y number
---@param floor number
function toys.bridge(left, right, y, floor)
  local count = 10
  local width = (right - left) / count
  local function post(x)
    return parts.plank(x, (y - 3 + floor) / 2, 14, floor - y + 3, 0xa8703f, "static")
  end

  local before = post(left - 7)
  for i = 0, count - 1 do
    local plank = parts.plank(left + (i + 0.5) * width, y, width - 1, 6, WOOD)
    physics.joint({ kind = "hinge", body = plank, to = before, anchor = { left + i * width, y } })
    before = plank
  end
  physics.joint({ kind = "hinge", body = before, to = post(right + 7), anchor = { right, y } })
end

---@param x number
---@param y number
---@return molt.Joint[] axles Set their `motor_speed` to drive.
function toys.car(x, y)
  local shapes = {
    { y = 8, width = 64, height = 16 },
    { shape = "polygon", points = { -20, 0, -13, -16, 8, -16, 18, 0 } },
  }
  local car = parts.new(x, y, { source = { image = "art/car.svg" } }, { shapes = shapes })
  local axles = {}
  for i, offset in ipairs({ -19, 19 }) do
    local look = { source = { image = "art/wheel.svg" }, width = 20, height = 20 }
    local wheel = parts.new(x + offset, y + 16, look, { shape = "circle", radius = 10, friction = 2 })
    axles[i] = physics.joint({ kind = "hinge", body = wheel, to = car, motor_speed = 0, strength = 2500 })
  end
  return axles
end

-- A joint can't be seen, so this draws the spring.
local Cord = world.component("Cord")

function Cord:draw()
  local x, y = self.to:world_position(0, -12)
  gfx.line(self.x, self.y, x, y, 1.5, STEEL)
end

--- A block on a spring, which takes a new colour when something hits it hard.
---@param x number
---@param y number
function toys.yoyo(x, y)
  local block = parts.block(x + 20, y, 24, PAINTS[1])
  block.on_enter = function(_, _, contact)
    if contact.speed > 40 then block.actor:require(world.Renderable).color = PAINTS[math.random(#PAINTS)] end
  end
  local anchor, hook = { x + 20, y - 12 }, { x, 0 }
  physics.joint({
    kind = "spring",
    body = block,
    anchor = anchor,
    to_anchor = hook,
    frequency = 0.8,
    damping = 0,
  })
  world.actor():add(Cord({ x = x, y = 0, to = block.actor:require(world.Transform) }))
end

return toys
