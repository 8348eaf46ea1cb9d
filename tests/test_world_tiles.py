"""Tile maps: their cells, what they draw, and what that costs."""

import pytest
from drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    backend_flags,
    both_backends,
    box_of,
    colors,
    corners,
    near,
    quarters,
    svg,
)
from PIL import Image
from staging import staged, told

# In four.png, tiles 1 to 4 are red, green, blue and yellow.
FILES = {"four.png": quarters((16, 16))}
TOP = """
    local map, at
    local function lay(options, place)
      local actor = world.actor()
      at = actor:add(world.Transform(place))
      options.image, options.tile_width = options.image or "four.png", options.tile_width or 8
      map = actor:add(world.TileMap(options))
    end
    local function dump()
      local rows = {}
      for row = 0, map.rows - 1 do
        rows[row + 1] = ""
        for column = 0, map.columns - 1 do rows[row + 1] = rows[row + 1] .. map:get(column, row) end
      end
      print(table.concat(rows, "/"))
    end
"""


def picture(game, init, *flags, files=FILES, frames=1, **callbacks):
    return game.capture(staged(TOP, init=init, **callbacks), *flags, files=files, frames=frames)


def says(game, main):
    return told(game, main, TOP, files=FILES)


def test_tiles_count_row_by_row_and_the_map_starts_at_its_actor(game):
    image = picture(game, "lay({ cells = { { 1, 0, 2 }, { 4, 3 } } }, { x = 10, y = 20 })")
    assert [box_of(image, color) for color in (RED, GREEN, YELLOW, BLUE)] == [
        (10, 20, 18, 28),
        (26, 20, 34, 28),
        (10, 28, 18, 36),
        (18, 28, 26, 36),
    ]


def test_cells_come_from_lists_or_from_text(game):
    main = r"""
        local legend = { ["#"] = 1, ["é"] = 2, o = 0, ["<"] = { tile = 3, orientation = "flip_x" } }
        lay({ cells = { 1, 0, 2, 3, 0, 0 }, columns = 3 }) dump()
        lay({ cells = { { 1, 0, 2 }, { 3 } } }) dump()
        lay({ cells = { "#.é", "<o" }, legend = legend }) dump()
        lay({ cells = "# é\r\n<\n", legend = legend }) dump()
        print(map:get(0, 1))
        lay({ cells = "#", legend = legend, columns = 2, rows = 3 }) dump()
        map:load({ columns = 4, rows = 1 }) dump()
    """
    assert says(game, main) == [*["102/300"] * 4, "3 flip_x", "10/00/00", "0000"]


def test_cells_are_set_and_filled_and_are_empty_beyond_the_edges(game):
    main = """
        lay({ columns = 4, rows = 3 })
        map:fill(-5, 1, 7, 2147483647, 2)
        map:fill(2147483647, 0, 2147483647, 1, 3)
        map:set(3, 0, 4, "rotate_90")
        dump()
        print(map:get(3, 0))
        print(map:get(-1, 1), map:get(4, 1), map:get(0, 3), (map:get(1 << 32, 1)))
    """
    assert says(game, main) == ["0004/2200/2200", "4 rotate_90", "0 0 0 0"]


def test_cells_and_the_world_convert_through_the_transform(game):
    main = """
        lay({ columns = 4, rows = 4, tile_height = 4 }, { x = 100, y = 50, scale = 2 })
        print(map:cell_center(1, 2))
        print(map:cell_center(-0.5, -0.5))
        print(map:cell_at(116, 57.9))
        print(map:cell_at(99, 49))
        at.rotation = 2
        print(map:cell_at(map:cell_center(3, -7)))
    """
    assert says(game, main) == ["124 70", "100 50", "1 0", "-1 -1", "3 -7"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("world.TileMap({ cells = {} })", "it needs a tile_width"),
        ("lay({ tile_width = 0, cells = {} })", "tile_width must be from 1 to 16384, not 0"),
        ("lay({ columns = 3 })", "a map needs `cells`, or `columns` and `rows`"),
        ("lay({ columns = 5000, rows = 5000 })", "at most 16777216 cells"),
        ("lay({ columns = -1, rows = 5 })", "columns must be at least 0, not -1"),
        ("lay({ cells = { 1, 2, 3 } })", "one list of cells needs `columns`"),
        ("lay({ cells = { 1, 2, 3 }, columns = 2 })", "3 cells don't make whole rows of 2"),
        ("lay({ cells = '', legend = { ab = 1 } })", 'must be one character, and "ab" isn\'t'),
        ("lay({ cells = '', legend = { 1 } })", 'option "legend" must have strings for its keys'),
        ("lay({ cells = '', legend = { a = { til = 1 } } })", '"legend.a.til"; did you mean "tile"?'),
        ("lay({ cells = '', animations = { {} } })", "a tile's animation needs frames"),
        ("map:load({ cells = '..\\n.x' })", 'the legend has no "x", which is in column 1 of row 1'),
        ("map:load({ cells = { { 1, 2 } }, columns = 1 })", "columns must be at least 2, not 1"),
        ("map:set(2, 0, 1)", "2, 0 is outside the map, which is 2×1 and counts from 0"),
        ("map:set(0, 0, 65536)", "a tile must be from 0 to 65535, not 65536"),
        ("map:fill(0, 0, -1, 1, 3)", "columns must be 0 or more"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, call, message):
    error, cells = says(game, f"lay({{ cells = {{ {{ 1, 2 }} }} }}) print(why(function() {call} end)) dump()")
    assert message in error and cells == "12"


def test_each_orientation_lays_the_tile_as_its_name_says(game):
    turns = Image.Transpose
    orientations = {
        "upright": None,
        "flip_x": turns.FLIP_LEFT_RIGHT,
        "flip_y": turns.FLIP_TOP_BOTTOM,
        "rotate_90": turns.ROTATE_270,  # Pillow turns the other way
        "rotate_180": turns.ROTATE_180,
        "rotate_270": turns.ROTATE_90,
        "flip_diagonal": turns.TRANSPOSE,
        "flip_antidiagonal": turns.TRANSVERSE,
    }
    sets = " ".join(f'map:set({i}, 0, 1, "{name}")' for i, name in enumerate(orientations))
    image = picture(game, f"lay({{ columns = 8, rows = 1 }}) {sets}", files={"four.png": quarters()})
    assert [corners(image.crop((8 * i, 0, 8 * i + 8, 8))) for i in range(8)] == [
        corners(quarters() if turn is None else quarters().transpose(turn)) for turn in orientations.values()
    ]


def test_margin_and_spacing_are_left_out(game):
    sheet = Image.new("RGB", (13, 10), WHITE)
    for color, (x, y) in zip((RED, GREEN, BLUE, YELLOW), ((1, 1), (7, 1), (1, 6), (7, 6)), strict=True):
        sheet.paste(color, (x, y, x + 4, y + 3))
    init = "lay({ cells = { { 4, 3, 2, 1 } }, tile_width = 4, tile_height = 3, margin = 1, spacing = 2 })"
    image = picture(game, init, files={"four.png": sheet})
    assert [box_of(image, color) for color in (YELLOW, BLUE, GREEN, RED, WHITE)] == [
        *((x, 0, x + 4, 3) for x in (0, 4, 8, 12)),
        None,
    ]


def test_a_region_serves_as_a_tile_set(game):
    image = picture(game, 'lay({ image = gfx.image("four.png"):region(8, 0, 8, 16), cells = { { 1, 2 } } })')
    assert (box_of(image, GREEN), box_of(image, YELLOW)) == ((0, 0, 8, 8), (8, 0, 16, 8))


@pytest.mark.parametrize(("frames", "color"), [(5, RED), (6, BLUE), (12, BLACK), (18, RED)])
def test_an_animated_tile_shows_its_frames_in_turn(game, frames, color):
    init = "lay({ cells = { { 1, 3 } }, animations = { { frames = { 1, 3, 0 }, rate = 10 } } })"
    image = picture(game, init, frames=frames)
    assert (image.getpixel((4, 4)), image.getpixel((12, 4))) == (color, BLUE)


@pytest.mark.parametrize(
    ("change", "color"),
    [
        ("", YELLOW),
        ("map.color, map.opacity = 0xff8000, 0.5", (128, 64, 127)),
        ("map.z_index = -1", BLUE),
        ("map.visible = false", BLUE),
        ("map.actor.enabled = false", BLUE),
        ("map.image = gfx.image_from_pixels('white', 16, 16, ('\\xff'):rep(1024))", WHITE),
    ],
)
def test_a_map_is_tinted_and_ordered_among_renderables(game, change, color):
    image = picture(game, f"show(4, 4, {{ color = 0x0000ff }}) lay({{ cells = {{ {{ 4 }} }} }}) {change}")
    assert image.getpixel((4, 4)) == near(color)


def test_a_tile_that_the_image_lacks_is_reported_once(game):
    result = game.run(staged(TOP, init="lay({ cells = { { 5 } } })"), files=FILES, frames=3)
    assert result.returncode == 0
    assert result.stderr.count("has the tile 5, but its image of 16×16 has only 4 tiles of 8×8") == 1


def white_amid_red():
    sheet = Image.new("RGB", (24, 24), RED)
    sheet.paste(WHITE, (8, 8, 16, 16))
    drawing = '<path d="M0 0h24v24H0z" fill="red"/><path d="M8 8h8v8H8z" fill="white"/>'
    return {"a.png": sheet, "a.svg": svg(drawing, (24, 24))}


@both_backends
@pytest.mark.parametrize(("image", "mode"), [("a.png", "nearest"), ("a.png", "linear"), ("a.svg", "linear")])
def test_tiles_cover_each_pixel_once_and_never_bleed_however_they_are_seen(game, backend, image, mode):
    """Each of 250 views adds one level to every pixel, so a crack, an overlap or a neighbour's red shows."""
    init = f"""
        lay({{ image = "{image}", columns = 1000, rows = 1000, color = 0x010101 }}, {{ x = -4000, y = -4000 }})
        map:fill(0, 0, 1000, 1000, 5)
        map:fill(500, 0, 3, 1000, 5, "rotate_90")
    """
    draw = f"""
        gfx.blend("add")
        gfx.filter("{mode}")
        for i = 1, 250 do
          gfx.push()
          gfx.translate(1500 + math.random(128) / 2, i % 3 == 0 and 0.5 or math.random() * 24)
          if i % 2 == 0 then gfx.rotate(math.random() * 7) end
          local zoom = i % 5 == 0 and 1 or 2 ^ (math.random() * 5 - 1)
          gfx.scale(i % 7 == 0 and -1.3 * zoom or zoom, zoom)
          world.draw()
          gfx.pop()
        end
    """
    # A float is coarsest, for a pixel, on a wide target.
    source = staged(TOP, size=(3000, 24), init=init, draw=draw)
    shot = game.capture(source, *backend_flags(backend), files=white_amid_red())
    assert colors(shot) == {(250, 250, 250)}


@pytest.mark.parametrize(
    ("place", "least", "most"),
    [
        ("x = -4000, y = -4000", 64, 100),
        ("x = 0, y = -4000, rotation = 0.78", 64, 110),
        ("x = -4e9, y = -4e9, scale = 1e6", 1, 4),
        ("x = -8, y = -8, scale = 0.01", 32 * 32, 66 * 66),  # no more than one to a pixel
        ("x = 100", 0, 0),
        ("scale_x = 0", 0, 0),
    ],
)
def test_a_frame_has_quads_only_for_what_is_in_sight(game, place, least, most):
    main = f"""
        lay({{ columns = 2000, rows = 2000 }}, {{ {place} }})
        map:fill(0, 0, 2000, 2000, 1)
        molt.next_frame() molt.next_frame()
        print(molt.stats().quads, molt.stats().draw_calls)
    """
    quads, calls = map(int, says(game, main)[0].split())
    assert least <= quads <= most and calls <= 1


def test_a_saved_tile_set_shows_at_once(game):
    draw = """
        if shot and shot.ready then print("state", shot:pixel(4, 4)) end
        world.draw()
        if not shot or shot.ready then shot = molt.gpu.read() end
    """
    running = game.start(
        staged(TOP + "local shot", init="lay({ cells = { { 2 } } })", draw=draw), files=FILES
    )
    running.wait_for("state\t0.0\t1.0\t0.0")
    game.write("four.png", Image.new("RGB", (8, 32), BLUE))
    running.wait_for("state\t0.0\t0.0\t1.0")


def test_colliders_meet_solid_and_one_way_tiles_as_the_map_is_now(game):
    main = """
        local function ray(x, from, to)
          local hit = world.raycast(x, from, x, to)
          return hit and ("%g:%s"):format(hit.y, hit.layer) or "-"
        end
        local function rays()
          print(ray(108, 0, 99), ray(124, 0, 99), ray(140, 0, 99), ray(108, 99, 0), ray(124, 99, 0))
        end
        lay({ cells = { { 1, 2, 3 } }, solid = { 1 }, one_way = { 2 }, layer = "rock" }, { x = 100, y = 20, scale = 2 })
        rays()
        map:set(0, 0, 0) map:fill(2, 0, 1, 1, 1) map.visible = false
        rays()
        map:load({ cells = { {}, { 2, 1 } } })
        rays()
        map.actor.enabled = false
        rays()
        lay({ cells = { { 9, 2, 0 } }, solid = true, one_way = { 2 }, layer = "all", visible = false }, { x = 100, y = 20, scale = 2 })
        rays()
    """
    assert says(game, main) == [
        "20:rock 20:rock - 36:rock -",
        "- 20:rock 20:rock - -",
        "36:rock 36:rock - - 52:rock",
        "- - - - -",
        "20:all 20:all - 36:all -",
    ]


def test_a_rotated_map_says_once_that_it_stops_nothing(game):
    init = "lay({ cells = { { 1 } }, solid = true }, { rotation = 0.1 })"
    result = game.run(
        staged(TOP, init=init, update="print(#world.overlap_point(4, 4))"), files=FILES, frames=2
    )
    assert result.stdout.split() == ["0", "0"]
    assert result.stderr.count("a TileMap that is rotated or mirrored stops nothing") == 1


def test_a_far_map_is_exact_under_a_turned_and_zoomed_camera(game):
    init = """
        lay({ columns = 1000, rows = 1000 }, { x = 1e9, y = -1e9 })
        map:set(700, 900, 1) map:set(701, 900, 2)
        local camera = world.camera()
        camera.x, camera.y = map:cell_center(700, 900)
        camera.zoom, camera.rotation = 2, math.pi / 2
    """
    image = picture(game, init)
    assert (box_of(image, RED), box_of(image, GREEN)) == ((24, 24, 40, 40), (24, 8, 40, 24))
