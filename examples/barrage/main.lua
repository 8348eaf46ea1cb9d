-- Barrage: get close to the star, and slip between its bullets. Edit patterns.lua while you play.

local art = require("art")
local fight = require("fight")
local menus = require("menus")

local input, world = molt.input, molt.world

---@type molt.Game
local game = { title = "Barrage", width = 960, height = 540 }

input.bind("fly_left", { "left", "a", "pad:left", "pad:left_stick_left" })
input.bind("fly_right", { "right", "d", "pad:right", "pad:left_stick_right" })
input.bind("fly_up", { "up", "w", "pad:up", "pad:left_stick_up" })
input.bind("fly_down", { "down", "s", "pad:down", "pad:left_stick_down" })
input.bind("creep", { "shift", "pad:right_trigger" })
input.bind("bomb", { "space", "pad:a" })
input.bind("confirm", { "space", "enter", "pad:a", "pad:start" })
input.bind("back", { "escape", "pad:back" })

world.scene("title", menus.title)
world.scene("play", fight)
world.scene("result", menus.result)

function game.init()
  world.go_to("title")
end

function game.draw()
  molt.gfx.clear(art.NIGHT)
end

return game
