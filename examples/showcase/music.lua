-- Two loops that play in step: a tune, and a beat that joins it during play.
-- Change a chord and save: the music carries on with the new notes.

local synth = require("synth")

local audio = molt.audio

local STEP = 0.125 -- seconds; a bar has 16
local CHORDS = { { 57, 60, 64, 71 }, { 53, 60, 65, 69 }, { 55, 60, 64, 67 }, { 55, 59, 62, 69 } } -- a bar each
local ARPEGGIO = { 1, 3, 4, 2, 3, 4, 3, 2 } -- which of the chord's notes, on every other step
local BASS = "x..x..x...x.x..."

local DRUMS = {
  { steps = "x...x...x...x...", time = 0.16, from = 150, to = 40, level = 0.35 },
  { steps = "....x.......x...", time = 0.16, from = 2200, level = 0.2, noise = true },
  { steps = "..x...x...x...xx", time = 0.04, from = 7000, level = 0.07, noise = true },
}

local music = { bus = audio.bus("music") }

local beat ---@type molt.Voice

---@param samples number[]
---@param tone Tone
---@param steps string It sounds at each x.
---@param bar integer
local function strike(samples, tone, steps, bar)
  local part = synth.render(tone)
  for step = 1, #steps do
    if steps:sub(step, step) == "x" then synth.add(samples, part, (16 * (bar - 1) + step - 1) * STEP) end
  end
end

---@return molt.Sound tune, molt.Sound beat
function music.make()
  local tune, drums = synth.silence(16 * STEP * #CHORDS), synth.silence(16 * STEP)
  for bar, chord in ipairs(CHORDS) do
    strike(tune, { time = 0.3, from = synth.hertz(chord[1] - 12), level = 0.15, bright = 2 }, BASS, bar)
    for which, note in ipairs(chord) do
      local steps = ""
      for _, wanted in ipairs(ARPEGGIO) do
        steps = steps .. (wanted == which and "x." or "..")
      end
      strike(tune, { time = 0.6, from = synth.hertz(note + 12), level = 0.08, bright = 1.2 }, steps, bar)
    end
  end
  for _, drum in ipairs(DRUMS) do
    strike(drums, drum, drum.steps, 1)
  end
  local format = { rate = synth.RATE }
  return audio.sound_from_samples("tune", tune, format), audio.sound_from_samples("beat", drums, format)
end

function music.start()
  local tune, drums = music.make()
  audio.play(tune, { loop = true, fade_in = 1, bus = music.bus })
  beat = audio.play(drums, { loop = true, volume = 0, bus = music.bus })
end

---@param on boolean
function music.set_beat(on)
  beat:fade(on and 1 or 0, on and 0.3 or 1.5)
end

return music
