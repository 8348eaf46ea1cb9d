local fox = require("fox")
local player = require("tests.support.player")
local run = require("run")

molt.test("the level can be finished with every coin", function(t)
  local function follow(route)
    for move, column in route:gmatch("(%a+) ([%d.]+)") do
      player[move](t, tonumber(column))
    end
  end
  t:step(6)
  follow([[
    leap 5, walk 7, walk 9.1, leap 13.2, walk 17, leap 20, leap 21, walk 20, leap 17, walk 15, walk 17.4,
    leap 21, walk 24, walk 25, walk 30.4, leap 34.6, walk 37, leap 41, walk 42, leap 46, walk 47, leap 50, walk 53
  ]])
  player.steer(t, 1) -- onto the toadstool
  t:step_until(function()
    return fox.body.velocity_y < 0
  end)
  player.steer(t, (55.5 * 16 - fox.at.x) / 48)
  t:step_until(function()
    return fox.at.y < 7 * 16
  end)
  follow([[
    walk 58, leap 60, walk 62.4, leap 66, walk 67, walk 70, walk 74.4, leap 78.4, walk 81, leap 85, walk 88,
    leap 90, walk 99
  ]])
  t:equal({ run.won, run.coins, run.all_coins }, { true, 29, 29 })

  t:press("again")
  t:step()
  t:equal({ run.won, run.coins, run.all_coins }, { false, 0, 29 })
end)

for _, danger in ipairs({
  { name = "thorns", level = "F..L...^..#\n###########\n" },
  { name = "a slime", level = "F..L...s..#\n###########\n" },
  { name = "water", level = "F..L......#\n#######~~##\n" },
}) do
  molt.test("the fox goes back to its lantern from " .. danger.name, function(t)
    t:locals().level = danger.level
    t:press("again")
    t:hold("right")
    t:step_until(function()
      return run.tumbles > 0
    end, 300)
    t:release("right")
    t:step_until(function()
      return fox.actor.enabled
    end, 60)
    t:equal({ run.tumbles, fox.at.x }, { 1, 56 })
  end)
end
