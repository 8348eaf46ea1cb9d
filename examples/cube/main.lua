-- A textured cube in GLSL. Leave it running and move a corner in mesh.json, recolour tile.svg, or change
-- the light in cube.frag.

local gfx, gpu, m = molt.gfx, molt.gpu, molt.math

---@type molt.Game
local game = { title = "Cube", width = 640, height = 480 }

local SPIN = 0.5 -- radians a second
local EYE = m.vec3(0, 1.6, 6.4)

local angle = 0.6

---@param dt number
function game.update(dt)
  angle = angle + SPIN * dt
end

function game.draw()
  -- Asking again is cheap: a buffer is uploaded only when its data has changed.
  local mesh = molt.files.data("mesh.json")
  local vertices = gpu.buffer("vertices", mesh.vertices)
  local indices = gpu.buffer("indices", mesh.triangles, { format = "u16" })

  local width, height = gfx.size()
  local camera = m.perspective(math.rad(40), width / height, 0.1, 20) * m.look_at(EYE, { 0, -0.2, 0 })

  gpu.draw(gpu.shader("backdrop.frag"))
  gpu.pass({ depth = true, samples = 4 }, function()
    gpu.draw(gpu.shader("cube.vert", "cube.frag"), {
      vertices = vertices,
      indices = indices,
      cull = "back",
      bind = {
        model = m.rotation(m.euler(0.35, angle, 0.2)),
        camera = camera,
        eye = EYE,
        tile = gpu.texture("tile.svg", { srgb = true }),
      },
    })
  end)
  gfx.text(
    "Move a corner in mesh.json, and save",
    width / 2,
    height - 34,
    { align = "center", opacity = 0.6 }
  )
end

return game
