-- Many small draws, each with uniforms of its own. Prints what each frame cost.
-- Arguments: how many, and whether the options are "fresh" tables or "kept" ones.

local gpu = molt.gpu
local game = { width = 256, height = 256 }

local count, fresh = assert(math.tointeger(molt.args[1])), molt.args[2] == "fresh"
local shader = gpu.shader("dot.wgsl")

local function draw_fresh()
  for i = 1, count do
    local t = i / count
    gpu.draw(
      shader,
      { count = 3, bind = { place = { t * 2 - 1, i % 100 / 50 - 1 }, tint = { t, 0.5, 0, 1 } } }
    )
  end
end

local function draw_kept()
  local place, tint = { 0.0, 0.0 }, { 0, 0.5, 0, 1 }
  local options = { count = 3, bind = { place = place, tint = tint } }
  for i = 1, count do
    local t = i / count
    place[1], place[2], tint[1] = t * 2 - 1, i % 100 / 50 - 1, t
    gpu.draw(shader, options)
  end
end

function game.draw()
  gpu.pass({ clear = 0x101040 }, fresh and draw_fresh or draw_kept)
end

function game.update()
  local stats = molt.stats()
  if molt.frame() > 10 then
    print(stats.draw_calls, stats.script_time, stats.submit_time, stats.driver_time)
  end
end

return game
