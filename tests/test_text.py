"""Text, mostly in a font of rectangles whose every pixel can be worked out."""

import shutil
import subprocess

import pytest
from drawing import (
    BLACK,
    RED,
    WHITE,
    backend_flags,
    block_font,
    both_backends,
    box_of,
    colors,
    ink,
    near,
    scene,
)
from goldens import check_golden
from harness import require

FONT = 'local font = gfx.font("a.ttf")'
FILES = {"a.ttf": block_font("ab1")}


@pytest.mark.parametrize("ratio", [1, 2, 3])
def test_text_hangs_from_its_top_left_and_is_sharp_at_any_ratio(game, ratio):
    draw = """
        gfx.text("a", 10, 20, { font = font, size = 8 })
        gfx.scale(2) gfx.text(1, 20, 10, { font = font, color = 0xff0000 })
    """
    image = game.capture(scene(draw, top=FONT), "--pixel-ratio", ratio, files=FILES)
    assert colors(image) == {BLACK, WHITE, RED}
    assert box_of(image, WHITE) == tuple(ratio * at for at in (11, 22, 13, 27))
    assert box_of(image, RED) == tuple(ratio * at for at in (44, 28, 52, 48))


@pytest.mark.parametrize(
    ("text", "options", "box"),
    [
        ("ab", 'align = "center"', (27, 2, 33, 7)),
        ("ab", 'align = "right"', (23, 2, 29, 7)),
        ("ab", 'align = "right", wrap = 20', (43, 2, 49, 7)),
        ("aaaaa", "wrap = 8", (31, 2, 37, 27)),
        ("a\\nb", "line_height = 2", (31, 2, 33, 27)),
    ],
)
def test_alignment_wrapping_and_spacing(game, text, options, box):
    draw = f'gfx.text("{text}", 30, 0, {{ font = font, size = 8, {options} }})'
    assert game.capture(scene(draw, top=FONT), files=FILES).getbbox() == box


def test_colour_and_opacity_multiply(game):
    draw = 'gfx.text("a", 0, 0, { font = font, color = "#ff804080", opacity = 0.5 })'
    assert game.capture(scene(draw, top=FONT), files=FILES).getpixel((3, 8)) == near((64, 32, 16))


def test_turned_and_mirrored_text_keeps_its_place(game):
    draw = """
        gfx.translate(32, 32)
        gfx.push() gfx.rotate(math.pi / 2) gfx.text("a", 0, 0, { font = font }) gfx.pop()
        gfx.scale(1, -1) gfx.text("a", 0, 0, { font = font, color = 0xff0000 })
    """
    image = game.capture(scene(draw, top=FONT), files=FILES)
    assert (box_of(image, WHITE), box_of(image, RED)) == ((18, 34, 28, 38), (34, 18, 38, 28))


@pytest.mark.parametrize("ratio", [1, 1.5])
def test_measuring_is_in_game_units(game, ratio):
    draw = r"""
        gfx.scale(3)
        print(gfx.measure_text("aba", { font = font }))
        print(gfx.measure_text("a\nbb", { font = font, size = 8 }))
        print(gfx.measure_text("aaaaa", { font = font, size = 8, wrap = 9 }))
        print((gfx.measure_text("")))
    """
    assert game.output(scene(draw, top=FONT), "--pixel-ratio", ratio, files=FILES) == [
        "24\t20",
        "8\t20",
        "8\t30",
        "0",
    ]


def test_fallbacks_are_tried_in_order_and_then_the_built_in_font(game):
    files = {"a.ttf": block_font("a", 5), "b.ttf": block_font("ab", 3), "c.ttf": block_font("abc", 1)}
    draw = """
        local options = { font = gfx.font("a.ttf", { "b.ttf", "c.ttf" }), size = 8 }
        gfx.text("abc", 0, 0, options)
        assert(gfx.measure_text("W", options) == gfx.measure_text("W", { size = 8 }))
    """
    image = game.capture(scene(draw), files=files)
    assert [ink(image.crop((x, 0, x + 4, 10))) for x in (0, 4, 8)] == [10, 6, 2]


def test_japanese_and_chinese_come_from_the_systems_fonts(game):
    require(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"]), "fonts-noto-cjk")
    image = game.capture(scene('gfx.text("一三口あ们", 0, 0, { size = 32 })', (160, 48)))
    glyphs = [image.crop((x, 0, x + 32, 48)) for x in range(0, 160, 32)]

    def strokes(glyph):
        column = "".join("#" if glyph.getpixel((16, y))[0] > 128 else " " for y in range(48))
        return len(column.split())

    assert [strokes(glyph) for glyph in glyphs[:3]] == [1, 3, 2]
    assert len({glyph.tobytes() for glyph in glyphs}) == 5 and min(map(ink, glyphs)) > 30


def test_text_drawn_before_and_after_the_atlas_overflows_is_intact(game):
    draw = """
        gfx.text("a", 0, 0, { font = font })
        for size = 400, 511 do gfx.text("@W", 0, 0, { size = size, opacity = 0 }) end
        gfx.text("a", 20, 0, { font = font, color = 0xff0000 })
        assert(molt.frame() == 1 or molt.stats().draw_calls > 17, "too few pages to overflow")
    """
    image = game.capture(scene(draw, top=FONT), files=FILES, frames=2)
    assert colors(image) == {BLACK, WHITE, RED}
    assert (box_of(image, WHITE), box_of(image, RED)) == ((2, 4, 6, 14), (22, 4, 26, 14))


def test_text_that_outgrows_the_first_small_page_is_one_draw_call_again(game):
    draw = """
        for size = 60, 90 do
          gfx.text("a", 0, 0, { font = font })
          gfx.text("@W", 0, 0, { size = size, opacity = 0 })
        end
        if molt.frame() > 1 then print(molt.stats().draw_calls) end
    """
    outgrowing, _, settled = map(int, game.output(scene(draw, top=FONT), files=FILES, frames=4))
    assert outgrowing > settled == 1


def test_text_larger_than_the_atlas_allows_is_stretched(game):
    draw = 'gfx.text("a", -480, -1000, { font = font, size = 4096 })'
    image = game.capture(scene(draw, top=FONT), files=FILES)
    assert [image.getpixel((x, y)) for y in (18, 30) for x in (26, 38)] == [BLACK, BLACK, BLACK, WHITE]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("gfx.text('a', 0, 0, { colour = 0 })", 'did you mean "color"?'),
        ("gfx.text('a', 0, 0, { size = 0 })", "size must be above 0"),
        ("gfx.text('a', 0, 0, { wrap = -1 })", "wrap must be a width"),
        ("gfx.font('main.lua')", "main.lua: "),
        ("gfx.font('a.ttf', { 'b.ttf' })", "b.ttf: not found"),
    ],
)
def test_a_wrong_call_names_its_line_and_cause(game, call, message):
    error = game.error(scene(call), files=FILES)
    assert "main.lua:1:" in error and message in error


def test_a_font_that_nothing_holds_is_freed(game):
    top = f"""{FONT}
        function game.init() gfx.font("a.ttf", {{ "a.ttf" }}) end
        function game.update() if molt.frame() % 10 == 1 then print(molt.stats().fonts.entries) end end
    """
    source = scene('gfx.text("a", 0, 0, { font = font })', top=top, settings="rate = 1")
    assert game.output(source, files=FILES, frames=11) == ["2", "1"]


def test_a_saved_font_changes_in_place_and_a_broken_one_does_not(game):
    top = """
        local font = gfx.font("a.ttf", { "b.ttf" })
        local WIDTH = gfx.measure_text("W", { font = font, size = 8 })
        function game.update() print("state", WIDTH) end
    """
    source = scene('gfx.text("a", 0, 0, { font = font, size = 8 })', top=top)
    running = game.start(
        source, "--capture", game.base / "capture.png", files={**FILES, "b.ttf": block_font("b")}
    )
    assert running.state() != ["4"]
    game.write("b.ttf", block_font("W"))
    running.applied("b.ttf")
    assert running.state() == ["4"]

    game.write("a.ttf", b"half a file")
    assert "a.ttf" in running.refused()
    game.write("a.ttf", block_font("a", 2))
    running.applied("a.ttf")
    running.state()
    assert running.stop() == 0
    assert box_of(game.captured(), WHITE) == (1, 5, 3, 7)


@both_backends
def test_golden(game, backend):
    draw = r"""
        gfx.clear(0x141827)
        gfx.text("Molt AVAST office", 10, 6, { size = 28, color = 0x73e3c0 })
        gfx.text("Déjà vu, Ελληνικά, Привет \xff", 10, 44)
        gfx.text("Small print stays legible: 0123456789", 10, 68, { size = 10, opacity = 0.7 })
        for i, align in ipairs({ "left", "center", "right" }) do
          gfx.rect(i * 92 - 82, 90, 84, 52, 0x252b45)
          gfx.text("Words wrap at a given width", i * 92 - 82, 92, { size = 12, wrap = 84, align = align })
        end
        gfx.translate(144, 156) gfx.rotate(-0.1)
        gfx.text("Turned", 0, 0, { size = 22, align = "center", color = 0xffc857 })
    """
    check_golden(game.capture(scene(draw, (288, 196)), *backend_flags(backend)), "text")
