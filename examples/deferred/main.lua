-- Deferred lighting in Slang. The scene is drawn once, into a G-buffer that says what each pixel is. Each light
-- then shades only the pixels that it can reach, so there can be many. Try more of them, while it runs.

local shapes = require("shapes")

local gfx, gpu, m = molt.gfx, molt.gpu, molt.math

---@type molt.Game
local game = { title = "Deferred lighting", width = 800, height = 450 }

local LIGHTS = 60
local REACH = 2.1 -- of each light
local COLORS =
  { { 1, 0.25, 0.05 }, { 0.05, 0.45, 1 }, { 1, 0.08, 0.4 }, { 1, 0.55, 0.12 }, { 0.05, 0.9, 0.7 } }

-- These are records, so each field feeds the shader's input of the same name.
local blocks = { { centre = { 0, -0.5, 0 }, size = { 45, 0.5, 45 }, paint = { 0.5, 0.5, 0.55 } } }
local balls = { { centre = { 0, 1.2, 0 }, size = { 1.2, 1.2, 1.2 }, paint = { 0.9, 0.9, 0.9 } } }
for ring = 1, 4 do
  for i = 1, ring * 7 do
    local angle = (i + ring / 2) / (ring * 7) * 2 * math.pi
    local x, z = math.cos(angle) * (1 + ring * 2), math.sin(angle) * (1 + ring * 2)
    local half = 0.15 + 0.45 * math.random()
    table.insert(blocks, { centre = { x, half, z }, size = { 0.36, half, 0.36 }, paint = { 0.7, 0.7, 0.7 } })
    if i % 2 == 0 then
      table.insert(
        balls,
        { centre = { x, half * 2 + 0.34, z }, size = { 0.34, 0.34, 0.34 }, paint = { 1, 0.9, 0.8 } }
      )
    end
  end
end

local cube, sphere = gpu.buffer("cube", shapes.cube()), gpu.buffer("sphere", shapes.sphere(24))
local all_blocks, all_balls = gpu.buffer("blocks", blocks), gpu.buffer("balls", balls)

---They circle in the lanes between the rings of blocks, each lane against the next.
---@param time number
local function place_lights(time)
  local lights = {}
  for i = 1, LIGHTS do
    local lane = math.ceil(5 * (i / LIGHTS) ^ 0.65)
    local angle = i * 2.4 + time * (lane % 2 == 0 and 0.7 or -0.7) / lane
    local height = 0.75 + 0.4 * math.sin(time * 1.3 + i)
    local centre = { math.cos(angle) * lane * 2, height, math.sin(angle) * lane * 2 }
    lights[i] = { centre = centre, color = COLORS[i % #COLORS + 1] }
  end
  return gpu.buffer("lights", lights)
end

---@param targets table<string, molt.Image>
local function draw_thumbnails(targets)
  for i, name in ipairs({ "albedo", "normals", "places" }) do
    local x, scale = i * 104 - 44, 96 / targets[name].width
    gfx.rect(x - 49, 384, 98, 56, 0x000000)
    gfx.sprite(targets[name], x, 412, 0, scale)
    gfx.text(name, x - 48, 367, { size = 11, opacity = 0.8 })
  end
end

function game.draw()
  local time = molt.time()
  local eye = m.vec3(math.sin(0.5 + time * 0.08) * 11.5, 6, math.cos(0.5 + time * 0.08) * 11.5)
  local width, height = gfx.size()
  local lens = m.perspective(math.rad(40), width / height, 0.5, 80)
  local camera = { view = m.look_at(eye, { 0, -0.3, 0 }), lens = lens, eye = eye }

  -- 1. One pass fills three targets at once.
  local albedo = gpu.target("albedo")
  local normals, places =
    gpu.target("normals", { format = "rgba16f" }), gpu.target("places", { format = "rgba16f" })
  gpu.pass({ target = { albedo, normals, places }, clear = 0x000000, depth = true }, function()
    local surfaces, bind = gpu.shader("surfaces.slang"), { camera = camera }
    gpu.draw(surfaces, { vertices = sphere, instances = all_balls, cull = "back", bind = bind })
    gpu.draw(surfaces, { vertices = cube, instances = all_blocks, cull = "back", bind = bind })
  end)

  -- 2. Each light is a square on the screen that adds to the pixels behind it. All are one draw call.
  local lights, light = place_lights(time), gpu.target("light", { format = "rgba16f" })
  gpu.pass({ target = light, clear = 0x000000 }, function()
    gpu.draw(gpu.shader("lights.slang"), {
      count = 4,
      topology = "triangle_strip",
      instances = lights,
      blend = "add",
      bind = { camera = camera, reach = REACH, albedo = albedo, normals = normals, places = places },
    })
  end)

  -- 3. The sum becomes colours that a screen can show.
  gpu.draw(gpu.shader("show.slang"), { bind = { light = light, albedo = albedo, normals = normals } })
  draw_thumbnails({ albedo = albedo, normals = normals, places = places })
end

return game
