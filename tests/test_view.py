"""molt view."""

from drawing import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, box_of, colors, corners, quarters, svg
from PIL import Image


def view(game, name, *flags):
    return game.molt(
        "view", game.path / name, "--headless", "--frames", 1, "--capture", game.base / "capture.png", *flags
    )


def test_a_capture_is_the_picture_itself(game):
    picture = Image.frombytes("RGB", (7, 5), bytes(range(105)))
    game.write("ü ber.png", picture)
    assert view(game, "ü ber.png").returncode == 0
    assert (game.captured().size, game.captured().tobytes()) == (picture.size, picture.tobytes())


def test_a_picture_is_fitted_to_the_window_with_crisp_pixels(game):
    game.write("a.png", quarters((2, 2)))
    view(game, "a.png", "--size", "100x60")
    image = game.captured()
    assert image.getbbox() == (20, 0, 80, 60) and colors(image) == {BLACK, RED, GREEN, BLUE, YELLOW}
    assert corners(image.crop(image.getbbox())) == [RED, GREEN, BLUE, YELLOW]


def test_an_svg_is_sharp_over_checks(game):
    game.write("a.svg", svg('<rect x="2" y="2" width="4" height="4" fill="#fff"/>'))
    view(game, "a.svg", "--size", "96x96")
    image = game.captured()
    assert box_of(image, WHITE) == (24, 24, 72, 72) and len(colors(image)) == 3
    assert image.getpixel((6, 6)) == image.getpixel((18, 18)) != image.getpixel((18, 6))


def test_what_is_not_an_image_is_refused_by_name(game):
    game.write("a.png", b"just words")
    for name in ("a.png", "missing.png", "."):
        result = view(game, name)
        assert result.returncode == 1 and (game.path / name).name in result.stderr
