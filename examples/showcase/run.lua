-- The score and the difficulty. Like all state here, it lives at file level, where a reload keeps it.

local tuning = require("tuning")

local run = { score = 0, hits = 0, power = 0, level = 1, level_age = 0 }
run.combo, run.combo_left, run.best_combo = 0, 0, 0

---@param level integer
function run.reset(level)
  run.score, run.hits, run.power, run.level, run.level_age = 0, 0, 0, level, 0
  run.combo, run.combo_left, run.best_combo = 0, 0, 0
end

---@return boolean
function run.over()
  return run.hits >= tuning.lives
end

---@return number pace 1 at level 1
function run.pace()
  return 1 + (run.level - 1) * tuning.pace_per_level
end

---@return integer
function run.multiplier()
  return math.min(1 + math.floor(run.combo / tuning.kills_per_multiplier), tuning.top_multiplier)
end

---@param points integer
---@return integer earned
function run.earn(points)
  local earned = run.over() and 0 or points * run.multiplier()
  run.score = run.score + earned
  return earned
end

function run.extend_combo()
  run.combo, run.combo_left = run.combo + 1, tuning.combo_time
  run.best_combo = math.max(run.best_combo, run.combo)
end

---@param dt number
function run.update(dt)
  if run.over() then return end
  run.combo_left, run.level_age = math.max(0, run.combo_left - dt), run.level_age + dt
  if run.combo_left == 0 then run.combo = 0 end
  if run.level_age > tuning.level_time then
    run.level, run.level_age = run.level + 1, 0
  end
end

return run
