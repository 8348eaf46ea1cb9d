-- Four kinds of post-processing on one 2D scene. The keys 1 to 4 turn each off and on, and every shader here
-- can be edited while it runs.

local bloom = require("bloom")
local sea = require("sea")

local gfx, gpu, input = molt.gfx, molt.gpu, molt.input

---@type molt.Game
local game = { title = "Post-processing", width = 800, height = 450 }

local GLOW = 4 -- how many times brighter than white a jellyfish of size 1 is
local CURRENT = 0.022 -- how far the kelp leans, in widths of the screen

local STEPS = { "sprite effect", "group effect", "bloom", "screen effect" }
local on = { true, true, true, true }

function game.update()
  for i = 1, #on do
    if input.pressed(tostring(i)) then on[i] = not on[i] end
  end
end

---@param jelly Jelly
local function draw_jelly(jelly)
  local image = gfx.image("jelly.svg")
  local x, y, tilt = sea.place(jelly)
  if on[1] then
    -- The image goes to the texture that `bind` leaves out, and `time` is filled in.
    local bind = { phase = jelly.phase, glow = GLOW * jelly.size }
    gfx.sprite_effect(gpu.shader("swim.frag"), bind, image, x, y, tilt, jelly.size, jelly.size, jelly.color)
  else
    gfx.sprite(image, x, y, tilt, jelly.size, jelly.size, jelly.color)
  end
end

local function draw_scene()
  sea.draw_water()
  for _, jelly in ipairs(sea.jellies) do
    draw_jelly(jelly)
  end
  if on[2] then
    -- All that the function draws goes through the shader as one picture.
    gfx.effect(gpu.shader("sway.wgsl"), { current = CURRENT }, sea.draw_kelp)
  else
    sea.draw_kelp()
  end
end

function game.draw()
  -- A target of floats keeps colours that are brighter than white, which is what bloom looks for.
  local scene = gpu.target("scene", { format = "rgba16f" })
  gfx.draw_to(scene, draw_scene)
  bloom.draw(scene, on[3])
  if on[4] then gfx.screen_effect(gpu.shader("water.frag")) end

  -- What comes after a screen effect lies on top of it.
  for i, step in ipairs(STEPS) do
    gfx.text(
      i .. "  " .. step,
      16,
      i * 19 - 6,
      { size = 13, color = 0xd0f4ff, opacity = on[i] and 0.9 or 0.3 }
    )
  end
end

return game
