-- What the level's other letters stand for. Each is an actor with a trigger that only the fox sets off.

local fox = require("fox")
local fx = require("fx")
local run = require("run")
local sounds = require("sounds")
local terrain = require("terrain")
local tuning = require("tuning")

local audio, world = molt.audio, molt.world

local things = {}

local CLIPS = {
  coin = { frames = { 1, 1, 1, 2, 3, 4, 3, 2 }, rate = 12 },
  slime = { frames = { 5, 6, 7, 6 }, rate = 7 },
  toadstool = { frames = { 8 } },
  bounce = { frames = { 9, 10, 10, 8, 9, 8 }, rate = 20, loop = false },
  dark = { frames = { 11 } },
  lit = { frames = { 12, 13 }, rate = 4 },
}

local all ---@type molt.Actor? Their parent, so that they can be disposed together.

---@param x number
---@param y number
---@param clip string
---@param touched fun(actor: molt.Actor)
---@return molt.Actor
local function thing(x, y, clip, touched)
  local actor = world.actor({ parent = all, name = clip })
  actor:add(world.Transform({ x = x, y = y }))
  actor:add(world.Renderable({ source = { image = "art/things.png" } }))
  actor:add(world.Animation({ frame_width = 16, clips = CLIPS, play = clip }))
  actor:add(world.Collider({ radius = 6, offset_y = 2, meets = "fox", on_enter = touched }))
  return actor
end

-- Walks to and fro, and turns at walls, edges and thorns.
---@class Patrol
---@field actor molt.Actor
local Patrol = world.component("Patrol", { needs = { world.Transform } })

---@param dt number
function Patrol:update(dt)
  local at = self.actor:require(world.Transform)
  local ahead, ground = at.x + at.scale_x * 8, { layers = "ground" }
  local blocked = world.raycast(at.x, at.y, ahead, at.y, ground) or terrain.danger(ahead, at.y)
  if blocked or not world.raycast(ahead, at.y, ahead, at.y + 12, ground) then
    at.scale_x = -at.scale_x
  else
    at:move(at.scale_x * tuning.slime_speed * dt, 0)
  end
end

---@type table<string, fun(x: number, y: number, cell: string)>
local makers = {}

function makers.F(x, y)
  if not run.lantern then fox.home = { x = x, y = y + 8 } end
end

function makers.o(x, y, cell)
  run.all_coins = run.all_coins + 1
  if run.taken[cell] then return end
  thing(x, y, "coin", function(coin)
    run.taken[cell], run.coins = true, run.coins + 1
    fx.sparkle(x, y)
    audio.play(sounds.coin)
    coin:dispose()
  end)
end

function makers.s(x, y, cell)
  if run.taken[cell] then return end
  thing(x, y, "slime", function(slime)
    if fox.body.velocity_y <= 0 then return fox.tumble(fx.FUR) end
    run.taken[cell] = true
    fox.body:launch(tuning.stomp_height)
    audio.play(sounds.bounce, { pitch = 1.5 })
    fx.splash(slime:require(world.Transform).x, y, fx.SLIME)
    slime:dispose()
  end):add(Patrol())
end

function makers.T(x, y)
  thing(x, y, "toadstool", function(toadstool)
    toadstool:require(world.Animation):play("bounce")
    fox.body:launch(tuning.toadstool_height)
    audio.play(sounds.bounce)
  end)
end

function makers.L(x, y, cell)
  local lantern = thing(x, y, run.taken[cell] and "lit" or "dark", function(lantern)
    if not run.taken[cell] then fx.sparkle(x, y - 2) end
    run.taken[cell], run.lantern, fox.home = true, cell, { x = x, y = y + 8 }
    lantern:require(world.Animation):play("lit")
  end)
  lantern:require(world.Collider).height = 120 -- so that a jump over it counts
end

function makers.G(x, y)
  local function win()
    if run.won then return end
    fx.confetti(x, y - 32)
    audio.play(sounds.win)
    run.won = true
  end
  local flag = world.actor({ parent = all })
  flag:add(world.Transform({ x = x + 8, y = y - 16 }))
  flag:add(world.Renderable({ source = { image = "art/flag.png" } }))
  local clips = { wave = { from = 1, to = 4, rate = 8 } }
  flag:add(world.Animation({ frame_width = 32, frame_height = 48, clips = clips, play = "wave" }))
  flag:add(world.Collider({ width = 8, height = 160, offset_x = -8, meets = "fox", on_enter = win }))
end

-- Makes them all afresh, less those that have been taken.
function things.place()
  if all then all:dispose() end
  all, run.all_coins = world.actor(), 0
  terrain.each_letter(function(letter, column, row)
    if not makers[letter] then return end
    local x, y = terrain.centre(column, row)
    makers[letter](x, y, column .. "," .. row)
  end)
end

return things
