"""RGSS's Tilemap, on sheets whose every quarter of a tile has a colour that says where it came from."""

import itertools
import random

import pytest
from drawing import BLACK, BLUE, GREEN, RED, WHITE, box_of, colors, near
from PIL import Image
from rpg import every_version


def coded(columns, rows, sheet=0):
    image = Image.new("RGB", (columns * 2, rows * 2))
    image.putdata([(x * 8, y * 8, 100 + sheet) for y in range(rows * 2) for x in range(columns * 2)])
    return image.resize((columns * 32, rows * 32), Image.Resampling.NEAREST)


def source(image, x, y):
    red, green, blue = image.getpixel((x, y))
    return blue - 100, red // 8, green // 8


def cell(image, column, row=0):
    """The sheet that a cell came from, and the place of each of its quarters in reading order."""
    found = [source(image, column * 32 + x, row * 32 + y) for y in (4, 20) for x in (4, 20)]
    (sheet,) = {quarter[0] for quarter in found}
    return sheet, [quarter[1:] for quarter in found]


def whole(column, row):
    return [(column * 2 + x, row * 2 + y) for y in (0, 1) for x in (0, 1)]


HELPERS = """
def filled(width, height, *color)
  Bitmap.new(width, height).tap { |bitmap| bitmap.fill_rect(bitmap.rect, Color.new(*color)) }
end
def block(x, y, z, *color)
  sprite = Sprite.new
  sprite.bitmap, sprite.x, sprite.y, sprite.z = filled(8, 8, *color), x, y, z
  ($blocks ||= []) << sprite
end
def row(*tiles) = tiles.each_with_index { |tile, i| $data[i % 16, i / 16, 0] = tile }
$map = Tilemap.new
$map.map_data = $data = Table.new(20, 15, 4)
$flags = Table.new(8192)
"""
XP_FILES = {"tiles.png": coded(8, 4, 7), "auto.png": coded(12, 4), "single.png": coded(3, 1, 1)}
XP = """
$map.tileset, $map.priorities = Bitmap.new('tiles'), $flags
$map.autotiles[0], $map.autotiles[6] = Bitmap.new('auto'), Bitmap.new('single')
"""
VX_SIZES = [(16, 12), (16, 12), (16, 8), (16, 15), (8, 16), *[(16, 16)] * 4]
VX_FILES = {f"{sheet}.png": coded(*size, sheet) for sheet, size in enumerate(VX_SIZES)}
VX = """
9.times { |sheet| $map.bitmaps[sheet] = Bitmap.new(sheet.to_s) }
$map.respond_to?(:flags=) ? $map.flags = $flags : $map.passages = $flags
"""
A5, A1, A2, A3, A4 = 1536, 2048, 2816, 4352, 5888


def shown(rpg, script, version):
    start, files = (XP, XP_FILES) if version == 1 else (VX, VX_FILES)
    return rpg.capture(f"{HELPERS}{start}{script}\nGraphics.update", version=version, files=files)


def test_xp_puts_an_autotile_together_by_its_shape(rpg):
    image = shown(rpg, "row(*48..95, 384, 384 + 19, 47)", 1)
    shapes = [cell(image, shape % 16, shape // 16)[1] for shape in range(48)]
    assert shapes[0] == whole(1, 2)
    assert shapes[5] == [(4, 0), (3, 4), (2, 5), (5, 1)]
    assert shapes[17] == [(0, 4), (5, 0), (0, 5), (1, 5)]
    assert shapes[26] == [(4, 0), (5, 4), (4, 5), (5, 5)]
    assert shapes[33] == [(2, 2), (3, 2), (2, 7), (3, 7)]
    assert shapes[37] == [(4, 2), (5, 2), (4, 1), (5, 3)]
    assert shapes[42] == [(0, 2), (5, 2), (0, 3), (5, 3)]
    assert shapes[47] == whole(0, 0)
    assert len({tuple(shape) for shape in shapes}) == 48
    assert [cell(image, column, 3) for column in (0, 1)] == [(7, whole(0, 0)), (7, whole(3, 2))]
    assert image.getpixel((64, 96)) == BLACK


@pytest.mark.parametrize(("updates", "step"), [(15, 0), (16, 1), (80, 5)])
def test_xp_autotiles_go_through_as_many_steps_as_each_has(rpg, updates, step):
    image = shown(rpg, f"row(48, 340); Graphics.update; {updates}.times {{ $map.update }}", 1)
    assert cell(image, 0) == (0, whole(step % 4 * 3 + 1, 2))
    assert cell(image, 1) == (1, whole(step % 3, 0))


def test_xp_tiles_stand_among_sprites_by_their_row_and_priority(rpg):
    chance, scroll = random.Random(7), 10
    # Tile n has the priority n, and a colour that says so.
    script = [f"$map.oy = {scroll}; 6.times {{ |n| $flags[384 + n] = n }}"]
    script.append("6.times { |n| $map.tileset.fill_rect(n * 32, 0, 32, 32, Color.new(0, 0, 100 + n)) }")
    expected = {}
    for x, y in itertools.product(range(20), range(1, 15)):
        top = y * 32 - scroll
        priorities = [chance.randrange(6) for _ in range(3)]
        script += [f"$data[{x}, {y}, {layer}] = {384 + n}" for layer, n in enumerate(priorities)]
        front = max(priorities)
        depth = top + 32 * (front + 1) if front else 0
        z = depth + chance.choice([-32, -1, 0, 1])
        script.append(f"block({x * 32}, {top}, {z}, 0, 255, 0)")
        expected[x * 32, top] = GREEN if z >= depth else (0, 0, 100 + front)
    image = shown(rpg, "\n".join(script), 1)
    assert {place: image.getpixel(place) for place in expected} == expected


def test_an_xp_tileset_may_be_taller_than_a_texture(rpg):
    script = """
        $map.tileset = Bitmap.new(256, 32 * 1000)
        $map.tileset.fill_rect(224, 32 * 999, 32, 32, Color.new(0, 0, 255))
        row(384 + 8000, 384 + 7999)
    """
    assert box_of(shown(rpg, script, 1), BLUE) == (32, 0, 64, 32)


@pytest.mark.parametrize("version", [2, 3])
def test_vx_finds_each_kind_of_tile_in_its_sheet(rpg, version):
    expected = {
        1: (5, whole(1, 0)),
        256 + 128 + 10: (6, whole(10, 1)),
        1023: (8, whole(15, 15)),
        A5 + 17: (4, whole(1, 2)),
        A1 + 48 * 1 + 47: (0, whole(0, 3)),
        A1 + 48 * 2 + 47: (0, whole(6, 0)),
        A1 + 48 * 10 + 47: (0, whole(0, 9)),
        A1 + 48 * 5 + 2: (0, [(30, 0), (31, 0), (30, 1), (31, 1)]),
        A2: (1, [(2, 4), (1, 4), (2, 3), (1, 3)]),
        A2 + 48 * 9 + 35: (1, [(4, 8), (5, 8), (4, 9), (7, 7)]),
        A3 + 48 * 8 + 6: (2, [(2, 4), (3, 4), (2, 5), (3, 5)]),
        A4 + 48 * 17 + 47: (3, whole(2, 5)),
        A4 + 48 * 24 + 9: (3, [(0, 18), (1, 18), (0, 19), (1, 19)]),
    }
    image = shown(rpg, f"row(*{list(expected)})", version)
    assert {tile: cell(image, column) for column, tile in enumerate(expected)} == expected


def test_vx_has_a_shape_for_every_way_that_a_tiles_neighbours_can_lie(rpg):
    def quarter(x, y, same):
        beside, over, across = same[x * 2 - 1, 0], same[0, y * 2 - 1], same[x * 2 - 1, y * 2 - 1]
        if beside and over and not across:
            return 2 + x, y
        return 2 - x if beside else x * 3, 4 - y if over else 2 + y * 3

    around = [offset for offset in itertools.product((-1, 0, 1), repeat=2) if any(offset)]
    needed = {
        tuple(quarter(x, y, dict(zip(around, same, strict=True))) for y in (0, 1) for x in (0, 1))
        for same in itertools.product((False, True), repeat=8)
    }
    image = shown(rpg, f"row(*{A2}...{A2 + 47})", 3)
    assert {tuple(cell(image, shape % 16, shape // 16)[1]) for shape in range(47)} == needed


@pytest.mark.parametrize(("updates", "water", "fall"), [(29, 0, 0), (60, 2, 2), (90, 1, 0)])
def test_vx_water_goes_to_and_fro_and_a_waterfall_round(rpg, updates, water, fall):
    tiles = [A1 + 47, A1 + 48 * 5 + 1, A1 + 48 * 3 + 47]
    image = shown(rpg, f"row(*{tiles}); Graphics.update; {updates}.times {{ $map.update }}", 3)
    assert [cell(image, column)[1] for column in range(3)] == [
        whole(water * 2, 0),
        whole(14, fall),
        whole(6, 3),
    ]


@pytest.mark.parametrize("version", [2, 3])
def test_a_flag_puts_a_vx_tile_above_characters(rpg, version):
    script = """
        $flags[2] = 0x10
        $data[0, 0, 2], $data[1, 0, 2] = 1, 2
        block(0, 0, 1, 255, 0, 0)
        block(32, 0, 199, 0, 255, 0)
        block(48, 0, 200, 0, 0, 255)
    """
    image = shown(rpg, script, version)
    assert [box_of(image, color) for color in (RED, GREEN, BLUE)] == [(0, 0, 8, 8), None, (48, 0, 56, 8)]


WHITE_FLOOR = f"""
$map.bitmaps[4] = filled(32, 32, 255, 255, 255)
20.times {{ |x| 15.times {{ |y| $data[x, y, 0] = {A5} }} }}
"""


def test_ace_draws_the_shadows_in_its_map_under_the_third_layer(rpg):
    # A region's number shares the shadow's place.
    image = shown(rpg, WHITE_FLOOR + "$data[1, 1, 3], $data[2, 1, 3], $data[2, 1, 2] = 0x304, 15, 1", 3)
    shade = image.getpixel((32, 48))
    assert shade == near((127, 127, 127))
    assert box_of(image, shade) == (32, 48, 48, 64)


def test_vx_shades_the_floor_to_the_right_of_a_wall(rpg):
    walls = f"[1, 2, 3].each {{ |y| $data[1, y, 0], $data[5, y, 1] = {A3}, {A4} }}; $data[8, 1, 0] = {A4}"
    image = shown(rpg, WHITE_FLOOR + walls, 2)
    shade = image.getpixel((64, 64))
    assert shade == near((127, 127, 127))
    assert box_of(image, shade) == (64, 64, 80, 128)


@pytest.mark.parametrize("version", [2, 3])
def test_a_tables_legs_hang_into_the_cell_below(rpg, version):
    table, plain = A2 + 48 * 7 + 28, A2 + 48 * 6 + 28
    flag = f"$flags[{table}] = 0x80" if version == 3 else ""
    tiles = f"$data[0, 0, 1], $data[1, 0, 1], $data[2, 14, 1] = {table}, {plain}, {table}"
    image = shown(rpg, f"{WHITE_FLOOR}{tiles}; {flag}", version)
    assert [source(image, 0, y) for y in (15, 23, 24, 39)] == [(1, 30, 4), (1, 30, 3), (1, 30, 5), (1, 30, 5)]
    assert image.getpixel((0, 40)) == image.getpixel((32, 32)) == image.getpixel((64, 0)) == WHITE


@every_version
def test_a_map_repeats_and_follows_its_viewport(rpg, version):
    script = f"""
        viewport = Viewport.new(100, 50, 64, 64)
        viewport.ox = 5
        map = Tilemap.new(viewport)
        tiles = filled(256, 32, 0, 0, 255)
        {"map.tileset" if version == 1 else "map.bitmaps[5]"} = tiles
        map.map_data = Table.new(3, 3, 3)
        map.map_data[2, 0, 0] = {384 if version == 1 else 1}
        map.ox, map.oy = -45 - 96 * 1000, 96 * 1000 - 7
    """
    assert box_of(shown(rpg, script, version), BLUE) == (108, 57, 140, 89)


@every_version
def test_a_map_follows_changes_made_in_place(rpg, version):
    sheet, tile = ("$map.tileset", 385) if version == 1 else ("$map.bitmaps[5]", 1)
    script = f"""
        row({tile}, {tile})
        Graphics.update
        {sheet}.fill_rect(32, 0, 32, 32, Color.new(0, 255, 0))
        Graphics.update
        $data[0, 0, 0] = 0
        $data.resize(30, 30, 3)
    """
    image = shown(rpg, script, version)
    assert (colors(image), box_of(image, GREEN)) == ({BLACK, GREEN}, (32, 0, 64, 32))


def test_a_map_may_show_more_different_cells_than_a_page_of_the_atlas_holds(rpg):
    script = """
        Graphics.resize_screen(640, 480)
        6.times do |round|
          300.times { |i| $data[i % 20, i / 20, 0], $data[i % 20, i / 20, 2] = 1536 + round, i + 1 }
          Graphics.update
        end
    """
    image = shown(rpg, script, 3)
    assert (cell(image, 0, 0), cell(image, 19, 14)) == ((5, whole(1, 0)), (6, whole(4, 5)))


@pytest.mark.parametrize(("updates", "level"), [(0, 60), (16, 120)])
def test_flash_data_pulses_a_cell(rpg, updates, level):
    script = f"""
        $map.tileset.fill_rect(0, 0, 32, 32, Color.new(10, 10, 10))
        row(384, 384)
        $map.flash_data = Table.new(20, 15)
        $map.flash_data[1, 0] = 0xf05
        {updates}.times {{ $map.update }}
    """
    image = shown(rpg, script, 1)
    assert image.getpixel((31, 0)) == (10, 10, 10)
    assert image.getpixel((32, 0)) == near((10 + level, 10, 10 + level // 3))


@every_version
def test_no_numbers_sizes_or_missing_parts_harm_a_map(rpg, version):
    sheets = "$map.autotiles" if version == 1 else "$map.bitmaps"
    script = f"""
        random = Random.new(1)
        8192.times {{ |tile| $flags[tile] = random.rand(-32768..32767) }}
        [0, 2**31 - 1, -2**31].each do |far|
          1200.times {{ |i| $data[i % 20, i / 20 % 15, i / 300] = random.rand(-500..9000) }}
          $map.ox = $map.oy = $map.z = far
          $map.flash_data = $data
          Graphics.update
          9.times {{ |i| {sheets}[i] = filled(random.rand(1..200), random.rand(1..200), 9, 9, 9) }}
        end
        {sheets}[0].dispose
        copy = $map.dup
        $flags.resize(1)
        Graphics.update
        copy.dispose
        [Table.new(5), Table.new(0, 0, 0), nil].each {{ |data| $map.map_data = data; Graphics.update }}
    """
    assert colors(shown(rpg, script, version)) == {BLACK}
