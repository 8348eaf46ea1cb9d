-- What outlasts a scene: how the latest game has gone.

local tuning = require("tuning")

local run = { score = 0, best = 0, lives = 0, bombs = 0, phase = 1, health = 0 }

function run.reset()
  run.score, run.lives, run.bombs, run.phase, run.health = 0, tuning.lives, tuning.bombs, 1, 0
end

---@param points integer
function run.earn(points)
  run.score = run.score + points
  run.best = math.max(run.best, run.score)
end

return run
