-- Bloom: what is bright goes down a chain of ever smaller targets, and is added up again on the way back.
-- Each step blurs it a little, so the sum has a tight core and a wide halo.

local gpu = molt.gpu

local bloom = {}

local LEVELS = 5
local THRESHOLD = 0.6
local STRENGTH = 0.55

---@param index integer
local function level(index)
  return gpu.target("bloom " .. index, { scale = 0.5 ^ index, format = "rgba16f" })
end

---@param fragment string One of the entry points of bloom.wgsl.
local function stage(fragment)
  return gpu.shader("bloom.wgsl", { fragment = fragment })
end

---@param scene molt.Image
local function spread(scene)
  for i = 1, LEVELS do
    gpu.pass({ target = level(i) }, function()
      local bind = { source = i == 1 and scene or level(i - 1), threshold = i == 1 and THRESHOLD or 0 }
      gpu.draw(stage("shrink"), { bind = bind })
    end)
  end
  for i = LEVELS - 1, 1, -1 do
    gpu.pass({ target = level(i) }, function()
      gpu.draw(stage("grow"), { bind = { source = level(i + 1) }, blend = "add" })
    end)
  end
end

---Draws `scene` over the screen.
---@param scene molt.Image
---@param glowing boolean
function bloom.draw(scene, glowing)
  if glowing then spread(scene) end
  gpu.draw(
    stage("combine"),
    { bind = { source = scene, halo = level(1), strength = glowing and STRENGTH or 0 } }
  )
end

return bloom
