-- A bit of all that a simulation is made of. Lines that start with "exact" owe nothing to the maths library,
-- and so must be the same on every platform. Those that start with "near" go through sines and powers.

local input, world = molt.input, molt.world
local vec2 = molt.math.vec2

local game = { width = 320, height = 180 }

local hero ---@type molt.Character
local balls, coins = {}, 0
local hits = {} ---@type table<string|number, integer>
local eased = { plain = 0, springy = 0 }
local orbit = vec2(40, 0)
local history = 0

---Folds an event into `history`, which thus depends on the order of all of them.
---@param text string
local function note(text)
  for _, byte in ipairs({ text:byte(1, -1) }) do
    history = history * 31 + byte
  end
end

---@return molt.Actor
local function place(name, x, y, collider)
  local actor = world.actor({ name = name })
  actor:add(world.Transform({ x = x, y = y }))
  actor:add(world.Collider(collider))
  return actor
end

local function bounce(ball, other, contact)
  note(("%s %s %a"):format(ball.name, other.disposed and "gone" or other.name, contact.x))
  for _, key in ipairs({ ball.name, math.random(-50, 50) * 0x100000001, math.random(9) / 8 }) do
    hits[key] = (hits[key] or 0) + 1
  end
  local motion = ball:require(world.Motion)
  local speed, normal = vec2(motion.x, motion.y), vec2(contact.normal_x, contact.normal_y)
  speed = speed - normal * (2 * math.min(speed:dot(normal), 0))
  motion.x, motion.y = speed.x, speed.y
end

local function drop_coin()
  local coin = place("coin", math.random(20, 300), 20, { radius = 6, meets = "hero" })
  coin:add(world.Lifetime({ seconds = 2 + math.random() }))
  world.tween(coin:require(world.Transform), 1, { y = 160 }, { easing = "bounce_out" })
  coin:require(world.Collider).on_enter = function()
    coins = coins + 1
    coin:dispose()
  end
end

function game.init()
  place("floor", 160, 180, { width = 320, height = 20, kind = "wall" })
  place("roof", 160, 0, { width = 320, height = 20, kind = "wall" })
  place("left", 0, 90, { width = 20, height = 180, kind = "wall" })
  place("right", 320, 90, { width = 20, height = 180, kind = "wall" })
  local lift = place("lift", 100, 130, { width = 60, height = 4, kind = "one_way" })
  world.tween(lift:require(world.Transform), 1.3, { x = 220 }, {
    easing = "cubic_in_out",
    yoyo = true,
    repeats = true,
  })
  hero =
    place("hero", 40, 150, { width = 10, height = 16, kind = "solid", layer = "hero" }):add(world.Character())

  for i = 1, 60 do
    local ball =
      place("ball" .. i, 20 + i % 15 * 20, 20 + math.floor(i / 15) * 20, { radius = 3, kind = "solid" })
    ball:add(world.Motion({ x = math.random(-90, 90), y = math.random() * 180 - 90 }))
    ball:require(world.Collider).on_enter = bounce
    balls[i] = ball
  end
  world.every(0.1, drop_coin)
  world.tween(eased, 0.7, { plain = 100 }, { easing = "back_out", yoyo = true, repeats = true })
  world.tween(eased, 0.7, { springy = 100 }, { easing = "elastic_out", yoyo = true, repeats = true })
end

local function report()
  local order, ranked = {}, {}
  for key, count in pairs(hits) do
    order[#order + 1] = key
    ranked[#ranked + 1] = { key = key, count = count }
  end
  table.sort(ranked, function(a, b)
    return a.count > b.count -- with many ties
  end)
  for i, each in ipairs(ranked) do
    ranked[i] = each.key
  end
  print("exact pairs", table.concat(order, " "))
  print("exact ranks", table.concat(ranked, " "))
  for _, ball in ipairs(balls) do
    local at = ball:require(world.Transform)
    print("exact", ball.name, at.x, ("%a"):format(at.y))
  end
  local at = hero.actor:require(world.Transform)
  print("exact hero", at.x, at.y, coins, eased.plain, history, math.random(0))
  print("near", orbit.x, orbit.y, eased.springy, math.exp(molt.time() / 7), math.atan(at.y, at.x))
end

function game.update(dt)
  hero:steer(input.axis("left", "right"))
  if input.pressed("space") then hero:jump() end
  if input.released("space") then hero:end_jump() end
  local at = hero.actor:require(world.Transform)
  local seen = world.raycast(at.x, at.y, math.random(320), 0, { ignore = hero.actor })
  if seen then note(("%s %.17g"):format(seen.actor.name, seen.distance)) end
  orbit = orbit + vec2(math.cos(molt.time() * 3), math.sin(molt.time() * 2)) * dt
  if molt.frame() % 100 == 0 then report() end
end

return game
