-- A scene for each part of the engine. It is loaded during play, and so reloads apart from main.lua.

local audio, gfx, gfx3d, gpu, world = molt.audio, molt.gfx, molt.gfx3d, molt.gpu, molt.world
local proof = require("proof")
local things = require("things")

local scenes = { entered = 0 }
local visit, held = 0, {}

function scenes.edition()
  return 100000
end

local function scene(name, definition)
  world.scene(name, {
    images = definition.images,
    init = function(number)
      world.after(0.1, function()
        scenes.entered = scenes.entered + 1
      end)
      held[name] = definition.init(number)
      visit = number
    end,
    draw = function()
      if not proof.due() then definition.draw(held[name]) end
    end,
    leave = function()
      held[name] = nil
    end,
  })
end

local function shoot(blip)
  local shot =
    things.actor(math.random(48), 0, world.Renderable({ source = { image = "sprite.png" }, width = 3 }))
  shot:add(world.Motion({ y = 60 }))
  shot:add(world.Lifetime({ seconds = 1 }))
  shot:add(world.Collider({ radius = 2, layer = "shot" })).on_enter = function(actor, _, contact)
    world.burst(contact.x, contact.y, 6, { life = 0.3, size = 2 })
    audio.play(blip, { pitch = 1 + math.random() })
    actor:dispose()
  end
  world.tween(shot:require(world.Renderable), 2, { opacity = 0 })
end

scene("arcade", {
  images = { "tiles.png" },
  init = function(number)
    local cells = "......\n......\n......\n######"
    local map = world.TileMap({
      image = "tiles.png",
      tile_width = 8,
      cells = cells,
      legend = { ["#"] = 1 },
      solid = true,
    })
    things.actor(0, 0, map)
    things.actor(
      9,
      9,
      world.Particles({ rate = 20, life = 0.5, size = 2, source = { image = "sprite.png" } })
    )
    local hero = things.actor(20, 9, world.Renderable({ source = { image = "sprite.png" } }), things.Bob())
    hero:add(world.Animation({ frame_width = 4, clips = { walk = { from = 1, to = 4 } }, play = "walk" }))
    hero:add(world.Collider({ width = 4, height = 4, kind = "solid" }))
    local character = hero:add(world.Character({ jump_height = 8 }))
    local blip = audio.sound_from_samples("blip " .. number, { 0, 0.5, -0.5, 0 })
    world.every(0.15, function()
      shoot(blip)
    end)
    molt.task("hero " .. number, function()
      while true do
        character:jump()
        world.tween(map, 0.4, { opacity = math.random() }):wait()
      end
    end)
    return hero
  end,
  draw = function()
    gfx.rect(0, 8, math.random(48), 1)
  end,
})

scene("toys", {
  init = function()
    things.actor(24, 30, world.Body({ kind = "static", width = 60, height = 4 }))
    local last
    world.every(0.4, function()
      local toy = things.actor(math.random(48), 8, world.Renderable({ width = 4, height = 4 }))
      local body = toy:add(world.Body({ shape = "circle", radius = 2 + math.random() }))
      body.on_enter = function()
        molt.debug.watch("touched", molt.frame())
      end
      if last then molt.physics.joint({ kind = "rope", body = body, to = last }) end
      last = body
    end)
  end,
  draw = function()
    gfx.polygon({ 0, 8, 9, math.random(9, 20), 0, 20 }, 0x406080)
  end,
})

scene("shading", {
  init = function(number)
    local size = 4 + number % 4
    local made = {
      canvas = gfx.target("canvas " .. number, size, size),
      corners = gpu.buffer("corners " .. number, { -1, -1, 1, -1, 0, 1 }),
      noise = gpu.texture_from_data("noise " .. number, 1, 1, "rgba"),
    }
    molt.task("reader " .. number, function()
      while true do
        gpu.read(made.canvas):wait():pixel(0, 0)
        made.corners:write({ math.random() })
        molt.wait(0.3)
      end
    end)
    return made
  end,
  draw = function(made)
    local turn = molt.frame() % 4
    if turn == 0 then
      gpu.pass({ target = made.canvas, clear = 0x102030, depth = true }, function()
        gpu.draw(gpu.shader("triangle.wgsl"), { vertices = made.corners, bind = { noise = made.noise } })
      end)
    elseif turn == 1 then
      gfx.effect(gpu.shader("effect.wgsl"), { amount = 0.5 }, function()
        gfx.sprite(made.canvas, 24, 16)
      end)
    elseif turn == 2 then
      gfx.screen_effect(gpu.shader("effect.wgsl"), { amount = 0.1 })
    end
  end,
})

scene("space", {
  init = function(number)
    local root = gfx3d.node()
    local material = gfx3d.material("skin " .. number, { texture = "skin.png" })
    local mesh = gfx3d.box("box " .. number)
    local made = { root = root }
    world.every(0.5, function()
      if made.node then made.node:dispose() end
      made.node = gfx3d.node({ parent = root, mesh = mesh, material = material })
      molt.physics3d.body({ node = made.node, shape = "box" })
      world.tween(made.node, 1, { scale = 2 })
      gfx3d.node({ mesh = gfx3d.box({ size = 1 + math.random() }) }) -- for the collector
    end)
    return made
  end,
  draw = function(made)
    if molt.frame() % 4 ~= 0 then return end
    local camera = { position = { 0, 2, 6 }, target = { 0, 0, 0 } }
    gfx3d.draw(made.root, { camera = camera, samples = 1, sun = { shadow_size = 64 } })
  end,
})

scene("words", {
  init = function(number)
    return gfx.image_from_pixels("card " .. number, 1, 1, { number })
  end,
  draw = function(card)
    gfx.sprite(card, 30, 10)
    local style = { font = gfx.font("font.ttf"), size = 8, wrap = 40 }
    gfx.text(("Visit %d, and a line never seen before: %d"):format(visit, molt.frame()), 0, 4, style)
  end,
})

return scenes
