"""Shapes, and the state that all drawing goes through: order, transform, clip and blend mode."""

import math

import pytest
from drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    backend_flags,
    both_backends,
    box_of,
    colors,
    ink,
    near,
    scene,
)
from goldens import check_golden, difference


def test_each_frame_starts_black_with_a_fresh_state(game):
    draw = """
        if molt.frame() == 1 then
          gfx.clear(0xff00ff) gfx.push() gfx.translate(9, 9) gfx.clip(0, 0, 1, 1) gfx.blend("subtract")
        else
          gfx.rect(2, 3, 10, 20)
        end
    """
    image = game.capture(scene(draw), frames=2)
    assert colors(image) == {BLACK, WHITE}
    assert box_of(image, WHITE) == (2, 3, 12, 23)


def test_clear_covers_earlier_drawing_and_defaults_to_black(game):
    assert colors(game.capture(scene("gfx.rect(0, 0, 9, 9) gfx.clear()"))) == {BLACK}
    assert colors(game.capture(scene("gfx.rect(0, 0, 9, 9) gfx.clear(0x102030)"))) == {(16, 32, 48)}


def test_every_way_to_write_a_colour(game):
    draw = """
        for x, color in ipairs({ 0x336699, "#336699", { 0.2, 0.4, 0.6 }, "#ffffff80", { 1, 1, 1, 0.2 } }) do
          gfx.rect(x, 0, 1, 1, color)
        end
        for x, opacity in ipairs({ 0.5, 7, -1 }) do gfx.rect(x, 1, 1, 1, "#ffffff80", opacity) end
    """
    image = game.capture(scene(draw))
    expected = [(51, 102, 153)] * 3 + [(128,) * 3, (51,) * 3]
    assert [image.getpixel((x, 0)) for x in range(1, 6)] == expected
    assert [image.getpixel((x, 1))[0] for x in range(1, 4)] == [64, 128, 0]


def test_later_calls_cover_earlier_ones_whatever_their_kind(game):
    draw = """
        local dot = gfx.image_from_pixels("dot", 1, 1, { 0xffffff })
        gfx.sprite(dot, 32, 32, 0, 64, 64, 0xff0000)
        gfx.rect(10, 0, 64, 64, 0x00ff00)
        gfx.sprite(gfx.image_from_pixels("blue", 1, 1, { 0x0000ff }), 52, 32, 0, 64)
        gfx.polygon({ 30, -9, 99, -9, 99, 99, 30, 99 })
        gfx.sprite(dot, 72, 32, 0, 64, 64, 0xff0000)
    """
    image = game.capture(scene(draw))
    assert [image.getpixel((x, 32)) for x in (5, 15, 25, 35, 45)] == [RED, GREEN, BLUE, WHITE, RED]


def test_drawing_is_batched_until_the_texture_or_the_state_changes(game):
    top = """
        local a = gfx.image_from_pixels("a", 2, 1, { 1, 2 })
        local b = gfx.image_from_pixels("b", 1, 1, { 3 })
        local frames = {
          function() gfx.sprite(a, 0, 0) end,
          function(i)
            gfx.push() gfx.rotate(i) gfx.sprite(a:region(i % 2, 0, 1, 1), 0, 0, i, 2, 2, i) gfx.pop()
            gfx.rect(0, 0, 1, 1) gfx.circle(0, 0, 1) gfx.line(0, 0, 1, 1)
          end,
          function() gfx.rect(0, 0, 1, 1) gfx.text("ab", 0, 0) end,
          function(i) gfx.sprite(i <= 500 and a or b, 0, 0) end,
          function(i) gfx.blend(i % 500 < 250 and "add" or "alpha") gfx.sprite(a, 0, 0) end,
          function() end,
        }
        function game.update()
          if molt.frame() > 1 then print(molt.stats().draw_calls, molt.stats().quads) end
        end
    """
    lines = game.output(scene("for i = 1, 1000 do frames[molt.frame()](i) end", top=top), frames=6)
    assert lines == ["1\t1000", "1\t4000", "1\t3000", "2\t1000", "5\t1000"]


def test_rectangles_side_by_side_leave_no_seam(game):
    draw = "for i = 0, 20 do gfx.rect(i * 3.3, 0, 3.3, 64, 0xffffff, 0.5) end"
    assert colors(game.capture(scene(draw), "--pixel-ratio", 1.5)) == {(128,) * 3}


AREAS = {
    "gfx.circle(32, 32, 20)": math.pi * 400,
    "gfx.circle_outline(32, 32, 20, 3)": math.pi * (400 - 289),
    "gfx.circle_outline(32, 32, 20, 99)": math.pi * 400,
    "gfx.rect_outline(10, 10, 40, 30)": 1200 - 38 * 28,
    "gfx.rounded_rect(10, 10, 40, 30, 10)": 1200 - (4 - math.pi) * 100,
    "gfx.rounded_rect(10, 10, 40, 30, 99)": 300 + math.pi * 225,
    "gfx.rounded_rect(50, 40, -40, -30, -5)": 1200,
    "gfx.rounded_rect_outline(10, 10, 40, 30, 10, 4)": 1200 - 32 * 22 - (4 - math.pi) * (100 - 36),
    "gfx.rect(50, 40, -40, -30)": 1200,
    "gfx.line(10, 10, 40, 50, 4)": 200,
    "gfx.line(10, 10, 40, 50, 0.25)": 12.5,
    "gfx.polyline({ 10, 10, 50, 10, 50, 10, 50, 50 }, 4)": 320,
    "gfx.polyline({ 10, 10, 40, 50 }, 0.5)": 25,
    "gfx.polygon_outline({ 10, 10, 50, 10, 50, 50, 10, 50, 10, 10 }, 4)": 44**2 - 36**2,
    "gfx.polygon({ 10, 10, 50, 20, 20, 50 })": 750,
    "gfx.polygon({ 10, 10, 50, 10, 50, 50, 40, 50, 40, 20, 20, 20, 20, 50, 10, 50 })": 1000,
    "gfx.polygon({ 10, 50, 20, 50, 20, 20, 40, 20, 40, 50, 50, 50, 50, 10, 30, 10, 10, 10 })": 1000,
    "gfx.translate(32, 32) gfx.rotate(0.5) gfx.rect(-15, -10, 30, 20)": 600,
    "gfx.translate(32, 32) gfx.scale(-3, 1) gfx.circle(0, 0, 10)": math.pi * 300,
}


def cells(game, calls, *flags):
    """The picture that each call draws in a square of its own."""
    draw = "\n".join(
        f"gfx.push() gfx.translate({64 * i}, 0) gfx.clip(0, 0, 64, 64) {call} gfx.pop()"
        for i, call in enumerate(calls)
    )
    image = game.capture(scene(draw, (64 * len(calls), 64)), *flags)
    side = image.height
    return [image.crop((side * i, 0, side * (i + 1), side)) for i in range(len(calls))]


@pytest.mark.parametrize("ratio", [1, 2])
def test_each_shape_covers_its_area(game, ratio):
    areas = [ink(cell) / ratio**2 for cell in cells(game, AREAS, "--pixel-ratio", ratio)]
    assert dict(zip(AREAS, areas, strict=True)) == pytest.approx(AREAS, rel=0.01, abs=0.5)


def test_edges_are_smooth_and_one_pixel_wide(game):
    calls = [
        "gfx.circle(32, 32, 20)",
        "gfx.line(0, 10.25, 64, 10.25, 2)",
        "gfx.polygon({ 0, 0, 64, 0, 0, 64 })",
    ]
    circle, line, triangle = cells(game, calls)
    for x in range(64):
        for y in range(64):
            coverage = min(max(20.5 - math.hypot(x - 31.5, y - 31.5), 0), 1)
            assert circle.getpixel((x, y))[0] == near(255 * coverage, 2)
    assert [line.getpixel((30, y))[0] for y in range(8, 13)] == near([0, 191, 255, 64, 0])
    assert [triangle.getpixel((x, 31))[0] for x in (31, 32, 33)] == near([255, 128, 0], 2)


def test_translucent_shapes_never_cover_themselves(game):
    calls = [
        "gfx.polyline({ 5, 5, 58, 20, 5, 35, 58, 58 }, 6, 0xffffff, 0.5)",
        "gfx.polyline({ 5, 10, 58, 20, 5, 30, 58, 40, 5, 50 }, 6, 0xffffff, 0.5)",
        "gfx.polygon_outline({ 5, 20, 60, 30, 5, 40 }, 4, 0xffffff, 0.5)",
        "gfx.polygon_outline({ 60, 30, 5, 20, 5, 40 }, 4, 0xffffff, 0.5)",
        "gfx.polygon({ 32, 2, 38, 26, 62, 32, 38, 38, 32, 62, 26, 38, 2, 32, 26, 26 }, 0xffffff, 0.5)",
        "gfx.rect_outline(5, 5, 50, 50, 8, 0xffffff, 0.5)",
    ]
    assert [max(colors(cell))[0] for cell in cells(game, calls)] == [128] * len(calls)


def test_a_translucent_concave_polygon_of_many_points_never_covers_itself(game):
    draw = """
        for k = 0, 11 do
          local points, steps = {}, 20 + k * 9
          for i = 0, 2 * steps + 1 do
            local radius, angle = i <= steps and 45 or 25, math.min(i, 2 * steps + 1 - i) / steps * 5
            points[#points + 1] = 50 + k % 4 * 100 + radius * math.cos(angle)
            points[#points + 1] = 50 + k // 4 * 100 + radius * math.sin(angle)
          end
          gfx.polygon(points, 0xffffff, 0.5)
        end
    """
    assert max(colors(game.capture(scene(draw, (400, 300)))))[0] == 128


def test_shapes_with_no_size_draw_nothing(game):
    draw = """
        gfx.rect(9, 9, 0, 9) gfx.rounded_rect(9, 9, 9, 0, 3) gfx.rect_outline(9, 9, 20, 20, 0)
        gfx.circle(9, 9, 0) gfx.circle(9, 9, -5) gfx.circle_outline(9, 9, 5, -1)
        gfx.line(9, 9, 9, 9, 5) gfx.line(0, 0, 30, 30, 0) gfx.line(0, 0, 30, 30, -2)
        for _, points in ipairs({ {}, { 9, 9 }, { 9, 9, 9, 9, 9, 9 } }) do
          gfx.polyline(points, 5) gfx.polygon(points) gfx.polygon_outline(points, 5)
        end
        gfx.polygon({ 0, 0, 10, 10, 30, 30 })
        gfx.translate(9, 9) gfx.scale(0)
        gfx.rect(0, 0, 9, 9) gfx.circle(0, 0, 9) gfx.line(0, 0, 1e30, 9)
        gfx.polyline({ 0, 0, 9, 9 }) gfx.text("a", 0, 0)
    """
    assert colors(game.capture(scene(draw))) == {BLACK}


@pytest.mark.parametrize("far", ["1e6", "1e9", "1e30"])
def test_a_huge_shape_keeps_its_near_edges(game, far):
    calls = [
        "gfx.rect(20, 20, FAR, FAR)",
        "gfx.rounded_rect(20, 20, FAR, FAR, 10)",
        "gfx.rect_outline(40, 40, -FAR, -FAR, 4)",
        "gfx.rotate(0.2) gfx.rect(20, 20, FAR, FAR)",
        "gfx.line(20, 20, FAR, FAR, 4)",
        "gfx.line(-FAR, 20, 40, 20, 4)",
        "gfx.circle(20, 20, FAR)",
        "gfx.clip(20, 20, FAR, FAR) gfx.clear(0xffffff)",
    ]
    pictures = cells(game, [call.replace("FAR", size) for call in calls for size in (far, "200")])
    for call, huge, modest in zip(calls, pictures[::2], pictures[1::2], strict=True):
        assert ink(modest) > 100 and difference(huge, modest).getextrema()[1] <= 4, call


def test_transforms_apply_innermost_first_and_pop_undoes_them(game):
    draw = """
        gfx.translate(30, 10)
        gfx.push()
        gfx.rotate(math.pi / 2) gfx.scale(2, 3) gfx.rect(1, 1, 5, 2, 0xff0000)
        gfx.pop()
        gfx.scale(2) gfx.rect(1, 1, 5, 2, 0x00ff00)
    """
    image = game.capture(scene(draw))
    assert (box_of(image, RED), box_of(image, GREEN)) == ((21, 12, 27, 22), (32, 12, 42, 16))


def test_clips_follow_the_transform_and_only_narrow(game):
    draw = """
        gfx.push()
        gfx.translate(10, 10) gfx.clip(0, 0, 20, 20)
        gfx.push() gfx.clip(99, 99, 5, 5) gfx.clear(0x0000ff) gfx.pop()
        gfx.clip(50, 5, -40, 50) gfx.circle(0, 0, 99, 0xff0000)
        gfx.pop()
        gfx.translate(50, 50) gfx.rotate(math.pi / 2) gfx.clip(0, 0, 4, 8) gfx.clear(0x00ff00)
    """
    image = game.capture(scene(draw), "--pixel-ratio", 2)
    assert colors(image) == {BLACK, RED, GREEN}
    assert (box_of(image, RED), box_of(image, GREEN)) == ((40, 30, 60, 60), (84, 100, 100, 108))


@both_backends
def test_blend_modes(game, backend):
    under, over = (200, 100, 50), (102, 153, 204)
    modes = {
        "alpha": lambda d, s, a: s * a + d * (1 - a),
        "add": lambda d, s, a: min(255, d + s * a),
        "subtract": lambda d, s, a: max(0, d - s * a),
        "multiply": lambda d, s, a: d * s * a / 255 + d * (1 - a),
        "screen": lambda d, s, a: 255 - (255 - d) * (255 - s * a) / 255,
        "replace": lambda d, s, a: s * a,
    }
    draw = "gfx.clear(0xc86432) local dot = gfx.image_from_pixels('dot', 1, 1, { 0x6699cc })"
    for x, mode in enumerate(modes):
        draw += f"""
            gfx.blend("{mode}") gfx.rect({x}, 0, 1, 1, 0x6699cc) gfx.rect({x}, 1, 1, 1, 0x6699cc, 0.4)
            gfx.sprite(dot, {x}.5, 2.5, 0, 1, 1, 0xffffff, 0.4)"""
    image = game.capture(scene(draw), *backend_flags(backend))
    for x, (mode, blend) in enumerate(modes.items()):
        for y, alpha in enumerate((1, 0.4, 0.4)):
            assert image.getpixel((x, y)) == near(
                [*map(blend, under, over, [alpha] * 3, strict=True)], 1.5
            ), mode


@both_backends
def test_replacing_touches_only_the_shape_itself(game, backend):
    draw = """
        gfx.clear(0x0000ff) gfx.blend("replace")
        gfx.circle(32, 32, 20, 0xff0000) gfx.polygon({ 0, 0, 20, 0, 0, 15 }, 0x00ff00)
    """
    image = game.capture(scene(draw), *backend_flags(backend))
    assert colors(image) == {RED, GREEN, BLUE}
    assert ink(image) == pytest.approx(math.pi * 400, rel=0.01)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("gfx.pop()", "no push to undo"),
        ("while true do gfx.push() end", "is a pop missing?"),
        ("for _ = 1, 9 do gfx.scale(1e30) end", "too large"),
        ("gfx.circle(0, 0, 0 / 0)", "radius"),
        ("gfx.polygon({ 1, 2, 3 })", "points"),
        ("local p = {} for i = 1, 20002 do p[i] = i end gfx.polygon(p)", "at most 10000 points"),
        ("gfx.blend('additive')", 'must be "alpha", "add"'),
        ("while true do gfx.rect(0, 0, 1, 1) end", "at most 4000000 quads"),
    ],
)
def test_a_wrong_call_names_its_line_and_cause(game, call, message):
    error = game.error(scene(call, settings="time_limit = 50"))
    assert "main.lua:1:" in error and message in error


def test_drawing_in_update_says_where_to_draw(game):
    assert "draw in game.draw" in game.error(scene("", top="function game.update() gfx.rect(0, 0, 1, 1) end"))


@both_backends
def test_golden(game, backend):
    draw = """
        gfx.clear(0x141827)
        gfx.rect(12, 12, 56, 40, 0x73e3c0) gfx.rect_outline(80, 12, 56, 40, 3, 0xffc857)
        gfx.rounded_rect(148, 12, 56, 40, 12, 0xff6b7a) gfx.rounded_rect_outline(216, 12, 56, 40, 12, 2)
        gfx.circle(36, 88, 24, 0x5aa9ff) gfx.circle(56, 88, 18, 0xff6b7a, 0.6)
        gfx.circle_outline(108, 88, 24, 5)
        for i = 0, 6 do gfx.line(148 + i * 4, 112, 150 + i * 10, 64, 0.5 + i / 2) end
        gfx.polyline({ 220, 66, 272, 76, 220, 88, 250, 110, 272, 96 }, 5, 0xffc857, 0.6)
        local star = {}
        for i = 0, 9 do
          local radius, angle = 28 - i % 2 * 16, i * math.pi / 5
          star[2 * i + 1], star[2 * i + 2] = radius * math.sin(angle), -radius * math.cos(angle)
        end
        gfx.translate(40, 156) gfx.polygon(star, 0xffc857)
        gfx.translate(68, 0) gfx.polygon_outline(star, 2, 0x73e3c0)
        gfx.translate(68, -4) gfx.push() gfx.rotate(0.4) gfx.rect(-22, -14, 44, 28, 0x5aa9ff) gfx.pop()
        gfx.translate(68, 0) gfx.blend("add")
        for i, color in ipairs({ 0xff0000, 0x00ff00, 0x0000ff }) do
          gfx.circle(10 * math.sin(i * 2.1), 10 * math.cos(i * 2.1), 18, color)
        end
    """
    check_golden(game.capture(scene(draw, (284, 192)), *backend_flags(backend)), "shapes")
