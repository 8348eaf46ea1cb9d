-- Turns the map into nodes, and makes them again when it is edited. A tile is 1 wide, with its top at y = 0.

local level = require("level")
local run = require("run")
local tuning = require("tuning")

local gfx3d, vec3 = molt.gfx3d, molt.math.vec3

---@class Piece
---@field kind string Its character on the map.
---@field key string Its place on the map.
---@field home molt.Vec3
---@field node molt.Node

local course = {
  start = vec3(),
  tiles = {}, ---@type Piece[]
  things = {}, ---@type Piece[] What stands on the tiles or floats over them.
  ferry_speed = 0,
}

---@param name string
---@param color integer
---@param glow number
local function glowing(name, color, glow)
  return gfx3d.material(name, { color = color, roughness = 0.25, emissive = color, emissive_strength = glow })
end

-- Nodes that share a mesh and a material are one draw call, however many there are.
local slab = gfx3d.box("slab", { size = { 0.97, 0.24, 0.97 } })
local crag = gfx3d.cone("crag", { radius = 0.66, segments = 4 })
local rock = gfx3d.material("rock", { color = tuning.rock, roughness = 1 })
local light = gfx3d.material("light tile", { color = tuning.tiles[1] })
local dark = gfx3d.material("dark tile", { color = tuning.tiles[2] })
local gold = glowing("gold", tuning.gold, 0.3)
local pink = glowing("pink", tuning.pink, 0.2)
local mint = glowing("mint", tuning.mint, 0.6)

---Two pyramids, base to base. No triangles share a vertex, so that each is flat.
local function gem_points()
  local points = {}
  for i = 1, 5 do
    local a, b = i * math.pi * 0.4, (i + 1) * math.pi * 0.4
    local left, right = vec3(math.sin(a), 0.3, math.cos(a)) * 0.22, vec3(math.sin(b), 0.3, math.cos(b)) * 0.22
    for _, point in ipairs({ left, right, vec3(0, 0.24, 0), right, left, vec3(0, -0.28, 0) }) do
      table.insert(points, point)
    end
  end
  return points
end

local gem = gfx3d.mesh("gem", { positions = gem_points() })
local post = gfx3d.capsule("post", { radius = 0.3, height = 1.2, segments = 12 })
local hoop = gfx3d.torus("hoop", { radius = 0.36, tube_radius = 0.05, segments = 16 })

local THINGS = {
  ["o"] = { mesh = gem, material = gold, height = 0.5 },
  ["*"] = { mesh = gem, material = gold, height = 1.5 },
  ["X"] = { mesh = post, material = pink, height = 0.15 },
  ["^"] = { mesh = hoop, material = gold, height = 0.04 },
  ["+"] = { mesh = hoop, material = mint, height = 0.04, glow = 0.5 },
  ["G"] = { mesh = hoop, material = mint, height = 1.1, glow = 3, scale = 2.6 },
}
local FLOORS = { ["="] = gold, ["^"] = pink }

local root ---@type molt.Node?
local built = "" -- the map that the nodes were made from

---@param kind string
---@param home molt.Vec3
local function add_tile(kind, home)
  local material = FLOORS[kind] or (home.x + home.z) % 2 == 0 and light or dark
  local node =
    gfx3d.node({ parent = root, mesh = slab, material = material, position = home - vec3(0, 0.12, 0) })
  table.insert(course.tiles, { kind = kind, key = tostring(home), home = home, node = node })
  if kind == "=" then return end
  local depth = 1.3 + 0.7 * math.sin(home.x * 12.9 + home.z * 7.3)
  local under = gfx3d.node({ parent = node, mesh = crag, material = rock, casts_shadow = false })
  under:set_position(0, -0.12 - depth / 2, 0)
  under:set_rotation(math.pi, math.pi / 4, 0)
  under:set_scale(1, depth, 1)
end

---@param kind string
---@param place molt.Vec3
local function add_thing(kind, place)
  local look = THINGS[kind]
  local home = place + vec3(0, look.height, 0)
  local node = gfx3d.node({
    parent = root,
    mesh = look.mesh,
    material = look.material,
    position = home,
    scale = look.scale,
  })
  if look.glow then
    local lamp = { color = tuning.mint, intensity = look.glow, range = 3 }
    gfx3d.node({ parent = root, position = home + vec3(0, 0.6, 0), light = lamp })
  end
  table.insert(course.things, { kind = kind, key = tostring(place), home = home, node = node })
end

---@param world molt.Node
local function build(world)
  if root then root:dispose() end
  root, built, course.tiles, course.things = gfx3d.node({ parent = world }), level, {}, {}
  -- The last row is at z = 0, so rows that are added at the far end move nothing.
  local _, rows = level:gsub("[^\n]+", "")
  local z = 1 - rows
  for row in level:gmatch("[^\n]+") do
    for x, kind in row:gmatch("()([^. ])") do
      local place = vec3(x --[[@as integer]], 0, z)
      if kind ~= "*" then add_tile(kind, place) end
      if THINGS[kind] then add_thing(kind, place) end
      if kind == "S" then course.start = place end
    end
    z = z + 1
  end
end

---@param world molt.Node
function course.update(world)
  if built ~= level then build(world) end
  local time = molt.time()
  course.ferry_speed = tuning.slide * math.cos(time)
  for _, tile in ipairs(course.tiles) do
    if tile.kind == "=" then
      tile.node:set_position(tile.home.x + tuning.slide * math.sin(time), -0.12, tile.home.z)
    end
  end
  for _, thing in ipairs(course.things) do
    if thing.node.mesh == gem then
      thing.node.visible = not run.taken[thing.key]
      thing.node.position = thing.home + vec3(0, 0.08 * math.sin(time * 3 + thing.home.z), 0)
      thing.node:set_rotation(0, time * 2, 0)
    elseif thing.kind == "G" then
      thing.node:set_rotation(math.pi / 2, 0.4 * math.sin(time), 0)
    end
  end
end

---The tile that is nearest to a point, and the nearest point on that tile.
---@param point molt.Vec3
---@return Piece? tile Nil if there is none within a row.
---@return molt.Vec3 nearest
function course.nearest(point)
  local half = vec3(0.5, 0.12, 0.5)
  local found, nearest, least = nil, point, math.huge
  for _, tile in ipairs(course.tiles) do
    if math.abs(tile.home.z - point.z) < 1 then
      local centre = tile.node.position
      local on_tile = point:max(centre - half):min(centre + half)
      local distance = on_tile:distance(point)
      if distance < least then
        found, nearest, least = tile, on_tile, distance
      end
    end
  end
  return found, nearest
end

return course
