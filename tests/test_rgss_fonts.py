"""Font and text, mostly in a font of rectangles whose every pixel can be worked out."""

import itertools
import shutil
import struct
import subprocess

import pytest
from bitmaps import check, rows, shown
from drawing import block_font
from harness import require
from rpg import every_version

WHITE = (255, 255, 255, 255)

# At size 10, a letter advances by 4, and fills the columns 1 and 2 from its height above y = 7.
FONTS = {
    "FONTS/one.TTF": block_font("ab", family="Blocks"),
    "FONTS/two.ttf": block_font("ab", 6, family="Blocks", bold=True),
    "FONTS/three.ttf": block_font("ac", 2, family="短い"),
}
WRITE = """
def write(*arguments, **style)
  bitmap = Bitmap.new(30, 20)
  style = { name: 'Blocks', size: 10, shadow: false, outline: false }.merge(style)
  style.each { |key, value| bitmap.font.send("#{key}=", value) }
  bitmap.draw_text(*arguments)
  show bitmap
end
"""


def written(rpg, *calls):
    return shown(rpg, WRITE + "\n".join(f"write({call})" for call in calls), files=FONTS)


def ink(image):
    return {(x, y): c for y, row in enumerate(rows(image)) for x, c in enumerate(row) if c[3]}


def block(left, top, right, bottom, color=WHITE):
    return dict.fromkeys(itertools.product(range(left, right), range(top, bottom)), color)


@pytest.mark.parametrize(
    ("version", "library", "name", "rest"),
    [
        (1, "RGSS104E.dll", '"Arial"', "[22, nil, nil]"),
        (1, "RGSS103J.dll", '"ＭＳ Ｐゴシック"', "[22, nil, nil]"),
        (2, "RGSS202E.dll", '["Verdana", "Arial", "Courier New"]', "[20, true, nil]"),
        (2, "RGSS202J.dll", '["UmePlus Gothic", "ＭＳ ゴシック", "Courier New"]', "[20, true, nil]"),
        (3, "System\\RGSS301.dll", '"VL Gothic"', "[24, false, true]"),
    ],
)
def test_each_edition_has_its_own_defaults(rpg, version, library, name, rest):
    expected = {
        f"font.name == {name}": "true",
        "%i[size shadow outline].map { |key| font.send(key) if font.respond_to?(key) }": rest,
        "[font.bold, font.italic, font.color]": "[false, false, (255.000000, 255.000000, 255.000000, 255.000000)]",
    }
    files = {"Game.ini": f"[Game]\nLibrary={library}\n"}
    check(rpg, expected, before="font = Bitmap.new(1, 1).font", version=version, files=files)


def test_fonts_copy_what_they_are_given(rpg):
    expected = {
        "Font.default_size = 30; Font.default_color.red = 5; [b.font.size, Font.new.size, Font.new.color.red]": "[24, 30, 5.0]",
        "c = Color.new(1, 2, 3); b.font.color = c; c.red = 9; b.font.color.red": "1.0",
        "f = Font.new('x', 12); b.font = f; f.size = 13; [b.font.name, b.font.size]": '["x", 12]',
        "b.font.size = 20.5; b.font.size": "20.5",
        "b.font.size = 97": "ArgumentError: bad value for size: 97; a font's size is from 6 to 96",
        "%w[BLOCKS 短い Arial Nonesuch].map { |name| Font.exist?(name) }": "[true, true, true, false]",
        "b.font = Font.new('Blocks', 10); b.text_size('aba')": "(0, 0, 12, 10)",
    }
    check(rpg, expected, before="b = Bitmap.new(1, 1)", files=FONTS)


@every_version
def test_what_a_game_adds_to_font_reaches_the_fonts_of_bitmaps(rpg, version):
    before = """
        class Font
          attr_reader :glow
          alias plain_initialize initialize
          def initialize(*given)
            plain_initialize(*given)
            @glow = 3
          end
          alias plain_size= size=
          def size=(size)
            self.plain_size = [size, 16].min
          end
        end
    """
    expected = {
        "[Font.new, Bitmap.new(1, 1).font, Bitmap.new(1, 1).dup.font].map { |f| [f.glow, f.size] }.uniq": "[[3, 16]]",
        "Bitmap.new(1, 1).text_size('a').height": "16",
    }
    check(rpg, expected, before=before, version=version)


def test_text_is_aligned_centred_and_clipped_in_its_box(rpg):
    cases = {
        "2, 3, 20, 10, 'ab'": block(3, 5, 5, 10) | block(7, 5, 9, 10),
        "2, 0, 20, 20, 'a', 1": block(11, 7, 13, 12),
        "Rect.new(2, 0, 20, 10), 'a', 2": block(19, 2, 21, 7),
        "0, 0, 20, 4, 'a'": block(1, 2, 3, 4),
        "-2, -4, 20, 10, 'a'": block(0, 0, 1, 3),
        "0, 0, 20, 20, 'a', size: 20": block(2, 4, 6, 14),
        "0, 0, 0, 10, 'a'": {},
    }
    assert [ink(image) for image in written(rpg, *cases)] == list(cases.values())


def test_text_narrows_to_fit_but_not_past_three_fifths(rpg):
    fitted, cut = written(rpg, "0, 0, 15, 10, 'aaaaa'", "0, 0, 12, 10, 'aaaaaaaaaa'")
    for image, right, columns in [(fitted, 15, 5 * 2 * 0.75), (cut, 12, 5 * 2 * 0.6)]:
        assert image.getbbox() == (0, 2, right, 7)
        assert sum(pixel[3] for pixel in rows(image)[4]) / 255 == pytest.approx(columns, abs=0.05)


def test_shadow_outline_bold_and_italic(rpg):
    styles = [
        "shadow: true",
        "outline: true, out_color: Color.new(255, 0, 0, 128)",
        "color: Color.new(0, 255, 0, 160)",
        "bold: true",
        "bold: true, name: '短い'",
        "italic: true",
    ]
    shadow, outline, faint, bold, thickened, italic = written(
        rpg, *(f"0, 0, 20, 10, 'a', {s}" for s in styles)
    )
    assert ink(shadow) == block(2, 3, 4, 8, (0, 0, 0, 255)) | block(1, 2, 3, 7)
    assert ink(outline) == block(0, 1, 4, 8, (255, 0, 0, 128)) | block(1, 2, 3, 7)
    assert ink(faint) == block(1, 2, 3, 7, (0, 255, 0, 160))
    assert ink(bold) == block(1, 1, 3, 7)  # the family's own bold
    assert ink(thickened) == block(1, 5, 4, 7)
    top, bottom = (sum(x * c[3] for x, c in enumerate(rows(italic)[y])) / 510 for y in (2, 6))
    assert top - bottom == pytest.approx(1, abs=0.05)


def test_the_first_name_that_exists_is_used_and_later_ones_fill_its_gaps(rpg):
    first, second = written(
        rpg,
        "0, 0, 20, 10, 'ac', name: ['Nonesuch', 'blocks', '短い']",
        "0, 0, 20, 10, 'ab', name: ['短い', 'Blocks']",
    )
    assert ink(first) == block(1, 2, 3, 7) | block(5, 5, 7, 7)
    assert ink(second) == block(1, 5, 3, 7) | block(5, 2, 7, 7)


def test_a_letter_from_another_font_is_no_larger_than_the_line(rpg):
    low = block_font("a", family="Low").replace(struct.pack(">2h", 896, -384), struct.pack(">2h", 512, 0))
    before = "b = Bitmap.new(1, 1); b.font = Font.new(%w[Low Blocks], 10)"
    expected = {"%w[a b].map { |letter| b.text_size(letter).width }": "[10, 5]"}
    check(rpg, expected, before=before, files={**FONTS, "FONTS/low.ttf": low})


def test_a_damaged_font_is_left_out_with_a_warning(rpg):
    result = rpg.run("$stdout.puts Font.exist?('Blocks')", files={**FONTS, "FONTS/bad.ttf": b"no font"})
    assert (result.returncode, result.stdout) == (0, "true\n")
    assert "Fonts/bad.ttf is left out: " in result.stderr


def test_a_missing_font_takes_the_room_that_it_would_have(rpg):
    before = """
        def width(name, size, text)
          Bitmap.new(1, 1).tap { |b| b.font = Font.new(name, size) }.text_size(text).width
        end
    """
    expected = {
        "width('VL Gothic', 24, 'Wil 1')": "50",
        "width('VL Gothic', 24, '…→é')": "50",
        "width('Nonesuch', 24, 'Wil 1')": "50",
        "width('UmePlus Gothic', 20, 'Wil 1')": "50",
        "width('Arial', 22, 'Wil 1')": str(19 + 4 + 4 + 6 + 11),  # an em of 20 pixels
        "width('Verdana', 20, 'Wil 1')": str(16 + 4 + 4 + 6 + 10),  # and of 16
    }
    check(rpg, expected, before=before)


@every_version
def test_east_asian_text_is_covered_at_its_full_width(rpg, version):
    require(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"]), "fonts-noto-cjk")
    side = {1: 22, 2: 20, 3: 20}[version]
    script = """
        b = Bitmap.new(1, 1)
        'あ漢们한'.each_char do |letter|
          show(Bitmap.new(b.text_size(letter).width, 32).tap { _1.draw_text(0, 0, 32, 32, letter) })
        end
    """
    letters = shown(rpg, script, version=version)
    assert len({letter.tobytes() for letter in letters}) == 4  # so none is a box
    for letter in letters:
        left, top, right, bottom = letter.getbbox()
        assert letter.width == side
        assert right - left > side * 0.7
        assert 3 <= top < 10 and 22 < bottom <= 29


@every_version
def test_a_line_looks_the_same_when_it_is_written_a_letter_at_a_time(rpg, version):
    script = """
        Font.default_outline = false if Font.respond_to?(:default_outline)
        text, x = 'AVATAR office 1,5', 0
        whole, parts = Bitmap.new(300, 32), Bitmap.new(300, 32)
        text.each_char do |letter|
          parts.draw_text(x, 0, 64, 32, letter)
          x += parts.text_size(letter).width
        end
        whole.draw_text(whole.rect, text)
        show whole
        show parts
        show Bitmap.new(x - whole.text_size(text).width + 1, 1)
    """
    whole, parts, difference = shown(rpg, script, version=version)
    assert difference.width == 1
    assert whole.getbbox() == parts.getbbox() is not None
    assert sum(abs(a - b) > 8 for a, b in zip(whole.tobytes()[3::4], parts.tobytes()[3::4], strict=True)) < 20


def test_draw_text_gives_nil(rpg):
    script = "puts 'a-b'.gsub('-') { Bitmap.new(9, 9).draw_text(0, 0, 9, 9, 'x') }"
    assert rpg.output(script) == ["ab"]
