-- A glTF model under a moving sun. Drag to orbit, turn the wheel to zoom, and hold space to hurry the day.
-- island.glb reloads when it is saved, as do the numbers here and in sky.lua.

local sky = require("sky")

local gfx, gfx3d, input, m = molt.gfx, molt.gfx3d, molt.input, molt.math

---@type molt.Game
local game = { title = "Diorama", width = 640, height = 360 }

local DAY_LENGTH = 48 -- seconds
local WIND = 1 -- how fast the mill turns and the serpent swims
local FIRE_COLOR = 0xff8a30
local FIRE_BRIGHTNESS = 1.2
local FOCUS = m.vec3(0, 0.22, 0)

-- Edit one of these to jump there.
local hour = 15
local yaw, pitch, distance = 0.3, 0.4, 17.5

local flame_mesh = gfx3d.cone("flame", { radius = 0.13, height = 0.4, segments = 5 })
local flame_material = gfx3d.material("flame", { color = 0xffc040, unlit = true })

---@type molt.Node, molt.Node, molt.Node
local island, flame, firelight
local last_mouse = m.vec2()

function game.init()
  island = gfx3d.node({ model = "island.glb" })
  island:find("Sea").casts_shadow = false

  -- A model's parts are nodes, so ours can hang from them.
  local hearth = island:find("Hearth")
  flame = gfx3d.node({ parent = hearth, mesh = flame_mesh, material = flame_material, casts_shadow = false })
  firelight = gfx3d.node({ parent = hearth, position = { 0, 0.5, 0 } })
end

local function orbit()
  local mouse = m.vec2(input.mouse())
  if input.down("mouse:left") and not input.pressed("mouse:left") then
    local moved = (mouse - last_mouse) * 0.008
    yaw, pitch = yaw - moved.x, m.clamp(pitch + moved.y, 0.05, 1.4)
  end
  last_mouse = mouse
  local _, wheel = input.wheel()
  distance = m.clamp(distance * 0.9 ^ wheel, 7, 30)
end

---The file animates the mill and the serpent, and leaves the boat to us.
---@param time number
local function blow(time)
  island:play("Day", { speed = WIND })
  local gust = 0.5 + 0.5 * math.sin(time * 1.3)
  island:find("Sail"):set_morph("Billow", 0.3 + 0.7 * gust)
  island:find("Boat"):set_rotation(0.06 * math.sin(time * 2), 2, 0.16 * gust)
end

---@param time number
local function burn(time)
  local flicker = 1 + 0.12 * math.sin(time * 13) + 0.08 * math.sin(time * 23)
  flame:set_scale(1, flicker, 1)
  flame:set_position(0, 0.2 * flicker, 0)
  flame:set_rotation(0, time * 3, 0)
  local intensity = FIRE_BRIGHTNESS * flicker * m.lerp(0.2, 1, sky.darkness(hour))
  firelight.light = { color = FIRE_COLOR, intensity = intensity, range = 5 }
end

---@param dt number
function game.update(dt)
  hour = (hour + dt * 24 / DAY_LENGTH * (input.down("space") and 8 or 1)) % 24
  orbit()
  blow(molt.time())
  burn(molt.time())
end

function game.draw()
  sky.draw(hour)
  -- With no background, the scene lies over the sky.
  gfx3d.draw(island, {
    camera = {
      position = FOCUS + m.euler(-pitch, yaw, 0) * m.vec3(0, 0, distance),
      target = FOCUS,
      fov = 0.5,
    },
    sun = sky.sun(hour),
    ambient = sky.ambient(hour),
  })
  gfx.text(("%02d:%02d"):format(math.floor(hour), math.floor(hour % 1 * 6) * 10), 16, 10, { size = 22 })
  gfx.text("Drag to orbit\nHold space to hurry", 16, 38, { size = 11, opacity = 0.8 })
end

return game
