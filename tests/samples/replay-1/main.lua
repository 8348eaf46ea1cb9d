-- Prints what every kind of line in game.replay gives it.

local input, world = molt.input, molt.world
local game = {}
local view

function game.init()
  print(molt.args[1], io.open("best"):read("a") == "12\0\n", io.open("absent") == nil)
  local actor = world.actor()
  actor:add(world.Transform())
  view = actor:add(world.Renderable({ source = { image = "a.png" } }))
end

function game.update()
  print(
    molt.frame(),
    math.random(100),
    view.width,
    os.clock(),
    os.clock(),
    os.date("%H:%M"),
    os.getenv("NAME")
  )
  print(
    molt.window.size(),
    molt.window.fullscreen(),
    input.mouse(),
    select(2, input.wheel()),
    "'" .. input.text() .. "'"
  )
  print(
    input.down("a"),
    input.down("mouse:right"),
    input.gamepad(1),
    input.down("pad:x"),
    input.value("pad:left_trigger")
  )
end

return game
