local swim = require("tests.support.swim")

local function floater(x, y)
  return { x = x, y = y, angle = 0, age = 1 }
end

---A round with these buds in the middle, the others far away, and no beetle to come.
local function staged(t, buds)
  local round = swim.start(t)
  round.buds, round.next_beetle = buds, math.huge
  while #buds < 14 do
    table.insert(buds, floater(5000, 0))
  end
  return round
end

local function loop_the_middle(t, round)
  local score = round.score
  for _ = 1, 300 do
    swim.around(t, 400, 300, 110)
    if round.score > score then return end
  end
end

local function lose(t, round)
  round.lives, round.koi.safe = 1, 0
  table.insert(round.beetles, floater(round.koi.x, round.koi.y))
  t:step()
end

molt.test("a loop opens the buds inside it, and scores the square of their number", function(t)
  local round = staged(t, { floater(390, 300), floater(410, 290), floater(400, 320), floater(700, 100) })
  loop_the_middle(t, round)
  t:equal({ round.score, round.bloomed, #round.blooms }, { 90, 3, 3 })
end)

molt.test("a second catch soon after counts double, and a beetle counts as two buds", function(t)
  local round = staged(t, { floater(400, 300) })
  loop_the_middle(t, round)
  for _ = 1, 120 do
    swim.around(t, 400, 300, 110)
  end
  table.insert(round.beetles, floater(400, 300))
  loop_the_middle(t, round)
  t:equal({ round.score, round.lives, #round.beetles }, { 10 + 2 * 40, 3, 0 })
end)

molt.test("a level's last bud brings the next hour", function(t)
  local round = staged(t, { floater(400, 300) })
  round.bloomed = require("pond").quota(1) - 1
  loop_the_middle(t, round)
  t:step(120)
  t:equal(round.level, 2)
  t:equal(require("look").water.deep_color, require("look").hour(2).deep)
end)

molt.test("the keys and a stick steer", function(t)
  local koi = swim.start(t).koi
  t:hold("up")
  t:step(30)
  t:near(koi.angle, -math.pi / 2)
  t:release("up")
  t:hold("pad:left_stick_right", 0.6)
  t:step(30)
  t:near(koi.angle, 0)
end)

molt.test("a pause holds the round", function(t)
  local koi = swim.start(t).koi
  t:press("pad:start")
  t:step()
  local x = koi.x
  t:step(30)
  t:equal(koi.x, x)
  t:ok(molt.world.paused())
  t:click(480, 320)
  t:step(2)
  t:ok(koi.x > x)
end)

molt.test("the last bite ends the round, and the five best scores are kept", function(t)
  local round = swim.start(t)
  round.score = 350
  lose(t, round)
  t:equal(t:locals().screen, "over")
  t:equal(molt.save.read("koi").best, { 500, 400, 350, 300, 200 })
end, {
  before = function()
    molt.save.write("koi", { best = { 500, 400, 300, 200, 100 } })
  end,
})

molt.test("music that was turned off stays off", function(t)
  t:ok(molt.audio.bus("music").muted)
  t:ok(not molt.audio.bus("effects").muted)
end, {
  before = function(t)
    t:click(480, 360)
    t:step()
  end,
})
