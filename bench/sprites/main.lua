-- Sprites that bounce round the window, each a table that is moved and drawn with one call.
-- bench/love/sprites is the same for LÖVE. Arguments: count, width, height, frames.

local gfx = molt.gfx

local WIDTH, HEIGHT, WARM_UP = 800, 600, 5
local game = { width = WIDTH, height = HEIGHT }

---@param index integer
---@return integer
local function argument(index)
  return assert(math.tointeger(molt.args[index]))
end

local count, width, height, frames = argument(1), argument(2), argument(3), argument(4)
local image = gfx.image_from_pixels("sprite", width, height, ("\xff\xc0\x60\xc0"):rep(width * height))

---@type { x: number, y: number, dx: number, dy: number }[]
local sprites = {}
local drawn = 0

function game.init()
  for i = 1, count do
    sprites[i] = { x = i * 7.31 % WIDTH, y = i * 3.17 % HEIGHT, dx = i % 7 - 3.5, dy = i % 5 - 2.5 }
  end
end

-- The moving is here too, so that a slow frame doesn't bring extra updates.
function game.draw()
  if drawn == WARM_UP then print("start") end
  if drawn == WARM_UP + frames then
    print("end", molt.stats().draw_calls)
    molt.quit()
  end
  drawn = drawn + 1

  local sprite = gfx.sprite
  for i = 1, count do
    local s = sprites[i]
    local x, y = s.x + s.dx, s.y + s.dy
    if x < 0 or x > WIDTH then s.dx = -s.dx end
    if y < 0 or y > HEIGHT then s.dy = -s.dy end
    s.x, s.y = x, y
    sprite(image, x, y)
  end
end

return game
