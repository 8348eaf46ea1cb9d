local hud = require("hud")
local player = require("tests.support.player")
local run = require("run")

local function start(t)
  t:step(40) -- a result can't be skipped at once
  t:press("enter")
  t:step()
  t:equal(hud.screen, "play")
end

molt.test("it can be won, and then lost by sitting still", function(t)
  start(t)
  t:step_until(function()
    player.steer(t)
    return hud.screen == "result"
  end)
  local score = run.score()
  t:ok(run.won and run.time_left() > 0)
  t:ok(run.gems >= 8 and score > 100 * run.gems)
  t:equal(run.best, score)

  t:unplug()
  start(t)
  t:step_until(function()
    return hud.screen == "result"
  end)
  t:equal({ run.won, run.gems, run.time_left(), run.score(), run.best }, { false, 0, 0, 0, score })
end)
