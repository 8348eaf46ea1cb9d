"""Sprites, regions, targets and images made from pixels."""

import pytest
from drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    backend_flags,
    both_backends,
    box_of,
    colors,
    corners,
    near,
    quarters,
    scene,
)
from goldens import check_golden
from PIL import Image, ImageChops

TILE = 'local tile = gfx.image("tile.png")'
NEAREST = 'filter = "nearest"'


@pytest.mark.parametrize(
    ("arguments", "box", "expected"),
    [
        ("", (26, 18, 34, 22), [RED, GREEN, BLUE, YELLOW]),
        (", math.pi / 2", (28, 16, 32, 24), [BLUE, RED, YELLOW, GREEN]),
        (", 0, 3", (18, 14, 42, 26), [RED, GREEN, BLUE, YELLOW]),
        (", nil, nil, 3", (26, 14, 34, 26), [RED, GREEN, BLUE, YELLOW]),
        (", 0, -1, 2", (26, 16, 34, 24), [GREEN, RED, YELLOW, BLUE]),
        (", 0, -1", (26, 18, 34, 22), [YELLOW, BLUE, GREEN, RED]),
        (", math.pi / 2, 2, 1", (28, 12, 32, 28), [BLUE, RED, YELLOW, GREEN]),
        (", 0, 1, 1, 0xff6633, 0.2", (26, 18, 34, 22), [(51, 0, 0), (0, 20, 0), (0, 0, 10), (51, 20, 0)]),
    ],
)
def test_a_sprite_is_centred_turned_scaled_and_tinted(game, arguments, box, expected):
    image = game.capture(
        scene(f"gfx.sprite(tile, 30, 20{arguments})", top=TILE), files={"tile.png": quarters((8, 4))}
    )
    assert image.getbbox() == box
    assert corners(image.crop(box)) == expected


def test_the_filter_is_the_games_until_changed(game):
    draw = """
        local ramp = gfx.image_from_pixels("ramp", 2, 1, { 0x000000, 0xffffff })
        gfx.push() gfx.filter("linear") gfx.sprite(ramp, 4, 0.5, 0, 4, 1) gfx.pop()
        gfx.sprite(ramp, 4, 1.5, 0, 4, 1)
    """
    image = game.capture(scene(draw, settings=NEAREST))
    assert [image.getpixel((x, 0))[0] for x in range(8)] == near([0, 0, 32, 96, 159, 223, 255, 255])
    assert [image.getpixel((x, 1))[0] for x in range(8)] == [0] * 4 + [255] * 4


@both_backends
def test_odd_sized_pixel_art_keeps_every_pixel(game, backend):
    art = Image.frombytes("RGB", (5, 3), bytes(range(100, 145)))
    draw = "for i = 0, 7 do gfx.sprite(tile, 3 + i * 7, 2 + i * 7) end"
    image = game.capture(
        scene(draw, top=TILE, settings=NEAREST), *backend_flags(backend), files={"tile.png": art}
    )
    for at in range(0, 56, 7):
        assert image.crop((at, at, at + 5, at + 3)).tobytes() == art.tobytes()


def test_regions_nest_and_turn_about_their_pivots(game):
    draw = """
        local bottom = tile:region(0, 4, 8, 4)
        assert(bottom == tile:region(0, 4, 8, 4) and bottom.width == 8 and bottom.height == 4)
        gfx.sprite(tile:region(4, 0, 4, 2), 10, 10)
        gfx.sprite(bottom:region(4, 0, 4, 2, 0, 0), 20, 20, 0, 2)
        gfx.sprite(tile:region(0, 0, 4, 2, 4, 2), 40, 40, math.pi / 2)
    """
    image = game.capture(scene(draw, top=TILE), files={"tile.png": quarters()})
    assert [box_of(image, color) for color in (GREEN, YELLOW, RED)] == [
        (8, 9, 12, 11),
        (20, 20, 28, 24),
        (40, 36, 42, 40),
    ]


@both_backends
@pytest.mark.parametrize("mode", ["linear", "nearest"])
def test_a_region_never_shows_its_neighbours(game, mode, backend):
    sheet = Image.new("RGB", (97, 61), RED)
    sheet.paste(GREEN, (41, 23, 48, 30))
    draw = """
        local part = tile:region(41, 23, 7, 7)
        for i = 0, 1023 do
          local shift, scale, angle = i % 256 / 256, i // 256 % 2 + 1, i // 512 * i
          gfx.sprite(part, i % 32 * 20 + 10 + shift, i // 32 * 20 + 10 + shift, angle, scale)
        end
    """
    source = scene(draw, (650, 650), TILE, f'filter = "{mode}"')
    assert colors(game.capture(source, *backend_flags(backend), files={"tile.png": sheet})) == {BLACK, GREEN}


def test_translucent_edges_have_no_dark_fringe(game):
    """White on white stays white, though the clear pixels round it are black."""
    dot = Image.new("RGBA", (4, 4))
    dot.paste((255, 255, 255, 255), (1, 1, 3, 3))
    draw = """
        local layer = gfx.target("layer", 16, 16)
        gfx.draw_to(layer, function() gfx.circle(8, 8, 6, 0xffffff, 0.5) gfx.text("a", 2, -4) end)
        gfx.clear(0xffffff)
        gfx.sprite(tile, 16, 16, 0.3, 7) gfx.sprite(layer, 44, 44, 0.3, 2.5) gfx.text("fringe", 0, 40)
    """
    assert min(colors(game.capture(scene(draw, top=TILE), files={"tile.png": dot})))[0] >= 254


def test_pixels_are_read_as_stored(game):
    tile = Image.frombytes("RGBA", (2, 1), bytes([1, 2, 3, 0, 255, 51, 102, 204]))
    top = f"""{TILE}
        print(tile.width, tile.height, math.floor(tile:pixel(0, 0) * 255 + 0.5))
        print(tile:region(1, 0, 1, 1):pixel(0, 0))
    """
    assert game.output(scene("", top=top), files={"tile.png": tile}) == ["2\t1\t1", "1.0\t0.2\t0.4\t0.8"]


def test_an_image_changed_in_mid_frame_is_drawn_as_it_was_at_each_call(game):
    draw = r"""
        local image = gfx.image_from_pixels("a", 2, 1, { 0xff0000, 0xff0000 })
        local part = image:region(1, 0, 1, 1)
        gfx.sprite(image, 1, 0.5)
        assert(image == gfx.image_from_pixels("a", 2, 2, ("\0\255\0\255"):rep(4)) and image.height == 2)
        gfx.sprite(image, 11, 11)
        gfx.image_from_pixels("a", 2, 1, { 0x000000, "#0000ff" })
        gfx.sprite(part, 20.5, 20.5)
    """
    image = game.capture(scene(draw), frames=2)
    assert [box_of(image, color) for color in (RED, GREEN, BLUE)] == [
        (0, 0, 2, 1),
        (10, 10, 12, 12),
        (20, 20, 21, 21),
    ]


@both_backends
def test_a_target_keeps_what_init_update_and_draw_put_on_it(game, backend):
    top = """
        local trail = gfx.target("trail", 16, 8)
        local function mark(y, color)
          gfx.draw_to(trail, function() gfx.rect(molt.frame(), y, 1, 1, color) end)
        end
        function game.init() mark(0, 0xff0000) end
        function game.update() mark(1, 0x00ff00) end
    """
    draw = "gfx.clear(0x0000ff) gfx.translate(8, 4) mark(2, 0xffffff) gfx.sprite(trail, 0, 0)"
    image = game.capture(scene(draw, top=top), *backend_flags(backend), frames=5)
    assert [box_of(image, color) for color in (RED, GREEN, WHITE)] == [
        (0, 0, 1, 1),
        (1, 1, 6, 2),
        (1, 2, 6, 3),
    ]
    assert image.getpixel((10, 6)) == BLUE


def test_targets_nest_and_are_drawn_as_they_were_at_each_call(game):
    draw = """
        local outer, inner = gfx.target("outer", 8, 8), gfx.target("inner", 2, 2)
        gfx.draw_to(outer, function()
          gfx.translate(4, 4) gfx.push()
          gfx.draw_to(inner, function() gfx.clear(0xff0000) end)
          gfx.sprite(inner, 1, 1)
        end)
        gfx.sprite(outer, 4, 4)
        gfx.draw_to(inner, function() gfx.clear(0x00ff00) end)
        gfx.sprite(inner, 21, 21)
        assert(not pcall(gfx.draw_to, inner, function() gfx.scale(9) error("stop") end))
        gfx.rect(30, 30, 1, 1)
    """
    image = game.capture(scene(draw))
    assert [box_of(image, color) for color in (RED, GREEN, WHITE)] == [
        (4, 4, 6, 6),
        (20, 20, 22, 22),
        (30, 30, 31, 31),
    ]


def test_another_size_empties_a_target(game):
    draw = """
        local target = gfx.target("t", 4, 4)
        gfx.draw_to(target, function() gfx.clear(0xff0000) end)
        gfx.sprite(gfx.target("t", 4, 4), 2, 2)
        assert(target == gfx.target("t", 8, 8) and target.width == 8)
        gfx.sprite(target, 20, 20)
    """
    assert game.capture(scene(draw)).getbbox() == (0, 0, 4, 4)


def test_translucent_drawing_looks_the_same_through_a_target(game):
    draw = """
        local function paint() gfx.rect(0, 0, 8, 8, 0xff0000, 0.4) gfx.rect(0, 0, 8, 8, 0x00ff00, 0.4) end
        gfx.clear(0x0000ff)
        paint()
        gfx.draw_to(gfx.target("t", 8, 8), paint)
        gfx.sprite(gfx.target("t", 8, 8), 12, 4)
    """
    image = game.capture(scene(draw))
    assert [image.getpixel((x, 4)) for x in (4, 12)] == [near((61, 102, 92))] * 2


def test_wrong_calls_say_why(game):
    calls = {
        "tile:region(4, 4, 5, 1)": "doesn't fit in the image, which is 8×8",
        "tile:region(0, 0, 0, 1)": "doesn't fit",
        "tile:pixel(8, 0)": "outside the image",
        "tile:region(0, 0, 2, 2):pixel(0, 2)": "outside the image",
        "target:pixel(0, 0)": "can't be read",
        "gfx.target('t', 0, 1)": "from 1 to 8192",
        "gfx.target('t', 8193, 1)": "from 1 to 8192",
        "gfx.image_from_pixels('p', 2, 2, 'abc')": "4 colours or 16 bytes, and there are 3 bytes",
        "gfx.draw_to(tile, print)": "only an image from gfx.target",
        "gfx.draw_to(target, function() gfx.sprite(target:region(0, 0, 1, 1), 0, 0) end)": "onto itself",
        "gfx.push() gfx.draw_to(target, gfx.pop)": "no push to undo",
        "gfx.sprite('tile.png', 0, 0)": "Image",
    }
    draw = "\n".join(
        f"ok, why = pcall(function() {call} end) print(ok, (tostring(why):gsub('\\n.*', '')))"
        for call in calls
    )
    top = f"{TILE} local target, ok, why = gfx.target('t', 4, 4)"
    lines = game.output(scene(draw, top=top), files={"tile.png": quarters()})
    for line, message in zip(lines, calls.values(), strict=True):
        assert line.startswith("false\t") and "main.lua:" in line and message in line


def test_endless_changes_of_target_are_stopped(game):
    draw = "while true do gfx.draw_to(gfx.target('t', 1, 1), gfx.clear) gfx.rect(0, 0, 1, 1) end"
    assert "changes its target at most 10000 times" in game.error(scene(draw))
    assert game.output(scene("for _ = 1, 20000 do gfx.clear() end")) == []


@both_backends
def test_golden(game, backend):
    ball = Image.merge(
        "RGBA",
        [
            *quarters((32, 32)).split(),
            Image.radial_gradient("L").resize((32, 32)).point(lambda r: 3 * (180 - r)),
        ],
    )
    draw = """
        gfx.clear(0x8890a8)
        gfx.sprite(tile, 28, 32) gfx.sprite(tile, 76, 32, 0.6, 1.5)
        gfx.sprite(tile, 124, 32, 0, -1, 1.5, 0xff8080)
        gfx.sprite(tile, 172, 32, 0, 1.5, 1.5, 0xffffff, 0.4)
        local layer = gfx.target("layer", 12, 12)
        gfx.draw_to(layer, function() gfx.circle_outline(6, 6, 6, 2) gfx.sprite(tile, 6, 6, 0, 0.25) end)
        gfx.sprite(layer, 32, 88, 0, 4)
        for i = 0, 3 do gfx.sprite(tile:region(16, 0, 16, 16, -3, 19), 160, 88, i * math.pi / 2) end
        gfx.filter("nearest") gfx.sprite(layer, 96, 88, 0, 4)
    """
    image = game.capture(scene(draw, (200, 120), TILE), *backend_flags(backend), files={"tile.png": ball})
    check_golden(image, "sprites")


@both_backends
@pytest.mark.parametrize("filter_", ["linear", "nearest"])
def test_a_crowd_of_tiny_sprites_looks_as_they_do_a_few_at_a_time(game, backend, filter_):
    """A software rasteriser gets a crowd as single triangles, and a few as quads."""
    draw = """
        gfx.rect(0, 0, 160, 160, 0x203040)
        gfx.clip(1, 1, 158, 158)
        for i = 0, 1088 do
          local x, y = i % 33 * 5 + i % 4 / 4, i // 33 * 5 + i % 3 / 2
          gfx.sprite(tile, x, y, i % 5 == 0 and i or 0, i % 7 == 0 and -1.5 or 1.5, 1 + i % 2 / 2, i * 15391, 0.9)
          if #molt.args > 0 and i % 100 == 0 then gfx.draw_to(gfx.target("t", 1, 1), gfx.clear) end
        end
        gfx.blend("add")
        gfx.sprite(tile, 80, 80, 0, 8)
    """
    game.write_all(scene(draw, (160, 160), TILE, f'filter = "{filter_}"'), {"tile.png": quarters((2, 2))})
    crowd, few = (game.capture(None, *backend_flags(backend), *args) for args in ([], ["--", "few"]))
    assert len(colors(crowd)) > 1000
    differences = ImageChops.difference(crowd, few).convert("L").histogram()
    # The two round differently, so a rotated edge can fall on the other side of a pixel's centre.
    assert sum(differences[4:]) <= 30
