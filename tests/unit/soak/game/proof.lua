-- Shows the edition of each file that is in use, as the colour of a pixel of the top row.

local gfx, gpu = molt.gfx, molt.gpu

local tuning = molt.files.data("tuning.json")
local copied = tuning.edition

local proof = {}

-- In the last frame of each round.
function proof.due()
  return molt.frame() % tonumber(molt.args[1]) == 0
end

function proof.draw(main, things, scenes, entered)
  local samples = math.floor(molt.audio.sound("hum.wav").duration * 48000 + 0.5)
  for i, number in ipairs({ entered, main, things, scenes, copied, samples }) do
    gfx.rect(i - 1, 0, 1, 1, number)
  end
  local sprite = gfx.image("sprite.png")
  gfx.sprite(sprite:region(0, 0, 1, 1), 6.5, 0.5)
  gfx.sprite(gfx.image("tiles.png"):region(0, 0, 1, 1), 7.5, 0.5)
  gfx.sprite(gpu.texture("skin.png"), 8.5, 0.5, 0, 1 / 8)
  gfx.sprite_effect(gpu.shader("effect.wgsl"), { amount = 1 }, sprite:region(0, 0, 1, 1), 9.5, 0.5)
  gfx.sprite_effect(gpu.shader("effect.frag"), { amount = 1 }, sprite:region(0, 0, 1, 1), 10.5, 0.5)

  local computed = gpu.target("computed", { width = 1, height = 1, storage = true })
  local counts = gpu.buffer("counts", 16)
  gpu.dispatch(gpu.shader("compute.wgsl"), { groups = 1, bind = { counts = counts, picture = computed } })
  gfx.sprite(computed, 11.5, 0.5)
end

return proof
