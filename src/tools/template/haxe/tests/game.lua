-- Run these with `molt test`. Each starts the game afresh, with no window. Tests are Lua, in which a Haxe
-- class is a global with its statics as fields.

molt.test("the player moves right while the key is held", function(t)
  local main = _G["Main"]
  local start = main.player.x
  t:hold("right")
  t:step(30)
  t:near(main.player.x, start + main.SPEED / 2, 0.01)
  t:pixel_is(main.player.x, main.player.y, main.COLOR)
end)

molt.test("a coin scores a point", function(t)
  local main = _G["Main"]
  main.coin = main.player - molt.math.vec2(0, 100)
  t:hold("move_up")
  t:step_until(function()
    return main.score > 0
  end)
  t:equal(main.score, 1)
end)
