"""Helpers for tests of 3D: a small stage, and the sums of light done apart from the engine's."""

import math

# An orthographic camera on +z sees from -4 to 4 on 32 pixels. `card` makes an unlit square that faces it.
STAGE = """local gfx, gfx3d, gpu, m = molt.gfx, molt.gfx3d, molt.gpu, molt.math
local game = {{ width = 32, height = 32, {settings} }}
local flat = gfx3d.material("flat", {{ unlit = true }})
local square = gfx3d.mesh("square", {{ positions = {{ -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0 }},
  uvs = {{ 0, 1, 1, 1, 1, 0, 0, 0 }}, indices = {{ 0, 1, 2, 0, 2, 3 }} }})
local camera = {{ position = {{ 0, 0, 10 }}, projection = "orthographic", height = 8 }}
local view = {{ camera = camera, tone_mapping = "none", samples = 1, {view} }}
local root, a, b
local function add(options) options.parent = options.parent or root return gfx3d.node(options) end
local function card(x, y, z, color, material)
  return add({{ mesh = square, material = material or flat, position = {{ x, y, z }}, color = color }})
end
local function show(v) return ("%.2f %.2f %.2f"):format(v.x + 1e-4, v.y + 1e-4, v.z + 1e-4) end
{top}
function game.init() root = gfx3d.node() {init} end
function game.update() {update} end
function game.draw() {draw} end
return game
"""


def stage(init="", *, view="", top="", update="", draw="gfx3d.draw(root, view)", settings=""):
    return STAGE.format(init=init, view=view, top=top, update=update, draw=draw, settings=settings)


def at(image, x, y):
    """The pixel just right of and below a point of the stage."""
    return image.getpixel((math.floor(16 + 4 * x), math.floor(16 - 4 * y)))


def box(left, top, right, bottom):
    """A rectangle of the stage, in pixels."""
    return 16 + 4 * left, 16 - 4 * top, 16 + 4 * right, 16 - 4 * bottom


def linear(level):
    return level / 255 / 12.92 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4


def srgb(*light):
    return tuple(
        255 * min(12.92 * each if each < 0.0031308 else 1.055 * each ** (1 / 2.4) - 0.055, 1)
        for each in light
    )


def grey(light):
    return srgb(light, light, light)


def matt(albedo, to_light=1.0, to_eye=1.0):
    """What a surface of roughness 1 reflects of a light of 1, given the cosines of its normal with both."""
    return (0.96 * albedo + 0.04 * 0.5 / (to_light + to_eye)) * to_light
