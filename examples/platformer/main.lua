-- Fox Trot: run for the flag, and take what coins you can. Edit level.lua and tuning.lua while you play.

local backdrop = require("backdrop")
local fox = require("fox")
local fx = require("fx")
local hud = require("hud")
local level = require("level")
local run = require("run")
local terrain = require("terrain")
local things = require("things")
local tuning = require("tuning")

local input, world = molt.input, molt.world

---@type molt.Game
local game = { title = "Fox Trot", width = 640, height = 360, filter = "nearest" }

input.bind("run_left", { "left", "a", "pad:left", "pad:left_stick_left" })
input.bind("run_right", { "right", "d", "pad:right", "pad:left_stick_right" })
input.bind("drop", { "down", "s", "pad:down", "pad:left_stick_down" })
input.bind("jump", { "space", "up", "w", "pad:a" })
input.bind("again", { "enter", "r", "pad:start" })
input.bind("quit", { "escape", "pad:back" })

-- Brings the world into line with level.lua and tuning.lua.
local function build()
  terrain.load(level)
  things.place()
  fox.tune()
  local camera = world.camera()
  camera.zoom, camera.bounds = tuning.zoom, terrain.bounds()
end

local function start()
  run.reset()
  build()
  fox.respawn()
end

function game.init()
  terrain.init()
  fox.init()
  hud.init()
  fx.fireflies(fox.actor)
  world.camera():follow(fox.actor, { responsiveness = 5, offset_y = 4 })
  start()
end

function game.reloaded()
  build()
end

---@param dt number
function game.update(dt)
  if input.pressed("quit") then molt.quit() end
  if input.pressed("again") then start() end
  if not run.won then run.seconds = run.seconds + dt end
  fox.update()
end

function game.draw()
  backdrop.draw()
  world.draw()
end

return game
