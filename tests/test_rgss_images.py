"""Image and Animation."""

import io
import random
import struct

import pytest
from bitmaps import check, noise, rows, shown, watch
from PIL import Image
from rpg import every_version

CLEAR, RED, GREEN, BLUE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
KEEP, BACKGROUND, PREVIOUS = 1, 2, 3


def gif(width, frames, height=1):
    """Each frame is its left edge, its row of ".rgb" where a dot is transparent, its disposal and its delay."""
    file = b"GIF89a" + struct.pack("<2H3B", width, height, 0x81, 0, 0)
    file += b"".join(bytes(color[:3]) for color in (CLEAR, RED, GREEN, BLUE))
    for left, row, disposal, hundredths in frames:
        file += struct.pack("<4BH2B", 0x21, 0xF9, 4, disposal << 2 | 1, hundredths, 0, 0)
        # The table is cleared before each pixel, so every code has 3 bits.
        codes = [code for pixel in row for code in (4, ".rgb".index(pixel))] + [5]
        data = sum(code << 3 * i for i, code in enumerate(codes)).to_bytes(
            (3 * len(codes) + 7) // 8, "little"
        )
        file += struct.pack("<B4H3B", 0x2C, left, 0, len(row), 1, 0, 2, len(data)) + data + b"\0"
    return file + b";"


def webp(frames, delays):
    file = io.BytesIO()
    frames[0].save(file, "WEBP", save_all=True, append_images=frames[1:], duration=delays, lossless=True)
    return file.getvalue()


@every_version
def test_an_image_is_edited_saved_and_turned_into_a_bitmap(rpg, version):
    source = noise((3, 2), 1, opaque=True)
    script = """
        image = Image.new(5, 2)
        image.blt(0, 0, Image.new('Source'), Rect.new(0, 0, 3, 2))
        image.gradient_fill_rect(3, 0, 2, 2, Color.new(255, 0, 0), Color.new(0, 0, 255), false)
        image.clear_rect(0, 0, 1, 1)
        image.save_file('out\\\\saved.png')
        bitmap = Bitmap.from_image(image)
        copies = [image.dup, Image.from_dump(image.to_dump), bitmap.to_image, Bitmap.new(5, 2)]
        copies.last.update_with_image(image)
        image.clear
        [bitmap, *copies].each { |copy| show copy }
    """
    results = shown(rpg, script, version=version, files={"source.png": source, "Out/keep": ""})
    expected = [[*row, RED, BLUE] for row in rows(source)]
    expected[0][0] = CLEAR
    with Image.open(rpg.folder.path / "Out/saved.png") as saved:
        assert [rows(image) for image in [*results, saved]] == [expected] * 6


def test_misuse_names_its_cause(rpg):
    expected = {
        "[Image, Animation].map(&:superclass)": "[Molt::Disposable, Molt::Disposable]",
        "Bitmap.new(1, 1).update_with_image(image)": "RGSSError: the image is 2x3, and should be 1x1 like the bitmap",
        "image.blt(0, 0, Bitmap.new(1, 1), image.rect)": "TypeError: can't convert Bitmap into Image",
        "Image.from_dump('GIF89a')": "RGSSError: Image.from_dump: truncated GIF: the file ends too soon",
        "begin; image.save_file('nowhere/a.png'); rescue Errno::ENOENT; :missing; end": ":missing",
        "image.dispose; Bitmap.from_image(image)": "RGSSError: disposed image",
        "Animation.allocate.count": "RGSSError: disposed animation",
        "Animation.new('cut')": "RGSSError: cut.gif: truncated GIF: the file ends too soon",
    }
    files = {"cut.gif": gif(1, [(0, "r", KEEP, 5)] * 2)[:-4]}
    check(rpg, expected, before="image = Image.new(2, 3)", files=files)


def test_a_game_may_have_classes_of_the_same_names(rpg):
    before = """
        class Image < Rect; end
        module Animation; end
    """
    check(
        rpg,
        {"[Image.superclass, Animation.class, Molt::Image.new(2, 1).width]": "[Rect, Module, 2]"},
        before=before,
    )


def test_a_gifs_frames_are_laid_over_what_the_last_one_left(rpg):
    frames = [
        (0, "rrr.", KEEP, 5),
        (1, "g.", PREVIOUS, 0),
        (2, "b", BACKGROUND, 300),
        (0, ".b", KEEP, 2),
        (3, "ggg", KEEP, 1),
        (9, "g", BACKGROUND, 7),
    ]
    files = {"fire.gif": gif(4, frames), "fire.png": noise((1, 1), 1), "open.gif": gif(4, frames)[:-1]}
    results = shown(rpg, "a = Animation.new('Fire'); a.count.times { |i| show a.frame(i) }", files=files)
    colors = dict(zip(".rgb", [CLEAR, RED, GREEN, BLUE], strict=True))
    expected = ["rrr.", "rgr.", "rrb.", "rb..", "rb.g", "rb.g"]
    assert [rows(frame)[0] for frame in results] == [[colors[c] for c in row] for row in expected]
    expected = {
        "[a.width, a.height, a.delays]": "[4, 1, [50, 100, 3000, 20, 100, 70]]",
        "[a.delay(2), a.delay(6), a.delay(-1), a.frame(6), a.frame(-1)]": "[3000, -1, -1, nil, nil]",
        "a.frame(0).clear; a.frame(0).get_pixel(0, 0).red": "255.0",
        "copy = a.dup; a.dispose; copy.count": "6",
        "Animation.new('open').count": "6",
        "Animation.new('fire.png').delays": "[0]",
    }
    check(rpg, expected, before="a = Animation.new('fire')")


def test_a_webp_has_its_frames_and_delays(rpg):
    frames = [noise((6, 4), seed, opaque=True) for seed in range(3)]
    frames[1].putpixel((2, 2), (10, 20, 30, 128))
    script = """
        a = Animation.new('spark')
        a.count.times { |i| show a.frame(i) }
        raise a.delays.inspect unless a.delays == [30, 70, 1000]
    """
    results = shown(rpg, script, files={"spark.webp": webp(frames, [30, 70, 1000])})
    assert [rows(frame) for frame in results] == [rows(frame) for frame in frames]


def test_an_animation_that_would_fill_memory_is_refused(rpg):
    file = bytearray(webp([noise((2, 2), seed, opaque=True) for seed in range(17)], 10))
    file[24:30] = (4095).to_bytes(3, "little") * 2
    error = "a.webp: the WebP is too long: 17 frames of 4096x4096 are over the limit of 268435456 pixels"
    check(rpg, {"Animation.new('a')": f"RGSSError: {error}"}, files={"a.webp": bytes(file)})


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_a_damaged_animation_loads_or_raises(rpg, kind):
    if kind == "gif":
        good = gif(4, [(0, "rgb.", KEEP, 5), (1, "g.", PREVIOUS, 0), (2, "bbb", BACKGROUND, 3)], height=2)
    else:
        good = webp([noise((4, 4), seed) for seed in range(3)], 10)
    chance, files = random.Random(1), {}
    for number in range(200):
        bad = bytearray(good)
        bad[chance.randrange(4, len(bad))] = chance.choice([0, 1, 2, 255, chance.randrange(256)])
        files[f"{number}.{kind}"] = bytes(bad[: chance.randrange(len(bad))] if number % 5 == 0 else bad)
    script = """
        outcomes = Array.new(200) do |number|
          animation = Animation.new(number.to_s)
          animation.frame(animation.count - 1).class
        rescue RGSSError => e
          e.class
        end
        $stdout.puts outcomes.map(&:name).uniq.sort
    """
    assert rpg.output(script, files=files) == ["Molt::Image", "RGSSError"]


def test_a_saved_animation_shows_in_the_bitmaps_made_from_its_frames(rpg):
    script = """
        animation = Animation.new('fire')
        bitmap = Bitmap.from_image(animation.frame(1))
        loop do
          Graphics.update
          $stdout.puts ['state', animation.count, bitmap.get_pixel(0, 0).blue].join("\\t")
          $stdout.flush
        end
    """
    running = watch(rpg, script, files={"fire.gif": gif(1, [(0, c, KEEP, 5) for c in "rg"])})
    assert running.state() == ["2", "0.0"]
    rpg.folder.write("fire.gif", gif(1, [(0, c, KEEP, 5) for c in "rbg"]))
    running.applied("fire.gif")
    assert running.state() == ["3", "255.0"]
