-- What toys are made of: actors with a body, and a picture of the same size.

local world = molt.world

local parts = {}

parts.WOOD, parts.STEEL = 0xd9a066, 0x9aa3c7
parts.PAINTS = { 0xff6b6b, 0xffb454, 0xffe066, 0x73e3c0, 0x65a8ed, 0xc792ea }

---@param x number
---@param y number
---@param look molt.RenderableOptions
---@param body molt.BodyOptions
---@param rotation? number
---@return molt.Body
function parts.new(x, y, look, body, rotation)
  local actor = world.actor()
  actor:add(world.Transform({ x = x, y = y, rotation = rotation }))
  actor:add(world.Renderable(look))
  return actor:add(world.Body(body))
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color molt.Color
---@param kind? molt.BodyKind
---@return molt.Body
function parts.plank(x, y, width, height, color, kind)
  local look = { width = width, height = height, color = color }
  return parts.new(x, y, look, { width = width, height = height, kind = kind, density = 4 })
end

---@param x number
---@param y number
---@param size number
---@param color molt.Color
---@return molt.Body
function parts.block(x, y, size, color)
  local look = { source = { image = "art/block.svg" }, width = size, height = size, color = color }
  return parts.new(x, y, look, { width = size, height = size })
end

---@param x number
---@param y number
---@param radius number
---@param color molt.Color
---@return molt.Body
function parts.ball(x, y, radius, color)
  local size = 2 * radius
  local look = { source = { image = "art/ball.svg" }, width = size, height = size, color = color }
  return parts.new(x, y, look, { shape = "circle", radius = radius, bounce = 0.6, angular_damping = 0.5 })
end

return parts
