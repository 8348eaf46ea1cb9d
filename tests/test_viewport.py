"""Game units, window points and buffer pixels."""

import pytest
from drawing import BLACK, BLUE, RED, box_of, colors, scene

DRAW = """
    gfx.clear(0x0000ff)
    gfx.rect(-999, 10, 9999, 1, 0x0000ff)
    gfx.rect(16, 8, 4, 2, 0xff0000)
    print(table.concat({ gfx.size() }, " "), table.concat({ gfx.visible_area() }, " "))
"""
FIT, FILL, ADAPTIVE = (f'aspect = "{name}", ' for name in ("fit", "fill", "adaptive"))
WHOLE = "integer_scale = true"


@pytest.mark.parametrize(
    ("settings", "window", "ratio", "area", "mark", "said"),
    [
        ("", "100x40", 1, (10, 0, 90, 40), (42, 16, 50, 20), "40 20\t0 0 40 20"),
        (FIT, "80x100", 1, (0, 30, 80, 70), (32, 46, 40, 50), "40 20\t0 0 40 20"),
        (FIT, "100x40", 1.5, (15, 0, 135, 60), (63, 24, 75, 30), "40 20\t0 0 40 20"),
        (FIT + WHOLE, "110x70", 1, (15, 15, 95, 55), (47, 31, 55, 35), "40 20\t0 0 40 20"),
        (FIT + WHOLE, "20x20", 1, (0, 5, 20, 15), (8, 9, 10, 10), "40 20\t0 0 40 20"),
        (FILL, "40x40", 1, (0, 0, 40, 40), (12, 16, 20, 20), "40 20\t10 0 20 20"),
        (FILL, "40x40", 2, (0, 0, 80, 80), (24, 32, 40, 40), "40 20\t10 0 20 20"),
        (FILL + WHOLE, "60x32", 1, (0, 0, 60, 32), (22, 12, 30, 16), "40 20\t5 2 30 16"),
        (ADAPTIVE, "100x70", 1, (0, 0, 100, 70), (16, 8, 20, 10), "100 70\t0 0 100 70"),
        (ADAPTIVE, "100x70", 2, (0, 0, 200, 140), (32, 16, 40, 20), "100 70\t0 0 100 70"),
    ],
)
def test_where_the_game_lies_in_the_window(game, settings, window, ratio, area, mark, said):
    flags = ("--size", window, "--pixel-ratio", ratio, "--capture", game.base / "capture.png")
    assert game.output(scene(DRAW, (40, 20), settings=settings), *flags) == [said]
    image = game.captured()
    assert image.size == tuple(int(side) * ratio for side in window.split("x"))
    assert image.getbbox() == area and box_of(image, RED) == mark
    assert colors(image.crop(area)) == {RED, BLUE} and colors(image) <= {RED, BLUE, BLACK}


def test_the_defaults(game):
    assert game.capture("return {}").size == (640, 360)


@pytest.mark.parametrize("ratio", [1, 1.25, 3])
def test_the_pixel_ratio_changes_nothing_else_that_a_game_sees(game, ratio):
    top = """
        function game.update(dt)
          print(dt, gfx.size()) print(gfx.visible_area())
          print(molt.window.size()) print(molt.window.pixel_ratio())
        end
    """
    lines = game.output(scene("", (320, 180), top, "rate = 50"), "--size", "333x217", "--pixel-ratio", ratio)
    assert lines == ["0.02\t320\t180", "0\t0\t320\t180", "333\t217", str(ratio)]


@pytest.mark.parametrize("settings", [FIT, FILL, ADAPTIVE])
def test_a_window_of_one_pixel(game, settings):
    assert colors(
        game.capture(scene("gfx.clear(0x0000ff)", (8192, 1), settings=settings), "--size", "1x1")
    ) == {BLUE}


def test_an_edit_to_the_size_applies(game):
    running = game.start(scene("print('state', gfx.size())", (40, 20)))
    assert running.state() == ["40", "20"]
    running.reload("width = 40", "width = 50")
    assert running.state() == ["50", "20"]
