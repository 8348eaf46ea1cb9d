"""Helpers for tests that look at pixels."""

import ctypes.util
import struct
import textwrap

import pytest
from harness import require
from PIL import Image, ImageChops

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)

both_backends = pytest.mark.parametrize("backend", ["vulkan", "gl"])


def backend_flags(backend):
    require(backend != "gl" or ctypes.util.find_library("EGL"), "libegl1")
    return "--backend", backend


def scene(draw, size=(64, 64), top="", settings=""):
    """A game's source, whose line 1 holds `top` and the start of `draw`."""
    top, draw = textwrap.dedent(top).strip(), textwrap.dedent(draw).strip()
    return (
        "local gfx, input = molt.gfx, molt.input "
        f"local game = {{ width = {size[0]}, height = {size[1]}, {settings} }} "
        f"{top} function game.draw() {draw}\nend return game\n"
    )


def near(color, levels=1):
    return pytest.approx(color, abs=levels)


def colors(image):
    return {color for _, color in image.getcolors(image.width * image.height)}


def box_of(image, color):
    """The left, top, right and bottom of the pixels of exactly that colour, which must fill the box."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, color)).split()
    box = ImageChops.add(ImageChops.add(red, green), blue).point(lambda level: level == 0).getbbox()
    assert box is None or colors(image.crop(box)) == {color}
    return box


def ink(image):
    """The area of a white drawing on black, in pixels."""
    return sum(level * count for level, count in enumerate(image.getchannel("R").histogram())) / 255


def quarters(size=(8, 8)):
    """Red and green above blue and yellow."""
    image = Image.frombytes("RGB", (2, 2), bytes(RED + GREEN + BLUE + YELLOW))
    return image.resize(size, Image.Resampling.NEAREST)


def corners(image, inset=0):
    right, bottom = image.width - 1 - inset, image.height - 1 - inset
    return [image.getpixel((x, y)) for y in (inset, bottom) for x in (inset, right)]


def svg(body, size=(8, 8)):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'


def block_font(characters, height=5, family=None, bold=False):
    """A TrueType font in which, at size 8, lines are 10 apart with the baseline at 7, and each glyph
    advances by 4 and is a rectangle from 1 to 3 that stands `height` tall."""

    def words(*values):
        return struct.pack(f">{len(values)}H", *(value & 0xFFFF for value in values))

    def longs(*values):
        return struct.pack(f">{len(values)}I", *values)

    u, count = 128, len(characters)
    bounds = (u, 0, 3 * u, height * u)
    glyph = words(1, *bounds, 3, 0) + b"\1\1\1\1" + words(u, 0, 2 * u, 0, 0, height * u, 0, -height * u)
    groups = b"".join(longs(ord(c), ord(c), i + 1) for i, c in enumerate(sorted(characters)))
    tables = {
        b"cmap": words(0, 1, 3, 10, 0, 12, 12, 0) + longs(16 + len(groups), 0, count) + groups,
        b"glyf": glyph * count,
        b"head": longs(0x10000, 0, 0, 0x5F0F3CF5) + words(3, 8 * u, *[0] * 8, *bounds, bold, 8, 2, 1, 0),
        b"hhea": words(1, 0, 7 * u, -3 * u, 0, 4 * u, u, u, 3 * u, 1, *[0] * 7, count + 1),
        b"hmtx": words(4 * u, u) * (count + 1),
        b"loca": longs(0, *(len(glyph) * i for i in range(count + 1))),
        b"maxp": words(1, 0, count + 1, 4, 1, 0, 0, 1, *[0] * 8),
    }
    if family:
        name = family.encode("utf-16-be")
        tables[b"name"] = words(0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name
    header, bodies = words(1, 0, len(tables), 0, 0, 0), b""
    for tag, body in tables.items():
        header += tag + longs(0, 12 + 16 * len(tables) + len(bodies), len(body))
        bodies += body + bytes(-len(body) % 4)
    return header + bodies
