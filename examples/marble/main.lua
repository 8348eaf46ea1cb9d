-- Marble: roll to the ring before the clock runs out. Edit level.lua and tuning.lua while you play.

local controls = require("controls")
local course = require("course")
local hud = require("hud")
local marble = require("marble")
local run = require("run")
local scenery = require("scenery")
local tuning = require("tuning")

local gfx3d, input, vec3 = molt.gfx3d, molt.input, molt.math.vec3

---@type molt.Game
local game = { title = "Marble", width = 640, height = 360 }

local SUN = { direction = { 0.7, -1, -0.2 }, color = 0xffe8d0, intensity = 0.9, shadow_distance = 24 }
local AMBIENT = { sky = 0x9890c8, ground = 0xd08890 }
local TITLE_VIEW = vec3(4.4, 3.2, 5.2) -- from the marble
local CAMERA_SPEED = 5 -- how quickly it catches up

local world ---@type molt.Node
local focus, view = vec3(), TITLE_VIEW

function game.init()
  world = gfx3d.node()
  scenery.init(world)
  marble.init(world)
  course.update(world)
  marble.reset()
  focus = course.start
end

---@param dt number
local function follow(dt)
  local share = 1 - math.exp(-CAMERA_SPEED * dt)
  focus = focus:lerp(marble.position * vec3(1, 0.3, 1), share)
  view = view:lerp(hud.screen == "play" and tuning.camera or TITLE_VIEW, share / 2)
end

-- A task that is waiting finishes on the code it started with, so these only call named functions.

local function wait_for_confirm()
  repeat
    molt.next_frame()
  until input.pressed("confirm")
end

local function play()
  run.reset()
  marble.reset()
  hud.screen = "play"
  repeat
    molt.next_frame()
  until run.over()
end

local function result()
  run.best = math.max(run.best, run.score())
  hud.screen = "result"
  molt.wait(0.6) -- so that a last, late jump doesn't skip it
  wait_for_confirm()
end

function game.main()
  wait_for_confirm()
  while true do
    play()
    result()
  end
end

---@param dt number
function game.update(dt)
  if input.pressed("quit") then molt.quit() end
  course.update(world)
  if hud.screen == "play" then
    run.elapsed = run.elapsed + dt
    marble.roll(dt, controls.read())
  end
  marble.update(dt)
  scenery.update(dt)
  follow(dt)
end

function game.draw()
  scenery.draw_sky()
  local camera = { position = focus + view, target = focus + vec3(0, 0.3, -2), fov = 0.8 }
  gfx3d.draw(world, { camera = camera, sun = SUN, ambient = AMBIENT, samples = tuning.samples })
  hud.draw()
end

return game
