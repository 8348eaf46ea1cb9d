-- Makes notes and noises as lists of samples, for sounds.lua and music.lua.

local util = require("util")

local synth = { RATE = 16000 }

---@class Tone
---@field time number Its length in seconds, over which it dies away.
---@field from number Its frequency in Hz.
---@field to? number The frequency that it slides to.
---@field level number
---@field bright? number 0 is a pure tone, and 3 is brassy.
---@field noise? boolean Makes it a hiss, which is a rumble at a low frequency.
---@field attack? number The seconds that it takes to rise.
---@field at? number When it starts, in a sound of several tones.

---@param note number 69 is the A above middle C, and each 1 is a semitone.
---@return number hertz
function synth.hertz(note)
  return 440 * 2 ^ ((note - 69) / 12)
end

---@param tone Tone
---@return number[]
function synth.render(tone)
  local samples, count, sin = {}, math.floor(tone.time * synth.RATE), math.sin
  local step, slide = util.TURN * tone.from / synth.RATE, ((tone.to or tone.from) / tone.from) ^ (1 / count)
  local level, bright, attack = tone.level, tone.bright or 0, (tone.attack or 0.003) * synth.RATE
  local phase, seed, hiss = 0, 1, 0
  for i = 1, count do
    local left, wave = 1 - i / count, 0
    phase, step = phase + step, step * slide
    if tone.noise then
      seed = seed * 48271 % 2147483647 -- not math.random, or editing a sound would change the game's luck
      hiss = hiss + (seed / 1073741824 - 1 - hiss) * step / (1 + step)
      wave = hiss
    else
      wave = sin(phase + bright * left * sin(phase))
    end
    samples[i] = wave * level * left * left * (i < attack and i / attack or 1)
  end
  return samples
end

---@param seconds number
---@return number[]
function synth.silence(seconds)
  local samples = {}
  for i = 1, math.ceil(seconds * synth.RATE) do
    samples[i] = 0
  end
  return samples
end

---Adds `part` to `samples`. What runs off the end comes round to the start, so a loop has no seam.
---@param samples number[]
---@param part number[]
---@param at number In seconds.
function synth.add(samples, part, at)
  local count, start = #samples, math.floor(at * synth.RATE)
  for i = 1, #part do
    local place = (start + i - 1) % count + 1
    samples[place] = samples[place] + part[i]
  end
end

return synth
