"""RGSS's Window, on a skin with a colour for each part."""

import pytest
from drawing import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, box_of, colors, near
from PIL import Image
from rpg import every_version

CORNER, EDGE, CURSOR = RED, GREEN, YELLOW
LEFT, UP, RIGHT, DOWN = ((200, 0, shade) for shade in (50, 100, 150, 200))
PAUSES = [(0, 200, shade) for shade in (40, 80, 120, 160)]


def skin(version):
    left = 128 if version == 1 else 64
    image = Image.new("RGBA", (left + 64, 128))
    image.paste(BLUE, (0, 0, left, left))

    def part(color, x, y, width, height):
        image.paste(color, (left + x, y, left + x + width, y + height))

    # The frame is 4 pixels thick.
    part(CORNER, 0, 0, 64, 64)
    part(EDGE, 16, 0, 32, 64)
    part(EDGE, 0, 16, 64, 32)
    part((0, 0, 0, 0), 4, 4, 56, 56)
    part(LEFT, 16, 24, 8, 16)
    part(UP, 24, 16, 16, 8)
    part(RIGHT, 40, 24, 8, 16)
    part(DOWN, 24, 40, 16, 8)
    part(CURSOR, 0, 64, 32, 32)
    for step, color in enumerate(PAUSES):
        part(color, 32 + step % 2 * 16, 64 + step // 2 * 16, 16, 16)
    return image


START = """
def filled(width, height, *color)
  Bitmap.new(width, height).tap { |bitmap| bitmap.fill_rect(bitmap.rect, Color.new(*color)) }
end
w = Window.new
w.windowskin = Bitmap.new('skin')
w.x, w.y, w.width, w.height, w.back_opacity = 10, 20, 150, 100, 255
"""


def shown(rpg, script, version):
    files = {"skin.png": skin(version)}
    return rpg.capture(f"{START}{script}\nGraphics.update", version=version, files=files)


@every_version
def test_a_window_has_its_versions_defaults(rpg, version):
    script = """
        w = Window.new
        puts [w.z, w.back_opacity, w.contents&.width, w.cursor_rect.width, w.active, w.pause].inspect
        puts %i[stretch openness viewport= padding tone].select { |name| w.respond_to?(name) }.join(' ')
    """
    assert rpg.output(script, version=version) == [
        ["[0, 255, nil, 0, true, false]", "stretch"],
        ["[0, 255, 1, 0, true, false]", "openness viewport="],
        ["[100, 192, 1, 0, true, false]", "openness viewport= padding tone"],
    ][version - 1]  # fmt: skip


@every_version
def test_a_window_has_a_frame_round_its_background(rpg, version):
    image = shown(rpg, "", version)
    assert image.getbbox() == (10, 20, 160, 120)
    assert box_of(image, BLUE) == (14, 24, 156, 116)
    assert [image.getpixel((x, 20)) for x in (25, 26, 143, 144)] == [CORNER, EDGE, EDGE, CORNER]
    assert [image.getpixel((159, y)) for y in (35, 36, 103, 104)] == [CORNER, EDGE, EDGE, CORNER]


@every_version
def test_the_three_opacities(rpg, version):
    script = """
        w.contents = filled(8, 8, 255, 0, 0)
        w.opacity, w.back_opacity, w.contents_opacity = 128, 128, 51
    """
    image = shown(rpg, script, version)
    assert image.getpixel((10, 20)) == near((128, 0, 0))
    assert image.getpixel((80, 70)) == near((0, 0, 64))
    assert image.getpixel((27, 37)) == near((51, 0, 51))


@pytest.mark.parametrize(("stretch", "box"), [("true", (14, 24, 85, 116)), ("false", (14, 24, 76, 116))])
def test_xp_stretches_or_tiles_the_background(rpg, stretch, box):
    script = f"Graphics.update; w.windowskin.fill_rect(0, 0, 64, 128, Color.new(255, 255, 255)); w.stretch = {stretch}"
    image = shown(rpg, script, 1)
    assert box_of(image.crop((0, 0, 140, 140)), WHITE) == box
    assert image.getpixel((145, 70)) == (BLUE if stretch == "true" else WHITE)


def test_ace_tiles_a_pattern_over_the_background_and_tones_both(rpg):
    script = "w.windowskin.fill_rect(10, 74, 1, 1, Color.new(255, 255, 255)); w.tone.set(-55, 30, -100)"
    image = shown(rpg, script, 3)
    assert [image.getpixel((x, 96)) for x in (22, 23, 86)] == [(200, 255, 155), (0, 30, 155), (200, 255, 155)]
    assert image.getpixel((10, 20)) == CORNER


@pytest.mark.parametrize(
    ("version", "more", "box"),
    [
        (1, "", (26, 36, 144, 104)),
        (3, "", (22, 32, 148, 108)),
        (3, "w.padding = 20; w.padding_bottom = 30", (30, 40, 140, 90)),
    ],
)
def test_contents_scroll_within_the_padding_and_arrows_point_to_the_rest(rpg, version, more, box):
    image = shown(rpg, f"w.contents = filled(300, 300, 255, 255, 255); w.ox = w.oy = 1; {more}", version)
    assert box_of(image, WHITE) == box
    assert [box_of(image, arrow) for arrow in (LEFT, UP, RIGHT, DOWN)] == [
        (14, 62, 22, 78),
        (77, 24, 93, 32),
        (148, 62, 156, 78),
        (77, 108, 93, 116),
    ]


@pytest.mark.parametrize(
    ("more", "arrows"), [("", {DOWN}), ("w.oy = 1", {UP}), ("w.arrows_visible = false", set())]
)
def test_an_arrow_shows_only_where_there_is_more(rpg, more, arrows):
    image = shown(rpg, f"w.contents = Bitmap.new(126, 77); {more}", 3)
    assert colors(image) & {LEFT, UP, RIGHT, DOWN} == arrows


@pytest.mark.parametrize(
    ("version", "box"), [(1, (30, 42, 70, 62)), (2, (30, 42, 70, 62)), (3, (26, 32, 66, 48))]
)
def test_only_aces_cursor_scrolls_with_the_contents(rpg, version, box):
    assert box_of(shown(rpg, "w.cursor_rect.set(4, 6, 40, 20); w.oy = 10", version), CURSOR) == box


@pytest.mark.parametrize(
    ("version", "script", "alpha"),
    [(3, "20.times { w.update }", 95), (1, "20.times { w.update }", 159), (3, "w.active = false", 128)],
)
def test_the_cursor_blinks_while_the_window_is_active(rpg, version, script, alpha):
    image = shown(rpg, f"w.cursor_rect = Rect.new(0, 0, 40, 20); {script}", version)
    assert image.getpixel((40, 40)) == near((alpha, alpha, 255 - alpha))


@pytest.mark.parametrize(
    ("updates", "color"), [(4, (0, 100, 147)), (16, PAUSES[1]), (48, PAUSES[3]), (128, PAUSES[0])]
)
def test_the_pause_sign_fades_in_and_goes_round(rpg, updates, color):
    image = shown(rpg, f"w.pause = true; {updates}.times {{ w.update }}", 2)
    assert image.getpixel((77, 104)) == image.getpixel((92, 115)) == near(color)


def test_a_window_opens_from_its_middle_and_shows_its_contents_last(rpg):
    script = "w.contents = filled(9, 9, 255, 255, 255); w.cursor_rect.set(0, 0, 20, 20); w.openness = 102"
    image = shown(rpg, script, 3)
    assert image.getbbox() == (10, 50, 160, 90)
    assert colors(image) == {BLACK, BLUE, CORNER, EDGE}


@pytest.mark.parametrize(("version", "covered"), [(1, False), (2, True)])
def test_xp_has_its_contents_two_above_its_frame(rpg, version, covered):
    script = """
        w.contents = filled(9, 9, 255, 255, 255)
        sprite = Sprite.new
        sprite.bitmap, sprite.z = filled(200, 200, 0, 0, 0), 1
    """
    assert colors(shown(rpg, script, version)) == ({BLACK} if covered else {BLACK, WHITE})


@every_version
def test_no_sizes_or_missing_parts_harm_a_window(rpg, version):
    script = f"""
        w.contents, w.pause = Bitmap.new(40, 40), true
        [[-2**31, 2**31 - 1], [2**31 - 1, 2**31 - 1], [0, 1], [0, 5], [0, 33], [0, -2**31], [-9, 200]].each do |place, size|
          w.x = w.y = w.ox = w.oy = w.z = place
          w.width = w.height = size
          w.cursor_rect.set(place, place, size, size)
          {"w.padding = place" if version == 3 else ""}
          Graphics.update
        end
        copy = w.dup
        [Bitmap.new(1, 1), Bitmap.new(70, 70)].each {{ |skin| w.windowskin = skin; Graphics.update }}
        copy.dispose
        w.windowskin.dispose
        w.contents.dispose
    """
    assert colors(shown(rpg, script, version)) == {BLACK}


def test_a_disposed_window_still_gives_its_contents_and_nothing_else(rpg):
    script = "w = Window.new(1, 2, 3, 4); w.dispose; w.contents.dispose; puts w.contents.disposed?; w.x"
    result = rpg.run(script)
    assert (result.returncode, result.stdout) == (1, "true\n")
    assert "disposed window" in result.stderr
