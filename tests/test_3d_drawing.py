"""What gfx3d.draw puts in pixels."""

import math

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
    near,
    quarters,
)
from PIL import Image
from scenes import at, box, grey, linear, matt, srgb, stage

MATT = 'local matt = gfx3d.material("matt", { roughness = 1 })'
DIAGONAL = math.sqrt(0.5)


@both_backends
def test_sunlight_follows_the_angle_and_shadows_fall_where_they_should(game, backend):
    init = """
        card(0, 0, 0, 0x808080, matt).scale = 4
        card(-2, 2, 3, 0xff0000)
        card(-6, -2, 4, 0xff0000) -- out of view
        card(-2, -1, 3, 0x0000ff).casts_shadow = false
    """
    view = "sun = { direction = { 1, 0, -1 } }, ambient = 0x404040"
    image = game.capture(stage(init, top=MATT, view=view), *backend_flags(backend))
    shade = (0.96 * linear(0x80) + 0.04) * linear(0x40)
    lit = shade + matt(linear(0x80), DIAGONAL)
    assert box_of(image, RED) == box(-3, 3, -1, 1)
    for x, y in (0, 2.9), (1.9, 1.1), (-2.9, -2.9), (-1.1, -2.1):
        assert at(image, x, y) == near(grey(shade))
    for x, y in (-0.1, 2), (2.1, 2), (1, 3.1), (1, 0.9), (1, -1), (-0.9, -2.5), (3.9, -3.9):
        assert at(image, x, y) == near(grey(lit))


def test_shadows_stand_still_while_the_camera_slides(game):
    init = "card(0, 0, 0, nil, matt).scale = 100 card(-2, 0, 2).rotation = m.axis_angle({ 0, 0, 1 }, 0.4)"
    view = "sun = { direction = { 1, 0, -1 }, shadow_size = 64, shadow_distance = 14 }"
    update = "local x = molt.frame() / 4 camera.position, camera.target = { x, 0, 10 }, { x, 0, 0 }"
    source = stage(init, top=MATT, view=view, update=update)
    first, later = game.capture(source), game.capture(source, frames=4)
    assert len(colors(first)) > 8  # the edge is filtered
    assert list(later.crop((0, 0, 29, 32)).tobytes()) == near(list(first.crop((3, 0, 32, 32)).tobytes()), 2)


@both_backends
def test_a_point_light_falls_off_and_a_metal_mirrors_the_sky(game, backend):
    init = """
        card(-2, 0, 0, nil, matt).scale = 2
        add({ position = { -1.875, -0.125, 2 }, light = { color = 0xff0000, intensity = 2, range = 4 } })
        local chrome = gfx3d.material("chrome", { metallic = 1, roughness = 0 })
        add({ mesh = gfx3d.sphere({ radius = 2 }), material = chrome, position = { 2, 0, 0 } })
    """
    view = "sun = false, ambient = { sky = 0x0000ff, ground = 0x00ff00 }"
    image = game.capture(stage(init, top=MATT, view=view), *backend_flags(backend))
    assert at(image, -2, 0) == near(srgb(matt(1) * 2 / 4 * (1 - 0.5**4) ** 2, 0.5, 0.5))
    assert at(image, 2, 1.5)[1:] == near((0, 255), 12)
    assert at(image, 2, -1.3)[1:] == near((255, 0), 12)


@pytest.mark.parametrize(
    ("mapping", "curve"),
    [
        ("none", lambda x: x),
        ("neutral", lambda x: x - 0.04 if x < 0.8 else 1 - 0.24**2 / (x - 0.04 + 0.24 - 0.76)),
        ("aces", lambda x: (y := 0.6 * x) * (2.51 * y + 0.03) / (y * (2.43 * y + 0.59) + 0.14)),
    ],
)
def test_exposure_and_tone_mapping_spare_the_unlit_and_the_background(game, mapping, curve):
    init = f"""
        for i, strength in ipairs({{ 0.2, 1 }}) do
          card(i * 2 - 3, 0, 0, 0, gfx3d.material("glow" .. i, {{ emissive = 0xffffff, emissive_strength = strength }}))
        end
        card(0, 3, 0, 0x336699)
        view.tone_mapping = "{mapping}"
    """
    image = game.capture(stage(init, view="sun = false, ambient = 0, exposure = 2, background = 0xc08040"))
    assert at(image, -1, 0) == near(grey(curve(0.4)))
    assert at(image, 1, 0) == near(grey(curve(2)))
    assert at(image, 0, 3) == near((0x33, 0x66, 0x99))
    assert at(image, 0, -3) == near((0xC0, 0x80, 0x40))


@both_backends
def test_blended_meshes_are_sorted_and_mix_as_light(game, backend):
    init = """
        card(0, 0, 2, "#ff000080") card(0, 0, 0, 0x0000ff) card(0, 0, 1, "#00ff0080")
        card(-3, 0, 0, "#ff000080") card(-3, 0, 1, 0x00ff00)
        card(3, 0, 0, "#ffffff80")
    """
    draw = "gfx.clear(0x0000ff) gfx3d.draw(root, view) gfx.rect(0, 0, 32, 13, 0xffff00)"
    image = game.capture(stage(init, draw=draw), *backend_flags(backend))
    assert at(image, 0, 0) == near(srgb(0.5, 0.25, 0.25), 2)
    assert at(image, -3, 0) == GREEN
    assert at(image, 3, 0) == near((128, 128, 255), 2)  # onto 2D drawing, as a sprite would
    assert (at(image, 0, -3), at(image, 0, 1)) == (BLUE, YELLOW)


@both_backends
def test_textures_are_upright_and_masks_cut_holes(game, backend):
    holed = Image.new("RGBA", (2, 1), (128, 128, 128, 200))
    holed.putpixel((1, 0), (255, 255, 255, 100))
    init = """
        local function skin(name, texture, mode)
          return gfx3d.material(name, { texture = texture, unlit = true, filter = "nearest", alpha_mode = mode })
        end
        card(-2, 2, 0, nil, skin("quarters", "quarters.png"))
        card(2, 2, 0, nil, skin("path", "holed.png", "mask"))
        card(2, -2, 0, nil, skin("image", gfx.image("holed.png"), "mask"))
        card(-2, -2, 0, nil, skin("texture", gpu.texture("holed.png")))
    """
    files = {"quarters.png": quarters(), "holed.png": holed}
    image = game.capture(stage(init), *backend_flags(backend), files=files)
    assert [at(image, x, y) for y in (2.5, 1.5) for x in (-2.5, -1.5)] == [RED, GREEN, BLUE, YELLOW]
    for x, y in (1.5, 2), (1.5, -2), (-2.5, -2):
        assert at(image, x, y) == near((128, 128, 128), 2)
    assert [at(image, x, y) for x, y in ((2.5, 2), (2.5, -2), (-1.5, -2))] == [BLACK, BLACK, WHITE]


@both_backends
def test_mirrored_and_two_sided_meshes_are_lit_from_the_side_that_shows(game, backend):
    init = """
        local both = gfx3d.material("both", { roughness = 1, double_sided = true })
        card(-2, 2, 0, nil, matt).scale = { -1, 1, 1 }
        card(2, 2, 0, nil, matt):set_rotation(0, math.pi, 0)
        card(-2, -2, 0, nil, both):set_rotation(0, math.pi, 0)
        card(2, -2, 0, nil, both).scale = { 1, 1, -1 }
    """
    view = "sun = { direction = { 0, 0, -1 }, intensity = 0.5 }, ambient = 0"
    image = game.capture(stage(init, top=MATT, view=view), *backend_flags(backend))
    assert at(image, 2, 2) == BLACK
    for x, y in (-2, 2), (-2, -2), (2, -2):
        assert at(image, x, y) == near(grey(matt(1) / 2))


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ("box({ size = { 6, 4, 1 } })", 24),
        ("sphere({ radius = 3 })", 9 * math.pi),
        ("cylinder({ radius = 2, height = 6 })", 24),
        ("cone({ radius = 3, height = 6 })", 18),
        ("capsule({ radius = 2, height = 6 })", 8 + 4 * math.pi),
        ("torus({ radius = 2, tube_radius = 1 })", 8 + math.pi),
    ],
)
def test_shapes_have_their_size_and_face_outwards(game, shape, area):
    # Seen from outside, a shape hides the square at its centre; inside out, it wouldn't.
    init = f"add({{ mesh = gfx3d.{shape}, material = flat }}) card(0, 0, 0, 0xff0000).scale = 0.4"
    image = game.capture(stage(init))
    assert colors(image) == {BLACK, WHITE}
    assert image.getchannel("R").histogram()[255] / 16 == pytest.approx(area, rel=0.04)


@both_backends
def test_samples_smooth_an_edge(game, backend):
    image = game.capture(
        stage("card(0.125, 0, 0) view.samples, view.background = nil, 0"), *backend_flags(backend)
    )
    assert at(image, 1, 0) == near(grey(0.5), 2)


def test_perspective_agrees_with_project_and_ray(game):
    init = """
        card(2, 1, 2, 0xff0000)
        view.camera = { node = add({ position = { 0, 0, 6 }, scale = 3 }), fov = math.pi / 2 }
        print(show(m.vec3(gfx3d.project({ 3, 2, 2 }, view.camera))))
        local from, direction = gfx3d.ray(28, 8, view.camera)
        print(show(from), show(direction * (-4 / direction.z)))
    """
    lines = game.output(stage(init), "--capture", game.base / "capture.png")
    assert lines == ["28.00 8.00 4.00", "0.00 0.00 6.00\t3.00 2.00 -4.00"]
    assert box_of(game.captured(), RED) == (20, 8, 28, 16)


@both_backends
def test_the_picture_follows_the_clip_the_area_and_the_target(game, backend):
    draw = """
        gfx.push() gfx.clip(0, 0, 18, 32) gfx3d.draw(root, view) gfx.pop()
        a.color, camera.area = 0x00ff00, { 0, 0, 16, 8 }
        gfx3d.draw(root, view)
        a.color, camera.area = 0x0000ff, nil
        local target = gfx.target("small", 16, 16)
        gfx.draw_to(target, function() gfx3d.draw(root, view) end)
        gfx.sprite(target, 24, 24)
    """
    image = game.capture(stage("a = card(0, 0, 0, 0xff0000)", draw=draw), *backend_flags(backend))
    assert [box_of(image, color) for color in (RED, GREEN, BLUE)] == [
        (12, 12, 18, 20),
        (7, 3, 9, 5),
        (22, 22, 26, 26),
    ]


def test_a_game_that_fills_the_window_is_cropped_not_squeezed(game):
    image = game.capture(stage("card(1, 0, 0, 0xff0000)", settings='aspect = "fill"'), "--size", "64x32")
    assert box_of(image, RED) == (32, 8, 48, 24)


def test_nodes_are_culled_and_instanced(game):
    init = """
        for i = 0, 9999 do card(i % 100 - 49.5, i // 100 - 49.5, 0, i, matt).scale = 0.25 end
        card(0, 0, 20, nil, matt) -- behind the camera, where it still casts a shadow
        card(0, 0, 1).visible = false
    """
    draw = """
        for _, height in ipairs({ 8, 100 }) do
          camera.height = height
          gfx3d.draw(root, view)
          local s = gfx3d.stats()
          print(s.drawn, s.culled, s.shadow_casters, s.draw_calls, s.shadow_draw_calls)
        end
    """
    lines = game.output(stage(init, top=MATT, view="sun = { direction = { 0, 0, -1 } }", draw=draw))
    assert lines == ["64\t9937\t65\t1\t1", "10000\t1\t10001\t1\t1"]


def test_many_materials_each_make_one_call(game):
    init = 'for i = 0, 599 do card(0, 0, 0, nil, gfx3d.material("m" .. i % 200, { unlit = true })) end'
    assert game.output(stage(init, draw="gfx3d.draw(root, view) print(gfx3d.stats().draw_calls)")) == ["200"]


@both_backends
def test_an_effect_takes_a_subtree_and_is_hidden_by_what_is_nearer(game, backend):
    shader = """
        @group(0) @binding(0) var picture: texture_2d<f32>;
        @group(0) @binding(1) var picker: sampler;
        @group(0) @binding(2) var<uniform> more: vec4f;
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            return textureSample(picture, picker, uv).brga + more;
        }
    """
    init = """
        local shader, plain = gpu.shader("turn.wgsl"), { more = { 0, 0, 0, 0 } }
        a = card(0, 0, 0, 0xff0000)
        a:set_effect(shader, plain)
        card(0, 3, 0, 0x0000ff).parent = a
        b = card(-3, 0, 0, 0xff0000)
        b.parent = a
        b:set_effect(shader, { more = { 1, 0, 0, 0 } })
        card(1, 0, 1, 0xffffff) card(-1, 0, -1, 0xffff00)
        local undone = card(0, -3, 0, 0x0000ff)
        undone:set_effect(shader, plain)
        undone:set_effect(nil)
        view.samples = 4
    """
    image = game.capture(stage(init), *backend_flags(backend), files={"turn.wgsl": shader})
    assert [at(image, x, 0) for x in (-3, -1.5, -0.5, 0.5)] == [(0, 255, 255), YELLOW, GREEN, WHITE]
    assert (at(image, 0, 3), at(image, 0, -3)) == (RED, BLUE)


@both_backends
def test_holes_and_what_is_nearly_clear_cast_no_shadow(game, backend):
    holed = Image.new("RGBA", (2, 1), WHITE)
    holed.putpixel((1, 0), (0, 0, 0, 0))
    init = """
        card(0, 0, 0, nil, matt).scale = 4
        card(-6, 3, 6, nil, gfx3d.material("leaf", { texture = "holed.png", filter = "nearest", alpha_mode = "mask" }))
        card(-6, 0, 6, "#ffffffc0") card(-6, -3, 6, "#ffffff40")
    """
    source = stage(init, top=MATT, view="sun = { direction = { 1, 0, -1 } }, ambient = 0")
    image = game.capture(source, *backend_flags(backend), files={"holed.png": holed})
    dark = [at(image, x, y) == BLACK for x, y in ((-0.5, 3), (0.5, 3), (0, 0), (0, -3))]
    assert dark == [True, False, True, False]


@both_backends
def test_a_pass_onto_floats_keeps_what_is_brighter_than_white(game, backend):
    draw = """
        local target = gpu.target("bright", { format = "rgba16f" })
        gpu.pass({ target = target, depth = true, samples = 4, clear = 0 }, function() gfx3d.draw(root, view) end)
        b = b or gpu.read(target)
    """
    init = 'card(0, 0, 0, 0, gfx3d.material("glow", { emissive = 0xff0000, emissive_strength = 4 }))'
    update = "if b and b.ready then print((b:pixel(16, 16))) molt.quit() end"
    source = stage(init, view="sun = false, ambient = 0", draw=draw, update=update)
    [red] = game.output(source, *backend_flags(backend), frames=9)
    assert float(red) == pytest.approx(1.055 * 4 ** (1 / 2.4) - 0.055, abs=0.01)


def test_an_effect_keeps_to_the_cameras_area_and_under_what_is_blended(game):
    init = """
        a = card(0, 0, 0, 0xff0000)
        a:set_effect(gpu.shader("fill.frag"))
        card(0, 0, 1, "#0000ff80")
        card(0, 0, 99, 0xff0000):set_effect(gpu.shader("never.frag"))
        camera.area = { 0, 0, 16, 32 }
    """
    files = {
        name + ".frag": f"out vec4 color; void main() {{ color = vec4({color}); }}"
        for name, color in (("fill", "0, 1, 0, 1"), ("never", "1"))
    }
    image = game.capture(stage(init, draw='gfx.blend("multiply") gfx3d.draw(root, view)'), files=files)
    assert [image.getpixel((x, 2)) for x in (15, 16)] == [GREEN, (0, 0, 0)]
    assert image.getpixel((8, 16)) == pytest.approx((0, 127, 128), abs=1)
