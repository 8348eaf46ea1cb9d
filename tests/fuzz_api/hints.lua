-- What the schema's types don't say: which files exist, and which values go together.
-- A call that never succeeds without help needs a line here.

local dice, hostile, pool, valid = require("dice"), require("hostile"), require("pool"), require("valid")
local chance, one_of, pick, random = dice.chance, dice.one_of, dice.pick, math.random
local gpu, world = molt.gpu, molt.world
local values, records, types = valid.values, valid.records, valid.types

--- By an entry's name: a function that makes all of its arguments.
local calls = {}

local function copy(value)
  if type(value) ~= "table" then return value end
  local made = {}
  for key, each in pairs(value) do
    made[key] = copy(each)
  end
  return made
end

--- Gives a copy of one of these.
local function among(...)
  local all = { ... }
  return function()
    return copy(pick(all))
  end
end

local function hint(table_, names, make)
  for name in names:gmatch("%S+") do
    table_[name] = make
  end
end

--- Only where the first type that is allowed is this one.
local function if_type(wanted, make)
  return function(first)
    if first == wanted then return make() end
  end
end

local function numbers(count)
  return dice.list(count, types.number)
end

local function any(name)
  return valid.of({ name })
end

local function made(fn, ...)
  local ok, result = pool.guard(fn, ...)
  return ok and result or nil
end

-- Plain values

local PICTURES, MODEL, SOUND = among("a.png", "a.png", "b.png", "a.svg"), among("a.glb"), among("a.wav")

hint(
  values,
  "x y x1 y1 x2 y2 at_x at_y",
  if_type("number", function()
    return one_of(random(0, 8) * 8, random() * 64, random())
  end)
)
hint(values, "width height", if_type("number", among(1, 4, 16, 30.5)))
hint(
  values,
  "opacity bounce air_control jump_cut metallic roughness alpha_cutoff pan outliers",
  among(0, 0.3, 1)
)
hint(values, "seconds delay", if_type("number", among(0, 0.02, 0.05, 0.2)))
hint(values, "text title", among("Molt", "two words\nand a line", "1.5"))
hint(values, "samples", if_type("integer", among(1, 1, 4)))
hint(values, "layers meets layer", function(first)
  if first == "integer" then return 0 end
end)
values.near, values.far, values.fov = among(0.1, 0.5), among(10, 100), among(0.5, 1)
values.segments, values.shadow_size, values.character = among(3, 8), among(64), among("#", "é")
values.code, values.mip, values.first, values.offset =
  among(0), among(0), among(0), if_type("integer", among(0))

function types.any()
  return one_of(1, "a", true, { 1, 2 }, { a = { b = 0.5 }, v = types.Vec3() }, pool.stale())
end

-- Files and input

hint(values, "gfx.image.path files.read.path files.exists.path gpu.texture.path", PICTURES)
hint(
  values,
  "image texture emissive_texture normal_texture metallic_roughness_texture occlusion_texture",
  function(first)
    if first == "string" and chance(0.7) then return PICTURES() end
  end
)
hint(values, "gfx3d.model.path", MODEL)
values.model = function(first)
  return first == "Model" and chance(0.5) and any("Model") or MODEL()
end
values["audio.sound.path"] = SOUND
values.sound = function()
  return chance(0.5) and SOUND() or any("Sound")
end
values["gfx.font.path"], values.fallbacks = among("a.ttf"), among({}, { "a.ttf" })
values["files.data.path"], values.folder = among("a.json"), among("", "tests")
values.images = among({}, { "a.png" }, { "b.png", "a.svg" })
values.table = among({ a = 1, { "b", { 0.5 } } })
values["Readback:save.path"], values["Test:locals.path"] = among("shot.png"), among("main.lua")

local CONTROLS = among("left", "a", "mouse:left", "pad:a", "pad:left_trigger")
hint(
  values,
  "input.down.name input.pressed.name input.released.name input.value.name negative positive",
  CONTROLS
)
hint(values, "Test:press.name Test:hold.name Test:release.name", CONTROLS)
values.action, values.names = among("jump", "fire"), among({ "space", "pad:a" }, { "mouse:left" })

-- Images and the GPU. tests/fuzz_gpu tries many more combinations of shaders and resources.

local function target()
  return chance(0.7) and made(gpu.target, "flat", { width = 8 }) or any("Image")
end

local function effect()
  return chance(0.8) and made(gpu.shader, "effect.wgsl") or any("Shader"), { amount = 1 }
end

local function buffer(name, data, format)
  return chance(0.8) and made(gpu.buffer, name, data, { format = format }) or any("Buffer")
end

calls["gfx.image_from_pixels"] = function()
  return any("string"), 2, 2, one_of(("\200"):rep(16), dice.list(4, types.Color))
end
calls["gfx.draw_to"] = function()
  return target(), any("function")
end
calls["gfx.effect"] = function()
  local shader, bind = effect()
  return shader, bind, any("function")
end
calls["gfx.sprite_effect"] = function()
  local shader, bind = effect()
  return shader, bind, any("Image"), table.unpack(numbers(random(2, 5)))
end
calls["gfx.screen_effect"] = effect
calls["Node:set_effect"] = function()
  return any("Node"), effect()
end
calls["Image:region"] = function()
  return any("Image"), random(0, 1), 0, table.unpack(dice.list(one_of(2, 4), among(0.5, 1, 2)))
end
calls["gpu.shader"] = function()
  if chance(0.3) then return "effect.wgsl" end
  if chance(0.2) then return "cover.wgsl", "effect.wgsl" end
  return "all.wgsl", any("ShaderOptions")
end
calls["gpu.texture_from_data"] = function()
  local options = any("TextureDataOptions")
  local layers = options.layers or options.kind == "cube" and 6 or 1
  return any("string"), 2, 2, one_of(dice.list(16 * layers, among(0, 1)), ("\0"):rep(16 * layers)), options
end
calls["gpu.draw"] = function()
  local options = any("DrawOptions")
  local vertex = options.vertices and "mesh" or "cover"
  return made(gpu.shader, "all.wgsl", { vertex = vertex, fragment = "plain" }), options
end
valid.places["gpu.draw"] = function(call)
  if chance(0.3) then return call() end
  made(gpu.pass, { target = target(), depth = true }, call)
end
calls["gpu.dispatch"] = function()
  return made(gpu.shader, "all.wgsl", { compute = "copy" }), any("DispatchOptions")
end
records.ShaderOptions = among({ vertex = "cover", fragment = "plain" }, { compute = "copy" })
values.constants = among({})
values.data = function(first)
  if first == "any" then
    return one_of(numbers(4), numbers(12), ("\0"):rep(16), { { position = { 0, 1 } } })
  end
end
records.BufferOptions = function()
  return chance(0.3) and { shader = made(gpu.shader, "all.wgsl"), binding = "given" } or {}
end
records.TextureDataOptions = among({}, {}, { kind = "array", layers = 2 })
records.TargetOptions = among({}, { width = 8 }, { width = 8, kind = "3d", layers = 2 })
records.PassOptions = function()
  return { target = target(), depth = chance(0.7) or nil }
end
values.clear, values["PassOptions.depth"] = types.Color, among(false)
records.DrawOptions = function()
  local blend = chance(0.1) and any("CustomBlend") or nil
  return {
    bind = { tint = numbers(4) },
    count = 3,
    blend = blend,
    stencil = chance(0.1) and any("StencilOptions") or nil,
  }
end
values["DrawOptions.instances"] = among(1, 2)
values.vertices = function()
  return buffer("corners", numbers(12))
end
values["DrawOptions.indices"] = function()
  return buffer("indices", { 0, 1, 2 }, "u32")
end
values.viewport = among({ 0, 0, 4, 4 })
records.DispatchOptions = function()
  return {
    bind = { tint = numbers(4), given = buffer("given", numbers(8)), results = buffer("results", numbers(8)) },
  }
end

-- 3D

local posed -- a node with a model

values.animation, values["Node:morph.target"] = among("wave", 1), among("wide", 1)
values["Node:set_morph.target"] = values["Node:morph.target"]
values["Node.self"] = function()
  if chance(0.5) then return nil end
  if not (posed and made(function()
    return posed.name
  end)) or chance(0.1) then
    posed = made(molt.gfx3d.node, { model = "a.glb", parent = pool.live("Node") })
    pool.keep(posed)
  end
  return posed
end
records.NodeOptions = function()
  return { parent = chance(0.7) and pool.live("Node") or nil, mesh = chance(0.7) and any("Mesh") or nil }
end
records.Camera3d = among({}, {}, { projection = "orthographic" })
records.Sun = among({ shadow_size = 64 })
records.SceneOptions = function()
  return { sun = chance(0.5) and any("Sun") }
end
calls["gfx3d.draw"] = function()
  local node = any("Node")
  return made(function()
    return node.parent
  end) or node, any("SceneOptions")
end
for _, name in ipairs({ "box", "plane", "sphere", "cylinder", "cone", "capsule", "torus" }) do
  local options = ({ box = "Box", plane = "Plane", sphere = "Sphere", torus = "Torus" })[name] or "RoundShape"
  calls["gfx3d." .. name] = function()
    if chance(0.5) then return any(options .. "Options") end
    return any("string"), any(options .. "Options")
  end
end
hint(records, "SphereOptions RoundShapeOptions TorusOptions", among({ segments = 4 }))
local CORNERS = among({ 0, 0, 0, 1, 0, 0, 0, 1, 0 }, { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 1 } })
records.MeshData = function()
  return { positions = CORNERS() }
end
values.normals, values.uvs, values.colors =
  CORNERS, among({ 0, 0, 1, 0, 0, 1 }), among({ 0, 0xff, "#ffffff" })
values.indices = among({ 0, 1, 2 })

-- Actors

local NATIVE =
  { "Transform", "Motion", "Renderable", "Lifetime", "Collider", "Character", "Body", "Animation" }
NATIVE[#NATIVE + 1], NATIVE[#NATIVE + 2] = "TileMap", "Particles"
local METHODS = { "init", "update", "draw", "removed", "on_enter", "on_stay", "on_exit" }

local function own_kind()
  local fields = { z_index = random(-1, 1), needs = chance(0.2) and { pick(NATIVE) } or nil }
  for _ = 1, 3 do
    fields[pick(METHODS)] = any("function")
  end
  if chance(0.1) then return setmetatable({}, { __name = pick(NATIVE), __index = fields }) end
  local kind = made(world.component, any("string"), fields)
  return kind and kind()
end

function types.T()
  return chance(0.5) and own_kind() or valid.create(pick(NATIVE), "loose")
end
function types.kind()
  return world[pick(NATIVE)]
end
hint(values, "Actor:get.kind Actor:require.kind Actor:remove.kind world.actors.kind", function()
  return one_of(types.kind(), "Transform", any("string"), pool.live(pick(NATIVE)))
end)
values.defaults = among({ speed = 1 })

--- Puts a component on an actor that has what it needs, so that it is stepped and drawn.
function valid.attach(component)
  local actor = chance(0.5) and pool.live("Actor") or made(world.actor)
  pool.keep(actor)
  local class = getmetatable(component)
  made(function()
    local function need(kind, options)
      if class ~= kind and not actor:get(kind) then pool.keep(actor:add(world[kind](options))) end
    end
    need("Transform", { x = random(0, 64), y = random(0, 64) })
    if class == "Animation" then need("Renderable", { source = { image = "a.png" } }) end
    if class == "Character" then need("Collider", { radius = 8, kind = "solid" }) end
    actor:remove(class)
    actor:add(component)
  end)
end
valid.components = {}
for _, name in ipairs(NATIVE) do
  valid.components[name] = true
end

records.Source = function()
  return chance(0.5) and { shape = any("Shape") } or { image = chance(0.7) and PICTURES() or any("Image") }
end
records.PointLike = function()
  return { x = 1, y = 2, space = any("Space") }
end
records.Region = among({ x = -100, y = -100, width = 300, height = 300 })
records.LifetimeOptions = among({ seconds = 0.1 })
records.ColliderOptions = function()
  local options = one_of({ radius = 12 }, { width = 24, height = 16 })
  options.kind, options[one_of("on_enter", "on_stay", "on_exit")] = any("ColliderKind"), any("function")
  return options
end
calls["world.tween"] = function()
  local subject, ends = table.unpack(
    one_of(
      { { a = 0, v = types.Vec3(), color = 0 }, { a = 1, v = numbers(3), color = types.Color() } },
      {
        setmetatable({}, {
          __index = function()
            hostile.meddle()
            return 1
          end,
          __newindex = hostile.meddle,
        }),
        { a = 2 },
      },
      { any("Transform"), { x = 5, scale = 2, rotation = 1 } },
      { any("Renderable"), { opacity = 1, color = types.Color() } },
      { any("Node"), { position = types.Vec3(), rotation = types.Quat() } },
      { any("Collider"), { radius = 4 } }
    )
  )
  return subject, one_of(0, 0.05, 0.2), ends, any("TweenOptions")
end
records.SpriteAnimationOptions = function()
  return { frame_width = 4, clips = { a = any("Clip"), b = any("Clip") }, play = chance(0.7) and "a" or nil }
end
values.clip, values.play = among("a", "b"), among("a", "b")
records.Clip = among({ frames = { 1, 2 }, rate = 60, loop = false }, { from = 1, to = 4, rate = 60 })
records.TileAnimation, records.OrientedTile = among({ frames = { 1, 2 } }), among({ tile = 1 })
records.CellOptions = function()
  return one_of(
    { cells = "a.b\nbba", legend = { a = 1, b = any("OrientedTile") } },
    { cells = { "a.", "aa" }, legend = { a = 2 } },
    { cells = { 1, 0, 2, 3 }, columns = 2 },
    { cells = { { 1, 2 }, { 0, 3 } } },
    { columns = 8, rows = 8 }
  )
end
records.TileMapOptions = function()
  local options = records.CellOptions()
  options.image, options.tile_width, options.solid = PICTURES(), 4, chance(0.7) or nil
  return options
end
hint(values, "column row", if_type("integer", among(0, 1, 1)))
hint(values, "Mat4:get.column Mat4:get.row Mat4:column.column", among(1, 4))
records.ParticleOptions = among({ rate = 200, life = 0.1 }, { burst = 8 }, {})
hint(
  values,
  "life ParticleOptions.speed ParticleOptions.rotation ParticleOptions.spin ParticleOptions.size",
  among(0.2, { 0.1, 2 })
)
values.opacity_over_life = among({ 1, 0 })

-- Physics

local function with_callback(options)
  options[one_of("on_enter", "on_exit")] = any("function")
  return options
end

local PLANE_SHAPES = among(
  {},
  { shape = "circle" },
  { width = 8, height = 40 },
  { shape = "capsule", radius = 4, height = 30 },
  { shape = "polygon", points = { 0, 0, 20, 0, 20, 20 } },
  { shape = "chain", points = { 0, 0, 20, 0, 40, 20 }, closed = true }
)
local SPACE_SHAPES = among(
  {},
  { shape = "sphere" },
  { size = { 1, 2, 3 } },
  { shape = "capsule", radius = 0.25, height = 2 },
  { shape = "cylinder" },
  { shape = "hull", points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 }, scale = 2 },
  { shape = "mesh", points = { 0, 0, 0, 1, 0, 0, 0, 1, 1 }, indices = { 0, 1, 2 } }
)
local function body(shapes, part)
  return function()
    local options = chance(0.6) and shapes() or { shapes = { any(part), chance(0.5) and any(part) or nil } }
    for _, each in ipairs(options.shapes or { options }) do
      if each.shape == "chain" or each.shape == "mesh" then options.kind = one_of("static", "kinematic") end
    end
    return with_callback(options)
  end
end
records.BodyShape, records.BodyOptions = PLANE_SHAPES, body(PLANE_SHAPES, "BodyShape")
local function space_shape()
  -- Each use of a model starts the importer.
  return chance(
    valid.accepted["BodyShape3d.model"] and valid.accepted["BodyOptions3d.model"] and 0.01 or 0.15
  ) and { shape = "mesh", model = "a.glb" } or SPACE_SHAPES()
end
records.BodyShape3d, records.BodyOptions3d = space_shape, body(space_shape, "BodyShape3d")

local DRIVEN = { "min", "max", "motor_speed", "strength" }
local JOINTS = { hinge = DRIVEN, slider = DRIVEN, spring = { "length", "frequency", "damping" } }

local function joint(class, vector)
  return function()
    local kind = any("JointKind")
    local options = { kind = kind, body = any(class), to = kind ~= "drag" and any(class) or nil }
    if options.to == options.body then options.to = valid.create(class) end
    for _, name in ipairs(JOINTS[kind] or {}) do
      options[name] = chance(0.5) and (name == "min" and -0.5 or types.number() % 3) or nil
    end
    options.axis = (kind == "slider" or kind == "hinge" and class == "Body3d") and any(vector) or nil
    return options
  end
end
records.JointOptions, records.JointOptions3d = joint("Body", "Vec2"), joint("Body3d", "Vec3")
calls["Joint.target="] = function()
  local class = one_of("Body", "Body3d")
  local drag =
    made(class == "Body" and molt.physics.joint or molt.physics3d.joint, { kind = "drag", body = any(class) })
  pool.keep(drag)
  return drag, numbers(class == "Body" and 2 or 3)
end
values.min, values.max, values.units = among(0, -1), among(0, 1), among(50)

-- Sound and tests

values["audio.sound_from_samples.samples"] = among({ 0, 0.5, -0.5, 0 })
values["SampleOptions.rate"], values.channels = among(100, 48000), among(1, 2)
values["molt.test.name"] = function()
  return "test " .. random(1000)
end
values.condition = function()
  return function()
    hostile.meddle()
    return true
  end
end
values["Test:fails.fn"], values["Test:fails.text"] = among(math.floor), among("number")
hint(calls, "Test:equal Test:near", function()
  local value = one_of(1, { 1, { a = 2 } }, types.Vec3())
  return any("Test"), value, copy(value)
end)
calls["Test:pixel_is"] = function()
  return any("Test"), 1, 1, types.Color(), 255
end
records.ScreenOptions = among({ tolerance = 255 })

return calls
