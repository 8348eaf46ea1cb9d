"""Image files: their formats, SVG's sharpness, how long they are kept, and reloading."""

import io
import struct
import zlib

import pytest
from drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    box_of,
    colors,
    corners,
    near,
    quarters,
    scene,
    svg,
)
from PIL import Image

SQUARE = svg('<rect x="2" y="2" width="4" height="4" fill="#fff"/>')


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def chunk(tag, body):
    return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))


def test_every_format_is_told_by_its_content(game):
    tile = quarters((16, 16))
    png = encoded(tile, "PNG")
    rects = zip((0, 8, 0, 8), (0, 0, 8, 8), ("f00", "0f0", "00f", "ff0"), strict=True)
    files = [
        png,
        png[:33] + chunk(b"gAMA", struct.pack(">I", 100_000)) + png[33:],
        encoded(tile.quantize(4), "PNG", bits=2),
        encoded(tile, "JPEG", quality=100, subsampling=0),
        encoded(tile, "BMP"),
        encoded(tile, "GIF"),
        encoded(tile, "WEBP", lossless=True),
        svg("".join(f'<path d="M{x} {y}h8v8h-8" fill="#{fill}"/>' for x, y, fill in rects), (16, 16)),
    ]
    draw = f"for i = 0, {len(files) - 1} do gfx.sprite(gfx.image(i .. '.jpg'), i * 16 + 8, 8) end"
    image = game.capture(scene(draw, (128, 16)), files={f"{i}.jpg": file for i, file in enumerate(files)})
    for i in range(len(files)):
        assert corners(image.crop((i * 16, 0, i * 16 + 16, 16))) == [
            near(c, 2) for c in (RED, GREEN, BLUE, YELLOW)
        ], i


def test_greys_reach_the_screen_as_stored(game):
    ramp = Image.frombytes("L", (256, 1), bytes(range(256)))
    png = encoded(ramp, "PNG")
    files = {"a.png": png[:33] + chunk(b"gAMA", struct.pack(">I", 100_000)) + png[33:]}
    assert (
        game.capture(scene("gfx.sprite(gfx.image('a.png'), 128, 0.5)", (256, 1)), files=files).tobytes()
        == ramp.convert("RGB").tobytes()
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "not found"),
        (b"just words", "a.png: "),
        (encoded(quarters(), "PNG")[:50], "a.png: "),
        (
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", 9000, 9000, 8, 6, 0, 0, 0))
            + chunk(b"IDAT", b""),
            "8192",
        ),
    ],
    ids=["missing", "no image", "cut short", "too large"],
)
def test_a_bad_file_is_named_with_the_line_that_asked(game, content, message):
    error = game.error(scene("gfx.image('a.png')"), files=content and {"a.png": content})
    assert "main.lua:1:" in error and "a.png" in error and message in error


def test_svg_is_sharp_at_the_size_shown(game):
    draw = "gfx.scale(2) gfx.sprite(gfx.image('a.svg'), 16, 16, 0, 3, 1.5)"
    image = game.capture(scene(draw), "--pixel-ratio", 2, files={"a.svg": SQUARE})
    assert colors(image) == {BLACK, WHITE} and box_of(image, WHITE) == (40, 52, 88, 76)


def test_a_region_of_an_svg_is_sharp_too(game):
    draw = "gfx.sprite(gfx.image('a.svg'):region(4, 4, 4, 4, 0, 0), 10, 10, 0, 7)"
    image = game.capture(scene(draw), files={"a.svg": SQUARE})
    assert colors(image) == {BLACK, WHITE} and box_of(image, WHITE) == (10, 10, 24, 24)


def test_a_growing_svg_stays_nearly_sharp_and_is_exact_once_it_stops(game):
    source = scene("gfx.sprite(gfx.image('a.svg'), 32, 32, 0, 1 + math.min(molt.frame(), 20) / 4)")
    growing = game.capture(source, files={"a.svg": SQUARE}, frames=18)
    assert [growing.getpixel((x, 32))[0] for x in (19, 22, 41, 44)] == [0, 255, 255, 0]
    settled = game.capture(source, frames=22)
    assert colors(settled) == {BLACK, WHITE} and box_of(settled, WHITE) == (20, 20, 44, 44)


def test_an_svg_survives_any_scale(game):
    draw = """
        for _, scale in ipairs({ 0, 1e-30, -1e30, 1e4 }) do
        gfx.sprite(gfx.image('a.svg'), 32, 32, 0, scale, 16) end
    """
    assert colors(game.capture(scene(draw), files={"a.svg": SQUARE})) == {WHITE}


def test_only_what_nothing_holds_or_asks_for_is_freed(game):
    top = """
        local held, part
        function game.init()
          held, part = gfx.image("held.png"), gfx.image("whole.png"):region(0, 0, 4, 4)
          assert(held == gfx.image("./held.png"))
          gfx.image("dropped.png"):region(0, 0, 1, 1)
          gfx.target("dropped", 4, 4)
        end
        function game.update()
          gfx.image("asked.png")
          if molt.frame() % 10 == 1 then print(molt.stats().images.entries) end
        end
    """
    draw = "gfx.sprite(held, 4, 4) gfx.sprite(part, 20, 20)"
    files = {f"{name}.png": quarters() for name in ("held", "whole", "dropped", "asked")}
    lines = game.output(
        scene(draw, top=top, settings="rate = 1"),
        "--capture",
        game.base / "capture.png",
        files=files,
        frames=21,
    )
    assert lines == ["7", "4", "4"]
    assert (game.captured().getpixel((7, 7)), game.captured().getpixel((20, 20))) == (YELLOW, RED)


def test_images_made_in_every_frame_do_not_pile_up(game):
    draw = """
        gfx.sprite(gfx.image_from_pixels("frame " .. molt.frame(), 1, 1, { 0xffffff }), 0, 0)
        if molt.frame() == 100 then print(molt.stats().images.entries) end
    """
    assert 5 <= int(game.output(scene(draw, settings="rate = 1"), frames=100)[0]) <= 8


LIVE = """
    local image, part
    function game.init() image = gfx.image("a.png") part = image:region(0, 0, 2, 2) print("started") end
    function game.update() print("state", image.width, part:pixel(0, 0)) end
"""


def test_a_saved_image_changes_in_place_and_a_broken_one_does_not(game):
    source = scene("gfx.sprite(image, 32, 32) gfx.sprite(part, 1, 1)", top=LIVE)
    running = game.start(source, "--capture", game.base / "capture.png", files={"a.png": quarters()})
    assert running.state() == ["8", "1.0", "0.0", "0.0", "1.0"]

    game.write("a.png", Image.new("RGB", (20, 10), BLUE))
    running.applied("a.png")
    assert running.state() == ["20", "0.0", "0.0", "1.0", "1.0"]

    game.write("a.png", b"half a file")
    assert "a.png" in running.refused()
    assert running.state()[0] == "20"

    game.write("a.png", svg('<rect width="4" height="6" fill="#0f0"/>', (4, 6)))
    running.applied("a.png")
    running.state()
    assert running.stop() == 0 and running.seen.count("started") == 1
    image = game.captured()
    assert box_of(image.crop((0, 0, 9, 9)), GREEN) == (0, 0, 2, 2)
    assert box_of(image.crop((9, 9, 64, 64)), GREEN) == (21, 20, 25, 26)
