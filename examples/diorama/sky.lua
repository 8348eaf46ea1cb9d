-- The light and the backdrop at each hour of the day.

local gfx, m = molt.gfx, molt.math

local sky = {}

local NIGHT = { top = 0x080c28, horizon = 0x24346c, sun = 0x90a4e0, ambient = 0x505880 }
local DUSK = { top = 0x44448c, horizon = 0xffa070, sun = 0xffb060, ambient = 0xa898b8 }
local DAY = { top = 0x3c88d8, horizon = 0xd0ecf0, sun = 0xfff0d8, ambient = 0x98acc8 }
local SUN_BRIGHTNESS = 1.15
local MOON_BRIGHTNESS = 0.6

local stars = {}
for i = 1, 90 do
  stars[i] = { x = 640 * math.random(), y = 300 * math.random(), radius = 0.4 + 0.7 * math.random() }
end

---@param hour number
---@return molt.Vec3 direction It rises in +x at 6, and sets in -x at 18.
local function towards_sun(hour)
  local angle = (hour - 6) / 12 * math.pi
  return m.vec3(math.cos(angle), 0.8 * math.sin(angle), 0.6 * math.sin(angle))
end

---@param color integer
---@return molt.Vec3
local function rgb(color)
  return m.vec3(math.floor(color / 0x10000), math.floor(color / 0x100) % 0x100, color % 0x100) / 255
end

---@param part "top"|"horizon"|"sun"|"ambient"
---@param hour number
---@return molt.Vec3
local function shade(part, hour)
  local height = towards_sun(hour).y
  local other = height > 0 and DAY or NIGHT
  return rgb(DUSK[part]):lerp(
    rgb(other[part]),
    m.smoothstep(0, height > 0 and 0.55 or 0.25, math.abs(height))
  )
end

---@param hour number
---@return number darkness From 0 by day to 1 by night.
function sky.darkness(hour)
  return 1 - m.smoothstep(-0.25, 0.1, towards_sun(hour).y)
end

---By night it is the moon. Each fades at the horizon, so that the shadows don't jump.
---@param hour number
---@return molt.Sun
function sky.sun(hour)
  local towards = towards_sun(hour)
  local up = towards.y > 0
  return {
    direction = up and -towards or towards,
    color = { shade("sun", hour):unpack() },
    intensity = (up and SUN_BRIGHTNESS or MOON_BRIGHTNESS) * m.smoothstep(0, 0.1, math.abs(towards.y)),
  }
end

---@param hour number
---@return molt.Ambient
function sky.ambient(hour)
  local color = shade("ambient", hour)
  return { sky = { color:unpack() }, ground = { (color * m.vec3(0.8, 0.7, 0.55)):unpack() } }
end

---@param hour number
function sky.draw(hour)
  local width, height = gfx.size()
  local top, horizon = shade("top", hour), shade("horizon", hour)
  for y = 0, height, 4 do
    gfx.rect(0, y, width, 6, { top:lerp(horizon, y / height):unpack() })
  end
  local darkness = sky.darkness(hour)
  for _, star in ipairs(stars) do
    gfx.circle(star.x, star.y, star.radius, 0xffffff, darkness * (1 - star.y / height))
  end
end

return sky
