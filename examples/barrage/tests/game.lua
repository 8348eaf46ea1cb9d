local run = require("run")
local tuning = require("tuning")

local world = molt.world

local function wait_for(t, scene)
  t:step_until(function()
    local current = world.current_scene()
    return current and current.name == scene
  end)
end

local function start(t)
  wait_for(t, "title")
  t:press("enter")
  wait_for(t, "play")
end

molt.test("a player who never dodges loses, and can start again", function(t)
  local function check_fresh_fight()
    t:equal({ run.lives, run.score }, { 2, 0 })
    t:ok(#world.actors(world.Transform) < 250, "the last scene's bullets have gone")
  end
  tuning.lives = 2
  start(t)
  check_fresh_fight()
  wait_for(t, "result")
  t:equal(run.lives, 0)
  t:ok(run.score > 0)

  t:step(40)
  t:press("confirm")
  wait_for(t, "play")
  check_fresh_fight()
  t:press("back")
  wait_for(t, "title")
  t:press("back")
  t:equal(t:step_until_quit(1), 0)
end)

molt.test("every phase can be won", function(t)
  start(t)
  for phase = 1, #tuning.phases do
    t:equal(run.phase, phase)
    run.health = 40
    t:step_until(function()
      return run.phase ~= phase
    end)
  end
  wait_for(t, "result")
  t:ok(run.lives > 0 and run.score > 25000 + 10000 * run.lives)
end)

molt.test("the keys fly, creep and bomb among a thousand bullets", function(t)
  tuning.arena_radius = 400
  start(t)
  local ship = t:locals("fight.lua").ship.at
  local function bullets(reach)
    return #world.overlap_circle(ship.x, ship.y, reach, { layers = "bullet" })
  end

  t:hold("right")
  t:step(30)
  t:hold("shift")
  t:step(30)
  t:near({ ship.x, ship.y }, { tuning.speed / 2 + tuning.creep_speed / 2, 240 }, 0.01)
  t:release("right")
  t:release("shift")
  t:hold("down")
  t:step(140)
  t:near(math.sqrt(ship.x ^ 2 + ship.y ^ 2), 400, 0.01, "the rim stops it")

  t:release("down")
  t:step(170)
  t:ok(bullets(9999) > 1000 and bullets(300) > 100)
  t:press("space")
  t:step(50)
  t:equal({ bullets(300), run.bombs }, { 0, 2 })
end)
