-- Change a number or a colour while this runs. It doesn't restart:
-- the count of wingbeats carries on. Then try the other files.

local MOTHS = 90 -- try 400
local BEAT = 0.5 -- wingbeats a second; try 3
local SWIRL = 0.25 -- try -1
local WING, RIM = 0x73e3c0, 0xffc857

local gfx, gpu, input = molt.gfx, molt.gpu, molt.input
local wings = require("wings")

---@type molt.Game
local game = { title = "Moths", aspect = "adaptive" }

local beats, turn, lean = 0, 0, 0 -- these live through every edit

function game.update(dt)
  beats = beats + BEAT * dt
  turn = turn + SWIRL * dt
  -- Hold the left button to lean towards the mouse.
  local across = input.mouse() / gfx.size()
  local wanted = input.value("mouse:left") * (1 - 2 * across)
  lean = lean + (wanted - lean) * 4 * dt
end

-- A spiral of small moths, and a great one in front of them.
local function swarm()
  local moths = {}
  for i = 1, MOTHS do
    local radius = 0.72 + 0.9 * i / MOTHS
    local angle = i * 2.4 + turn / radius
    local x, y = radius * math.cos(angle), radius * math.sin(angle)
    local size = 0.025 + 0.01 * (i % 6)
    local heading = SWIRL < 0 and angle + math.pi or angle
    local beat = beats * 3 + i * 0.37
    moths[i] = { place = { x, y, size, heading }, beat = beat }
  end
  moths[#moths + 1] = { place = { 0, 0.1, 0.8, lean }, beat = beats }
  return moths
end

function game.draw()
  local width, height = gfx.size()
  local unit = math.min(width / 1.1, height)
  local view = { width / unit, height / unit }

  gpu.draw(gpu.shader("night.wgsl"), { bind = { view = view } })
  gpu.draw(gpu.shader("moth.wgsl"), {
    vertices = wings,
    instances = gpu.buffer("moths", swarm()),
    blend = "alpha",
    bind = { view = view, wing = WING, rim = RIM },
  })
  gfx.text(math.floor(beats) .. " wingbeats", 20, height - 38, { size = 16 })
end

return game
