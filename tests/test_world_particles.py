"""Particles: how they are born, move, look and die."""

import math

import pytest
from drawing import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    backend_flags,
    both_backends,
    box_of,
    corners,
    ink,
    near,
    quarters,
)
from PIL import Image, ImageChops
from staging import staged, told
from xserver import XServer

# Unless a test says otherwise, they are still boxes of 4 units, in the middle of the screen.
TOP = """
    local particles, at
    local function emit(options, place)
      local actor = world.actor()
      at = actor:add(world.Transform(place or { x = 32, y = 32 }))
      particles = actor:add(world.Particles({ source = { shape = "box" }, size = 4, speed = 0, life = 10 }))
      particles:set(options)
    end
    local function counts_after(...)
      local counts = {}
      for i, steps in ipairs({ ... }) do
        for _ = 1, steps do molt.next_frame() end
        counts[i] = particles.count
      end
      print(table.unpack(counts))
    end
"""


def picture(game, init, *flags, frames=1, files=None, **callbacks):
    return game.capture(staged(TOP, init=init, **callbacks), *flags, frames=frames, files=files)


def says(game, main):
    return told(game, main, TOP)


def test_the_rate_bursts_life_and_limit_decide_how_many_there_are(game):
    main = """
        emit({ rate = 20 }) counts_after(2, 1, 57)
        emit({ rate = 600, life = 0.5 }) counts_after(15, 45)
        emit({ burst = 7, life = 0.5 }) counts_after(0, 1, 28, 1)
        particles:burst(3) counts_after(0)
        particles:clear() counts_after(0)
        emit({ rate = 1e12, burst = 1000000, limit = 50 }) counts_after(1, 1)
    """
    assert says(game, main) == ["0 1 20", "150 300", "0 7 7 0", "3", "0", "50 50"]


def test_emission_ends_with_its_duration_and_can_start_again(game):
    main = """
        emit({ rate = 100, duration = 0.25 }) counts_after(15, 15)
        print(particles.emitting)
        particles.emitting = true counts_after(6)
        particles.emitting = false counts_after(6)
        particles.emitting, particles.actor.enabled = true, false counts_after(6)
    """
    assert says(game, main) == ["25 25", "false", "35", "35", "35"]


def test_a_burst_disposes_its_own_actor_and_lets_its_image_go(game):
    main = """
        local actor, start = world.burst(10, 10, 30, { life = 0.5, source = { image = "a.png" } }), molt.frame()
        molt.next_frame()
        print(actor:require(world.Particles).count, counts())
        repeat molt.next_frame() until actor.disposed
        print(molt.frame() - start, #world.actors(), counts())
    """
    assert told(game, main, TOP, files={"a.png": quarters()}) == ["30 1 1 0 1", "30 0 0 0 0 1"]


@pytest.mark.parametrize(
    ("options", "turn", "centre"),
    [
        ("speed = 40", 0, (52, 32)),
        ("speed = 40, direction = -math.pi / 2", 0, (32, 12)),
        ("speed = 40, direction = math.pi / 2", math.pi / 2, (12, 32)),
        ("gravity_x = -80, gravity_y = 160", math.pi, (22, 53)),  # half of g t (t + dt), in the world's axes
        ("gravity_y = 160, space = 'local'", math.pi, (32, 11)),
        ("speed = 100, drag = 4", 0, (53, 32)),  # the sum of 30 shrinking steps is 20.9
    ],
)
def test_a_particle_moves_as_it_is_told(game, options, turn, centre):
    init = f"emit({{ burst = 1, spread = 0, {options} }}, {{ x = 32, y = 32, rotation = {turn} }})"
    left, top, right, bottom = picture(game, init, frames=30).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(centre, abs=0.5)


@pytest.mark.parametrize(
    ("options", "box", "area"),
    [
        ("area_width = 40, area_height = 10", (12, 27, 52, 37), 400),
        ("area_radius = 20", (12, 12, 52, 52), math.pi * 400),
        ("speed = { 600, 1200 }", (12, 12, 52, 52), math.pi * 300),
        (
            "speed = { 0, 1200 }, direction = math.pi / 4, spread = math.pi / 2",
            (32, 32, 52, 52),
            math.pi * 100,
        ),
    ],
)
def test_particles_fill_their_area_and_their_fan(game, options, box, area):
    image = picture(game, f"emit({{ burst = 30000, size = 0.25, {options} }}) particles:burst(70000)")
    assert image.getbbox() == pytest.approx(box, abs=1)
    assert ink(image) == pytest.approx(area, rel=0.08)


@pytest.mark.parametrize(("space", "box"), [("world", (30, 30, 34, 34)), ("local", (10, 30, 14, 34))])
def test_particles_are_left_behind_or_go_with_their_actor(game, space, box):
    init = f"emit({{ space = '{space}' }}) particles:burst(1) at.x = 12"
    assert box_of(picture(game, init), WHITE) == box


def test_particles_are_exact_after_their_emitter_has_been_far_away(game):
    init = "emit({}, { x = 1e11 }) particles:burst(1) at:teleport(21, 9) particles:burst(1)"
    assert box_of(picture(game, init), WHITE) == (19, 7, 23, 11)


def test_a_fast_emitter_leaves_an_even_trail(game):
    init = "emit({ rate = 240, size = 2 }, { x = 0, y = 32 })"
    image = picture(game, init, update="at.x = (molt.frame() - 1) * 16", frames=4)
    assert [x for x in range(2, 64) if image.getpixel((x, 32)) == WHITE] == [
        x + side for x in range(4, 49, 4) for side in (-1, 0)
    ]


@pytest.mark.parametrize(
    ("frames", "side", "color"), [(15, 12, (96, 96, 0)), (30, 20, (0, 128, 0)), (45, 10, (0, 32, 16))]
)
def test_size_colour_and_opacity_follow_their_curves(game, frames, side, color):
    init = """emit({ burst = 1, life = 1, size_over_life = { 1, 5, 0 }, color = 0xffff80,
      color_over_life = { 0xff0000, 0x00ff00, 0x0000ff }, opacity_over_life = { 1, 0 } })"""
    image = picture(game, init, frames=frames)
    assert image.getbbox() == (32 - side / 2, 32 - side / 2, 32 + side / 2, 32 + side / 2)
    assert image.getpixel((32, 32)) == near(color)


@both_backends
@pytest.mark.parametrize(
    ("shape", "part"), [("box", 1), ("circle", 0.7854), ("hexagon", 0.75), ("triangle", 0.5)]
)
def test_a_particle_has_its_shape(game, backend, shape, part):
    init = f"emit({{ burst = 1, size = 40, rotation = 0.3, source = {{ shape = '{shape}' }} }})"
    assert ink(picture(game, init, *backend_flags(backend))) == pytest.approx(1600 * part, rel=0.01)


@pytest.mark.parametrize(
    ("options", "box", "expected"),
    [
        ("", (24, 28, 40, 36), [RED, GREEN, BLUE, YELLOW]),
        ("spin = math.pi", (28, 24, 36, 40), [BLUE, RED, YELLOW, GREEN]),
        (
            "align = true, speed = 20, spread = 0, direction = -math.pi / 2",
            (28, 14, 36, 30),
            [GREEN, YELLOW, RED, BLUE],
        ),
    ],
)
def test_an_image_keeps_its_proportions_and_turns(game, options, box, expected):
    init = f"emit({{ burst = 1, size = 16, source = {{ image = 'a.png' }}, {options} }})"
    image = picture(game, init, frames=30, files={"a.png": quarters((8, 4))})
    assert image.getbbox() == box and corners(image.crop(box)) == expected


@pytest.mark.parametrize(
    ("change", "color"),
    [
        ("", (64, 0, 0)),
        ("particles:set({ blend = 'add' })", (192, 0, 255)),
        ("particles.z_index = -1", BLUE),
        ("particles.visible = false", BLUE),
        ("particles.color, particles.opacity = 0x00ff00, 0.5", (0, 223, 32)),
    ],
)
def test_particles_are_blended_and_ordered_among_renderables(game, change, color):
    init = f"show(32, 32, {{ color = 0x0000ff }}) emit({{ burst = 3, color = 0x400000 }}) {change}"
    assert picture(game, init).getpixel((32, 32)) == near(color)


def test_particles_follow_the_seed_and_leave_the_scripts_numbers_alone(game):
    def shot(before, seed):
        init = f"{before} emit({{ rate = 600, speed = {{ 0, 200 }} }})"
        return picture(game, init, "--seed", seed, frames=8).tobytes()

    assert shot("", 1) == shot("math.randomseed(5) math.random()", 1) != shot("", 2)
    assert shot("world.actor()", 1) != shot("", 1)
    numbers = "molt.wait(0.1) print(math.random(1 << 40))"
    assert says(game, numbers) == says(game, "emit({ rate = 600, speed = { 0, 9 } }) " + numbers)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("life = 0", "life must be more than 0, not 0"),
        ("speed = { 9, 1 }", "speed must be a number, or two as { least, most }"),
        ("size = { 1 }", "size must be a number, or two"),
        ("gravity_y = 1e300", "gravity_y must be from"),
        ("burst = 2000000", "burst must be from 0 to 1000000"),
        ("opacity_over_life = { 1, 2 }", "opacity_over_life must be from 0 to 1, not 2"),
        ("size_over_life = {}", "size_over_life needs at least one number"),
        ("color_over_life = {}", "color_over_life needs at least one colour"),
        ("source = {}", "a source needs a shape or an image"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, options, message):
    main = f"""
        emit({{ rate = 5 }})
        print(why(particles.set, particles, {{ rate = 9, {options} }}))
        print(why(world.burst, 0, 0, 1, {{ {options} }}))
        print(particles.rate, #world.actors())
    """
    first, second, state = says(game, main)
    assert message in first and message in second and state == "5 1"


def test_no_mix_of_extreme_values_crashes_or_hangs(game):
    update = """
        local values = { 0, 1e-300, 1e-30, 1e-3, 1, 1e6, 1e12, -1, -1e12 }
        local function any() return values[math.random(#values)] end
        for _, actor in ipairs(world.actors()) do
          if math.random(8) == 1 then actor:dispose() end
        end
        emit({ burst = 5, limit = 40, align = math.random(2) == 1, space = math.random(2) == 1 and "local" or nil,
          source = math.random(2) == 1 and { image = "a.png" } or { shape = "circle" } },
          { x = any(), rotation = any(), scale_x = any(), scale_y = any() })
        for name in ([[rate duration life speed size rotation spin direction spread area_width area_radius
          gravity_y drag]]):gmatch("%S+") do
          pcall(particles.set, particles, { [name] = any() })
        end
        assert(particles.count <= 40)
        at.actor:add(world.TileMap({ image = "a.png", tile_width = 4, columns = 50, rows = 50 })):fill(0, 0, 50, 50, 1)
    """
    assert game.output(staged(TOP, update=update), files={"a.png": quarters()}, frames=200) == []


def test_drawing_glides_between_steps(game, tmp_path):
    draw = """
        if shot and shot.ready then
          local left = 0
          while left < 63 and shot:pixel(left * shot.width // 64, shot.height // 2) == 0 do left = left + 1 end
          print("state", shot_alpha, left)
        end
        world.draw()
        if not shot and alpha > 0.2 and alpha < 0.8 then shot, shot_alpha = molt.gpu.read(), alpha end
    """
    source = staged(
        TOP + "game.rate = 10 local shot, shot_alpha",
        init="emit({ speed = 400, spread = 0 }, { x = 12, y = 32 })",
        update="particles:clear() particles:burst(1)",
        draw=draw,
    )
    with XServer(tmp_path) as server:
        game.env["DISPLAY"] = server.name
        running = game.start(source.replace("draw()", "draw(alpha)", 1), headless=False)
        alpha, left = map(float, running.state())
        running.stop()
    assert left == pytest.approx(10 + 40 * alpha, abs=1)


@pytest.mark.parametrize(
    "looks",
    [
        'source = { shape = "circle" }, size = { 1, 7 }',
        'source = { shape = "box" }, size = { 1, 7 }, rotation = { 0.1, 1.4 }',
        'source = { image = gfx.image("soft.png") }, size = { 5, 9 }, spin = { -9, 9 }, align = true',
    ],
    ids=["circles", "boxes", "images"],
)
def test_a_large_emitter_s_particles_look_as_a_small_one_s_do(game, looks):
    """Those of the second burst are out of sight, but make enough to be drawn as stamps."""
    init = f"""
        emit({{ {looks}, speed = {{ 1, 9 }}, area_width = 280, area_height = 280, life = {{ 0.1, 1 }},
               size_over_life = {{ 1, 0.5 }}, color_over_life = {{ 0xffff00, 0x0080ff }} }}, {{ x = 128, y = 128 }})
        particles:burst(2000)
        at.x = 999
        particles:burst(tonumber(molt.args[1]))
    """
    draw = 'gfx.filter("linear") gfx.rect(0, 0, 1, 1) world.draw() if molt.frame() == 3 then print(molt.stats().quads) end'
    # Its rim is clear, so that it doesn't matter which side of an edge a pixel falls.
    soft = Image.new("RGBA", (6, 8))
    soft.paste(quarters((2, 4)), (2, 2))
    game.write_all(staged(TOP, (256, 256), init=init, draw=draw), {"soft.png": soft})
    pictures, quads = [], []
    for more in (0, 100):
        quads += game.output(None, "--capture", game.base / "capture.png", "--", more, frames=3)
        pictures.append(game.captured())
    assert quads[0] == quads[1] and 1500 < int(quads[0]) < 2000
    assert 0 < max(high for _, high in ImageChops.difference(*pictures).getextrema()) <= 4
