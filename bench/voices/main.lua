-- Loops a number of voices of one sound: `molt run bench/voices -- COUNT CHANNELS RATE PITCH`.

local game = { rate = 1, width = 8, height = 8 } -- so that nearly all of the time is the mixer's

function game.init()
  local count, channels, rate, pitch = table.unpack(molt.args)
  local samples = {}
  for i = 1, 96000 do
    samples[i] = math.sin(i / 20)
  end
  local format = { channels = math.tointeger(channels), rate = math.tointeger(rate) }
  local sound = molt.audio.sound_from_samples("tone", samples, format)
  for i = 1, tonumber(count) do
    molt.audio.play(sound, { loop = true, pitch = tonumber(pitch), volume = 0.005, position = i / 200 })
  end
end

return game
