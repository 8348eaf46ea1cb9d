local best = require("best")
local controls = require("controls")
local pickups = require("pickups")
local run = require("run")
local ship = require("ship")
local tuning = require("tuning")
local ui = require("ui")

local function wait_for(t, screen)
  t:step_until(function()
    return ui.screen == screen
  end, 36000)
end

--- Starts a game, and waits for the ship to glide to a stop.
local function start(t)
  t:step()
  t:press("space")
  t:step(60)
  t:equal(ui.screen, "play")
end

molt.test("the demo goes from title to play to result and back", function(t)
  wait_for(t, "play")
  t:equal({ run.hits, run.score, best.score }, { 0, 0, 0 })
  wait_for(t, "result")
  local score = run.score
  t:equal(run.hits, 3)
  t:ok(score > 0)
  wait_for(t, "title")
  t:equal(best.score, score)
  t:equal({ demo = molt.save.read("demo"), best = molt.save.read("best") }, { demo = { score = score } })
end, { args = { "demo" }, frame_limit = 36000 })

molt.test("the keys, the stick and the mouse fly the ship", function(t)
  start(t)
  t:hold("up")
  t:step(30)
  t:near(ship.vy, -tuning.ship_speed, 1)
  t:release("up")
  t:hold("pad:left_stick_down", 0.5)
  t:step(30)
  t:near(ship.vy, tuning.ship_speed / 2, 1)
  t:release("pad:left_stick_down")
  t:move_mouse(300, 400)
  t:step(90)
  t:near({ ship.x, ship.y }, { 300, 400 }, 1)
end)

molt.test("a dash has to recharge", function(t)
  start(t)
  t:press("dash")
  t:step()
  t:equal({ ship.vx, ship.dashing() }, { tuning.dash_speed, true })
  t:step(30)
  t:press("dash")
  t:step()
  t:equal(ship.dashing(), false)
end)

molt.test("a power-up adds a stream of bolts", function(t)
  start(t)
  pickups.drop({ x = ship.x + 60, y = ship.y }, "power", 1)
  t:step_until(function()
    return run.power == 1
  end, 30)
  local guns = t:locals("ship.lua")
  guns.bolts = {}
  t:step_until(function()
    return #guns.bolts > 0
  end, 30)
  t:equal(#guns.bolts, tuning.streams + 1)
end)

molt.test("the autopilot flies for a player who is away, until a key is pressed", function(t)
  start(t)
  t:step(175) -- just short of tuning.autopilot_after, in all
  t:equal({ ship.y, controls.on_autopilot() }, { 270, false })
  t:step_until(function()
    return math.abs(ship.y - 270) > 30
  end, 360)
  t:press("left")
  t:step()
  t:equal(controls.on_autopilot(), false)
end)

molt.test("escape quits", function(t)
  t:press("escape")
  t:equal(t:step_until_quit(1), 0)
end)
