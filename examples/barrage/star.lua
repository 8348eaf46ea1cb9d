-- The enemy: how it looks, and the timer that plays its pattern.

local art = require("art")
local patterns = require("patterns")
local tuning = require("tuning")

local world = molt.world

---@class Star
---@field actor molt.Actor
---@field at molt.Transform
---@field core molt.Renderable
---@field pattern? string Nil holds its fire.
---@field prey? molt.Transform
---@field beat integer
---@overload fun(fields?: table): Star
local Star = world.component("Star", { needs = { world.Transform }, beat = 0 })

function Star:init()
  self.at = self.actor:require(world.Transform)
  local part = { parent = self.actor }
  local _, halo = art.sprite(
    {},
    { source = { image = art.glow }, width = 300, color = 0xff7ac0, blend = "add", z_index = 6 },
    part
  )
  world.tween(halo, 0.8, { scale = 1.25 }, { easing = "sine_in_out", yoyo = true, repeats = true })
  for ring, color in ipairs({ 0xffd9a0, 0x2a0f4a, art.palette.rose, 0x2a0f4a, 0xffffff }) do
    local width = 92 * 0.76 ^ ring
    local actor, _, look = art.sprite(
      {},
      { source = { shape = "hexagon" }, width = width, height = width * 0.866, color = color, z_index = 6.5 },
      part
    )
    actor:add(world.Motion({ spin = ring % 2 == 0 and -0.9 or 0.6 }))
    self.core = look
  end
  world.every(tuning.beat, function()
    self:fire()
  end)
end

function Star:fire()
  if not self.pattern then return end
  local x, y = self.at.x, self.at.y
  local aim = self.prey and math.atan(self.prey.y - y, self.prey.x - x) or self.beat
  patterns[self.pattern](self.beat, x, y, aim)
  self.beat = self.beat + 1
end

function Star:flash()
  self.core.color = art.palette.amber
  world.tween(self.core, 0.15, { color = 0xffffff })
end

return Star
