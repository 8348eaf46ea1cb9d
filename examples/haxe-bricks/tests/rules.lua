-- A Haxe class is a global of its name, with its statics as fields.
local function main()
  return _G["Main"]
end

molt.test("a brick scores ten points", function(t)
  t:step_until(function()
    return main().score > 0
  end)
  t:equal(main().score % 10, 0)
  t:equal(#molt.world.actors("Brick"), 48 - main().score / 10)
end)

molt.test("a key takes over the paddle, and three misses end the game", function(t)
  t:hold("left")
  t:step(60)
  t:equal(main().paddle.at.x, 42)
  t:step_until(function()
    return main().lives == 1
  end)
  t:step_until(function()
    return not main().playing
  end)
  t:equal({ main().lives, #molt.world.actors("Brick") }, { 3, 48 })
end)
