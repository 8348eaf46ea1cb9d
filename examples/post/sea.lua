-- The scene itself, in plain 2D calls.

local gfx = molt.gfx

local sea = {}

local WIDTH, HEIGHT = 800, 450

---@class Jelly
---@field x number
---@field y number Where it is at the start.
---@field size number
---@field color integer
---@field phase number

---From far to near.
---@type Jelly[]
sea.jellies = {
  { x = 300, y = 110, size = 0.3, color = 0x5080ff, phase = 0 },
  { x = 720, y = 130, size = 0.34, color = 0xa070ff, phase = 1 },
  { x = 490, y = 350, size = 0.36, color = 0x40d0ff, phase = 2 },
  { x = 120, y = 220, size = 0.42, color = 0x40ffc0, phase = 3 },
  { x = 530, y = 120, size = 0.48, color = 0x40e0ff, phase = 4.5 },
  { x = 235, y = 270, size = 0.72, color = 0x4090ff, phase = 5 },
  { x = 615, y = 280, size = 0.78, color = 0xff8030, phase = 2.5 },
  { x = 400, y = 220, size = 1.1, color = 0xff48b0, phase = 0.5 },
}

---@return number
local function between(low, high)
  return low + (high - low) * math.random()
end

-- A top level sees the same random numbers each time that it runs, so a save doesn't shuffle these.
local motes, kelp = {}, {}
for i = 1, 140 do
  motes[i] = { x = between(0, WIDTH), y = between(0, HEIGHT), radius = between(0.5, 1.7) }
end
for i = 1, 34 do
  local x = between(0, WIDTH)
  local from_middle = math.abs(x / WIDTH * 2 - 1)
  kelp[i] = { x = x, height = between(0.5, 1) * (50 + 290 * from_middle ^ 2), near = i > 20 }
end

---It rises in pushes, and comes round again from below.
---@param jelly Jelly
---@return number x, number y, number tilt
function sea.place(jelly)
  local time = molt.time()
  local risen = jelly.size * (time * 14 + 4 * math.sin(time * 2.4 + jelly.phase))
  local drift = time * 0.3 + jelly.phase * 2
  return jelly.x + 24 * math.sin(drift), (jelly.y - risen + 160) % (HEIGHT + 320) - 160, 0.3 * math.cos(drift)
end

function sea.draw_water()
  gfx.sprite(gfx.image("reef.svg"), WIDTH / 2, HEIGHT / 2)
  local time = molt.time()
  for i, mote in ipairs(motes) do
    local twinkle = 0.4 + 0.35 * math.sin(time * 2 + i)
    gfx.circle(mote.x, (mote.y - time * mote.radius * 5) % HEIGHT, mote.radius, 0x90e8ff, twinkle)
  end
end

function sea.draw_kelp()
  for _, plant in ipairs(kelp) do
    local x, top, color = plant.x, HEIGHT - plant.height, plant.near and 0x010810 or 0x04303c
    gfx.line(x, HEIGHT, x, top, 2.5, color)
    local side = 1
    for y = top + 4, HEIGHT + 20, 11 do
      gfx.polygon({ x, y, x + side * 3, y - 15, x + side * 17, y - 29, x + side * 13, y - 10 }, color)
      side = -side
    end
    if plant.near then gfx.circle(x, top, 2.5, 0xb0ffd8) end
  end
end

return sea
