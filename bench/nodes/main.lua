-- Moves 10,000 nodes of one mesh each frame, all in view and casting shadows, and prints what a frame costs.

local gfx3d = molt.gfx3d
local sin = math.sin

local game = { width = 320, height = 180 }

local SIDE, WARM_UP = 100, 10
local view = { camera = { position = { 0, 110, 70 } }, sun = { shadow_distance = 250 }, samples = 1 }

local root ---@type molt.Node
local nodes = {} ---@type molt.Node[]

function game.init()
  root = gfx3d.node()
  for i = 1, SIDE * SIDE do
    nodes[i] = gfx3d.node({ parent = root, mesh = gfx3d.box(), scale = 0.6, color = i * 1667 })
  end
end

-- Every other frame is empty and waits for the GPU, so that a software rasteriser isn't timed with the script.
function game.update()
  if molt.frame() % 2 == 1 then
    if molt.frame() < WARM_UP then return end
    local frame, scene = molt.stats(), gfx3d.stats()
    local script = frame.script_time - scene.prepare_time
    print(script, scene.prepare_time, scene.drawn, scene.draw_calls, scene.shadow_draw_calls)
    return
  end
  local time = molt.time()
  for i = 0, #nodes - 1 do
    nodes[i + 1]:set_position(i % SIDE - SIDE / 2, sin(time + i), (i - i % SIDE) / SIDE - SIDE / 2)
  end
end

function game.draw()
  if molt.frame() % 2 == 0 then gfx3d.draw(root, view) end
end

return game
