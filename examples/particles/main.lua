-- Particles that live on the GPU: a compute shader moves them, and one instanced draw shows them all. Hold the
-- left button to pull them. Edit the numbers here or the flow in move.wgsl, and they carry on from where they are.

local gfx, gpu, input = molt.gfx, molt.gpu, molt.input

---@type molt.Game
local game = { title = "Particles", width = 800, height = 450 }

local COUNT = 24000
local RING = 0.42 -- where they are born; the screen is 2 high
local SWIRL = 0.32
local TRAIL = 0.9 -- how much of its light a trail keeps from frame to frame

-- Zeros at first, laid out as the shader's array. A save declares it again, which keeps what is in it.
local particles = gpu.buffer("particles", COUNT, { shader = gpu.shader("move.wgsl"), binding = "particles" })

---@param dt number
local function move(dt)
  local width, height = gfx.size()
  local x, y = input.mouse()
  gpu.dispatch(gpu.shader("move.wgsl"), {
    groups = math.ceil(COUNT / 64),
    bind = {
      particles = particles,
      dt = dt,
      time = molt.time(),
      ring = RING,
      swirl = SWIRL,
      pointer = { (2 * x - width) / height, 1 - 2 * y / height },
      pull = input.value("mouse:left"),
    },
  })
end

---Starts with the particles already on their way.
function game.init()
  for _ = 1, 80 do
    move(1 / 20)
  end
end

game.update = move

function game.draw()
  local width, height = gfx.size()

  -- Floats let thousands of faint sparks add up to more than white. The target is faded, and never cleared.
  local light = gpu.target("light", { format = "rgba16f" })
  gpu.pass({ target = light }, function()
    gfx.rect(0, 0, width, height, 0x000000, 1 - TRAIL)
    -- The same buffer feeds the vertex stage, a particle for each instance, by the names of its members.
    gpu.draw(gpu.shader("sparks.wgsl"), {
      count = 3,
      instances = particles,
      blend = "add",
      bind = { aspect = width / height },
    })
  end)

  gpu.draw(gpu.shader("show.wgsl"), { bind = { light = light } })
  gfx.text(COUNT .. " particles; hold the left button to pull them", 14, 422, { size = 13, opacity = 0.55 })
end

return game
