-- A box of toys to knock about: rigid bodies, joints and the mouse.

local gfx, input, world, physics = molt.gfx, molt.input, molt.world, molt.physics
local parts, toys = require("parts"), require("toys")

---@type molt.Game
local game = { title = "Toybox", width = 640, height = 360 }

local GRAVITY = 500 -- edit this while the game runs
local WHEEL_SPEED = 14
local FLOOR = 330
local HELP = "drag a toy   ·   right click: a ball   ·   arrows: drive   ·   tab: x-ray   ·   R: tidy up"

local axles = {} ---@type molt.Joint[]
local grip ---@type molt.Joint?
local shade ---@type molt.Actor

local function build_room()
  local wallpaper = world.actor()
  wallpaper:add(world.Transform({ x = 320, y = 180 }))
  wallpaper:add(world.Renderable({ source = { image = "art/room.svg" } }))
  -- The walls and the ceiling are out of sight, and thick enough to stop whatever is thrown at them.
  parts.plank(320, FLOOR + 100, 1040, 200, 0x1b1830, "static")
  parts.plank(320, -300, 1040, 200, 0x1b1830, "static")
  parts.plank(-100, 80, 200, 560, 0x1b1830, "static")
  parts.plank(740, 80, 200, 560, 0x1b1830, "static")
end

local function build_toys()
  toys.pyramid(250, FLOOR, 6)
  toys.wrecking_ball(210, 4, 13, 0.85)
  toys.windmill(410, 130)
  toys.bridge(400, 610, 280, FLOOR)
  toys.yoyo(330, 70)
  axles = toys.car(540, 250)
  for i = 1, 6 do
    parts.ball(385 + i * 9, 90 - i * 35, 7 + i % 3 * 2, parts.PAINTS[i])
  end
end

--- While the button is down, a joint pulls what was under the mouse towards it.
---@param x number
---@param y number
local function use_hand(x, y)
  if grip and (grip.disposed or not input.down("mouse:left")) then
    grip:dispose()
    grip = nil
  end
  if not grip and input.pressed("mouse:left") then
    local body = physics.body_at(x, y)
    grip = body and physics.joint({ kind = "drag", body = body, anchor = { x, y } })
  end
  if grip then grip.target = { x, y } end
end

world.scene("playroom", {
  init = function()
    build_room()
    build_toys()
  end,

  update = function()
    physics.set_gravity(0, GRAVITY)
    local x, y = input.mouse() -- the camera never moves, so this is also a point of the world
    use_hand(x, y)
    if input.pressed("mouse:right") then
      parts.ball(x, y, math.random(7, 13), parts.PAINTS[math.random(6)])
    end
    for _, axle in ipairs(axles) do
      axle.motor_speed = input.axis("left", "right") * WHEEL_SPEED
    end
    if input.pressed("r") then world.go_to("playroom") end
  end,
})

function game.init()
  -- It dims the toys in x-ray, so that their bodies' outlines stand out.
  shade = world.actor({ persistent = true, enabled = false })
  shade:add(world.Transform({ x = 320, y = 180 }))
  shade:add(world.Renderable({ width = 640, height = 360, color = 0x101020, opacity = 0.8, z_index = 10 }))
  world.go_to("playroom")
end

function game.update()
  if input.pressed("tab") then
    shade.enabled = not shade.enabled
    physics.set_debug_draw(shade.enabled)
  end
  if input.pressed("escape") then molt.quit() end
end

function game.draw()
  gfx.text(HELP, 320, 338, { size = 11, align = "center", color = 0xb8b0d8 })
end

return game
