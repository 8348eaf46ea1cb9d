local best = require("best")
local run = require("run")
local tuning = require("tuning")
local ui = require("ui")

--- From the title or a result, presses on until a game has begun.
local function start(t)
  t:step_until(function()
    t:press("enter")
    return ui.screen == "play"
  end)
end

local function lose_with(t, score)
  start(t)
  run.score, run.hits = score, tuning.lives
  t:step_until(function()
    return ui.screen == "result"
  end)
end

local function quit(t)
  t:press("escape")
  t:step_until_quit(1)
end

molt.test("the best score is there in the next run, and only a better one replaces it", function(t)
  t:equal({ best.score, best.trouble }, { 12345, "" })
  lose_with(t, 12345)
  t:equal(best.is_new, false)
  lose_with(t, 20)
  t:equal(molt.save.read("best"), { score = 12345 })
  lose_with(t, 12350)
  t:equal({ best.is_new, molt.save.read("best") }, { true, { score = 12350 } })
end, {
  before = function(t)
    lose_with(t, 12345)
  end,
})

molt.test("a score counts when the player quits in the middle of a game", function(t)
  t:equal(best.score, 700)
end, {
  before = function(t)
    start(t)
    run.score = 700
    quit(t)
  end,
})

molt.test("what is scored behind the title doesn't count", function(t)
  t:step_until(function()
    return run.score > 0
  end)
  quit(t)
  t:equal({ best.score, best.trouble, molt.save.read("best") }, { 0, "" })
end)

molt.test("a damaged save is reported and kept, and the game goes on", function(t)
  t:equal({ best.score, best.trouble }, { 0, "Your best score could not be read" })
  lose_with(t, 50)
  t:equal({ best.trouble, molt.save.read("best") }, { "", { score = 50 } })
  t:equal(io.lines("saves/best.save.damaged-1")(), "torn")
end, {
  before = function()
    assert(io.open("saves/best.save", "wb")):write("torn"):close()
  end,
})

molt.test("a save that holds no score is reported", function(t)
  t:step()
  t:equal({ best.score, best.trouble }, { 0, "Your best score could not be read" })
end, {
  before = function()
    molt.save.write("best", { score = "many" })
  end,
})
