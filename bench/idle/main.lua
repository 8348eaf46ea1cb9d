-- Reads every file that "files.txt" lists, so that each is watched, and then does nothing. Arguments: seconds.
-- At one update a second there is next to no drawing, while saves are still looked for 60 times a second.

local WARM_UP = 2
local frames = assert(math.tointeger(molt.args[1]))
local game = { rate = 1, width = 16, height = 16 }

function game.init()
  for path in io.lines("files.txt") do
    assert(#molt.files.read(path) > 0)
  end
end

function game.update()
  if molt.frame() == WARM_UP then print("start") end
  if molt.frame() == WARM_UP + frames then print("end", 0) end
  -- Later, so that the measuring is over before the ending begins.
  if molt.frame() == WARM_UP + frames + 1 then molt.quit() end
end

return game
