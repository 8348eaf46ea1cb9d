-- Draws a round: what is under the water, then what floats on it.
local pond = require("pond")
local gfx, world, ease = molt.gfx, molt.world, molt.math.ease

local look = {}

local WATER = molt.gpu.shader("water.wgsl")
local PAD, BUD, LOTUS = gfx.image("art/pad.svg"), gfx.image("art/bud.svg"), gfx.image("art/lotus.svg")
local BEETLE, FIN = gfx.image("art/beetle.svg"), gfx.image("art/fin.svg")
local SHADE = 0x03222e

-- A level is a time of day.
look.HOURS = {
  { name = "Morning", shallow = 0x2aa39a, deep = 0x0b4558 },
  { name = "Noon", shallow = 0x2b9fc4, deep = 0x0c4478 },
  { name = "Evening", shallow = 0xb0707a, deep = 0x38285c },
  { name = "Night", shallow = 0x28458c, deep = 0x0a1030 },
}
look.water = { shallow_color = 0x2aa39a, deep_color = 0x0b4558 }

-- The koi from head to tail: half its width, and its colour.
local GIRTH = { 8, 10.5, 12, 12.5, 12.5, 12, 11, 10, 8.6, 7.2, 5.8, 4.6, 3.6, 2.8 }
local WHITE, RED = 0xfff6ea, 0xff5a26
local SPOTS = { [2] = RED, [5] = RED, [6] = RED, [8] = 0x25222e, [10] = RED, [11] = RED }

-- Lily pads along the bank: x, y and scale.
local PADS =
  { 20, 150, 0.9, 70, 500, 1.3, 175, 545, 0.8, -5, 400, 0.7, 925, 470, 1.2, 820, 535, 0.8, 965, 350, 0.7 }

---@param level integer
function look.hour(level)
  return look.HOURS[(level - 1) % #look.HOURS + 1]
end

---@param spine Point[]
---@param i integer
---@return number angle the way that joint points, towards the tail
local function heading(spine, i)
  return math.atan(spine[i + 1].y - spine[i].y, spine[i + 1].x - spine[i].x)
end

---@param spine Point[]
---@param shade? integer a colour for all of it
local function draw_koi(spine, shade)
  local flap = 0.3 * math.sin(molt.time() * 11)
  for side = -1, 1, 2 do
    gfx.sprite(FIN, spine[3].x, spine[3].y, heading(spine, 3) + side * (1 + flap), 0.85, 0.85 * side, shade)
    gfx.sprite(FIN, spine[9].x, spine[9].y, heading(spine, 9) + side * (0.7 - flap), 0.5, 0.5 * side, shade)
    gfx.sprite(FIN, spine[13].x, spine[13].y, heading(spine, 13) + side * 0.3 + flap, 1, -0.8 * side, shade)
  end
  for i, joint in ipairs(spine) do
    gfx.circle(joint.x, joint.y, GIRTH[i], shade or WHITE)
  end
  if shade then return end
  for i, joint in ipairs(spine) do
    if SPOTS[i] then gfx.circle(joint.x, joint.y, GIRTH[i] * (SPOTS[i] == RED and 0.78 or 0.45), SPOTS[i]) end
  end
  for side = -1, 1, 2 do
    local angle = heading(spine, 1) + side * 1.7
    gfx.circle(spine[1].x + 6.5 * math.cos(angle), spine[1].y + 6.5 * math.sin(angle), 1.8, SHADE)
  end
end

---@param round Round
local function draw_depths(round)
  for i = 1, #PADS, 3 do
    gfx.circle(PADS[i] + 14, PADS[i + 1] + 20, 58 * PADS[i + 2], SHADE, 0.35)
  end
  for _, list in ipairs({ round.buds, round.beetles }) do
    for _, thing in ipairs(list) do
      gfx.circle(thing.x + 9, thing.y + 14, 14 * math.min(thing.age * 2, 1), SHADE, 0.25)
    end
  end
  if round.lives > 0 and (round.koi.safe <= 0 or round.koi.safe % 0.2 < 0.12) then draw_koi(round.spine) end
end

---@param round Round
local function draw_surface(round)
  local wake = round.wake
  for i = 3, #wake - 20, 3 do
    local fresh = 1 - (#wake - i) / 330
    gfx.circle(wake[i].x, wake[i].y, 7 * fresh, 0xc8fff4, 0.16 * fresh)
    gfx.circle(wake[i].x, wake[i].y, 1 + 2 * fresh, 0xf2fffc, fresh)
  end
  for i = 1, #PADS, 3 do
    gfx.sprite(PAD, PADS[i], PADS[i + 1], i + 0.05 * math.sin(molt.time() + i), PADS[i + 2])
  end
  for _, splash in ipairs(round.splashes) do
    if splash.loop then gfx.polygon_outline(splash.loop, 4, 0xfff3c4, 1 - splash.age * 1.5) end
  end
  for _, bloom in ipairs(round.blooms) do
    local scale = 0.62 * ease("back_out", bloom.age * 2.5) * ease("quad_out", (7 - bloom.age) / 3)
    gfx.sprite(LOTUS, bloom.x, bloom.y, bloom.angle + bloom.age * 0.15, scale)
  end
  for _, bud in ipairs(round.buds) do
    gfx.circle_outline(bud.x, bud.y, 18 + 10 * (bud.age % 2), 1.5, 0xffffff, 0.3 - 0.15 * (bud.age % 2))
    gfx.sprite(BUD, bud.x, bud.y, bud.angle, ease("back_out", bud.age * 2))
  end
  for _, beetle in ipairs(round.beetles) do
    gfx.sprite(BEETLE, beetle.x, beetle.y, beetle.angle, 1, 1 + 0.12 * math.cos(beetle.age * 6))
  end
end

---@param round Round
function look.draw(round)
  local ripples = {}
  for i = #round.splashes, math.max(#round.splashes - 3, 1), -1 do
    local splash = round.splashes[i]
    ripples[#ripples + 1] = { splash.x, splash.y, splash.age, 1 - splash.age / 2 }
  end
  local water = { shallow = look.water.shallow_color, deep = look.water.deep_color, ripples = ripples }
  gfx.push()
  world.camera():apply()
  gfx.effect(WATER, water, function()
    draw_depths(round)
  end)
  draw_surface(round)
  gfx.pop()
  world.draw()
end

---Text with a shadow, so that it reads on any water.
---@param text string
---@param x number
---@param y number
---@param size number
---@param options? { align?: "left"|"center"|"right", color?: integer, opacity?: number }
function look.text(text, x, y, size, options)
  options = options or {}
  local align, opacity = options.align or "center", options.opacity or 1
  gfx.text(text, x + 1, y + 2, { size = size, align = align, color = SHADE, opacity = 0.5 * opacity })
  gfx.text(text, x, y, { size = size, align = align, color = options.color or WHITE, opacity = opacity })
end

---What the koi follows, in place of the mouse pointer.
---@param x number
---@param y number
function look.lure(x, y)
  local wobble = 1.5 * math.sin(molt.time() * 7)
  gfx.ellipse_outline(x, y, 9 + wobble, 9 - wobble, 2, WHITE, 0.8)
end

---@param round Round
function look.hud(round)
  for _, splash in ipairs(round.splashes) do
    local rise = 30 + 30 * ease("quad_out", splash.age)
    if splash.text then
      look.text(splash.text, splash.x, splash.y - rise, 28, { opacity = 3 - 2 * splash.age })
    end
  end
  look.text(tostring(round.score), 24, 10, 38, { align = "left" })
  if round.chain > 0 then
    local top = -math.pi / 2
    gfx.circle(48, 86, 24, SHADE, 0.45)
    gfx.arc(48, 86, 24, top, top + 2 * math.pi * round.chain_left / pond.CHAIN, 4, 0xffd166)
    look.text("×" .. math.min(round.chain + 1, 9), 48, 71, 22, { color = 0xffd166 })
  end
  look.text(("%d · %s"):format(round.level, look.hour(round.level).name), pond.WIDTH / 2, 12, 18)
  gfx.rounded_rect(pond.WIDTH / 2 - 90, 40, 180, 7, 3.5, SHADE, 0.45)
  gfx.rounded_rect(pond.WIDTH / 2 - 90, 40, 180 * round.bloomed / pond.quota(round.level), 7, 3.5, 0xffb3cf)
  for i = 1, 3 do
    gfx.sprite(
      LOTUS,
      pond.WIDTH + 4 - 40 * i,
      34,
      0,
      0.36,
      0.36,
      i <= round.lives and 0xffffff or "#03222e60"
    )
  end
end

return look
