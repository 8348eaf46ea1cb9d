-- The game of the soak. Its scenes take turns, and name all that they make after the visit, so that none of it is
-- asked for again. In this folder 100000 stands for a file's edition, which each save raises.

local gfx, world = molt.gfx, molt.world

local proof = require("proof")
local things = require("things")

local ROUND, RATE = math.tointeger(molt.args[1]), tonumber(molt.args[2])
local SCENES = { "arcade", "toys", "shading", "space", "words" }
local EDITION = 100000

local game = { title = "Soak", id = "soak", width = 48, height = 32, rate = RATE, filter = "nearest" }

local visits = 0
local oldest_closure, scenes
local badge = gfx.image_from_pixels("badge " .. EDITION, 1, 1, { EDITION })

molt.input.bind("action_" .. EDITION, { "space" })
molt.debug.watch("edition " .. EDITION, { EDITION })
molt.task("beat " .. EDITION % 3, things.beat)

function game.init()
  oldest_closure = things.counter()
  scenes = require("scenes")
  molt.audio.play("hum.wav", { loop = true, bus = "music" })
end

function game.update()
  -- update
  oldest_closure()
  if molt.frame() % (2 * ROUND) == 1 then
    world.go_to(SCENES[visits % #SCENES + 1], visits)
    visits = visits + 1
  end
  if molt.frame() % (10 * ROUND) == 2 then
    local progress = molt.save.read("progress") or { visits = 0 }
    molt.save.write("progress", { visits = visits, before = progress.visits })
  end
  if molt.frame() % (20 * ROUND) == 0 then collectgarbage() end -- the heap is about to be measured
  molt.debug.show(molt.frame() % (20 * ROUND) == 3.5 * ROUND)
end

function game.draw()
  gfx.sprite(badge, 40, 20)
  gfx.text(molt.frame() .. " " .. math.random(1000), 0, 20, { size = 8 })
  if proof.due() then proof.draw(EDITION, oldest_closure(), scenes.edition(), scenes.entered) end
end

return game
