-- Plays with a gamepad: it heads for the next gem or the goal, and jumps where the floor ends.

local course = require("course")
local marble = require("marble")

local vec3 = molt.math.vec3
local FLAT = vec3(1, 0, 1)

local player = {}

local function lean(t, less, more, amount)
  t:hold(less, math.max(0, -amount))
  t:hold(more, math.max(0, amount))
end

function player.steer(t)
  local at, goal = marble.position, nil
  for _, thing in ipairs(course.things) do
    if thing.kind:find("[o*G+]") and thing.home.z < at.z - 0.4 then goal = thing.home end
  end
  if not goal then return end
  local push = ((goal - at) * FLAT):normalize() * 5.5 - marble.velocity * FLAT * 0.8
  push = push / math.max(1.001, push:length())
  lean(t, "roll_left", "roll_right", push.x)
  lean(t, "roll_ahead", "roll_back", push.z)

  local ahead = at * FLAT + vec3(0, 0, -0.2)
  local tile, nearest = course.nearest(ahead)
  if not tile or nearest:distance(ahead) > 0.1 then t:press("pad:a") end
end

return player
