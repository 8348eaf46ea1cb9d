local util = { WIDTH = 960, HEIGHT = 540, TURN = 2 * math.pi }

---@alias Point { x: number, y: number }

---@param low number
---@param high number
---@return number
function util.random(low, high)
  return low + (high - low) * math.random()
end

---@param value number
---@param low number
---@param high number
---@return number
function util.clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

---Goes from 0 to 1 as `t` does, fast at first.
---@param t number
---@return number
function util.ease(t)
  return 1 - (1 - util.clamp(t, 0, 1)) ^ 3
end

---@param a Point
---@param b Point
---@return number
function util.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

---@param from Point
---@param to Point
---@return number
function util.angle(from, to)
  return math.atan(to.y - from.y, to.x - from.x)
end

---Moves a thing along its `angle`, and says whether it is still on the screen.
---@param thing { x: number, y: number, angle: number }
---@param distance number
---@return boolean
function util.advance(thing, distance)
  thing.x, thing.y = thing.x + math.cos(thing.angle) * distance, thing.y + math.sin(thing.angle) * distance
  return thing.x > -20 and thing.x < util.WIDTH + 20 and thing.y > -20 and thing.y < util.HEIGHT + 20
end

---Calls `update(item, ...)` on each item, and drops those for which it returns false.
---@generic T
---@param list T[]
---@param update fun(item: T, ...): boolean
function util.update_all(list, update, ...)
  for i = #list, 1, -1 do
    if not update(list[i], ...) then table.remove(list, i) end
  end
end

return util
