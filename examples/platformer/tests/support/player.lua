-- Plays with a gamepad. `walk` and `leap` head for a column, and end on a floor there.

local fox = require("fox")
local run = require("run")

local player = {}

local function slime_is_near()
  for _, actor in ipairs(molt.world.overlap_box(fox.at.x, fox.at.y - 4, 72, 4)) do
    if actor.name == "slime" then return true end
  end
end

function player.steer(t, amount)
  t:hold("run_left", molt.math.clamp(-amount, 0, 1))
  t:hold("run_right", molt.math.clamp(amount, 0, 1))
end

--- Letting go would cut a jump short, so it presses the other button and only then lets go of the first.
local button, other = "space", "pad:a"
function player.jump(t)
  button, other = other, button
  t:hold(button)
  t:release(other)
end

function player.walk(t, column)
  repeat
    local gap = column * 16 + 8 - fox.at.x
    player.steer(t, gap / 8)
    if fox.body.on_floor and slime_is_near() then player.jump(t) end
    t:step()
    t:equal(run.tumbles, 0, "tumbles on the way to column " .. column)
  until run.won or math.abs(gap) < 2 and fox.body.on_floor
end

function player.leap(t, column)
  player.jump(t)
  player.walk(t, column)
end

return player
