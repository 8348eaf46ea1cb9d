-- What the enemies are and do, and the orbs that they fire. waves.lua sends them in.

local fx = require("fx")
local pickups = require("pickups")
local run = require("run")
local sounds = require("sounds")
local tuning = require("tuning")
local util = require("util")

local gfx = molt.gfx

---@class Enemy
---@field kind string A key of KINDS, and the name of a picture in art/.
---@field x number
---@field y number
---@field path fun(time: number): number, number Where it is at each age.
---@field age number
---@field damage number
---@field flash number
---@field reload number
---@field fuse? number The time until a blast reaches it.

-- `size` is that of the explosion. Every `reload` seconds, a kind with `orbs` fires that many at the ship.
local KINDS = {
  moth = { radius = 17, health = 1, points = 10, size = 1, flap = 0.35 },
  wasp = { radius = 19, health = 3, points = 30, size = 1.4, flap = 0.1, orbs = 1, reload = 1.9 },
  lantern = { radius = 22, health = 4, points = 50, size = 2.5, flap = 0, blast = true },
  queen = { radius = 46, health = 40, points = 250, size = 4, flap = 0.15, orbs = 7, reload = 1.5 },
}

local enemies = {
  list = {}, ---@type Enemy[]
  orbs = {}, ---@type { x: number, y: number, angle: number }[]
}

function enemies.reset()
  enemies.list, enemies.orbs = {}, {}
end

---@param kind string
---@param path fun(time: number): number, number
function enemies.spawn(kind, path)
  local x, y = path(0)
  local enemy = { kind = kind, x = x, y = y, path = path, age = 0, damage = 0, flash = 0 }
  enemy.reload = util.random(0.3, 1)
  table.insert(enemies.list, enemy)
end

---Lets a bolt hit the first enemy that it touches.
---@param bolt Point
---@return boolean hit
function enemies.shoot(bolt)
  for _, enemy in ipairs(enemies.list) do
    if enemy.x < util.WIDTH - 30 and util.distance(enemy, bolt) < KINDS[enemy.kind].radius + 4 then
      enemy.damage, enemy.flash = enemy.damage + 1, 1
      fx.sparks(bolt, tuning.friend, 2, 260)
      sounds.play("hit", bolt)
      return true
    end
  end
  return false
end

---@param enemy Enemy
local function destroy(enemy)
  local kind = KINDS[enemy.kind]
  if not run.over() then
    run.extend_combo()
    fx.label(enemy, "+" .. run.earn(kind.points))
  end
  fx.explode(enemy, kind.blast and tuning.gold or tuning.fire, kind.size)
  sounds.play("blast", enemy, 1.4 / kind.size ^ 0.8)
  pickups.drop(enemy, "gem", math.floor(kind.size ^ 2))
  if enemy.kind == "queen" then
    pickups.drop(enemy, run.hits > 0 and run.power > 0 and "life" or "power", 1)
  end
  if not kind.blast then return end
  fx.ring(enemy, tuning.gold, tuning.blast_radius)
  for _, other in ipairs(enemies.list) do
    local reach = util.distance(enemy, other) / tuning.blast_radius
    if reach < 1 then other.fuse = reach * util.random(0.1, 0.4) end
  end
end

---@param enemy Enemy
---@param dt number
---@param ship Ship
---@return boolean alive
local function update_enemy(enemy, dt, ship)
  local kind = KINDS[enemy.kind]
  enemy.age, enemy.flash = enemy.age + dt * run.pace(), math.max(0, enemy.flash - 9 * dt)
  enemy.x, enemy.y = enemy.path(enemy.age)
  enemy.fuse = enemy.fuse and enemy.fuse - dt
  if kind.orbs and enemy.x < util.WIDTH and enemy.x > ship.x + 120 and not run.over() then
    enemy.reload = enemy.reload - dt * run.pace()
    for i = 1, enemy.reload < 0 and kind.orbs or 0 do
      local angle = util.angle(enemy, ship) + (i - (kind.orbs + 1) / 2) * tuning.orb_spread
      table.insert(enemies.orbs, { x = enemy.x, y = enemy.y, angle = angle })
      enemy.reload = kind.reload
    end
  end
  local gap = run.over() and math.huge or util.distance(enemy, ship) - kind.radius
  if ship.dashing() and gap < 34 then
    enemy.damage, enemy.flash = enemy.damage + 4, 1
  elseif gap < ship.radius then
    enemy.damage = enemy.damage + 1
    ship.hurt()
  end
  if enemy.damage < kind.health and (enemy.fuse or 1) > 0 then return enemy.x > -120 end
  destroy(enemy)
  return false
end

---@param orb { x: number, y: number, angle: number }
---@param dt number
---@param ship Ship
---@return boolean alive
local function update_orb(orb, dt, ship)
  local gap = run.over() and math.huge or util.distance(orb, ship)
  if ship.dashing() and gap < 60 then
    pickups.drop(orb, "gem", 2)
  elseif gap < ship.radius + 5 then
    ship.hurt()
  else
    return util.advance(orb, tuning.orb_speed * run.pace() * dt)
  end
  return false
end

---@param dt number
---@param ship Ship
function enemies.update(dt, ship)
  util.update_all(enemies.list, update_enemy, dt, ship)
  util.update_all(enemies.orbs, update_orb, dt, ship)
end

function enemies.draw()
  gfx.blend("add")
  for _, enemy in ipairs(enemies.list) do
    local kind = KINDS[enemy.kind]
    fx.glow(enemy, kind.radius * 2.4, kind.blast and tuning.gold or tuning.danger, 0.55)
  end
  gfx.blend("alpha")
  for _, enemy in ipairs(enemies.list) do
    local image, next_x, next_y = gfx.image("art/" .. enemy.kind .. ".svg"), enemy.path(enemy.age + 0.05)
    local flap = KINDS[enemy.kind].flap
    local tilt = flap * 3 * math.atan(enemy.y - next_y, math.abs(enemy.x - next_x) + 2)
    local span = 1 - flap * math.sin(enemy.age * 7 + enemy.x / 50) ^ 2
    gfx.sprite(image, enemy.x, enemy.y, tilt, 1, span)
    if enemy.flash > 0 then -- a picture added to itself goes towards white
      gfx.blend("add")
      gfx.sprite(image, enemy.x, enemy.y, tilt, 1, span, nil, enemy.flash)
      gfx.blend("alpha")
    end
  end
end

---Apart from `draw`, so that they can go on top: no explosion should hide one.
function enemies.draw_orbs()
  for _, orb in ipairs(enemies.orbs) do
    gfx.sprite(gfx.image("art/orb.svg"), orb.x, orb.y, orb.angle)
  end
end

return enemies
