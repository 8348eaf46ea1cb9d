-- The sound effects. Each is a few tones: change one and save, and the next shot has the new sound.

local synth = require("synth")
local util = require("util")

local audio = molt.audio

---@type table<string, Tone[]>
local EFFECTS = {
  shot = { { time = 0.07, from = 1300, to = 420, level = 0.05, bright = 1 } },
  hit = { { time = 0.04, from = 3000, level = 0.12, noise = true } },
  blast = {
    { time = 0.45, from = 1800, to = 90, level = 0.5, noise = true },
    { time = 0.2, from = 190, to = 60, level = 0.2 },
  },
  dash = { { time = 0.35, from = 250, to = 5000, level = 0.6, noise = true, attack = 0.08 } },
  hurt = { { time = 0.7, from = 440, to = 55, level = 0.3, bright = 3 } },
  gem = { { time = 0.14, from = 880, level = 0.09, bright = 0.7 } },
  prize = {
    { time = 0.2, from = 440, level = 0.16, bright = 1.5 },
    { time = 0.2, from = 659, level = 0.16, bright = 1.5, at = 0.08 },
    { time = 0.45, from = 880, level = 0.16, bright = 1.5, at = 0.16 },
  },
}

local sounds = { bus = audio.bus("effects") }

local made = {} ---@type table<string, molt.Sound>

function sounds.make()
  for name, tones in pairs(EFFECTS) do
    local length = 0
    for _, tone in ipairs(tones) do
      length = math.max(length, (tone.at or 0) + tone.time)
    end
    local samples = synth.silence(length)
    for _, tone in ipairs(tones) do
      synth.add(samples, synth.render(tone), tone.at or 0)
    end
    made[name] = audio.sound_from_samples(name, samples, { rate = synth.RATE })
  end
end

---@param name string A key of EFFECTS.
---@param at Point It is heard from that side of the screen.
---@param pitch? number
function sounds.play(name, at, pitch)
  local pan = 0.7 * util.clamp(2 * at.x / util.WIDTH - 1, -1, 1)
  audio.play(made[name], { pan = pan, pitch = pitch, bus = sounds.bus })
end

return sounds
