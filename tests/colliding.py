"""Short scripts about colliders, for the tests."""

PRELUDE = """
local world = molt.world

-- An actor, its Transform and its Collider.
local function put(name, x, y, options, motion)
  local actor = world.actor({ name = name })
  local transform = actor:add(world.Transform({ x = x, y = y }))
  if motion then actor:add(world.Motion(motion)) end
  return actor, transform, actor:add(world.Collider(options))
end
local function box(name, x, y, width, height, kind, motion)
  return put(name, x, y, { width = width, height = height, kind = kind }, motion)
end
local function steps(count) for _ = 1, count or 1 do molt.wait(0) end end
local function say(...)
  local words = table.pack(...)
  for i = 1, words.n do
    local word = words[i]
    if type(word) == "number" then word = ("%.3f"):format(word):gsub("%.?0+$", ""):gsub("^%-0$", "0") end
    words[i] = type(word) == "userdata" and (word.disposed and "gone" or word.name) or tostring(word)
  end
  print(table.concat(words, " "))
end
-- Has a collider say all that it hears.
local function listen(collider, ...)
  for _, event in ipairs(... and { ... } or { "enter", "stay", "exit" }) do
    collider["on_" .. event] = function(self, other) say(event, self, other) end
  end
end
"""


def script(body):
    return f"{PRELUDE}\nreturn {{ main = function()\n{body}\nend }}"


def play(game, body):
    """The lines that `body` prints, run as the game's main task."""
    return game.output(script(body), frames=None)
