-- The hero: a Character for the moving, and an Animation that shows what it is doing.

local fx = require("fx")
local run = require("run")
local sounds = require("sounds")
local terrain = require("terrain")
local tuning = require("tuning")

local audio, input, world = molt.audio, molt.input, molt.world

---@class Fox
---@field actor molt.Actor
---@field at molt.Transform Of its feet.
---@field body molt.Character
local fox = { home = { x = 0, y = 0 } }

local CLIPS = {
  stand = { frames = { 1, 1, 2, 2, 1, 1, 2, 2, 1, 3, 2, 2 }, rate = 6 },
  run = { from = 4, to = 9, rate = 16 },
  rise = { frames = { 10 } },
  fall = { frames = { 11 } },
}

local shape ---@type molt.Transform Flips and squashes the picture, about the feet.
local animation ---@type molt.Animation
local dust ---@type molt.Particles

function fox.init()
  fox.actor = world.actor({ name = "fox" })
  fox.at = fox.actor:add(world.Transform())
  fox.actor:add(world.Collider({ kind = "solid", layer = "fox", width = 10, height = 14, offset_y = -7 }))
  fox.body = fox.actor:add(world.Character())
  dust = fox.actor:add(fx.dust())

  shape = world.actor({ parent = fox.actor }):add(world.Transform())
  local picture = world.actor({ parent = shape.actor })
  picture:add(world.Transform({ y = -12 }))
  picture:add(world.Renderable({ source = { image = "art/fox.png" }, z_index = 1 }))
  animation = picture:add(world.Animation({ frame_width = 24, clips = CLIPS }))
end

function fox.tune()
  for name, value in pairs(tuning.fox) do
    fox.body[name] = value
  end
end

function fox.respawn()
  fox.at:teleport(fox.home.x, fox.home.y)
  fox.body.velocity_x, fox.body.velocity_y = 0, 0
  fox.body:steer(0)
  fox.actor.enabled = true
  world.camera():snap()
end

---@param color integer Of what flies up.
function fox.tumble(color)
  if not fox.actor.enabled or run.won then return end
  run.tumbles = run.tumbles + 1
  fx.splash(fox.at.x, fox.at.y - 4, color)
  world.camera():shake(5)
  audio.play(sounds.tumble)
  fox.actor.enabled = false
  world.after(0.7, fox.respawn)
end

---@param height number As a part of its own.
local function squash(height)
  shape.scale_y = height
  world.tween(shape, 0.25, { scale_y = 1 }, { easing = "back_out" })
  dust:burst(6)
end

---@param steering number
local function show(steering)
  local body = fox.body
  if steering ~= 0 then
    shape.scale_x = steering < 0 and -1 or 1
    world.camera().offset_x = shape.scale_x * tuning.look_ahead
  end
  if body.jumped then
    squash(1.25)
    audio.play(sounds.jump)
  end
  if body.landed then squash(0.75) end
  dust.emitting = body.on_floor and math.abs(body.velocity_x) > 20
  if body.on_floor then
    animation:play(dust.emitting and "run" or "stand")
  else
    animation:play(body.velocity_y < 0 and "rise" or "fall")
  end
end

function fox.update()
  if not fox.actor.enabled then return end
  local steering = run.won and 0 or input.axis("run_left", "run_right")
  fox.body:steer(steering)
  if input.pressed("jump") then fox.body:jump() end
  if input.released("jump") then fox.body:end_jump() end
  if input.pressed("drop") then fox.body:drop() end
  fox.at.x = math.max(6, math.min(fox.at.x, terrain.bounds().width - 6))
  show(steering)

  local danger = terrain.danger(fox.at.x, fox.at.y - 8)
  if danger then fox.tumble(danger == "water" and fx.WATER or fx.FUR) end
end

return fox
