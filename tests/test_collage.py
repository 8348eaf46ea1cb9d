"""Sprites that keep changing image are drawn in few calls, and look as they would in many."""

import pytest
from drawing import BLACK, GREEN, RED, backend_flags, both_backends, colors, scene
from harness import PATIENCE
from PIL import Image, ImageChops

IMAGES = """
    local images = {}
    for i = 1, 40 do
      local pixels = {}
      for at = 1, (i % 5 + 4) * 6 do pixels[at] = { i * 6 / 255, at % 7 / 6, at % 3 / 2, (at % 4 + 1) / 4 } end
      images[i] = gfx.image_from_pixels("image " .. i, i % 5 + 4, 6, pixels)
    end
    local function pick(count) return images[math.random(count)] end
    local wide, target = gfx.image_from_pixels("wide", 300, 1, ("\\255\\0\\0\\128"):rep(300)), gfx.target("t", 8, 8)
"""

# Each is one step of a random scene, given a place, with the most draw calls that 600 of them may take.
STEPS = {
    "sprites": ("gfx.sprite(pick(40), x, y, math.random() * 6, 2, -1.5, math.random(0xffffff), 0.8)", 1),
    "magnified": ("gfx.sprite(pick(40), x, y, 0, 9, 9, nil, 0.3)", 1),
    "nearest": ('gfx.filter("nearest") gfx.sprite(pick(40), x // 1, y // 1, 0, i % 3 + 1)', 1),
    "specks": ('gfx.filter("nearest") gfx.sprite(pick(40), x // 1 + 0.125, y // 1 + 0.125, 0, 0.5)', 1),
    "regions": ("gfx.sprite(pick(9):region(i % 3, 0, 2, 0.5 + i % 6), x, y, 0, 4)", 1),
    "replacing": ('gfx.blend("replace") gfx.sprite(pick(9), x, y)', 1),
    "among shapes": (
        """gfx.sprite(pick(9), x, y)
        if i % 100 < 50 then gfx.circle(x, y, 3, 0x4080ff, 0.5) gfx.polygon({ x, y, x + 5, y, x, y + 7 }) end""",
        13,
    ),
    "among what is left off": (
        """gfx.sprite(pick(9), x, y)
        if i % 100 == 10 then gfx.sprite(wide, x, y) end
        if i % 100 == 40 then gfx.text("a", x, y) end
        if i % 100 == 70 then
          gfx.draw_to(target, function() gfx.clear(i) gfx.sprite(pick(9), 2, 2) gfx.sprite(images[10], 6, 6) end)
          gfx.sprite(target, x, y)
        end""",
        43,
    ),
    "changes of state": (
        """if i % 100 == 0 then gfx.filter(i % 200 == 0 and "linear" or "nearest") end
        if i % 130 == 0 then gfx.blend(i % 260 == 0 and "alpha" or "add") end
        if i == 450 then gfx.clip(8, 8, 40, 40) end
        gfx.sprite(pick(4), x // 1, y // 1, 0, 2, 2, nil, 0.5)""",
        12,
    ),
}

# Black changes nothing in this mode, but no draw call reaches across it.
FENCE = 'gfx.push() gfx.blend("screen") gfx.rect(0, 0, 1, 1, 0x000000, 0) gfx.pop()'


def drawn(game, step, *flags):
    """The picture of 600 steps at random places, and its draw calls."""
    draw = f"""
        math.randomseed(7)
        for i = 1, 600 do
          local x, y = math.random() * 64, math.random() * 64
          {step}
        end
        if molt.frame() == 2 then print(molt.stats().draw_calls) end
    """
    [calls] = game.output(scene(draw, top=IMAGES), "--capture", game.base / "capture.png", *flags, frames=2)
    return game.captured(), int(calls)


def check_alike(game, name, *flags):
    step, most = STEPS[name]
    (together, few), (apart, many) = drawn(game, step, *flags), drawn(game, f"{step} {FENCE}", *flags)
    assert few <= most and many >= 1200
    assert len(colors(together)) > 100
    assert max(high for _, high in ImageChops.difference(together, apart).getextrema()) <= 2


@pytest.mark.parametrize("name", STEPS)
def test_many_images_in_one_call_look_as_they_do_in_many(game, name):
    check_alike(game, name)


def test_they_do_with_opengl_too(game):
    check_alike(game, "sprites", *backend_flags("gl"))


def test_each_sprite_shows_its_own_image_as_that_changes(game):
    draw = """
        for i = 0, 63 do
          local red = i % 16 * 16
          gfx.sprite(gfx.image_from_pixels("dot " .. red, 1, 1, { red << 16 | molt.frame() }), i + 0.5, 0.5)
        end
        assert(molt.frame() == 1 or molt.stats().draw_calls == 1)
    """
    image = game.capture(scene(draw), frames=5)
    assert [image.getpixel((x, 0)) for x in range(64)] == [(x % 16 * 16, 0, 5) for x in range(64)]


def test_glyphs_that_are_new_in_a_later_frame_show_among_sprites(game):
    draw = """
        gfx.filter("nearest")
        for i = 1, 40 do gfx.sprite(images[i], -9, -9) gfx.text(molt.frame() == 3 and "W" or "i", 8, 8) end
    """
    late = game.capture(scene(draw, top=IMAGES), frames=3)
    at_once = game.capture(scene(draw.replace("== 3", "== 1"), top=IMAGES))
    assert len(colors(late)) > 1 and late.tobytes() == at_once.tobytes()


@both_backends
def test_a_sliver_shows_nothing_of_its_neighbours(game, backend):
    top = r"""
        local red = gfx.image_from_pixels("red", 200, 1, ("\255\0\0\255"):rep(200))
        local green = gfx.image_from_pixels("green", 200, 1, ("\0\255\0\255"):rep(200))
    """
    draw = """
        for i = 0, 63 do
          gfx.sprite(green, -200, 0)
          gfx.sprite(red, 8.5 + 0.005 + (i - 32) / 8192, i + 0.5, 0, 0.01 / 200, 1)
        end
    """
    assert colors(game.capture(scene(draw, top=top), *backend_flags(backend))) == {BLACK, RED}


def test_a_region_that_outlives_its_part_of_the_picture_shows_no_other_image(game):
    top = r"""
        local function plain(name, side, bytes) return gfx.image_from_pixels(name, side, side, bytes:rep(side * side)) end
        local part
        function game.init()
          part = plain("red", 16, "\255\0\0\255"):region(0, 0, 16, 4)
          plain("red", 4, "\255\0\0\255")
        end
    """
    draw = r"""
        for i = 1, 40 do gfx.sprite(part, 32, 32) gfx.sprite(plain("green", 4, "\0\255\0\255"), -9, -9) end
    """
    assert colors(game.capture(scene(draw, top=top))) == {BLACK, RED}


def test_more_images_than_fit_are_all_drawn_and_the_sheet_goes_when_unused(game):
    top = """
        local images = {}
        for i = 0, 79 do images[i] = gfx.image_from_pixels("" .. i, 256, 256, string.char(i, 0, 0, 255):rep(65536)) end
        local function row() for i = 0, 79 do gfx.sprite(images[i], i + 0.5, 0.5, 0, 1 / 256) end end
    """
    draw = """
        local frame, stats = molt.frame(), molt.stats()
        if frame <= 5 or frame > 700 then row() end
        if frame == 5 or frame == 700 then print(stats.draw_calls, stats.gpu.textures) end
    """
    lines = game.output(scene(draw, (80, 1), top), "--capture", game.base / "capture.png", frames=702)
    (calls, with_sheet), (_, without) = [map(int, line.split()) for line in lines]
    assert calls == 80 - 49 + 1 and without == with_sheet - 1
    assert [game.captured().getpixel((x, 0)) for x in range(80)] == [(x, 0, 0) for x in range(80)]


def test_a_saved_image_shows_in_a_crowd(game):
    draw = """
        for i = 1, 40 do gfx.sprite(gfx.image("b.png"), 8, 8) gfx.sprite(gfx.image("a.png"), 8, 8) end
        if select(2, gfx.image("a.png"):pixel(0, 0)) == 1 then molt.quit() end
        drawn = (drawn or 0) + 1
        if drawn == 3 then print("drawn") end
    """
    files = {name: Image.new("RGB", (4, 4), RED) for name in ("a.png", "b.png")}
    running = game.start(scene(draw), "--capture", game.base / "capture.png", files=files)
    running.wait_for("drawn")
    game.write("a.png", Image.new("RGB", (4, 4), GREEN))
    assert running.process.wait(PATIENCE) == 0
    assert colors(game.captured()) == {BLACK, GREEN}
