-- Each sound is a run of notes on a soft square wave. Change one and save, and the next jump has it.

local RATE = 22050

---@param name string
---@param seconds number
---@param notes number[] In Hz, each for an equal part of the time.
---@return molt.Sound
local function chirp(name, seconds, notes)
  local samples, count, phase = {}, math.floor(seconds * RATE), 0
  for i = 1, count do
    phase = phase + 2 * math.pi * notes[math.ceil(i / count * #notes)] / RATE
    samples[i] = 0.2 * (1 - i / count) * (math.sin(phase) + math.sin(3 * phase) / 3)
  end
  return molt.audio.sound_from_samples(name, samples, { rate = RATE })
end

return {
  jump = chirp("jump", 0.12, { 294, 349, 415, 494, 587 }),
  coin = chirp("coin", 0.2, { 1047, 1568, 1568, 1568 }),
  bounce = chirp("bounce", 0.2, { 196, 147, 220, 330, 494, 659 }),
  tumble = chirp("tumble", 0.4, { 440, 370, 311, 262, 220, 185 }),
  win = chirp("win", 0.8, { 523, 659, 784, 1047, 784, 1047, 1319, 1319 }),
}
