-- What is only for show: the sky, the clouds and the sparks.

local tuning = require("tuning")

local gfx, gfx3d, m = molt.gfx, molt.gfx3d, molt.math
local vec3 = m.vec3

local scenery = {}

local SPARK_LIFE = 0.6 -- seconds

local puff = gfx3d.sphere("puff", { segments = 10 })
local vapour = gfx3d.material("vapour", { color = 0x908088, emissive = 0xd8909c, roughness = 1 })
local chip = gfx3d.box("chip", { size = 0.12 })
local bright = gfx3d.material("bright", { unlit = true })

local root ---@type molt.Node
local sparks = {} ---@type { node: molt.Node, velocity: molt.Vec3, age: number }[]

---@return number
local function between(low, high)
  return low + (high - low) * math.random()
end

---@param world molt.Node
function scenery.init(world)
  root = gfx3d.node({ parent = world })
  for row = 1, 36 do
    -- Stepping by the golden ratio spreads them evenly.
    local centre = vec3(row * 0.618 % 1 * 80 - 46, between(-15, -9), -3 * row)
    for i = -1, 1 do
      local size = between(3.4, 4.6) - 1.2 * math.abs(i)
      local node = gfx3d.node({ parent = root, mesh = puff, material = vapour, casts_shadow = false })
      node.position, node.scale = centre + vec3(i * 1.9, 0, between(-0.8, 0.8)), vec3(1, 0.6, 1) * size
    end
  end
end

---@param position molt.Vec3
---@param color integer
function scenery.burst(position, color)
  for _ = 1, 14 do
    local node =
      gfx3d.node({ parent = root, mesh = chip, material = bright, color = color, position = position })
    table.insert(
      sparks,
      { node = node, velocity = vec3(between(-3, 3), between(1, 5), between(-3, 3)), age = 0 }
    )
  end
end

---@param dt number
function scenery.update(dt)
  for i = #sparks, 1, -1 do
    local spark = sparks[i]
    spark.age, spark.velocity = spark.age + dt, spark.velocity - vec3(0, 9 * dt, 0)
    spark.node.position = spark.node.position + spark.velocity * dt
    spark.node:set_scale(1 - spark.age / SPARK_LIFE)
    if spark.age > SPARK_LIFE then table.remove(sparks, i).node:dispose() end
  end
end

---Each colour of the sky fades in over the one above it.
function scenery.draw_sky()
  local width, height = gfx.size()
  local span = height / math.max(1, #tuning.sky - 1)
  gfx.clear(tuning.sky[1])
  for y = 0, height - 1, 4 do
    local above = math.floor(y / span) + 1
    gfx.rect(0, y, width, 4, tuning.sky[above])
    gfx.rect(0, y, width, 4, tuning.sky[above + 1] or tuning.sky[above], y % span / span)
  end
end

return scenery
