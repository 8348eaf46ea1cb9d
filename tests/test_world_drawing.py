"""What Renderables draw, and where the world lies among a game's own drawing."""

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
    ink,
    near,
    quarters,
)
from PIL import Image, ImageChops
from staging import MINT, staged, told

WHITE_SHAPE = 'show(32, 32, {{ source = {{ shape = "{}" }}, width = 48, height = 32, color = 0xffffff }})'
FILES = {"a.png": quarters((8, 4))}


def test_the_default_is_a_mint_box(game):
    assert box_of(game.capture(staged(init="show(20, 30)")), MINT) == (4, 14, 36, 46)


@both_backends
@pytest.mark.parametrize(
    ("shape", "part"), [("box", 1), ("circle", 0.7854), ("hexagon", 0.75), ("triangle", 0.5)]
)
def test_a_shape_fills_its_bounding_box(game, backend, shape, part):
    image = game.capture(staged(init=WHITE_SHAPE.format(shape)), *backend_flags(backend))
    assert ink(image) == pytest.approx(48 * 32 * part, rel=0.01)
    assert image.point(lambda level: level > 40).getbbox() == pytest.approx((8, 16, 56, 48), abs=1)


@pytest.mark.parametrize(
    ("change", "inside", "outside"),
    [
        ("", [(32, 19), (11, 47), (52, 47)], [(12, 19), (52, 19)]),
        ("at.scale_y = -1", [(32, 44), (11, 16), (52, 16)], [(12, 44), (52, 44)]),
        ("at.rotation = math.pi / 2", [(44, 32), (16, 11), (16, 52)], [(44, 12), (44, 52)]),
    ],
)
def test_a_triangle_points_up_until_it_is_turned_or_flipped(game, change, inside, outside):
    init = f"local at = {WHITE_SHAPE.format('triangle')}.actor:get(world.Transform) {change}"
    image = game.capture(staged(init=init))
    assert [image.getpixel(point) for point in inside] == [WHITE] * 3
    assert [image.getpixel(point) for point in outside] == [BLACK] * 2


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ('source = { image = "a.png" }', (28, 30, 36, 34)),
        ('source = { image = "a.png" }, width = 32', (16, 24, 48, 40)),
        ('source = { image = "a.png" }, width = 32, height = 40', (16, 24, 48, 40)),
        ('source = { image = "a.png", fit = "stretch" }, width = 32, height = 40', (16, 12, 48, 52)),
        ('source = { image = gfx.image("a.png") }, width = 40, height = 8', (24, 28, 40, 36)),
    ],
)
def test_an_image_fits_its_box(game, options, box):
    image = game.capture(staged(init=f"show(32, 32, {{ {options} }})"), files=FILES)
    assert image.getbbox() == box
    assert corners(image.crop(box)) == [RED, GREEN, BLUE, YELLOW]


def test_a_negative_scale_mirrors_an_image(game):
    init = (
        'show(32, 32, { source = { image = "a.png" }, width = 32 }).actor:get(world.Transform).scale_x = -1'
    )
    image = game.capture(staged(init=init), files=FILES)
    assert corners(image.crop((16, 24, 48, 40))) == [GREEN, RED, YELLOW, BLUE]


def test_the_first_colour_outlasts_a_change_of_source(game):
    init = """
        show(16, 16, { height = 16 }).source = { image = "a.png" }
        show(48, 48, { source = { image = "a.png" } }).source = { shape = "box" }
        """
    image = game.capture(staged(init=init), files=FILES)
    assert corners(image.crop((0, 8, 32, 24))) == [(0x73, 0, 0), (0, 0xE3, 0), (0, 0, 0xC0), (0x73, 0xE3, 0)]
    assert box_of(image, WHITE) == (32, 32, 64, 64)


def test_fields_change_in_place(game):
    source = staged(
        "local view",
        init="view = show(32, 32)",
        update="if molt.frame() == 2 then view.width, view.height, view.color, view.opacity = 10, 20, 0xff0000, 0.5 end",
    )
    image = game.capture(source, frames=2)
    assert image.getbbox() == (27, 22, 37, 42)
    assert image.getpixel((32, 32)) == near((128, 0, 0))


@pytest.mark.parametrize("change", ["view.visible = false", "view.actor.enabled = false"])
def test_what_is_hidden_is_not_drawn_and_keeps_its_image(game, change):
    top = "local view"
    init = f'view = show(32, 32, {{ source = {{ image = "a.png" }} }}) {change}'
    assert game.capture(staged(top, init=init), files=FILES).getbbox() is None
    update = "if molt.frame() == 3 then view.visible, view.actor.enabled = true, true assert(counts() == '1 1 0 1') end"
    assert game.capture(staged(top, init=init, update=update), frames=3).getbbox() == (28, 30, 36, 34)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("width", "0", "more than 0"),
        ("width", "math.huge", "finite"),
        ("height", "-1", "more than 0"),
        ("height", "0 / 0", "finite"),
        ("opacity", "1.01", "from 0 to 1"),
        ("z_index", "-math.huge", "finite"),
        ("color", "0x1000000", "color"),
        ("visible", "1", "visible"),
        ("source", '{ shape = "star" }', "triangle"),
        ("source", '{ shape = "box", image = "a.png" }', "not both"),
        ("source", "{}", "a shape or an image"),
        ("source", '{ image = "a.png", fit = "cover" }', "stretch"),
        ("source", '{ image = "../a.png" }', "../a.png"),
    ],
)
def test_a_bad_value_is_refused_before_anything_changes(game, field, value, words):
    before, set_error, after, make_error = told(
        game,
        f"""
        local view = show(0, 0, {{ source = {{ shape = "circle" }}, width = 5, opacity = 0.5, z_index = 2 }})
        local function state()
          print(view.source.shape, view.width, view.height, view.color, view.opacity, view.visible, view.z_index, counts())
        end
        state()
        print(why(function() view.{field} = {value} end))
        state()
        print(why(world.Renderable, {{ {field} = {value} }}))
        """,
    )
    assert before == after == "circle 5 32 7594944 0.5 true 2 0 0 0 0"
    assert words in set_error
    assert words in make_error


def test_a_source_is_copied_and_read_only(game):
    shape, refusal = told(
        game,
        """
        local source = { shape = "circle" }
        local view = show(0, 0, { source = source })
        source.shape = "box"
        view.source = view.source
        print(view.source.shape)
        print(why(function() view.source.shape = "box" end))
        """,
    )
    assert shape == "circle"
    assert "read-only" in refusal


@pytest.mark.parametrize("seed", range(3))
def test_the_front_is_the_highest_and_then_the_youngest(game, seed):
    """Each pixel of a row has a pile of boxes that come, go and change depth. The script works out its top."""
    source = staged(
        "local views, made = {}, 0",
        size=(32, 1),
        update="""
        for _ = 1, 40 do
          local choice, i = math.random(4), math.random(math.max(#views, 1))
          if choice <= 2 or not views[i] then
            made = made + 1
            table.insert(views, show(math.random(32) - 0.5, 0.5, { width = 1, color = made, z_index = math.random(3) }))
          elseif choice == 3 then
            table.remove(views, i).actor:dispose()
          else
            views[i].z_index = math.random(3)
          end
        end
        """,
        quit="""
        local tops = {}
        for _, view in ipairs(views) do
          local column = math.ceil(view.actor:get(world.Transform).x)
          if not tops[column] or view.z_index >= tops[column].z_index then tops[column] = view end
        end
        for column = 1, 32 do print(tops[column] and tops[column].color or 0) end
        """,
    )
    wanted = game.output(source, "--seed", seed, "--capture", game.base / "capture.png", frames=20)
    drawn = [int.from_bytes(game.captured().getpixel((x, 0))) for x in range(32)]
    assert drawn == list(map(int, wanted))
    assert len(set(drawn)) > 20


def test_ties_follow_the_actors_and_not_their_renderables(game):
    init = """
        local older = world.actor()
        older:add(world.Transform({ x = 32, y = 32 }))
        show(32, 32, { color = 0x00ff00 })
        older:add(world.Renderable({ color = 0xff0000 }))
        """
    assert game.capture(staged(init=init)).getpixel((32, 32)) == GREEN


@both_backends
@pytest.mark.parametrize(
    ("draw", "wanted"),
    [
        ("", [BLACK, RED, RED]),
        ("gfx.rect(32, 0, 32, 64, 0x00ff00)", [BLACK, RED, GREEN]),
        ("gfx.clear(0x0000ff) gfx.rect(32, 0, 32, 64, 0x00ff00)", [BLUE, RED, GREEN]),
        ("gfx.translate(500, 0) gfx.clear(0xffff00) gfx.clear(0x0000ff)", [BLUE, RED, RED]),
        ("gfx.rect(32, 0, 32, 64, 0x00ff00) gfx.clear(0x0000ff)", [BLUE, BLUE, BLUE]),
        ("gfx.rect(0, 0, 64, 64, 0x00ff00) world.draw()", [GREEN, RED, RED]),
        ("gfx.translate(16, 0) world.draw()", [BLACK, BLACK, RED]),
    ],
)
def test_the_world_is_under_the_game_s_drawing_unless_it_says(game, backend, draw, wanted):
    image = game.capture(
        staged(init="show(32, 32, { color = 0xff0000 })", draw=draw), *backend_flags(backend)
    )
    assert [image.getpixel((x, 32)) for x in (4, 24, 40)] == wanted


def test_screen_actors_are_over_the_world_whatever_their_depth(game):
    init = """
        show(32, 32, { color = 0x00ff00, z_index = -5 }, { space = "screen" })
        show(32, 32, { color = 0xff0000, z_index = 5 })
        """
    assert game.capture(staged(init=init)).getpixel((32, 32)) == GREEN


def test_a_component_draws_in_its_actor_s_space_at_its_depth(game):
    source = staged(
        """
        local Bar = world.component("Bar", { z_index = 1 })
        function Bar:draw() gfx.rect(-20, -2, 40, 4, 0x00ff00) end
        """,
        init="""
        show(48, 32, { width = 16, color = 0x0000ff, z_index = 2 })
        show(32, 32, { color = 0xff0000 }).actor:add(Bar())
        """,
    )
    assert box_of(game.capture(source), GREEN) == (12, 30, 40, 34)


CROWD = """
    -- Crowds with other things between them. Those that are `apart` are kept from being stamped.
    local apart, place = molt.args[1] ~= nil, 0
    for _, look in ipairs({ %s }) do
      show(130, 130, { width = 200, height = 9, color = 0x404040 })
      for i = 1, 2300 do
        local view = show(place %% 64 * 4 + 2, place // 64 * 7 %% 280 + 3, look)
        view.color, view.visible, place = i * 7129 | 0x202020, i %% 50 ~= 0, place + 1
        if apart and i %% 1000 == 0 then show(0, -99, { width = 1 }) end
      end
    end
"""


@both_backends
@pytest.mark.parametrize(
    "looks",
    [
        "{ source = tile, width = 2 }, { source = tile, width = 4, opacity = 0.5 }, { source = tile, width = 2 }",
        '{ source = tile, width = 8 }, { source = tile, width = 2, blend = "add" }, { width = 2, height = 4 }',
        '{ source = { shape = "circle" }, width = 6, height = 5 }, { source = { shape = "triangle" }, width = 5 }',
    ],
    ids=["tiny", "mixed", "shapes"],
)
def test_stamped_crowds_look_as_their_members_do_one_by_one(game, backend, looks):
    check_stamped(game, backend, CROWD % looks, 4000, 2)


def check_stamped(game, backend, init, least_quads, levels):
    main = staged(
        'local tile = { image = gfx.image("tile.png") }',
        (256, 256),
        init=init,
        update="if molt.frame() == 2 then print(molt.stats().draw_calls, molt.stats().quads) end",
        draw="world.draw() gfx.clear(0x102030) gfx.rect(0, 0, 99, 99) world.draw() gfx.rect(9, 9, 20, 20)",
    )
    game.write_all(main, {"tile.png": quarters((2, 2))})
    pictures, counts = [], []
    for args in ([], ["--", "apart"]):
        flags = *backend_flags(backend), "--capture", game.base / "shot.png", *args
        counts.append([int(count) for count in game.output(None, *flags, frames=2)[0].split()])
        pictures.append(Image.open(game.base / "shot.png").convert("RGB"))
    (stamped_calls, stamped_quads), (calls, quads) = counts
    assert stamped_calls > calls and stamped_quads == quads > least_quads
    assert len(colors(pictures[0])) > 1000
    assert max(high for _, high in ImageChops.difference(*pictures).getextrema()) <= levels


POSED_CROWD = """
    -- As above, but no two neighbours are alike. Sizes are such that no hard edge is near a pixel's centre.
    local apart, place = molt.args[1] ~= nil, 0
    for _, look in ipairs({ %s }) do
      show(130, 130, { width = 200, height = 9, color = 0x404040, blend = "screen" })
      local parent = show(1, 2, { visible = false }).actor
      for i = 1, 2300 do
        local view = show(place %% 64 * 4.25 // 1 - 6, place // 64 * 7 %% 280 - 9, look)
        local transform = view.actor:get(world.Transform)
        view.width, view.height = look.width * (1 - i %% 3 / 8), look.width * (1 - i %% 4 / 8)
        view.color, view.visible, place = i * 7129 | 0x202020, i %% 50 ~= 0, place + 1
        if i %% 5 == 0 then transform.scale_x = -1 end
        if i %% 7 == 0 then view.actor.parent = parent end
        if i %% 2 == 0 then transform.rotation = look.source.shape and i or math.pi / 2 end
        if i == 2200 then view.width = 16 * look.width end
        if apart and i %% 1000 == 0 then show(0, -99, { source = { shape = "hexagon" } }) end
      end
    end
"""


@pytest.mark.parametrize(
    ("backend", "looks"),
    [
        ("vulkan", "{ source = tile, width = 2.25 }, { source = tile, width = 8.5 }"),
        ("vulkan", "{ source = { image = tile.image:region(1, 0, 1, 2) }, width = 8.5 }"),
        (
            "vulkan",
            '{ source = { shape = "box" }, width = 4.5 }, { source = { shape = "circle" }, width = 7 }',
        ),
        ("gl", '{ source = tile, width = 1.75 }, { source = { shape = "triangle" }, width = 7 }'),
    ],
    ids=["images", "regions", "shapes", "gl"],
)
def test_posed_crowds_look_as_their_members_do_one_by_one(game, backend, looks):
    check_stamped(game, backend, POSED_CROWD % looks, 1500, 4)


def test_a_crowd_is_one_draw_call_and_what_is_out_of_sight_is_left_out(game):
    assert told(
        game,
        """
        for i = 1, 3000 do show(i % 64, i <= 2500 and 32 or 500, { source = { image = "a.png" } }) end
        molt.wait(0.1)
        print(molt.stats().draw_calls, molt.stats().quads)
        """,
        files=FILES,
    ) == ["1 2500"]
