-- The scenes before and after a fight.

local Star = require("star")
local art = require("art")
local hud = require("hud")
local run = require("run")
local tuning = require("tuning")

local input, world = molt.input, molt.world

local menus = { title = {}, result = {} }

---The star shows off behind the words, while the camera turns round it.
---@param pattern string
local function display(pattern)
  art.backdrop()
  world.actor():add(world.Transform()).actor:add(Star({ pattern = pattern }))
  local camera = world.camera()
  camera.x, camera.y, camera.zoom = 0, 0, 2.2
  world.tween(camera, 5, { zoom = 1 }, { easing = "cubic_out" })
  world.tween(camera, 120, { rotation = 2 * math.pi }, { repeats = true })
  hud.flash(art.NIGHT, 1)
end

---@param words string
---@param y number
local function prompt(words, y)
  local label = hud.label(words, y, { size = 15, color = art.MINT, delay = 0.4 })
  world.tween(
    label,
    0.7,
    { opacity = 0.45 },
    { delay = 0.8, easing = "sine_in_out", yoyo = true, repeats = true }
  )
end

function menus.title.init()
  display("nova")
  hud.band(466, 148)
  hud.label("Barrage", 434, { size = 54, color = 0xffffff })
  prompt("Space to start", 484)
  hud.label("Arrows fly   Shift creeps   Space bombs   Get close to hit", 514, { size = 12, delay = 0.6 })
end

function menus.title.update()
  if input.pressed("confirm") then world.go_to("play") end
  if input.pressed("back") then molt.quit() end
end

local too_soon ---@type molt.Timer So that a last, late bomb doesn't skip the result.

function menus.result.init()
  local won = run.phase > #tuning.phases
  display(won and "bloom" or tuning.phases[run.phase].pattern)
  hud.band(270, 220)
  hud.label(won and "Victory" or "Game over", 208, { size = 46, color = 0xffffff })
  hud.label(("Score %d"):format(run.score), 268, { size = 24, color = art.palette.amber, delay = 0.15 })
  hud.label(("Best %d"):format(run.best), 300, { size = 14, delay = 0.3 })
  too_soon = world.after(0.5, function()
    prompt("Space to try again", 346)
  end)
end

function menus.result.update()
  if input.pressed("confirm") and not too_soon.active then world.go_to("play") end
  if input.pressed("back") then world.go_to("title") end
end

return menus
