-- bench/games for LÖVE, as its users would first write each. Arguments: the name of a workload, frames.

local arena = dofile(love.filesystem.getSource() .. "/../../games/arena.lua")
local graphics = love.graphics
local sin = math.sin

local WIDTH, HEIGHT, WARM_UP, DIM = 800, 600, 10, 0x60 / 255
local COLORS = { { 1, DIM, DIM }, { DIM, 1, DIM }, { DIM, DIM, 1 }, { 1, 1, DIM }, { 1, DIM, 1 } }

local images, workloads = {}, {}

function workloads.sprites(frame)
  local draw, set_color = graphics.draw, graphics.setColor
  for i = 1, 20000 do
    local color = COLORS[i % 5 + 1]
    set_color(color[1], color[2], color[3])
    draw(images[i % 8 + 1], (i * 7.31 + frame) % WIDTH, i * 3.17 % HEIGHT, i + frame / 20, 1, 1, 4, 4)
  end
end

function workloads.text(frame)
  for i = 0, 499 do
    local line = ("Unit %d has %d gold"):format(i, frame * 37 + i)
    graphics.print(line, i % 5 * 160, (i - i % 5) / 5 * 6)
  end
end

function workloads.shapes(frame)
  for i = 1, 20000 do
    local x, y, color, kind = (i * 7.31 + frame) % WIDTH, i * 3.17 % HEIGHT, COLORS[i % 5 + 1], i % 4
    graphics.setColor(color[1], color[2], color[3])
    if kind == 0 then
      graphics.rectangle("fill", x, y, 8, 6)
    elseif kind == 1 then
      graphics.circle("fill", x, y, 4)
    elseif kind == 2 then
      graphics.line(x, y, x + 8, y + sin(i) * 8)
    else
      graphics.polygon("fill", x, y, x + 8, y, x + 4, y + 7)
    end
  end
end

function workloads.script(frame)
  arena.step(frame)
end

function workloads.garbage(frame)
  for _, shot in ipairs(arena.step(frame)) do
    graphics.draw(images[1], shot.at.x - 4, shot.at.y - 4)
  end
end

local workload, frames
local drawn, draw_calls, times = 0, 0, {}

function love.load(args)
  io.stdout:setvbuf("line")
  workload, frames = workloads[args[1]], tonumber(args[2])
  for i = 1, 8 do
    local pixels = string.char(255, i * 30, 96, 192):rep(64)
    images[i] = graphics.newImage(love.image.newImageData(8, 8, "rgba8", pixels))
  end
end

function love.draw()
  if drawn == WARM_UP then print("start") end
  if drawn == WARM_UP + frames then
    print("end", arena.started and arena.spread(times) or draw_calls)
    love.event.quit()
  end
  drawn = drawn + 1
  local before = love.timer.getTime()
  workload(drawn)
  graphics.flushBatch()
  if drawn > WARM_UP then times[#times + 1] = love.timer.getTime() - before end
  draw_calls = graphics.getStats().drawcalls
end
