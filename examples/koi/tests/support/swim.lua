-- Plays with the mouse, as a player would.
local swim = {}

function swim.start(t)
  t:press("enter")
  t:step()
  return t:locals().round
end

---Leads the koi clockwise round a place for one frame.
function swim.around(t, x, y, radius)
  local koi = t:locals().round.koi
  local angle = math.atan(koi.y - y, koi.x - x) + 0.6
  t:move_mouse(x + radius * math.cos(angle), y + radius * math.sin(angle))
  t:step()
end

return swim
