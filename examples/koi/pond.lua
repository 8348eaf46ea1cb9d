-- The rules: a koi, its wake, and the buds and beetles that a loop of the wake catches.
local sounds = require("sounds")
local world = molt.world

local pond = { WIDTH = 960, HEIGHT = 540 }
pond.CHAIN = 4.5 -- seconds in which the next catch raises the multiplier

local SPEED = 215 -- units a second
local TURN = 5.2 -- radians a second
local WAKE = 260 -- points of wake, one a frame
local BUDS = 11
local BANK = 18 -- how near the koi may come to the edge

---@alias Point { x: number, y: number }
---@alias Floater { x: number, y: number, angle: number, age: number }
---@alias Splash { x: number, y: number, age: number, text?: string, loop?: number[] }

---@class Round
---@field koi { x: number, y: number, angle: number, safe: number }
---@field spine Point[] the koi's body, from its head
---@field wake Point[] from the oldest
---@field buds Floater[]
---@field beetles Floater[]
---@field blooms Floater[]
---@field splashes Splash[]
---@field score integer
---@field lives integer
---@field level integer
---@field bloomed integer buds opened in this level
---@field chain integer
---@field chain_left number
---@field next_beetle number

---@return Round
function pond.new()
  local spine = {}
  for i = 1, 14 do
    spine[i] = { x = 300 - i * 5, y = 400 }
  end
  return {
    koi = { x = 300, y = 400, angle = 0, safe = 0 },
    spine = spine,
    wake = {},
    buds = {},
    beetles = {},
    blooms = {},
    splashes = {},
    score = 0,
    lives = 3,
    level = 1,
    bloomed = 0,
    chain = 0,
    chain_left = 0,
    next_beetle = 4,
  }
end

---How many buds a level asks for.
---@param level integer
---@return integer
function pond.quota(level)
  return 10 + 4 * level
end

---@param a Point
---@param b Point
local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

---Turns `thing` towards a direction by at most `most` radians, and moves it `step` ahead.
---@param thing { x: number, y: number, angle: number }
---@param x number
---@param y number
---@param most number
---@param step number
local function swim(thing, x, y, most, step)
  if x ~= 0 or y ~= 0 then
    local turn = (math.atan(y, x) - thing.angle + math.pi) % (2 * math.pi) - math.pi
    thing.angle = thing.angle + molt.math.clamp(turn, -most, most)
  end
  thing.x, thing.y = thing.x + math.cos(thing.angle) * step, thing.y + math.sin(thing.angle) * step
end

---@param point Point
---@param loop number[] x1, y1, x2, y2 and so on
local function inside(point, loop)
  local within, ax, ay = false, loop[#loop - 1], loop[#loop]
  for i = 1, #loop, 2 do
    local bx, by = loop[i], loop[i + 1]
    if (ay > point.y) ~= (by > point.y) and point.x < ax + (point.y - ay) / (by - ay) * (bx - ax) then
      within = not within
    end
    ax, ay = bx, by
  end
  return within
end

---Removes the items that pass `test`, and returns them.
---@generic T
---@param list T[]
---@param test fun(item: T): boolean
---@return T[]
local function take(list, test)
  local taken = {}
  for i = #list, 1, -1 do
    if test(list[i]) then taken[#taken + 1] = table.remove(list, i) end
  end
  return taken
end

---@param at Point
---@param color integer
local function scatter(at, color)
  world.burst(at.x, at.y, 14, {
    source = { image = "art/petal.svg" },
    color = color,
    size = { 8, 15 },
    speed = { 60, 190 },
    drag = 3,
    life = { 0.6, 1.3 },
    align = true,
    opacity_over_life = { 1, 1, 0 },
  })
end

---@param round Round
---@param loop number[]
local function catch(round, loop)
  local function caught(thing)
    return thing.age > 0.3 and inside(thing, loop)
  end
  local buds, beetles = take(round.buds, caught), take(round.beetles, caught)
  local count = #buds + 2 * #beetles
  if count == 0 then return end

  round.chain, round.chain_left = math.min(round.chain + 1, 9), pond.CHAIN
  local points = 10 * count * count * round.chain
  round.score, round.bloomed, round.wake = round.score + points, round.bloomed + #buds, {}
  local at = buds[1] or beetles[1]
  table.insert(round.splashes, { x = at.x, y = at.y, age = 0, text = "+" .. points, loop = loop })
  for _, bud in ipairs(buds) do
    table.insert(round.blooms, { x = bud.x, y = bud.y, angle = bud.angle, age = 0 })
    scatter(bud, 0xffc2d8)
  end
  for _, beetle in ipairs(beetles) do
    scatter(beetle, 0xffd166)
  end
  sounds.catch(count, round.chain)

  if round.bloomed >= pond.quota(round.level) then
    round.level, round.bloomed, round.lives = round.level + 1, 0, math.min(round.lives + round.level % 2, 3)
    sounds.level()
  end
end

---Lengthens the wake, and catches what it holds once the koi meets it again.
---@param round Round
local function trail(round)
  local wake = round.wake
  wake[#wake + 1] = { x = round.koi.x, y = round.koi.y }
  if #wake > WAKE then table.remove(wake, 1) end
  for first = 1, #wake - 30 do
    if distance(wake[first], round.koi) < 14 then
      local loop = {}
      for i = first, #wake, 2 do
        loop[#loop + 1] = wake[i].x
        loop[#loop + 1] = wake[i].y
      end
      return catch(round, loop)
    end
  end
end

---@param round Round
---@param dt number
local function spawn(round, dt)
  if #round.buds <= BUDS - 3 then
    local x, y = math.random(140, pond.WIDTH - 140), math.random(130, pond.HEIGHT - 110)
    for i = 1, 3 do
      local angle = i * 2.1 + math.random()
      table.insert(
        round.buds,
        { x = x + 30 * math.cos(angle), y = y + 30 * math.sin(angle), angle = angle, age = 0 }
      )
    end
  end
  round.next_beetle = round.next_beetle - dt
  if round.next_beetle <= 0 and #round.beetles < 1 + round.level then
    round.next_beetle = 8 / (1 + round.level)
    local x = round.koi.x > pond.WIDTH / 2 and -20 or pond.WIDTH + 20
    table.insert(
      round.beetles,
      { x = x, y = math.random(pond.HEIGHT), angle = x < 0 and 0 or math.pi, age = 0 }
    )
  end
end

---@param round Round
local function bite(round)
  local koi = round.koi
  round.lives, round.chain, round.wake, koi.safe = round.lives - 1, 0, {}, 2.5
  table.insert(round.splashes, { x = koi.x, y = koi.y, age = 0 })
  scatter(koi, 0xff5a36)
  world.camera():shake(9)
  sounds.bite()
end

---One step, with the koi steered towards the direction `x`, `y`.
---@param round Round
---@param x number
---@param y number
---@param dt number
function pond.update(round, x, y, dt)
  local koi, clamp = round.koi, molt.math.clamp
  koi.safe, round.chain_left = koi.safe - dt, round.chain_left - dt
  if round.chain_left <= 0 then round.chain = 0 end

  if koi.x ~= clamp(koi.x, BANK, pond.WIDTH - BANK) or koi.y ~= clamp(koi.y, BANK, pond.HEIGHT - BANK) then
    x, y = pond.WIDTH / 2 - koi.x, pond.HEIGHT / 2 - koi.y
  end
  swim(koi, x, y, TURN * dt, SPEED * dt)
  local ahead = koi --[[@as Point]]
  for _, joint in ipairs(round.spine) do
    local pull = 1 - 5 / math.max(distance(joint, ahead), 5)
    joint.x, joint.y = joint.x + (ahead.x - joint.x) * pull, joint.y + (ahead.y - joint.y) * pull
    ahead = joint
  end
  trail(round)
  spawn(round, dt)

  for _, bud in ipairs(round.buds) do
    swim(bud, pond.WIDTH / 2 - bud.x, pond.HEIGHT / 2 - bud.y, 0.3 * dt, (5 + 2 * round.level) * dt)
  end
  for _, beetle in ipairs(round.beetles) do
    -- It rows in strokes, and can be circled between two.
    local stroke = math.max(0, math.sin(beetle.age * 3)) ^ 2
    swim(beetle, koi.x - beetle.x, koi.y - beetle.y, 1.4 * dt, (8 + stroke * (90 + 20 * round.level)) * dt)
  end
  local function biting(beetle)
    return koi.safe <= 0 and distance(beetle, round.spine[2]) < 20
  end
  if #take(round.beetles, biting) > 0 then bite(round) end
  pond.age(round, dt)
end

---Lets blooms wilt and ripples die away.
---@param round Round
---@param dt number
function pond.age(round, dt)
  for _, list in ipairs({ round.buds, round.beetles, round.blooms, round.splashes }) do
    for _, thing in ipairs(list) do
      thing.age = thing.age + dt
    end
  end
  take(round.blooms, function(bloom)
    return bloom.age > 7
  end)
  take(round.splashes, function(splash)
    return splash.age > 2
  end)
end

return pond
