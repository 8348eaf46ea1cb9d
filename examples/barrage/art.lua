-- The palette, the pictures (which are worked out, pixel by pixel), and the backdrop.

local tuning = require("tuning")

local gfx, world = molt.gfx, molt.world

local art = { NIGHT = 0x070516, MINT = 0x73ffd0, PALE = 0xd8d0ff }

art.palette = { rose = 0xff2f86, amber = 0xffa51f, sky = 0x22b4ff, violet = 0x9a4dff }

---@param name string
---@param size integer
---@param color integer
---@param shade fun(distance: number): number, number Gives whiteness and alpha. The edge is at 1.
---@return molt.Image
local function disc(name, size, color, shade)
  local function byte(value)
    return math.floor(molt.math.clamp(value, 0, 1) * 255 + 0.5)
  end
  local r, g, b = string.pack(">I3", color):byte(1, 3)
  local pixels, half = {}, size / 2
  for y = 0.5 - half, half do
    for x = 0.5 - half, half do
      local white, alpha = shade(math.min(1, math.sqrt(x * x + y * y) / half))
      pixels[#pixels + 1] =
        string.char(byte(r / 255 + white), byte(g / 255 + white), byte(b / 255 + white), byte(alpha))
    end
  end
  return gfx.image_from_pixels(name, size, size, table.concat(pixels))
end

art.glow = disc("glow", 64, 0xffffff, function(distance)
  return 0, (1 - distance) ^ 2.5
end)

---A white core, a coloured rim and a halo, for each colour of the palette.
---@type table<string, molt.Image>
art.bullets = {}
for name, color in pairs(art.palette) do
  art.bullets[name] = disc(name, 40, color, function(distance)
    return math.max(0, (0.3 - distance) * 7), math.max((0.48 - distance) * 12, 0.8 * (1 - distance) ^ 2)
  end)
end

---A new actor with a Transform and a Renderable.
---@param place molt.TransformOptions
---@param look molt.RenderableOptions
---@param options? molt.ActorOptions
---@return molt.Actor, molt.Transform, molt.Renderable
function art.sprite(place, look, options)
  local actor = world.actor(options)
  return actor, actor:add(world.Transform(place)), actor:add(world.Renderable(look))
end

---@param x number
---@param y number
---@param count integer
---@param color integer
---@param speed number
function art.sparks(x, y, count, color, speed)
  world.burst(x, y, count, {
    source = { image = art.glow },
    color = color,
    blend = "add",
    speed = { speed / 4, speed },
    life = { 0.3, 0.9 },
    size = { 10, 26 },
    size_over_life = { 1, 0 },
    drag = 2.5,
    z_index = 8,
  })
end

---Unlike `gfx.circle_outline`, this costs nothing for the pixels inside, of which a large ring has many.
---@param radius number
---@param thickness number
---@param color integer
---@param opacity number
function art.ring(radius, thickness, color, opacity)
  local points = {}
  for corner = 1, 96 do
    points[corner * 2 - 1] = math.cos(corner * math.pi / 48) * radius
    points[corner * 2] = math.sin(corner * math.pi / 48) * radius
  end
  gfx.polygon_outline(points, thickness, color, opacity)
end

local Arena = world.component("Arena", { z_index = -2 })

function Arena.draw()
  local radius = tuning.arena_radius
  for ring = 1, 3 do
    art.ring(radius * ring / 4, 1, 0x6a5acd, 0.18)
  end
  art.ring(radius + 12, 2, 0x8a7aff, 0.5)
  for tick = 1, 72 do
    gfx.rotate(math.pi / 36)
    gfx.rect(radius + 16, -1, tick % 6 == 0 and 18 or 6, 2, 0x8a7aff, 0.4)
  end
end

function art.backdrop()
  art.sprite({}, { source = { image = art.glow }, width = 1700, color = 0x3a1a8a, z_index = -4 })
  for _ = 1, 200 do
    local size = 1 + math.random() * 1.5
    art.sprite(
      { x = math.random(-760, 760), y = math.random(-560, 560) },
      { width = size, height = size, color = art.PALE, opacity = math.random() * 0.5, z_index = -3 }
    )
  end
  world.actor():add(Arena())
end

return art
