-- Makes random calls of molt.gpu, effects and molt.gfx3d, most of them nearly right, and counts those that succeed.
-- Any may raise an error. None may crash, or leave the frame with something that WebGPU refuses.

local gpu, gfx, gfx3d, vmath = molt.gpu, molt.gfx, molt.gfx3d, molt.math
local game = { width = 8, height = 8, readback_depth = 4, time_limit = 60 }
local random = math.random

local CALLS_A_FRAME = 60
local FORMATS = { "rgba8", "rgba8_srgb", "r8", "rg8", "r16f", "rg16f", "rgba16f", "r32f", "rg32f", "rgba32f" }
for _, format in ipairs({ "r32u", "rgba32u", "depth", "depth_stencil", "rgba8", "rgba8", "depth" }) do
  FORMATS[#FORMATS + 1] = format
end
local COMPARES = { "never", "less", "equal", "less_equal", "greater", "not_equal", "always" }
local ACTIONS = { "keep", "zero", "replace", "invert", "increment", "decrement_wrap" }
local FACTORS = { "zero", "one", "source", "one_minus_source_alpha", "target", "target_alpha" }

local images, buffers, readbacks, succeeded = {}, {}, {}, {}

local function pick(list)
  return #list > 0 and list[random(#list)] or nil
end

local function maybe(chance, value)
  if random() < chance then return value end
end

local function junk()
  local circle = {}
  circle[1] = circle
  local all = { 0, -1, 0.5, 2 ^ 31, 2 ^ 32, 1e300, 0 / 0, "", "x", {}, { {} }, circle, true, false, print }
  all[#all + 1] = vmath.vec3(1, 2, 3)
  return pick({ all, all, all, images, buffers, readbacks })[random(16)]
end

local function spoil(options)
  local keys = {}
  for key in pairs(options) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  if #keys > 0 and random() < 0.08 then options[pick(keys)] = junk() end
  return options
end

local function numbers(count)
  local list = {}
  for i = 1, count do
    list[i] = random(0, 1)
  end
  return list
end

local function sampler()
  return gpu.sampler({
    filter = pick({ "linear", "nearest" }),
    wrap = pick({ "clamp", "repeat", "mirror" }),
    anisotropy = pick({ 1, 16 }),
    compare = pick(COMPARES),
  })
end

-- Each shader's options, and the kind of value for each of its bindings.
local function image()
  return pick(images)
end
local function buffer()
  return pick(buffers)
end
local function tint()
  return maybe(0.9, numbers(4)) or buffer()
end
local RENDER = {
  { { vertex = "cover", fragment = "plain" }, { tint = tint } },
  { { vertex = "mesh", fragment = "plain" }, { tint = tint } },
  { { vertex = "counted", fragment = "several" }, {} },
  { { vertex = "cover", fragment = "whole" }, { integers = image } },
  { { vertex = "cover", fragment = "deep" }, {} },
  { { vertex = "cover", fragment = "nothing" }, {} },
  { { vertex = "cover", fragment = "sampled" }, { flat = image, picker = sampler } },
  { { vertex = "cover", fragment = "sampled" }, { flat = image } },
  { { vertex = "cover", fragment = "round" }, { cube = image } },
  { { vertex = "cover", fragment = "layered" }, { layers = image } },
  { { vertex = "cover", fragment = "solid" }, { volume = image } },
  { { vertex = "cover", fragment = "shadowed" }, { shadow = image, test = sampler } },
  { { vertex = "pulled", fragment = "writing" }, { given = buffer, results = buffer } },
  { { vertex = "mesh", fragment = "painting" }, { canvas = image } },
}
local COMPUTE = {
  { { compute = "copy" }, { given = buffer, results = buffer, tint = tint } },
  { { compute = "paint" }, { canvas = image, flat = image } },
  { { compute = "gather" }, { results = buffer, shadow = image } },
}

local function choose(programs)
  local program, bind = pick(programs), {}
  local names = {}
  for name in pairs(program[2]) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    bind[name] = program[2][name]()
  end
  return gpu.shader("all.wgsl", program[1]), spoil(bind)
end

local function texture_options()
  local kind = maybe(0.3, pick({ "cube", "array", "3d" }))
  return {
    format = pick(FORMATS),
    kind = kind,
    layers = maybe((kind == "array" or kind == "3d") and 1 or 0.02, pick({ 1, 2, 6 })),
    mipmaps = maybe(0.2, true),
    storage = maybe(0.2, true),
  }
end

local calls, names = {}, {}

local function call_some(count)
  for _ = 1, count do
    local name = pick(names)
    if pcall(calls[name]) then succeeded[name] = (succeeded[name] or 0) + 1 end
  end
end

function calls.target()
  local options = texture_options()
  options.width, options.samples = maybe(0.8, pick({ 8, 8, 8, 8, 1, 5 })), maybe(0.15, 4)
  images[random(math.min(#images + 1, 12))] = gpu.target("t" .. random(30), spoil(options))
end

function calls.texture()
  local options, side = texture_options(), pick({ 1, 2, 8 })
  local layers = options.layers or options.kind == "cube" and 6 or 1
  local data = numbers(side * side * layers * pick({ 1, 2, 4, 4 }))
  local made = maybe(0.1, gfx.target("t" .. random(30), 8, 8))
    or gpu.texture_from_data("t" .. random(30), side, side, data, spoil(options))
  images[random(math.min(#images + 1, 12))] = made
end

local function data()
  local count = pick({ 1, 3, 4, 12, 24 })
  return pick({
    numbers(count),
    numbers(count),
    ("\0"):rep(count),
    count * 2,
    { numbers(2), numbers(2), numbers(2) },
    { numbers(4), numbers(4), numbers(4) },
    { { position = numbers(2), shift = numbers(pick({ 1, 2, 5 })) }, {}, {} },
    { junk() },
  })
end

function calls.buffer()
  local options = { format = maybe(0.4, pick({ "u32", "u16", "i32" })), fields = maybe(0.1, { "shift" }) }
  if random() < 0.1 then
    options = { shader = gpu.shader("all.wgsl"), binding = pick({ "given", "tint" }) }
  end
  buffers[random(math.min(#buffers + 1, 8))] = gpu.buffer("b" .. random(20), data(), spoil(options))
end

function calls.write()
  buffer():write(data(), maybe(0.5, pick({ 0, 2, 4, 16, -4 })))
end

local depth = 0

local function nested()
  depth = depth + 1
  if depth < 3 then
    for _ = 1, random(0, 6) do
      if pcall(calls.draw) then succeeded.draw_in_pass = (succeeded.draw_in_pass or 0) + 1 end
      call_some(random(0, 1))
    end
  end
  depth = depth - 1
  assert(random() < 0.9)
end

function calls.pass()
  gpu.pass(
    spoil({
      target = pick({ false, image() or false, image() or false, { image(), image() }, {} }) or nil,
      clear = maybe(0.5, pick({ 0x336699, { 1e30, -5, 0.5, 2 }, { 0, 1 } })),
      depth = maybe(0.5, maybe(0.7, true) or image()),
      clear_depth = maybe(0.2, pick({ 0, 0.5, 2 })),
      clear_stencil = maybe(0.2, random(0, 255)),
      samples = maybe(0.25, 4),
      layer = maybe(0.1, random(0, 6)),
      mip = maybe(0.1, random(0, 4)),
    }),
    nested
  )
end

function calls.draw()
  local shader, bind = choose(RENDER)
  local rule =
    { operation = pick({ "add", "min", "subtract" }), source = pick(FACTORS), target = pick(FACTORS) }
  local options = spoil({
    bind = bind,
    vertices = maybe(0.3, maybe(0.7, buffer()) or { buffer(), buffer() }),
    indices = maybe(0.15, buffer()),
    topology = maybe(0.15, pick({ "triangle_strip", "lines", "line_strip", "points" })),
    cull = maybe(0.05, "back"),
    blend = maybe(0.1, pick({ "alpha", "multiply", { color = rule, alpha = rule } })),
    depth_test = maybe(0.05, pick(COMPARES)),
    depth_bias = maybe(0.05, -2 ^ 31),
    slope_bias = maybe(0.05, 1e30),
    alpha_to_coverage = maybe(0.05, true),
    stencil = maybe(0.05, { compare = pick(COMPARES), pass = pick(ACTIONS), reference = 255 }),
    viewport = maybe(0.1, { pick({ 0, -8192, 8191, 3 }), pick({ 0, -9000, 5 }), pick({ 0, 1, 8192 }), 4 }),
  })
  -- These are never spoilt: billions of vertices are valid, and only slow.
  options.count, options.first = maybe(0.9, pick({ 0, 1, 3, 3, 3, 50 })), maybe(0.1, pick({ 1, 1000 }))
  options.instances = maybe(0.2, maybe(0.5, buffer()) or random(0, 3))
  gpu.draw(shader, options)
end

function calls.depth_only()
  gpu.pass({ target = image() }, function()
    gpu.draw(gpu.shader("cover.wgsl"), { count = 3 })
  end)
end

function calls.dispatch()
  local shader, bind = choose(COMPUTE)
  gpu.dispatch(shader, { bind = bind, groups = pick({ 1, 0, { 2, 2 }, { 1, 70000, 0 }, {} }) })
end

function calls.read()
  local source = pick({ image() or false, buffer() or false, false }) or nil
  readbacks[random(math.min(#readbacks + 1, 6))] = gpu.read(source, maybe(0.2, { layer = random(-1, 6) }))
end

function calls.look()
  local readback = pick(readbacks)
  readback:numbers(maybe(0.3, pick({ "u16", "i32" })))
  readback:pixel(random(-1, 8), 0)
end

function calls.sprite()
  gfx.sprite(image(), 4, 4)
end

function calls.clip()
  gfx.clip(random(-2, 3), random(-2, 3), random(0, 20), random(0, 20))
  gfx.rect(0, 0, 4, 4)
end

function calls.draw_to()
  gfx.draw_to(image(), nested)
end

local function effect()
  return gpu.shader("effect.wgsl"), spoil({ amount = 1 })
end

function calls.effects()
  local shader, bind = effect()
  pick({
    function()
      gfx.sprite_effect(shader, bind, image(), 4, 4, 1, pick({ 0, 1, -1e9 }), 1, maybe(0.3, 0xff0000))
    end,
    function()
      gfx.effect(shader, bind, nested)
    end,
    function()
      gfx.screen_effect(shader, bind)
    end,
  })()
end

local root, nodes = nil, {}

local function place()
  return { pick({ 0, 1, -1, 1e30 }), pick({ 0, 0.5 }), pick({ 0, -1, 3 }) }
end

function calls.node()
  root = root or gfx3d.node()
  local material = spoil({
    texture = maybe(0.3, image()),
    normal_texture = maybe(0.05, image()),
    alpha_mode = maybe(0.2, "blend"),
    unlit = random() < 0.8,
  })
  local slot = random(math.min(#nodes + 1, 6))
  local made = gfx3d.node(spoil({
    parent = maybe(0.3, pick(nodes)) or root,
    position = place(),
    scale = pick({ 1, 1, 0, -1, 1e-30, 1e30 }),
    mesh = maybe(0.8, gfx3d.box()) or gfx3d.mesh("m", spoil({ positions = { place(), place(), place() } })),
    material = gfx3d.material("m" .. random(3), material),
    light = maybe(0.05, spoil({ range = pick({ 1, 1e30 }) })),
  }))
  made, nodes[slot] = nodes[slot], made
  if random() < 0.1 then nodes[slot]:set_effect(effect()) end
  if made then made:dispose() end
end

function calls.scene()
  gfx3d.draw(
    maybe(0.2, pick(nodes)) or root,
    spoil({
      camera = spoil({
        position = place(),
        projection = maybe(0.2, "orthographic"),
        area = maybe(0.2, { random(-9, 9), 0, pick({ 0.1, 4, 1e9 }), 4 }),
      }),
      sun = spoil({ direction = place(), shadow_size = 64 }),
      background = maybe(0.5, 0x336699),
      samples = pick({ 1, 1, 4 }),
    })
  )
end

for name in pairs(calls) do
  names[#names + 1] = name
end
table.sort(names)

function game.update()
  call_some(CALLS_A_FRAME / 4)
end

function game.draw()
  call_some(CALLS_A_FRAME)
end

function game.quit()
  names[#names + 1] = "draw_in_pass"
  for _, name in ipairs(names) do
    print(name, succeeded[name] or 0)
  end
end

return game
