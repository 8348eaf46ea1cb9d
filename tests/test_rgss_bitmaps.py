"""Bitmap's pixels, beside values that are worked out here."""

import colorsys
import io
import itertools
import random

import pytest
from bitmaps import HELPERS, check, noise, parse, rows, shown, watch
from PIL import Image
from rpg import every_version

CLEAR, RED, BLUE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 0, 255, 255)
EXTREMES = [-(2**31), -(2**31) + 1, -70000, 70000, 2**31 - 2, 2**31 - 1]


def places(image):
    return itertools.product(range(image.width), range(image.height))


def rect(numbers):
    return f"Rect.new{tuple(numbers)}"


def test_blt_lays_straight_alpha_over_straight_alpha(rpg):
    under, over = noise((37, 20), 1), noise((37, 20), 2)
    for x, (a, b) in enumerate(itertools.product([0, 1, 254, 255], repeat=2)):
        under.putpixel((x, 0), (10, 200, 30, a))
        over.putpixel((x, 0), (250, 20, 130, b))
    opacities = [255, 999, 128, 1, 0, -5]
    script = f"""
        over = Bitmap.new('over')
        {opacities}.each {{ |opacity| show Bitmap.new('under').blt(0, 0, over, over.rect, opacity) }}
    """
    results = shown(rpg, script, files={"under.png": under, "over.png": over})
    for opacity, result in zip(opacities, results, strict=True):
        for at in places(result):
            top, bottom, got = over.getpixel(at), under.getpixel(at), result.getpixel(at)
            a = round(top[3] * min(max(opacity, 0), 255) / 255) / 255
            b = bottom[3] / 255 * (1 - a)
            if a == 1 or (a == 0 and b > 0):
                assert got == (top if a == 1 else bottom)
            elif a > 0:
                mixed = [(t * a + u * b) / (a + b) for t, u in zip(top[:3], bottom[:3], strict=True)]
                assert got == pytest.approx([*mixed, 255 * (a + b)], abs=2), (opacity, top, bottom)
            else:
                assert got[3] == 0


def test_fills_and_blts_are_clipped_wherever_they_are(rpg):
    chance = random.Random(3)

    def number(least=-6):
        return chance.choice([n for n in EXTREMES if n >= least or least < 0] + [*range(least, 14)] * 2)

    page, source = noise((11, 9), 4, opaque=True), noise((8, 10), 5, opaque=True)
    script, expected = ["source = Bitmap.new('source')"], []
    for _ in range(800):
        x, y, left, top, width, height = number(), number(), number(), number(), number(0), number(0)
        call = chance.choice(["fill_rect", "clear_rect", "source", "page"])
        if call.endswith("rect"):
            width, height = number(), number()
            code = f"{call}({x}, {y}, {width}, {height}{', Color.new(255, 0, 0)' * (call == 'fill_rect')})"
        else:
            code = f"blt({x}, {y}, {call}, {rect([left, top, width, height])})"
        script.append(f"page = Bitmap.new('page'); show page.{code}")
        result = page.copy()
        for i, j in places(page):
            if not (x <= i < x + width and y <= j < y + height):
                continue
            origin, u, v = {"source": source, "page": page}.get(call), left + i - x, top + j - y
            if origin is None:
                result.putpixel((i, j), RED if call == "fill_rect" else CLEAR)
            elif 0 <= u < origin.width and 0 <= v < origin.height:
                result.putpixel((i, j), origin.getpixel((u, v)))
        expected.append(result)
    assert sum(image != page for image in expected) > 50
    results = shown(rpg, "\n".join(script), files={"page.png": page, "source.png": source})
    for line, result, image in zip(script[1:], results, expected, strict=True):
        assert rows(result) == rows(image), line


def test_stretching_takes_the_nearest_pixel_and_a_negative_size_flips(rpg):
    source = noise((4, 2), 6, opaque=True)
    script = """
        source = Bitmap.new('source')
        show Bitmap.new(8, 8).stretch_blt(Rect.new(0, 0, 8, 8), source, source.rect)
        show Bitmap.new(2, 1).stretch_blt(Rect.new(0, 0, 2, 1), source, source.rect)
        show Bitmap.new(4, 8).stretch_blt(Rect.new(-4, 0, 8, 8), source, source.rect)
        show Bitmap.new(4, 2).blt(0, 0, source, Rect.new(4, 0, -4, 2))
        show Bitmap.new(4, 2).stretch_blt(source.rect, source, Rect.new(0, 2, 4, -2))
    """
    large, small, cut, mirrored, flipped = shown(rpg, script, files={"source.png": source})
    assert rows(large) == rows(source.resize((8, 8), Image.Resampling.NEAREST))
    assert rows(small) == [rows(source)[0][::2]]
    assert rows(cut) == [row[4:] for row in rows(large)]
    assert rows(mirrored) == [row[::-1] for row in rows(source)]
    assert rows(flipped) == rows(source)[::-1]


def test_a_gradient_runs_over_its_whole_rectangle_even_outside(rpg):
    script = """
        first, last = Color.new(0, 200, 0, 255), Color.new(100, 0, 0, 55)
        show Bitmap.new(3, 2).gradient_fill_rect(-2, 0, 5, 2, first, last)
        show Bitmap.new(1, 3).gradient_fill_rect(Rect.new(0, -2, 1, 5), first, last, true)
    """
    across, down = shown(rpg, script, version=2)
    steps = [(50, 100, 0, 155), (75, 50, 0, 105), (100, 0, 0, 55)]
    assert rows(across) == [steps, steps]
    assert rows(down) == [[step] for step in steps]


def test_hue_change_turns_the_hue_and_keeps_the_rest(rpg):
    source, turns = noise((16, 16), 7), [120, 45, -90, 360]
    script = f"{turns}.each {{ |degrees| show Bitmap.new('source').hue_change(degrees) }}"
    for degrees, result in zip(turns, shown(rpg, script, files={"source.png": source}), strict=True):
        for at in places(source):
            *rgb, alpha = source.getpixel(at)
            hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
            turned = colorsys.hsv_to_rgb((hue + degrees / 360) % 1, saturation, value)
            assert result.getpixel(at)[:3] == pytest.approx(turned, abs=5.5)  # RGSS has only whole degrees
            assert result.getpixel(at)[3] == alpha


def test_blurs_average_neighbours_or_turned_copies(rpg):
    script = """
        dot = Bitmap.new(5, 5).fill_rect(0, 0, 5, 5, Color.new(0, 0, 0)).set_pixel(3, 2, Color.new(180, 0, 0))
        show dot.dup.blur
        show dot.dup.radial_blur(180, 3)
    """
    soft, spun = (
        {at: i.getpixel(at)[0] for at in places(i) if i.getpixel(at)[0]} for i in shown(rpg, script)
    )
    assert soft == dict.fromkeys(itertools.product([2, 3, 4], [1, 2, 3]), 20)
    assert spun == dict.fromkeys([(2, 1), (3, 2), (2, 3)], 60)


@every_version
def test_each_version_has_its_own_methods_and_errors(rpg, version):
    since_vx = "true" if version > 1 else "false"
    expected = {
        **{f"b.respond_to?(:{name})": since_vx for name in ["blur", "clear_rect", "gradient_fill_rect"]},
        "b.text_size(12).width > 0": "true"
        if version > 1
        else "TypeError: no implicit conversion of Integer into String",
        "b.rect": "(0, 0, 3, 2)",
        "b.set_pixel(2, 1, Color.new(1.9, -2, 3, 4)).get_pixel(2, 1)": "(1.000000, 0.000000, 3.000000, 4.000000)",
        "b.get_pixel(3, 1).alpha": "0.0",
        "b.font.size = 40; copy = b.clone; b.clear; [copy.get_pixel(2, 1).alpha, copy.font.size]": "[4.0, 40]",
        "b.blt(0, 0, nil, b.rect).equal?(b)": "true",
        "b.fill_rect(b.rect, Tone.new(0, 0, 0))": "TypeError: can't convert Tone into Color",
        "b.blt(0, 0, Bitmap.allocate, b.rect)": "RGSSError: disposed bitmap",
        "Bitmap.new(0, 5)": "RGSSError: failed to create bitmap: 0x5 has no pixels",
        "Bitmap.new(65536, 65536)": "RGSSError: failed to create bitmap: 65536x65536 is over the limit of "
        "268435456 pixels, or 1000000 a side",
        "Bitmap.new('cut')": "RGSSError: cut.png: truncated PNG: the file ends too soon",
        "b.dispose; b.dispose; b.disposed?": "true",
        "b.width": "RGSSError: disposed bitmap",
    }
    files = {"cut.png": encoded(noise((9, 9), 8), "PNG")[:80]}
    check(rpg, expected, before="b = Bitmap.new(3, 2)", version=version, files=files)


def encoded(image, kind):
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_it_loads_what_the_original_would(rpg):
    source = noise((5, 3), 9, opaque=True)
    careless = bytearray(encoded(source, "PNG")[:-12])  # with no end, and then a wrong checksum
    careless[-1] ^= 1
    files = {
        "a.png": bytes(careless),
        "b.png": encoded(source.convert("RGB"), "BMP"),
        "tall.png": Image.new("RGBA", (1, 20000), BLUE),
    }
    a, b, tall = shown(rpg, "%w[a b tall].each { |name| show Bitmap.new(name) }", files=files)
    assert rows(a) == rows(b) == rows(source)
    assert tall.getcolors() == [(20000, BLUE)]


def test_wild_calls_raise_or_work(rpg):
    script = f"""
        chance = Random.new(1)
        numbers = [*-2..9, 24, 96, *{EXTREMES}]
        number = -> {{ numbers.sample(random: chance) }}
        pool = Array.new(4) {{ |i| [Bitmap, Molt::Image][i % 2].new(9, 7) }}
        saboteur = Object.new
        saboteur.define_singleton_method(:to_int) {{ pool.sample(random: chance).dispose; 1 }}
        odd = [nil, 2**70, 1e30, Float::NAN, :a, [], saboteur, Bitmap.allocate, Font.allocate, Table.allocate]
        makers = {{
          'n' => number,
          'r' => -> {{ Rect.new(*Array.new(4) {{ number.call }}) }},
          'c' => -> {{ Color._load(chance.bytes(32)) }},
          'b' => -> {{ pool.sample(random: chance) }},
          's' => -> {{ ["Wj\\0x", "\\xff\\xe3\\x81", "a\\u0301\\n\\t", 'wide ' * 200, ''].sample(random: chance) }}
        }}
        calls = %w[blt:nnbrn stretch_blt:rbrn fill_rect:rc clear_rect:nnnn gradient_fill_rect:rccn get_pixel:nn
                   gradient_fill_rect:nnnncc set_pixel:nnc hue_change:n blur: radial_blur:nn draw_text:rsn
                   draw_text:nnnnsn text_size:s update_with_image:b to_image: initialize_copy:b dup:]
        worked = Hash.new(0)
        30_000.times do
          pool.map! {{ |it| it.disposed? ? it.class.new(chance.rand(1..40), chance.rand(1..40)) : it }}
          call = calls.sample(random: chance)
          name, kinds = call.split(':', -1)
          given = kinds.chars.map {{ |kind| chance.rand(30).zero? ? odd.sample(random: chance) : makers[kind].call }}
          pool[0].font.size, pool[0].font.italic = [6, 24, 96].sample(random: chance), chance.rand(2).zero?
          pool[2] = pool[3].then {{ |image| Bitmap.from_image(image) }} if name == 'update_with_image'
          begin
            pool.sample(random: chance).send(name, *given)
            worked[call] += 1
          rescue RGSSError, TypeError, RangeError, NoMethodError
            next
          end
        end
        $stdout.puts calls.select {{ |call| worked[call] < 20 }}.inspect
    """
    result = rpg.run(script)
    assert (result.returncode, result.stdout) == (0, "[]\n"), result.stderr


def test_fonts_and_their_values_outlive_the_collector(rpg):
    script = """
        Font.default_name = [+'First', +'Second']
        bitmaps = Array.new(50) { |i| Bitmap.new(1, 1).tap { |b| b.font.name = "name #{i}"; b.font.color.red = i } }
        fonts = Array.new(50) { Bitmap.new(1, 1).font }
        GC.start
        GC.compact
        $stdout.puts [Font.default_name, fonts[49].name, bitmaps[7].font.name, bitmaps[7].font.color.red].inspect
    """
    assert rpg.output(script) == ['[["First", "Second"], ["First", "Second"], "name 7", 7.0]']


@pytest.mark.parametrize("height", [300, 9000])
def test_the_screen_catches_up_with_every_edit(rpg, height):
    """The taller bitmap is in pages, and the part that shows spans two."""
    chance, top = random.Random(height), 1900 if height > 300 else 0
    expected = Image.new("RGB", (544, 416))
    script = [f"s = Sprite.new; s.bitmap = b = Bitmap.new(500, {height}); s.src_rect.set(0, {top}, 500, 300)"]
    for count in [0, 1, 2, 30, 5]:
        for _ in range(count):
            x, y, side = chance.randrange(440), chance.randrange(240), chance.choice([1, 8, 60])
            color = tuple(chance.randbytes(3))
            script.append(f"b.fill_rect({x}, {top + y}, {side}, {side}, Color.new{color})")
            expected.paste(color, (x, y, x + side, y + side))
        script.append("Graphics.update; Graphics.snap_to_bitmap")
    assert rpg.capture("\n".join(script)).tobytes() == expected.tobytes()


def test_placeholders_have_the_size_that_their_folder_calls_for(rpg):
    sizes = {
        1: {"Characters/a": (128, 192), "Icons/a": (24, 24), "Windowskins/a": (192, 128)},
        3: {"Characters/a": (384, 256), "CHARACTERS\\\\$a": (96, 128), "Pictures/a": (128, 128)},
    }
    for version, expected in sizes.items():
        script = "".join(f"$stdout.puts Bitmap.new('Graphics/{name}').rect\n" for name in [*expected] * 2)
        result = rpg.run(script, "--placeholders", version=version)
        assert result.stdout.splitlines() == [f"(0, 0, {w}, {h})" for w, h in expected.values()] * 2
        assert result.stderr.count("a placeholder stands in") == len(expected)
    assert "Errno::ENOENT" in rpg.error("Bitmap.new('Graphics/Pictures/a')")


def test_a_placeholder_for_the_window_skin_gives_text_its_colours(rpg):
    result = rpg.run(HELPERS + "show Bitmap.new('Graphics/System/Window')", "--placeholders")
    skin = parse(result.stdout)
    assert skin.getpixel((64, 96)) == (255, 255, 255, 255)
    assert max(skin.getpixel((10, 10))[:3]) < 64


def test_a_saved_graphic_shows_in_what_was_loaded_from_it(rpg):
    script = """
        plain = Bitmap.new('graphics/HERO')
        all = [plain, plain.clone.hue_change(120), Bitmap.from_image(Molt::Image.new('Graphics/Hero')),
               plain.clone.set_pixel(1, 1, Color.new(0, 0, 0))]
        Bitmap.new('Graphics/Hero').dispose
        sprite = Sprite.new
        sprite.bitmap = plain
        loop do
          Graphics.update
          colors = [*all, Graphics.snap_to_bitmap].map { |bitmap| bitmap.get_pixel(0, 0) }
          $stdout.puts ['state', plain.width, *colors.map { |c| '%02x%02x%02x' % [c.red, c.green, c.blue] }].join("\\t")
          $stdout.flush
        end
    """
    name = "Graphics/Hero.png"
    running = watch(rpg, script, files={name: Image.new("RGBA", (2, 2), RED)})
    assert running.state() == ["2", "ff0000", "00ff00", "ff0000", "ff0000", "ff0000"]
    rpg.folder.write(name, b"\x89PNG, half saved")
    assert "Graphics/Hero.png: corrupt PNG" in running.refused()
    rpg.folder.write(name, Image.new("RGBA", (3, 3), BLUE))
    running.applied(name)
    assert running.state() == ["3", "0000ff", "ff0000", "0000ff", "ff0000", "0000ff"]
