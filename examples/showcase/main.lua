-- Afterglow. Leave it running and edit any file in this folder: tuning.lua is the place to start.
-- `molt run examples/showcase -- demo` lets the autopilot play.

local best = require("best")
local controls = require("controls")
local enemies = require("enemies")
local fx = require("fx")
local music = require("music")
local pickups = require("pickups")
local run = require("run")
local scenery = require("scenery")
local ship = require("ship")
local sounds = require("sounds")
local tuning = require("tuning")
local ui = require("ui")
local waves = require("waves")

local gfx, input = molt.gfx, molt.input

---@class Afterglow: molt.Game
local game = { title = "Afterglow", id = "afterglow", width = 960, height = 540 }

local DEMO = molt.args[1] == "demo"

---@param level integer
---@param autopilot boolean
local function start(level, autopilot)
  controls.locked, controls.idle = autopilot, 0
  run.reset(level)
  ship.reset()
  enemies.reset()
  pickups.reset()
  waves.reset()
end

---@param dt number
local function step(dt)
  run.update(dt)
  waves.update(dt)
  ship.update(dt, controls.read(dt, ship))
  enemies.update(dt, ship)
  pickups.update(dt, ship)
  fx.update(dt)
end

---Starts a game for the title to stand in front of, already some seconds old.
local function start_attract()
  start(4, true)
  run.power = 3
  for _ = 1, 207 do
    step(1 / 60)
  end
end

---@return boolean
local function confirmed()
  return input.pressed("confirm") or DEMO and ui.age > 3
end

-- A task that is waiting finishes on the code it started with, so these only call named functions.

local function title()
  ui.show("title")
  sounds.bus.muted = true
  start_attract()
  repeat
    if run.over() then start_attract() end
    molt.next_frame()
  until confirmed()
end

local function play()
  ui.show("play")
  sounds.bus:stop()
  sounds.bus.muted = false
  music.set_beat(true)
  start(1, DEMO)
  repeat
    molt.next_frame()
  until run.over()
  music.set_beat(false)
  molt.wait(1.2)
end

local function result()
  best.offer(run.score)
  ui.show("result")
  molt.wait(0.8) -- so that a last, late dash doesn't skip it
  repeat
    molt.next_frame()
  until confirmed()
end

function game.init()
  best.load(DEMO and "demo" or "best") -- the autopilot has a record of its own
  sounds.make()
  music.start()
end

function game.quit()
  if ui.screen == "play" then best.offer(run.score) end
end

---Making sounds takes a moment, so it isn't left to a top level, which runs again with every save.
---@param path string
function game.reloaded(path)
  if path == "sounds.lua" or path == "synth.lua" then sounds.make() end
  if path == "music.lua" or path == "synth.lua" then music.make() end
end

function game.main()
  while true do
    title()
    play()
    result()
  end
end

---@param dt number
function game.update(dt)
  if input.pressed("quit") then molt.quit() end
  music.bus.volume, sounds.bus.volume = tuning.music_volume, tuning.effects_volume
  ui.update(dt)
  step(dt * fx.time_scale())
end

function game.draw()
  scenery.draw()
  gfx.push()
  gfx.translate(fx.shake_offset())
  pickups.draw()
  enemies.draw()
  ship.draw()
  fx.draw()
  enemies.draw_orbs()
  gfx.pop()
  ui.draw()
end

return game
