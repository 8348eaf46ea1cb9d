-- Calls gfx.sprite in one frame, and an empty C function with the same arguments in the next. Prints the seconds
-- of each pair. Arguments: how many calls, and the name of one of the cases below.

local gfx = molt.gfx
local game = { width = 800, height = 600, unsafe = true }

local WARM_UP = 10
local count = assert(math.tointeger(molt.args[1]))
local image = gfx.image_from_pixels("sprite", 8, 8, ("\xff\xc0\x60\xc0"):rep(64))

-- This only returns a field of its state, which is 0 in a running thread, and so means no results.
local empty = assert(package.loadlib("liblua.so.5.5", "lua_status"))

---@type table<string, fun(call: function)>
local cases = {}

function cases.plain(call)
  for i = 1, count do
    call(image, i % 512 + 0.5, i % 256 + 0.25)
  end
end

function cases.full(call)
  for i = 1, count do
    call(image, i % 512 + 0.5, i % 256 + 0.25, i * 0.01, 1.5, 0.75, 0xff6060)
  end
end

function game.draw()
  cases[molt.args[2]](molt.frame() % 2 == 1 and gfx.sprite or empty)
end

local drawing = 0.0

function game.update()
  local stats = molt.stats()
  if molt.frame() % 2 == 0 then
    assert(stats.quads == count, "some sprites were not drawn")
    drawing = stats.script_time
  elseif molt.frame() > WARM_UP then
    print(drawing, stats.script_time)
  end
end

return game
