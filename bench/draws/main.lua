-- Many small draws, each with uniforms of its own. Prints what each frame cost.
-- Arguments: how many, and the name of one of the cases below.

local gpu = molt.gpu
local game = { width = 256, height = 256 }

local count = assert(math.tointeger(molt.args[1]))
local plain, tinted =
  gpu.shader("dot.wgsl", { fragment = "plain" }), gpu.shader("dot.wgsl", { fragment = "tinted" })

---@type table<string, fun()>
local cases = {}

function cases.one()
  for i = 1, count do
    gpu.draw(plain, { count = 3, bind = { place = { i / count * 2 - 1, i % 100 / 50 - 1, 0, 1 } } })
  end
end

function cases.two()
  for i = 1, count do
    local t = i / count
    gpu.draw(
      tinted,
      { count = 3, bind = { place = { t * 2 - 1, i % 100 / 50 - 1, 0, 1 }, tint = { t, 0.5, 0, 1 } } }
    )
  end
end

function cases.kept()
  local place, tint = { 0.0, 0.0, 0, 1 }, { 0, 0.5, 0, 1 }
  local options = { count = 3, bind = { place = place, tint = tint } }
  for i = 1, count do
    local t = i / count
    place[1], place[2], tint[1] = t * 2 - 1, i % 100 / 50 - 1, t
    gpu.draw(tinted, options)
  end
end

-- Every other frame is empty and waits for the GPU, so that a software rasteriser isn't timed with the script.
function game.draw()
  if molt.frame() % 2 == 0 then gpu.pass({ clear = 0x101040 }, cases[molt.args[2]]) end
end

function game.update()
  local stats = molt.stats()
  if molt.frame() > 10 and molt.frame() % 2 == 1 then
    print(stats.draw_calls, stats.script_time, stats.submit_time, stats.driver_time)
  end
end

return game
