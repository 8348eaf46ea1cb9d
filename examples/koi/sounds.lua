-- All the sound is one plucked string, played at many pitches, and a splash.
local audio, world = molt.audio, molt.world

local sounds = {}

local RATE = 22050
local BEAT = 0.22 -- seconds
local SCALE = { 0, 2, 3, 7, 8 } -- semitones: the koto's hirajoshi tuning
local TUNE = "5.7.8.7.5.3.2...3.5.7.a.8.7.5...8.a.b.a.8.7.5...7.5.3.2.3.2.0..." -- steps of the scale, in hex
local BASS = { 0, 0, -1, -2, -1, 0, -2, 0 }

---A burst of noise that circles in a short buffer, and is smoothed each time round.
local function pluck()
  local samples, period = {}, 100
  for i = 1, 2 * RATE do
    local noise = math.sin(i / period * 2 * math.pi) * 0.4 + math.random() * 0.5 - 0.25
    samples[i] = i <= period + 1 and noise or 0.494 * (samples[i - period] + samples[i - period - 1])
  end
  return samples
end

local function splash()
  local samples, level = {}, 0
  for i = 1, RATE / 2 do
    local left = 1 - 2 * i / RATE
    level = level + (math.random() * 2 - 1 - level) * 0.4 * left
    samples[i] = (level + 0.5 * math.sin(90 * left * left * 2)) * left * left * 0.7
  end
  return samples
end

local PLUCK = audio.sound_from_samples("pluck", pluck(), { rate = RATE })
local SPLASH = audio.sound_from_samples("splash", splash(), { rate = RATE })

local beat = 0

---@param step integer of the scale; 0 is the string's own note
---@param volume number
---@param bus "music"|"effects"
local function note(step, volume, bus)
  local octave = math.floor(step / #SCALE)
  audio.play(PLUCK, { pitch = 2 ^ (octave + SCALE[step % #SCALE + 1] / 12), volume = volume, bus = bus })
end

local function play_beat()
  local at = beat % #TUNE + 1
  local step = tonumber(TUNE:sub(at, at), 16)
  if step then note(step, 0.3, "music") end
  if beat % 4 == 0 then note(BASS[math.ceil(at / 8)] - (beat % 8 == 0 and 5 or 2), 0.35, "music") end
  beat = beat + 1
  molt.wait(BEAT)
end

---A task and not a timer, so that it plays on while the world is paused.
function sounds.play_music()
  while true do
    play_beat()
  end
end

---A run up the scale: longer for a larger catch, and higher for a longer chain.
---@param count integer
---@param chain integer
function sounds.catch(count, chain)
  for i = 1, math.min(count, 7) do
    world.after(0.06 * (i - 1), function()
      note(3 + chain + i, 0.6, "effects")
    end)
  end
end

function sounds.level()
  for _, step in ipairs({ 0, 3, 5, 10 }) do
    world.after(0.5, function()
      note(step, 0.5, "effects")
    end)
  end
end

function sounds.bite()
  audio.play(SPLASH, { bus = "effects" })
end

function sounds.click()
  note(10, 0.4, "effects")
end

return sounds
