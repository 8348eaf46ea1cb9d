"""Ellipses, pies and arcs, against the exact shapes."""

import math
import random

import pytest
from drawing import BLACK, colors, ink, scene
from goldens import difference
from test_shapes import cells


def ellipse_border(a, b, thickness):
    """Its area, while it is thinner than the tightest curve. The perimeter is Ramanujan's."""
    perimeter = math.pi * (3 * (a + b) - math.sqrt((3 * a + b) * (a + 3 * b)))
    return perimeter * thickness - math.pi * thickness**2


AREAS = {
    "gfx.ellipse(32, 32, 28, 12)": math.pi * 28 * 12,
    "gfx.ellipse(32, 32, 3, 28)": math.pi * 3 * 28,
    "gfx.ellipse_outline(32, 32, 28, 16, 3)": ellipse_border(28, 16, 3),
    "gfx.ellipse_outline(32, 32, 16, 28)": ellipse_border(28, 16, 1),
    "gfx.ellipse_outline(32, 32, 28, 16, 0.5)": ellipse_border(28, 16, 0.5),
    "gfx.ellipse_outline(32, 32, 28, 16, 99)": math.pi * 28 * 16,
    "gfx.pie(32, 32, 28, 0, 1)": 28**2 / 2,
    "gfx.pie(32, 32, 28, 1e6 + 5, 1e6)": 5 * 28**2 / 2,
    "gfx.arc(32, 32, 28, -1, 3, 6)": 4 * 25 * 6,
    "gfx.arc(32, 32, 28, 0, 2)": 2 * 27.5,
    "gfx.arc(32, 32, 28, 0, 2, 0.5)": 27.75,
    "gfx.arc(32, 32, 28, 1, 1.01, 16)": 0.01 * 20 * 16,
    "gfx.arc(32, 32, 28, 0, 1, 99)": 28**2 / 2,
    "gfx.translate(32, 32) gfx.scale(-3, 1) gfx.arc(0, 0, 10, 1, 5, 4)": 3 * 4 * 8 * 4,
    "gfx.translate(32, 32) gfx.scale(1, -3) gfx.pie(0, 0, 10, 1, 5)": 3 * 4 * 50,
}


@pytest.mark.parametrize("ratio", [1, 2])
def test_each_curve_covers_its_area(game, ratio):
    areas = [ink(cell) / ratio**2 for cell in cells(game, AREAS, "--pixel-ratio", ratio)]
    assert dict(zip(AREAS, areas, strict=True)) == pytest.approx(AREAS, rel=0.01, abs=0.7)


def test_random_arcs_and_pies_lie_between_their_angles_and_never_cover_themselves(game):
    chance = random.Random(1)
    cases = [
        (chance.uniform(8, 30), chance.uniform(-7, 7), chance.uniform(0.3, 6), chance.choice([2, 5, 7, 99]))
        for _ in range(40)
    ]
    calls = [f"gfx.arc(32, 32, {r}, {a}, {a + sweep}, {t}, 0xffffff, 0.5)" for r, a, sweep, t in cases]
    for (radius, start, sweep, thickness), call, cell in zip(cases, calls, cells(game, calls), strict=True):
        # A pie has harder edges towards a tip that is past the mitre limit.
        sharp = thickness > radius and not 0.51 < sweep < math.tau - 0.51
        for i, level in enumerate(cell.getchannel("R").tobytes()):
            x, y = i % 64 - 31.5, i // 64 - 31.5
            reach, off = math.hypot(x, y), abs(math.remainder(math.atan2(y, x) - start - sweep / 2, math.tau))
            past_end = reach * math.sin(min(max(off - sweep / 2, -math.pi / 2), math.pi / 2))
            edges = sorted([reach - radius, radius - thickness - reach, past_end])
            if edges[1] < -1 and reach > 3 and not sharp:  # clear of corners
                assert abs(level - 128 * min(max(0.5 - edges[2], 0), 1)) < 12, (call, x, y)
            assert level <= (128 if edges[2] < 2 else 0), (call, x, y)


def test_an_ellipses_border_is_as_thick_all_round_and_never_covers_itself(game):
    wide, tall, tight = cells(
        game,
        [
            f"gfx.ellipse_outline(32, 32, {sizes}, 0xffffff, 0.5)"
            for sizes in ("30, 15, 4", "15, 30, 4", "30, 8, 6")
        ],
    )
    for cell in (wide, tall):
        for strip in ((0, 31, 64, 32), (31, 0, 32, 64)):
            assert ink(cell.crop(strip)) == pytest.approx(4, abs=0.1)
    assert [max(colors(cell))[0] for cell in (wide, tall, tight)] == [128] * 3
    assert [tight.getpixel((x, 31))[0] for x in (0, 4, 8, 32)] == [0, 128, 128, 0]


def test_a_flat_ellipse_stops_at_its_tips_and_a_thick_arc_never_covers_itself(game):
    arcs = [f"gfx.arc(32, 32, 26, 0.3, {end}, 24, 0xffffff, 0.5)" for end in (0.4, 1.3, 3.5, 6.4)]
    flat, *thick = cells(game, ["gfx.ellipse(32, 32, 20, 0.3)", *arcs])
    assert flat.getbbox() == pytest.approx((12, 31, 52, 33), abs=1)
    assert [max(colors(cell))[0] for cell in thick] == [128] * len(arcs)


def test_a_flat_ellipse_has_no_seam_along_its_axis(game):
    place = "gfx.translate(32.5, 32.5) gfx.rotate({}) gfx.ellipse(0, 0, 30, 6, 0xffffff, 0.5)"
    for cell in cells(game, [place.format(f"math.pi * {eighths} / 4") for eighths in range(4)]):
        assert colors(cell.crop((30, 30, 35, 35))) == {(128,) * 3} and max(colors(cell))[0] == 128


def test_a_whole_turn_is_a_circle_with_no_seam(game):
    pairs = {
        "gfx.pie(32, 32, 20, -math.pi / 2, 1.5 * math.pi)": "gfx.circle(32, 32, 20)",
        "gfx.pie(32, 32, 20, 1e30, -1e30)": "gfx.circle(32, 32, 20)",
        "gfx.arc(32, 32, 20, 0, 6.283, 5)": "gfx.circle_outline(32, 32, 20, 5)",
        "gfx.ellipse(32, 32, 20, 20)": "gfx.circle(32, 32, 20)",
    }
    for call, got, wanted in zip(pairs, cells(game, pairs), cells(game, pairs.values()), strict=True):
        assert difference(got, wanted).getextrema()[1] <= 1, call


def test_curves_with_no_size_draw_nothing(game):
    draw = """
        gfx.ellipse(9, 9, 0, 9) gfx.ellipse(9, 9, -9, -9) gfx.ellipse_outline(9, 9, 9, -1)
        gfx.ellipse_outline(9, 9, 9, 5, 0) gfx.pie(9, 9, 9, 2, 2) gfx.pie(9, 9, -9, 0, 2)
        gfx.arc(9, 9, 9, 2, 2, 3) gfx.arc(9, 9, -9, 0, 2) gfx.arc(9, 9, 9, 0, 2, -1)
        gfx.translate(9, 9) gfx.scale(0)
        gfx.ellipse(0, 0, 9, 5) gfx.ellipse_outline(0, 0, 9, 5) gfx.pie(0, 0, 9, 0, 2) gfx.arc(0, 0, 9, 0, 2)
    """
    assert colors(game.capture(scene(draw))) == {BLACK}


def test_a_huge_curve_takes_a_bounded_number_of_quads(game):
    draw = """
        if molt.frame() == 2 then print(molt.stats().quads) end
        gfx.pie(9, 9, 1e15, 0, 4) gfx.arc(9, 9, 1e30, 0, 4) gfx.ellipse_outline(9, 9, 1e30, 2)
    """
    [quads] = game.output(scene(draw), frames=2)
    assert 1000 < int(quads) < 10_000
