-- The scene that is played. Its actors, timers, tweens and camera all go when it ends.

local Ship = require("ship")
local Star = require("star")
local art = require("art")
local bullets = require("bullets")
local hud = require("hud")
local run = require("run")
local tuning = require("tuning")

local world = molt.world

local fight = {}

local star ---@type Star
local ship ---@type Ship
local focus ---@type molt.Transform What the camera follows.
local ending = false

local function finish()
  ending, star.pattern, star.prey = true, nil, nil
  world.tween(world.camera(), 2, { zoom = 1.5, rotation = 0.2 }, { easing = "sine_in_out" })
  world.after(2, function()
    world.go_to("result")
  end)
end

local function open_fire()
  if not ending then
    star.pattern, star.beat = tuning.phases[run.phase].pattern, 0
  end
end

local function begin_phase()
  local phase = tuning.phases[run.phase]
  hud.announce(phase.pattern)
  run.health = phase.health
  local place = { x = math.random(-70, 70), y = math.random(-50, 50) }
  world.tween(star.at, 1.5, place, { easing = "cubic_in_out", on_finish = open_fire })
end

local function end_phase()
  star.pattern = nil
  run.phase = run.phase + 1
  run.bombs = math.min(run.bombs + 1, tuning.bombs)
  run.earn(5000)
  bullets.clear(star.at.x, star.at.y, 1100)
  art.sparks(star.at.x, star.at.y, 300, art.palette.amber, 900)
  hud.flash(0xffffff, 0.35)
  world.camera():shake(12, 0.8)
  if run.phase <= #tuning.phases then return begin_phase() end
  run.health = 0
  run.earn(10000 * run.lives)
  world.tween(star.at, 1.2, { scale = 0 }, { easing = "back_in" })
  finish()
end

---@param shot molt.Actor
---@param contact molt.Contact
local function star_is_hit(_, shot, contact)
  shot:dispose()
  if not star.pattern then return end
  art.sparks(contact.x, contact.y, 1, art.palette.amber, 260)
  star:flash()
  run.earn(10)
  run.health = run.health - 1
  if run.health <= 0 then end_phase() end
end

---@param y number
---@return molt.Actor
local function actor_at(y)
  return world.actor():add(world.Transform({ y = y })).actor
end

function fight.init()
  run.reset()
  ending = false
  art.backdrop()
  star = actor_at(0):add(Star())
  star.actor:add(world.Collider({ radius = 32, layer = "star", meets = "shot", on_enter = star_is_hit }))
  ship = actor_at(240):add(Ship({ foe = star.at }))
  star.prey = ship.at
  focus = actor_at(120):require(world.Transform)

  local camera = world.camera()
  camera:follow(
    focus.actor,
    { responsiveness = 5, bounds = { x = -700, y = -500, width = 1400, height = 1000 } }
  )
  camera.offset_y = -20 -- half of the status bar
  camera.zoom = 1.8
  world.tween(camera, 1.4, { zoom = 1 }, { easing = "cubic_out" })

  hud.status()
  hud.flash(art.NIGHT, 1)
  begin_phase()
end

function fight.update()
  if molt.input.pressed("back") then world.go_to("title") end
  if not ship.actor.disposed then
    focus.x, focus.y = (ship.at.x + star.at.x) / 2, (ship.at.y + star.at.y) / 2
  elseif not ending then
    finish()
  end
end

return fight
