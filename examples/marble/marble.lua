-- The marble: how it rolls, and what it does to the things that it meets.

local course = require("course")
local run = require("run")
local scenery = require("scenery")
local tuning = require("tuning")

local gfx3d, m = molt.gfx3d, molt.math
local vec3 = m.vec3

local RADIUS = 0.34
local GRACE = 0.12 -- the seconds after leaving an edge in which a jump still works
local APPEARING = 0.6 -- seconds
local UP = vec3(0, 1, 0)

local marble = { position = vec3(), velocity = vec3() }

local ball = gfx3d.sphere("ball", { radius = RADIUS, segments = 24 })
local band = gfx3d.torus("band", { radius = RADIUS - 0.045, tube_radius = 0.055, segments = 24 })
local glaze = gfx3d.material("glaze", { color = tuning.marble, roughness = 0.25 })

local node ---@type molt.Node
local checkpoint = vec3()
local airborne, age = 0, 0 -- the seconds since it touched the floor, and since it appeared

---@param world molt.Node
function marble.init(world)
  node = gfx3d.node({ parent = world, mesh = ball, material = glaze, rotation = m.euler(0.5, 0, 0.6) })
  gfx3d.node({ parent = node, mesh = band })
end

local function appear()
  marble.position, marble.velocity, age = checkpoint + UP * RADIUS, vec3(), 0
end

function marble.reset()
  checkpoint = course.start
  appear()
end

---@param speed number
local function launch(speed)
  marble.velocity, airborne = vec3(marble.velocity.x, speed, marble.velocity.z), GRACE
end

---@param dt number
local function land(dt)
  local tile, nearest = course.nearest(marble.position)
  local away = marble.position - nearest
  if not tile or away:length() > RADIUS then return end
  local normal = away:length() > 0 and away:normalize() or UP
  local impact = math.max(0, -marble.velocity:dot(normal))
  marble.position = nearest + normal * RADIUS
  marble.velocity = marble.velocity + normal * impact * (impact > 4 and 1.25 or 1)
  if normal.y < 0.7 then return end
  airborne = 0
  if tile.kind == "=" then marble.position = marble.position + vec3(course.ferry_speed * dt, 0, 0) end
  if tile.kind == "^" then
    launch(tuning.spring)
    scenery.burst(nearest, tuning.pink)
  end
end

---@param thing Piece
local function meet(thing)
  local away = marble.position - thing.home
  local distance = away:length()
  if (thing.kind == "o" or thing.kind == "*") and distance < 0.8 and not run.taken[thing.key] then
    run.taken[thing.key], run.gems = true, run.gems + 1
    scenery.burst(thing.home, tuning.gold)
  elseif thing.kind == "X" and distance < RADIUS + 0.32 then
    marble.velocity = vec3(away.x, 0, away.z):normalize() * tuning.bumper
  elseif thing.kind == "+" and distance < 1.6 and checkpoint ~= thing.home then
    checkpoint = thing.home
    scenery.burst(thing.home, tuning.mint)
  elseif thing.kind == "G" and distance < 1.2 then
    run.won = true
    scenery.burst(thing.home, tuning.mint)
  end
end

---@param dt number
---@param steer molt.Vec3
---@param jump boolean
function marble.roll(dt, steer, jump)
  if jump and airborne < GRACE then launch(tuning.jump) end
  airborne = airborne + dt
  local drag = marble.velocity * vec3(tuning.drag, 0, tuning.drag)
  marble.velocity = marble.velocity + (steer * tuning.push - drag - UP * tuning.gravity) * dt
  marble.position = marble.position + marble.velocity * dt
  land(dt)

  local axis = UP:cross(marble.velocity)
  if axis:length() > 0.01 then
    node.rotation = m.axis_angle(axis, axis:length() * dt / RADIUS) * node.rotation
  end

  for _, thing in ipairs(course.things) do
    meet(thing)
  end
  if marble.position.y < -7 then
    run.falls = run.falls + 1
    appear()
  end
end

---@param dt number
function marble.update(dt)
  age = age + dt
  node.position = marble.position
  -- An effect costs a layer, so it is on only while it shows.
  if age < APPEARING then
    node:set_effect(molt.gpu.shader("appear.wgsl"), { progress = age / APPEARING })
  else
    node:set_effect(nil)
  end
end

return marble
