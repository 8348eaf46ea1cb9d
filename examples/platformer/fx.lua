-- Particles. A burst disposes its own actor when it is over.

local world = molt.world

local fx = { FUR = 0xf47c30, WATER = 0xb0ecf8, SLIME = 0xb060e0 }

local UP, BOX = -math.pi / 2, { shape = "box" }

---@return molt.Particles
function fx.dust()
  return world.Particles({
    rate = 18,
    life = { 0.25, 0.45 },
    speed = { 8, 30 },
    direction = UP,
    spread = 3,
    area_width = 6,
    size = { 2, 5 },
    size_over_life = { 0.6, 1, 0 },
    color = 0xfff2dc,
    opacity = 0.8,
  })
end

---@param around molt.Actor
function fx.fireflies(around)
  local actor = world.actor({ parent = around })
  actor:add(world.Transform())
  actor:add(world.Particles({
    rate = 14,
    life = { 2, 4 },
    speed = { 2, 9 },
    gravity_y = -2,
    area_width = 560,
    area_height = 240,
    source = BOX,
    size = { 1, 1.5 },
    color = 0xfff0a0,
    opacity_over_life = { 0, 1, 0.3, 1, 0 },
    blend = "add",
    z_index = -2,
  }))
end

---@param x number
---@param y number
function fx.sparkle(x, y)
  world.burst(x, y, 14, {
    life = { 0.3, 0.55 },
    speed = { 40, 110 },
    drag = 6,
    source = BOX,
    size = 3,
    spin = { -9, 9 },
    size_over_life = { 1, 1, 0 },
    color_over_life = { 0xffffff, 0xffd23c, 0xe8922c },
    z_index = 3,
  })
end

---@param x number
---@param y number
---@param color integer
function fx.splash(x, y, color)
  world.burst(x, y, 30, {
    life = { 0.4, 0.7 },
    speed = { 50, 170 },
    direction = UP,
    spread = 1.8,
    gravity_y = 500,
    size = { 2, 5 },
    size_over_life = { 1, 1, 0 },
    color = color,
    z_index = 3,
  })
end

---@param x number
---@param y number
function fx.confetti(x, y)
  for _, color in ipairs({ 0xe8405c, 0xffd23c, 0x38b8c8, 0xfff2dc }) do
    world.burst(x, y, 20, {
      rate = 20,
      duration = 2,
      life = { 1.5, 3 },
      speed = { 60, 260 },
      direction = UP,
      spread = 2.4,
      gravity_y = 110,
      drag = 2.5,
      source = BOX,
      size = { 2, 3 },
      spin = { -8, 8 },
      color = color,
      opacity_over_life = { 1, 1, 1, 0 },
      z_index = 3,
    })
  end
end

return fx
