"""Sprite, Plane and Viewport."""

import math
import random

import pytest
from rpg import every_version
from scenery import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    assert_near,
    assert_picture,
    inside,
    numbered,
    scene,
    shots,
)

both_backends = pytest.mark.parametrize("backend", ["vulkan", "gl"])


@both_backends
def test_a_sprite_is_placed_cut_mirrored_zoomed_and_turned(rpg, backend):
    placed, cut, overhanging, mirrored, zoomed, shrunk, turned, uneven = shots(
        rpg,
        """
        image = numbered(6, 4)
        sprite(image, x: 5, y: 4, ox: 2, oy: 1); take
        sprite(image, src_rect: Rect.new(2, 1, 3, 2)); take
        sprite(image, src_rect: Rect.new(-2, 2, 20, 20)); take
        sprite(image, x: 1, mirror: true); take
        sprite(image, x: 2, y: 3, ox: 1, oy: 1, zoom_x: 2, zoom_y: 3); take
        sprite(image, zoom_x: 0.5, zoom_y: 0.5); take
        sprite(image, x: 3, y: 8, angle: 90); take
        sprite(image, x: 4, ox: 1, zoom_x: 1.5, zoom_y: 1.25); take
        """,
        "--backend",
        backend,
    )
    assert_picture(placed, lambda x, y: inside(x, y, 3, 3, 6, 4) and numbered(x - 3, y - 3))
    assert_picture(cut, lambda x, y: inside(x, y, 0, 0, 3, 2) and numbered(x + 2, y + 1))
    assert_picture(overhanging, lambda x, y: inside(x, y, 2, 0, 6, 2) and numbered(x - 2, y + 2))
    assert_picture(mirrored, lambda x, y: inside(x, y, 1, 0, 6, 4) and numbered(6 - x, y))
    assert_picture(zoomed, lambda x, y: x < 12 and numbered(x // 2, y // 3))
    assert_picture(shrunk, lambda x, y: inside(x, y, 0, 0, 3, 2) and numbered(x * 2, y * 2))
    assert_picture(turned, lambda x, y: inside(x, y, 3, 3, 4, 6) and numbered(8 - y, x - 3))
    assert_picture(uneven, lambda x, y: inside(x, y, 2, 0, 9, 5) and numbered((x - 2) * 2 // 3, y * 4 // 5))


def toned(rgb, tone):
    grey = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]
    return [
        min(max(c + (grey - c) * tone[3] / 255 + shift, 0), 255)
        for c, shift in zip(rgb, tone[:3], strict=True)
    ]


def mixed(under, over, share):
    return [a + (b - a) * share for a, b in zip(under, over[:3], strict=True)]


def random_tints(rng):
    tone = [*(rng.randint(-255, 255) for _ in range(3)), rng.choice([0, rng.randint(0, 255)])]
    return rng.choice([[0] * 4, tone, tone]), rng.choice([[0] * 4, [rng.randint(0, 255) for _ in range(4)]])


@both_backends
def test_tone_colour_opacity_and_blend_combine(rpg, backend):
    rng = random.Random(1)
    under, script, wanted = (90, 140, 200), ["box(16, 12, [90, 140, 200], z: -1)"], {}
    for y in range(12):
        for x in range(16):
            pixel, (tone, color) = [rng.randint(0, 255) for _ in range(4)], random_tints(rng)
            opacity, blend = rng.choice([255, rng.randint(0, 255)]), rng.randrange(3)
            script.append(
                f"box(1, 1, {pixel}, x: {x}, y: {y}, opacity: {opacity}, blend_type: {blend},"
                f" tone: Tone.new(*{tone}), color: Color.new(*{color}))"
            )
            source, share = mixed(toned(pixel[:3], tone), color, color[3] / 255), pixel[3] * opacity / 255**2
            sign = 1 if blend == 1 else -1
            summed = [min(max(a + sign * b * share, 0), 255) for a, b in zip(under, source, strict=True)]
            wanted[x, y] = summed if blend else mixed(under, source, share)
    [image] = shots(rpg, "\n".join([*script, "take"]), "--backend", backend)
    assert_picture(image, lambda x, y: wanted[x, y], 2)


def test_a_bush_thins_the_lowest_rows(rpg):
    usual, zoomed, deep = shots(
        rpg,
        """
        box(4, 6, WHITE, bush_depth: 2); take
        box(4, 6, WHITE, bush_depth: 2, bush_opacity: 51, zoom_y: 2); take
        box(4, 6, WHITE, bush_depth: 99, opacity: 100); take
        """,
    )
    assert_picture(usual, lambda x, y: x < 4 and y < 6 and (WHITE if y < 4 else [128] * 3))
    assert_picture(zoomed, lambda x, y: x < 4 and (WHITE if y < 10 else [51] * 3))
    assert_picture(deep, lambda x, y: x < 4 and y < 6 and [50] * 3)


def test_a_wave_shifts_bands_and_moves_with_update(rpg):
    images = shots(
        rpg,
        """
        waving = box(2, 32, WHITE, x: 7, wave_amp: 5, wave_length: 32, wave_speed: 90 * 32)
        shot
        waving.update
        shot
        """,
        size=(16, 32),
    )
    for turn, image in enumerate(images):
        left = [7 + round(5 * math.sin(math.pi / 2 * (band + turn))) for band in range(4)]
        assert_picture(image, lambda x, y, left=left: 0 <= x - left[y // 8] < 2 and WHITE)
    assert len(images) == 2


def test_a_wave_narrows_a_turned_sprite_about_its_middle(rpg):
    script = "box(8, 8, WHITE, x: 12, y: 8, angle: 180, wave_amp: 4, wave_phase: 90, wave_length: 9999); shot"
    [image] = shots(rpg, script, size=(16, 8))
    # Unshifted, its 8 columns would be the 4 about x = 8.5, whose edges fall on the middles of pixels.
    for y in range(1, 8):
        lit = [x for x in range(16) if image.getpixel((x, y))[0]]
        assert lit in ([10, 11, 12, 13], [11, 12, 13, 14])


def test_a_flash_fades_by_updates_or_hides(rpg):
    images = shots(
        rpg,
        """
        port = set(Viewport.new(2, 0, 2, 1))
        nodes = [box(1, 1, BLUE), box(1, 1, BLUE, x: 1), port]
        box(1, 1, BLUE, port)
        nodes.zip([Color.new(255, 0, 0), nil, Color.new(0, 255, 0)]) { |node, color| node.flash(color, 3) }
        4.times { shot; nodes.each(&:update) }
        port.flash(nil, 1)
        shot
        """,
        size=(4, 1),
    )
    assert [[image.getpixel((x, 0)) for x in range(4)] for image in images] == [
        [RED, BLACK, GREEN, GREEN],
        [(170, 0, 85), BLACK, (0, 170, 85), (0, 170, 0)],
        [(85, 0, 170), BLACK, (0, 85, 170), (0, 85, 0)],
        [BLUE, BLUE, BLUE, BLACK],
        [BLUE, BLUE, BLACK, BLACK],
    ]


@every_version
def test_order_is_by_z_then_from_vx_on_by_y_then_by_age(rpg, version):
    """Many heaps, side by side. Each has a sprite or a viewport on top, by the rule."""
    rng = random.Random(version)
    script, wanted = [], []
    for column in range(150):
        heap = []
        for age in range(5):
            color, z, y = [column, age * 50, 255], rng.randint(-1, 1), rng.randint(-2, 0)
            if rng.random() < 0.25:
                port = f"set(Viewport.new({column}, {y}, 1, 4), z: {z})"
                script.append(f"box(1, 4, {color}, {port}, z: {rng.randint(-999, 999)})")
                y = 0
            else:
                script.append(f"box(1, 4, {color}, x: {column}, y: {y}, z: 50).z = {z}")
            heap.append((z, y if version > 1 else 0, age, tuple(color)))
            script.append(f"box(1, 4, RED, x: {column}, z: 9).{rng.choice(['dispose', 'visible = false'])}")
        wanted.append(max(heap)[3])
    image = rpg.capture(scene("\n".join([*script, "Graphics.update"])), version=version)
    assert [image.getpixel((x, 0)) for x in range(150)] == wanted


def test_a_plane_repeats_scrolls_and_zooms(rpg):
    scrolled, zoomed, ported, faint = shots(
        rpg,
        """
        bitmap = numbered(5, 3)
        set(Plane.new, bitmap:, ox: -2_000_000_002, oy: 7); take
        set(Plane.new, bitmap:, ox: 3, zoom_x: 2, zoom_y: 3); take
        set(Plane.new(set(Viewport.new(2, 3, 9, 6), ox: 1)), bitmap:, oy: 1); take
        set(Plane.new, bitmap:, opacity: 51, tone: Tone.new(0, 0, -55), color: Color.new(0, 0, 0, 0)); take
        """,
    )
    assert_picture(scrolled, lambda x, y: numbered((x - 2) % 5, (y + 7) % 3))
    assert_picture(zoomed, lambda x, y: numbered((x + 3) // 2 % 5, y // 3 % 3))
    assert_picture(ported, lambda x, y: inside(x, y, 2, 3, 9, 6) and numbered((x - 1) % 5, (y - 2) % 3))
    assert_picture(faint, lambda x, y: (x % 5 * 2, y % 3 * 2, 40))


def test_a_viewport_clips_and_scrolls(rpg):
    first, moved, hidden, left, orphaned = shots(
        rpg,
        """
        port = set(Viewport.new(Rect.new(3, 2, 5, 4)), ox: 2, oy: -1)
        child = sprite(numbered(12, 12), port)
        shot
        port.rect.set(-2, 9, 6, 50)
        shot
        port.visible = false
        shot
        child.viewport = nil
        shot
        child.viewport = set(Viewport.new)
        child.viewport.dispose
        shot
        """,
    )
    assert_picture(first, lambda x, y: inside(x, y, 3, 3, 5, 3) and numbered(x - 1, y - 3))
    assert_picture(moved, lambda x, y: inside(x, y, 0, 10, 4, 2) and numbered(x + 4, y - 10))
    assert_picture(left, lambda x, y: x < 12 and numbered(x, y))
    assert hidden.getbbox() is orphaned.getbbox() is None


@both_backends
def test_a_viewport_tints_all_that_is_under_it(rpg, backend):
    rng = random.Random(2)
    script, wanted = ["box(16, 12, [90, 140, 200], z: -1)", "box(16, 1, RED, z: 1)"], []
    for x in range(16):
        tone, color = random_tints(rng)
        script.append(f"set(Viewport.new({x}, 0, 1, 6), tone: Tone.new(*{tone}), color: Color.new(*{color}))")
        wanted.append(mixed(toned((90, 140, 200), tone), color, color[3] / 255))
    [image] = shots(rpg, "\n".join([*script, "take"]), "--backend", backend)
    assert_picture(image, lambda x, y: RED if y == 0 else wanted[x] if y < 6 else (90, 140, 200), 2)


def test_a_bitmap_shows_its_edits_and_goes_when_disposed_of(rpg):
    before, after, gone = shots(
        rpg,
        """
        bitmap = box(4, 4, RED).bitmap
        shot
        bitmap.set_pixel(1, 2, Color.new(*GREEN))
        shot
        bitmap.dispose
        shot
        """,
    )
    assert (before.getpixel((1, 2)), after.getpixel((1, 2)), after.getpixel((2, 2))) == (RED, GREEN, RED)
    assert gone.getbbox() is None


def test_a_crowd_of_small_bitmaps_looks_the_same_once_they_share_a_sheet(rpg):
    """They share one from the second frame on, and there are more than fit on it."""
    apart, shared, edited, replaced = shots(
        rpg,
        """
        random = Random.new(3)
        crowd = Array.new(900) do |i|
          bitmap = filled(64, 60 + i % 5, [i % 256, i / 4, 99, 200])
          bitmap.blt(61, 57, numbered(3, 2), Rect.new(0, 0, 3, 2))
          sprite(bitmap, src_rect: Rect.new(60, 56, 9, 9), x: i % 30 * 4, y: i / 30 * 4, mirror: i.even?,
                         zoom_x: [1, 2, 0.5].sample(random:), tone: Tone.new(i % 3 * 20, 0, 0))
        end
        shot
        2.times { Graphics.update }
        shot
        crowd[0].bitmap.fill_rect(crowd[0].bitmap.rect, Color.new(*RED))
        shot
        crowd.each { _1.bitmap.dispose }.each { _1.bitmap = nil }
        GC.start
        crowd.each { set(_1, bitmap: filled(4, 4, GREEN), zoom_x: 1, tone: Tone.new) }
        shot
        """,
        size=(120, 120),
    )
    assert shared.tobytes() == apart.tobytes()
    assert RED in [color for _, color in edited.getcolors(120 * 120)]
    assert replaced.getcolors() == [(120 * 120, GREEN)]


def test_a_bitmap_too_large_for_a_texture_is_drawn(rpg):
    across_pages, repeated = shots(
        rpg,
        """
        bitmap = Bitmap.new(2, 20_000)
        bitmap.blt(0, 8186, numbered(2, 12), Rect.new(0, 0, 2, 12))
        sprite(bitmap, oy: 8186); take
        set(Plane.new, bitmap:, oy: 28_186); take
        """,
        size=(50, 12),
    )
    assert_picture(across_pages, lambda x, y: x < 2 and numbered(x, y))
    assert_picture(repeated, lambda x, y: numbered(x % 2, y))


@every_version
def test_attributes(rpg, version):
    script = """
        s = Sprite.new
        puts [s.x, s.z, s.zoom_x, s.angle, s.opacity, s.mirror, s.visible, s.bitmap, s.viewport].inspect
        set(s, x: 2.9, opacity: 300, mirror: 1, bitmap: Bitmap.new(3, 4), tone: tone = Tone.new(1, 2, 3))
        tone.red = 9
        puts [s.x, s.opacity, s.mirror, s.src_rect.height, s.tone.red, s.tone.equal?(s.tone)].inspect
        puts %i[wave_amp bush_opacity width viewport=].count { |name| s.respond_to?(name) }
        failure { s.color = nil }
        failure { Sprite.new(s) }
        failure { Viewport.new }
        s.dispose
        s.dispose
        failure { s.x }
        puts s.bitmap.width
        child = Plane.new(Viewport.new(0, 0, 1, 1))
        child.viewport.dispose
        puts child.disposed?
        """
    lines = rpg.output(scene(script), version=version)
    assert lines[:3] == [
        "[0, 0, 1.0, 0.0, 255, false, true, nil, nil]",
        "[2, 255, true, 4, 1.0, true]",
        "0" if version == 1 else "4",
    ]
    assert [line.split(":")[0] for line in lines[3:]] == [
        "TypeError",
        "TypeError",
        "none" if version == 3 else "ArgumentError",
        "RGSSError",
        "3",
        "true" if version == 1 else "false",
    ]
    assert "disposed sprite" in lines[6]


def test_no_values_break_the_drawing(rpg):
    [image] = shots(
        rpg,
        """
        random = Random.new(5)
        whole = [0, 1, -1, 7, 2**31 - 1, -2**31, 2**24]
        real = [0, 1, -1, 0.3, 1e-30, 1e9, 1e39, 1e300, Float::NAN, Float::INFINITY]
        pick = ->(from, count) { Array.new(count) { random.rand < 0.5 ? 1 : from.sample(random:) } }
        bitmaps = [numbered(5, 5), Bitmap.new(2, 9000)]
        60.times do
          port = set(Viewport.new(0, 0, 16, 12), tone: Tone.new(9, 9, 9, 9))
          port.rect.set(*pick[whole, 4]) if random.rand < 0.3
          nodes = [port, *[Sprite, Sprite, Plane].map { set(_1.new(port), bitmap: bitmaps.sample(random:)) }]
          nodes.each do |node|
            %i[x= y= ox= oy= bush_depth= blend_type= wave_amp= wave_length= wave_speed=].each do |name|
              node.send(name, *pick[whole, 1]) if node.respond_to?(name) && random.rand < 0.4
            end
            %i[zoom_x= zoom_y= angle= wave_phase=].each do |name|
              node.send(name, *pick[real, 1]) if node.respond_to?(name) && random.rand < 0.4
            end
            node.src_rect.set(*pick[whole, 4]) if node.is_a?(Sprite) && random.rand < 0.3
            node.scale.set(*pick[real, 3]) if random.rand < 0.2
            node.quaternion.set(*pick[real, 4]) if random.rand < 0.2
            node.update unless node.is_a?(Plane)
          end
          Graphics.snap_to_bitmap
          port.dispose
        end
        box(1, 1, GREEN)
        shot
        """,
    )
    assert_near(image.getpixel((0, 0)), GREEN, 0)
