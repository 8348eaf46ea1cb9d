-- The score. It counts what has happened, so that a change to the tuning applies to a run under way.

local tuning = require("tuning")

local run = {
  elapsed = 0,
  gems = 0,
  falls = 0,
  won = false,
  taken = {}, ---@type table<string, boolean> The gems, by their place on the map.
  best = 0,
}

function run.reset()
  run.elapsed, run.gems, run.falls, run.won, run.taken = 0, 0, 0, false, {}
end

---@return number seconds
function run.time_left()
  return math.max(0, tuning.time + run.gems * tuning.gem_time - run.elapsed)
end

---@return boolean
function run.over()
  return run.won or run.time_left() == 0
end

---@return integer
function run.score()
  return run.gems * 100 + math.floor(run.time_left() * 10)
end

return run
