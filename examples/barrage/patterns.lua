-- What the star fires. A pattern is called on every beat, so an edit here shows in the next volley.

local bullets = require("bullets")

local TURN = 2 * math.pi

---@alias Pattern fun(beat: integer, x: number, y: number, aim: number) `aim` is the angle to the ship.

---@type table<string, Pattern>
local patterns = {}

---Petals with lanes between them.
---@param volley Volley
---@param petals integer
---@param turn number
---@param speed number
local function flower(volley, petals, turn, speed)
  for petal = 1, petals do
    for step = 1, 24 do
      local round = step / 24 * TURN
      local angle = turn + (petal + 0.23 * math.sin(round)) * TURN / petals
      bullets.fire(volley, angle, speed * (1 + 0.11 * math.cos(round)))
    end
  end
end

---A star's outline, with a door in the middle of each side.
---@param volley Volley
---@param points integer
---@param turn number
---@param speed number
local function star(volley, points, turn, speed)
  for point = 1, points do
    for side = -1, 1, 2 do
      for step = 0.5, 22 do
        local along = step / 22
        local x = molt.math.lerp(1, 0.6 * math.cos(TURN / points / 2), along)
        local y = side * along * 0.6 * math.sin(TURN / points / 2)
        if math.abs(along - 0.5) > 0.16 then
          bullets.fire(
            volley,
            turn + point * TURN / points + math.atan(y, x),
            speed * math.sqrt(x * x + y * y)
          )
        end
      end
    end
  end
end

---A line of bullets at the ship, so that no place stays safe.
---@param x number
---@param y number
---@param aim number
local function lance(x, y, aim)
  for step = 0, 5 do
    bullets.fire({ x = x, y = y, color = "amber" }, aim, 150 + step * 9)
  end
end

function patterns.bloom(beat, x, y, aim)
  if beat % 20 == 0 then
    local number = beat / 20
    flower({ x = x, y = y, color = number % 2 == 0 and "rose" or "sky" }, 10, number * TURN / 20, 76)
  end
  if beat % 50 == 49 then lance(x, y, aim) end
end

function patterns.pinwheel(beat, x, y, aim)
  if beat % 22 < 14 then
    for arm = 1, 7 do
      for strand = 0, 1 do
        bullets.fire({ x = x, y = y, color = "sky" }, arm * TURN / 7 + beat * 0.03, 84 + strand * 4)
        bullets.fire({ x = x, y = y, color = "violet" }, arm * TURN / 7 - beat * 0.02, 100 + strand * 4)
      end
    end
  end
  if beat % 60 == 59 then lance(x, y, aim) end
end

function patterns.starfall(beat, x, y, aim)
  if beat % 18 == 0 then
    local number = beat / 18
    star({ x = x, y = y, color = number % 2 == 0 and "sky" or "violet" }, 7, number * 0.2, 105)
  end
  if beat % 54 == 45 then lance(x, y, aim) end
end

function patterns.galaxy(beat, x, y, aim)
  if beat % 20 == 0 then
    local way = beat % 40 == 0 and 1 or -1
    local volley = bullets.wheel(x, y, way == 1 and "violet" or "rose", way * 0.16)
    for arm = 1, 16 do
      for step = 1, 16 do
        bullets.fire(volley, beat + arm * TURN / 16 - way * step * 0.012, 68 + step * 1.3)
      end
    end
  end
  if beat % 60 == 50 then lance(x, y, aim) end
end

function patterns.nova(beat, x, y, aim)
  if beat % 32 == 0 then
    flower(bullets.wheel(x, y, "rose", 0.1), 12, beat, 70)
  elseif beat % 32 == 16 then
    star(bullets.wheel(x, y, "sky", -0.1), 8, beat, 100)
  end
  if beat % 3 == 0 then
    for arm = 1, 5 do
      bullets.fire({ x = x, y = y, color = "violet" }, arm * TURN / 5 + beat * 0.045, 110)
    end
  end
  if beat % 48 == 40 then lance(x, y, aim) end
end

return patterns
