-- Frames shaped like those of real games. bench/love/games is the same for LÖVE.
-- Arguments: the name of a workload, frames. The count that it prints is that of draw calls, or with the
-- workloads "garbage" and "script" the time of the 99th-percentile frame, as a percentage of the median.

local arena = require("arena")
local gfx = molt.gfx
local sin = math.sin

local WIDTH, HEIGHT, WARM_UP = 800, 600, 10
local COLORS = { 0xff6060, 0x60ff60, 0x6060ff, 0xffff60, 0xff60ff }
local game = { width = WIDTH, height = HEIGHT }

local name, frames = molt.args[1], assert(math.tointeger(molt.args[2]))

local images = {} ---@type molt.Image[]
for i = 1, 8 do
  images[i] = gfx.image_from_pixels("image " .. i, 8, 8, string.char(255, i * 30, 96, 192):rep(64))
end

local workloads = {} ---@type table<string, fun(frame: integer)>

function workloads.sprites(frame)
  local sprite = gfx.sprite
  for i = 1, 20000 do
    local x, y = (i * 7.31 + frame) % WIDTH, i * 3.17 % HEIGHT
    sprite(images[i % 8 + 1], x, y, i + frame / 20, 1, 1, COLORS[i % 5 + 1])
  end
end

function workloads.text(frame)
  local style = { size = 12 }
  for i = 0, 499 do
    local line = ("Unit %d has %d gold"):format(i, frame * 37 + i)
    gfx.text(line, i % 5 * 160, (i - i % 5) / 5 * 6, style)
  end
end

function workloads.shapes(frame)
  for i = 1, 20000 do
    local x, y, color, kind = (i * 7.31 + frame) % WIDTH, i * 3.17 % HEIGHT, COLORS[i % 5 + 1], i % 4
    if kind == 0 then
      gfx.rect(x, y, 8, 6, color)
    elseif kind == 1 then
      gfx.circle(x, y, 4, color)
    elseif kind == 2 then
      gfx.line(x, y, x + 8, y + sin(i) * 8, 1, color)
    else
      gfx.polygon({ x, y, x + 8, y, x + 4, y + 7 }, color)
    end
  end
end

function workloads.script(frame)
  arena.step(frame)
end

function workloads.garbage(frame)
  for _, shot in ipairs(arena.step(frame)) do
    gfx.sprite(images[1], shot.at.x, shot.at.y)
  end
end

local workload = assert(workloads[name], "there is no such workload")
local drawn, times = 0, {}

-- All the work is here, so that a slow frame doesn't bring extra updates.
function game.draw()
  local stats = molt.stats()
  if drawn == WARM_UP then print("start") end
  if drawn > WARM_UP then times[#times + 1] = stats.script_time + stats.submit_time end
  if drawn == WARM_UP + frames then
    print("end", arena.started and arena.spread(times) or stats.draw_calls)
    molt.quit()
  end
  drawn = drawn + 1
  workload(drawn)
end

return game
