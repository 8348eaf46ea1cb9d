-- Closures, a class and a component that live through every edit of this file.

local world = molt.world

local things = {}

things.level = {}
for i = 1, 50 do
  things.level[i] =
    { height = math.random(9), at = molt.math.vec2(i, 100000), name = ("rock %d "):format(100000):rep(5) }
end

function things.counter()
  local calls = 0
  return function()
    calls = calls + 1
    return 100000
  end
end

function things.beat()
  while true do
    molt.wait(0.5)
  end
end

things.Bob = world.component("Bob", { needs = { world.Transform }, edition = 100000 })

function things.Bob:update()
  self.actor:require(world.Transform).rotation = molt.time() % 6
end

function things.Bob:draw()
  molt.gfx.circle(0, 0, 2, 100000)
end

function things.actor(x, y, ...)
  local actor = world.actor({ name = "made in frame " .. molt.frame() })
  actor:add(world.Transform({ x = x, y = y }))
  for _, component in ipairs({ ... }) do
    actor:add(component)
  end
  return actor
end

return things
