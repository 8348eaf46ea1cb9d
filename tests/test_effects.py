"""Fragment shaders on sprites, groups and the screen."""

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
    scene,
    svg,
)
from goldens import difference
from PIL import Image

CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)


def wgsl(result, more="", tint=False):
    """An effect in which `c` is the picture's colour. `result` is on line 6."""
    return f"""{more}
        @group(0) @binding(0) var picture: texture_2d<f32>;
        @group(0) @binding(1) var picker: sampler;
        @fragment fn main(@location(0) uv: vec2f{", @location(1) color: vec4f" * tint}) -> @location(0) vec4f {{
            let c = textureSample(picture, picker, uv);
            return {result};
        }}""".encode()


def shadertoy(result):
    return f"void mainImage(out vec4 o, in vec2 at) {{ vec2 uv = at / iResolution.xy; o = {result}; }}"


def uniforms(**types):
    return " ".join(
        f"@group(1) @binding({i}) var<uniform> {name}: {kind};"
        for i, (name, kind) in enumerate(types.items())
    )


FILES = {
    "quarters.png": quarters(),
    "same.wgsl": wgsl("c"),
    "tinted.wgsl": wgsl("c * color", tint=True),
    "invert.wgsl": wgsl("vec4f(1 - c.rgb, c.a)"),
    "swap.wgsl": wgsl("c.gbra"),
    "gain.wgsl": wgsl("c * gain", uniforms(gain="vec4f")),
    "same.frag": shadertoy("texture(iChannel0, uv)"),
}
TOP = "local gpu = molt.gpu local fx = gpu.shader"


def draw(game, lua, backend="vulkan", *flags, files=None, frames=1, size=(32, 32), settings=""):
    source = scene(lua, size, TOP, settings)
    return game.capture(source, *backend_flags(backend), *flags, files=FILES | (files or {}), frames=frames)


def row(image, count, step=8):
    return [image.getpixel((step * i + step // 2, step // 2)) for i in range(count)]


@both_backends
def test_an_effect_that_changes_nothing_draws_a_sprite_as_it_would_have_been(game, backend):
    ramp = Image.new("RGBA", (8, 8))
    ramp.putdata([(x * 32, y * 32, 200, 90 + x * 8) for y in range(8) for x in range(8)])
    lua = """
        gfx.clear(0x406080)
        gfx.filter("nearest")
        local ramp, quarters = gfx.image("ramp.png"), gfx.image("quarters.png")
        local images = { ramp, quarters:region(2, 2, 4, 6, 1, 1), gfx.image("ring.svg") }
        for i, mode in ipairs({ "alpha", "add", "subtract", "multiply", "screen", "replace" }) do
          for j, image in ipairs(images) do
            for k, shader in ipairs({ "same.wgsl", "tinted.wgsl" }) do
              gfx.push()
              gfx.translate(i * 24 - 12, j * 48 + k * 24 - 60)
              gfx.clip(-12, -12, 18, 24)
              gfx.rotate(math.pi / 2)
              gfx.blend(mode)
              %s image, 1, 0, math.pi, 2, -2, 0xffc080, 0.75)
              gfx.pop()
            end
          end
        end
    """
    files = {"ramp.png": ramp, "ring.svg": svg('<circle cx="4" cy="4" r="3" fill="#fc3"/>')}
    plain, through = (
        draw(game, lua % call, backend, files=files, size=(144, 144))
        for call in ("gfx.sprite(", "gfx.sprite_effect(fx(shader), nil,")
    )
    assert len(colors(plain)) > 200
    assert difference(plain, through).getextrema()[1] <= 2


LANGUAGES = {
    "invert.frag": """
        uniform sampler2D picture; uniform float top; in vec2 uv; out vec4 result;
        void main() { vec4 c = texture(picture, uv); result = vec4(top - c.rgb, c.a); }""",
    "invert.slang": """
        Texture2D picture; SamplerState picker; uniform float top;
        [shader("fragment")] float4 main(float2 uv : TEXCOORD0) : SV_Target {
            float4 c = picture.Sample(picker, uv);
            return float4(top - c.rgb, c.a);
        }""",
    "top.wgsl": wgsl("vec4f(top - c.rgb, c.a)", uniforms(top="f32")),
}


@both_backends
def test_every_language_makes_an_effect(game, backend):
    lua = """
        for i, name in ipairs({ "invert.frag", "invert.slang", "top.wgsl" }) do
          gfx.sprite_effect(fx(name), { top = 1 }, gfx.image("quarters.png"), i * 8 - 4, 4)
        end
    """
    image = draw(game, lua, backend, files=LANGUAGES)
    for left in (0, 8, 16):
        assert corners(image.crop((left, 0, left + 8, 8))) == [CYAN, MAGENTA, YELLOW, BLUE]


@both_backends
def test_a_naive_shader_leaves_no_box_and_no_fringe(game, backend):
    dot = Image.new("RGBA", (4, 4))
    dot.paste((255, 255, 0, 255), (1, 1, 3, 3))
    lua = 'gfx.clear(0x00ff00) gfx.sprite_effect(fx("invert.wgsl"), nil, gfx.image("dot.png"), 16, 16, 0, 8)'
    image = draw(game, lua, backend, files={"dot.png": dot})
    assert corners(image, 2) == [GREEN] * 4 and image.getpixel((16, 16)) == BLUE
    # The soft edge is a mix of those two and nothing else.
    assert len(colors(image)) > 8
    assert all(red == 0 and abs(green + blue - 255) <= 1 for red, green, blue in colors(image))


@both_backends
def test_a_region_is_a_picture_of_its_own(game, backend):
    lua = """
        local region = gfx.image("quarters.png"):region(4, 0, 4, 2, 0, 0)
        gfx.sprite_effect(fx("same.wgsl"), nil, region, 0, 0, 0, 8)
        gfx.sprite_effect(fx("uv.wgsl"), nil, region, 0, 16, 0, 8)
    """
    files = {
        "uv.wgsl": wgsl(
            "vec4f(uv, (resolution.x * 10 + resolution.y) / 255, 1)", uniforms(resolution="vec2f")
        )
    }
    image = draw(game, lua, backend, files=files)
    assert colors(image.crop((0, 0, 32, 16))) == {GREEN}
    assert image.getpixel((0, 16)) == near((255 * 0.5 / 32, 255 * 0.5 / 16, 42))
    assert image.getpixel((31, 31)) == near((255 * 31.5 / 32, 255 * 15.5 / 16, 42))


def test_a_sprite_from_a_target_shows_what_it_holds_at_that_point(game):
    lua = """
        local target = gfx.target("t", 8, 8)
        for i, color in ipairs({ 0xff0000, 0x0000ff }) do
          gfx.draw_to(target, function() gfx.clear(color) end)
          gfx.sprite_effect(fx("invert.wgsl"), nil, target, i * 8 - 4, 4)
        end
    """
    assert row(draw(game, lua), 2) == [CYAN, YELLOW]


@both_backends
def test_groups_nest_and_keep_the_transform_and_the_clip(game, backend):
    lua = """
        gfx.clear(0xffffff)
        gfx.translate(8, 0)
        gfx.clip(0, 0, 20, 8)
        gfx.effect(fx("invert.wgsl"), nil, function()
          gfx.rect(-8, 0, 16, 32, 0xff0000)
          gfx.translate(8, 0)
          gfx.effect(fx("swap.wgsl"), nil, function() gfx.rect(0, 0, 32, 32, 0xff0000) end)
        end)
        gfx.rect(16, 0, 32, 32, 0x00ff00)
    """
    image = draw(game, lua, backend)
    boxes = [box_of(image, color) for color in (CYAN, YELLOW, GREEN)]
    assert boxes == [(8, 0, 16, 8), (16, 0, 24, 8), (24, 0, 28, 8)]
    assert colors(image) == {WHITE, CYAN, YELLOW, GREEN}


@both_backends
def test_a_group_is_one_picture_with_the_blend_mode_outside_it(game, backend):
    lua = """
        gfx.clear(0x808080)
        for i, mode in ipairs({ "alpha", "add", "multiply" }) do
          gfx.blend(mode)
          gfx.effect(fx("gain.wgsl"), { gain = { 1, 1, 1, 0.5 } }, function()
            gfx.rect(i * 8 - 8, 0, 8, 8, 0x00ff00)
            gfx.rect(i * 8 - 8, 0, 8, 8, 0xc80000)
          end)
        end
        gfx.blend("alpha")
        gfx.effect(fx("same.wgsl"), nil, function() gfx.blend("add") gfx.rect(24, 0, 8, 8, 0x400000) end)
    """
    alpha, added, multiplied, light = row(draw(game, lua, backend), 4)
    assert (alpha, added, multiplied) == (near((164, 64, 64)), near((228, 128, 128)), near((114, 64, 64)))
    assert light == near((160, 96, 96))  # red, with an alpha of a quarter


@both_backends
def test_passes_go_into_a_group_and_a_group_into_a_pass(game, backend):
    lua = """
        local flat = fx("flat.wgsl")
        gfx.effect(fx("invert.wgsl"), nil, function()
          gpu.draw(flat, { bind = { paint = 0xff0000 }, viewport = { 0, 0, 8, 8 } })
          gpu.pass({ depth = true, samples = 4 }, function()
            gpu.draw(flat, { bind = { paint = 0x00ff00 }, viewport = { 8, 0, 8, 8 } })
          end)
        end)
        gpu.pass({ depth = true, samples = 4 }, function()
          gfx.effect(fx("invert.wgsl"), nil, function() gfx.rect(16, 0, 16, 8, 0x0000ff) end)
          gpu.draw(flat, { bind = { paint = 0x00ff00 }, viewport = { 24, 0, 8, 8 } })
        end)
    """
    flat = uniforms(paint="vec4f") + "@fragment fn main() -> @location(0) vec4f { return paint; }"
    image = draw(game, lua, backend, files={"flat.wgsl": flat})
    assert row(image, 4) == [CYAN, MAGENTA, YELLOW, GREEN] and image.getbbox() == (0, 0, 32, 8)


@both_backends
def test_in_a_pass_with_several_targets_an_effect_lands_on_the_first(game, backend):
    lua = """
        local first, second = gpu.target("first"), gpu.target("second")
        gpu.pass({ target = { first, second }, clear = 0x00ff00 }, function()
          gfx.effect(fx("invert.wgsl"), nil, function() gfx.clear(0xff0000) end)
          gfx.screen_effect(fx("swap.wgsl"))
        end)
        gfx.sprite(first, -8, 16)
        gfx.sprite(second, 24, 16)
    """
    assert row(draw(game, lua, backend), 2) == [YELLOW, GREEN]


def test_sprites_of_no_size_or_a_vast_one_are_harmless(game):
    lua = """
        for _, name in ipairs({ "same.wgsl", "same.frag" }) do
          for _, image in ipairs({ gfx.image("quarters.png"), gfx.image("quarters.png"):region(1, 1, 0.01, 0.01) }) do
            for _, scale in ipairs({ 0, 1e-30, 1e30 }) do
              gfx.sprite_effect(fx(name), nil, image, 4, 4, 1, scale, scale, 0xffffff, 0)
            end
          end
        end
    """
    assert colors(draw(game, lua)) == {BLACK}


def test_the_mouse_is_in_a_sprites_own_pixels(game):
    # The mouse is at 0, 0. The image's top left is at 12, -6, and its x runs down at twice the size.
    lua = """
        local image = gfx.image("quarters.png"):region(0, 0, 8, 8, 0, 0)
        gfx.sprite_effect(fx("mouse.wgsl"), nil, image, 12, -6, math.pi / 2, 2)
    """
    files = {"mouse.wgsl": wgsl("vec4f(mouse * 10 / 255, 1)", uniforms(mouse="vec3f"))}
    assert draw(game, lua, files=files).getpixel((4, 4)) == (30, 60, 0)


def test_a_sprite_with_an_effect_is_one_draw_call(game):
    lua = """
        for i = 1, 100 do gfx.sprite_effect(fx("tinted.wgsl"), nil, gfx.image("quarters.png"), i, 4, 0, 1, 1, i) end
        if molt.frame() == 3 then print(molt.stats().draw_calls) end
    """
    assert game.output(scene(lua, top=TOP), files=FILES, frames=3) == ["100"]


def test_an_error_in_a_group_draws_none_of_it_and_leaves_the_state_sound(game):
    lua = """
        gfx.translate(8, 8)
        local function broken() gfx.push() gfx.scale(3) gfx.clip(0, 0, 1, 1) gfx.clear(0xffffff) error("no") end
        for _ = 1, 300 do
          assert(not pcall(gfx.effect, fx("same.wgsl"), nil, broken))
          assert(not pcall(gfx.effect, fx("same.wgsl"), nil, gfx.pop))
        end
        assert(not pcall(gfx.sprite_effect, fx("gain.wgsl"), nil, gfx.image("quarters.png"), 0, 0))
        local function endless() gfx.effect(fx("same.wgsl"), nil, endless) end
        assert(not pcall(endless))
        gfx.effect(fx("invert.wgsl"), nil, function() gfx.rect(0, 0, 4, 4, 0xff0000) end)
    """
    image = draw(game, lua)
    assert box_of(image, CYAN) == (8, 8, 12, 12) and colors(image) == {BLACK, CYAN}


@both_backends
def test_a_screen_effect_replaces_what_came_before_and_not_what_follows(game, backend):
    lua = """
        gfx.rect(0, 0, 16, 8, 0xff0000)
        gfx.rotate(1)
        gfx.blend("add")
        gfx.screen_effect(fx("invert.wgsl"))
        gfx.rotate(-1)
        gfx.blend("alpha")
        gfx.rect(8, 0, 8, 8, 0xff0000)
        gfx.clip(24, 0, 8, 8)
        gfx.screen_effect(fx("gain.wgsl"), { gain = { 0, 0, 1, 1 } })
    """
    assert row(draw(game, lua, backend), 4) == [CYAN, RED, WHITE, BLUE]


@both_backends
def test_a_float_target_keeps_its_range_through_effects(game, backend):
    lua = """
        local hdr = gpu.target("hdr", { format = "rgba16f" })
        gfx.draw_to(hdr, function()
          gfx.effect(fx("gain.wgsl"), { gain = { 10, 10, 10, 1 } }, function() gfx.clear(0xff8040) end)
          gfx.screen_effect(fx("gain.wgsl"), { gain = { 0.05, 0.05, 0.05, 1 } })
        end)
        gfx.sprite(hdr, 16, 16)
    """
    assert draw(game, lua, backend).getpixel((5, 5)) == near((127.5, 64, 32))


def test_time_and_resolution_are_filled_in_unless_they_are_given(game):
    lua = """
        gfx.screen_effect(fx("inputs.wgsl"))
        gfx.clip(0, 0, 8, 8)
        gfx.screen_effect(fx("inputs.wgsl"), { time = 0.5 })
    """
    block = "struct U { time: f32, resolution: vec2f } " + uniforms(u="U")
    files = {"inputs.wgsl": wgsl("vec4f(u.time * 60 / 255, u.resolution / 255, 1)", block)}
    image = draw(game, lua, "vulkan", "--pixel-ratio", 2, files=files, frames=7, size=(32, 20))
    assert row(image, 2, 16) == [(30, 64, 40), (7, 64, 40)]


@both_backends
def test_a_shadertoy_has_its_origin_and_its_images_at_the_bottom_left(game, backend):
    lua = """
        local quarters = gfx.image("quarters.png")
        local function cell(i, fn)
          local target = gfx.target("cell", 8, 8)
          gfx.draw_to(target, function() gfx.sprite(quarters, 4, 4) fn() end)
          gfx.sprite(target, i * 8 + 4, 4)
        end
        cell(0, function() gfx.screen_effect(fx("same.frag")) end)
        cell(1, function() gfx.screen_effect(fx("second.frag"), { iChannel1 = gpu.texture("quarters.png") }) end)
        cell(2, function() gfx.clear() gpu.draw(fx("same.frag"), { bind = { iChannel0 = quarters } }) end)
        cell(3, function() gfx.clear() gfx.sprite_effect(fx("same.frag"), nil, quarters, 4, 4) end)
        cell(4, function() gfx.screen_effect(fx("origin.frag")) end)
        cell(5, function() gfx.screen_effect(fx("place.frag")) end)
    """
    files = {
        "second.frag": shadertoy("texture(iChannel1, uv) * texture(iChannel0, uv)"),
        "origin.frag": shadertoy("texelFetch(iChannel0, ivec2(0), 0)"),
        "place.frag": shadertoy("vec4(step(0.5, uv), 0, 0)"),
    }
    image = draw(game, lua, backend, files=files, size=(48, 8))
    cells = [corners(image.crop((left, 0, left + 8, 8))) for left in range(0, 48, 8)]
    assert cells == [[RED, GREEN, BLUE, YELLOW]] * 4 + [[BLUE] * 4, [GREEN, YELLOW, BLACK, RED]]


@both_backends
def test_a_shadertoy_keeps_the_shape_of_a_sprite_or_a_group(game, backend):
    half = Image.new("RGBA", (8, 8))
    half.paste((0, 0, 0, 255), (0, 0, 8, 3))
    lua = """
        gfx.clear(0x0000ff)
        gfx.sprite_effect(fx("white.frag"), nil, gfx.image("half.png"), 4, 4, 0, 1, 1, 0xffff00)
        gfx.effect(fx("white.frag"), nil, function() gfx.rect(10, 2, 4, 6) end)
    """
    image = draw(game, lua, backend, files={"half.png": half, "white.frag": shadertoy("vec4(1)")})
    assert (box_of(image, YELLOW), box_of(image, WHITE)) == ((0, 0, 8, 3), (10, 2, 14, 8))
    assert colors(image) == {BLUE, YELLOW, WHITE}


@both_backends
def test_shadertoys_uniforms_are_filled_in_for_effects_and_plain_draws(game, backend):
    values = {
        "iTime * 60., iFrame, iTimeDelta * 600.": (5, 4, 10),
        "iResolution": (48, 8, 1),
        "iFrameRate, iSampleRate / 441., length(iMouse)": (60, 100, 0),
        "iDate.x / 10., iDate.y + iDate.z, iDate.w * 60.": (200, 1, 5),
        "iChannelResolution[1]": (6, 3, 1),
        "iChannelTime[1] * 60., 0, 0": (5, 0, 0),
    }
    cases = "".join(f"at.x < {8 * (i + 1)}. ? vec3({text}) : " for i, text in enumerate(values))
    files = {"all.frag": shadertoy(f"vec4(({cases}vec3(0)) / 255., 1)"), "small.png": quarters((6, 3))}
    bind = '{ iChannel1 = gfx.image("small.png") }'
    for call in (
        f'gfx.screen_effect(fx("all.frag"), {bind})',
        f'gpu.draw(fx("all.frag"), {{ bind = {bind} }})',
    ):
        assert row(draw(game, call, backend, files=files, frames=5, size=(48, 8)), 6) == list(values.values())


def test_a_plain_draw_fills_in_time_only_for_a_full_screen_shader(game):
    files = {
        name + ".wgsl": uniforms(**{name: "f32"})
        + f"@fragment fn main() -> @location(0) vec4f {{ return vec4f({name} * 60 / 255); }}"
        for name in ("iTime", "time")
    }
    for name in files:
        assert colors(draw(game, f'gpu.draw(fx("{name}"))', files=files, frames=3)) == {(3, 3, 3)}
    game.write(
        "own.wgsl", files["time.wgsl"] + "@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }"
    )
    assert '"time"' in game.error(scene('gpu.draw(fx("own.wgsl"), { count = 3 })', top=TOP))


@both_backends
@pytest.mark.parametrize("texels", ["rgba32f", "rgba16f"])
def test_a_shadertoy_can_feed_on_its_own_float_target(game, backend, texels):
    lua = """
        local state = gpu.target("state", { width = 4, height = 6, format = "%s" })
        gpu.pass({ target = state }, function() gpu.draw(fx("count.frag"), { bind = { iChannel0 = state } }) end)
        gpu.draw(fx("show.frag"), { bind = { iChannel0 = state } })
    """
    files = {
        "count.frag": shadertoy("texelFetch(iChannel0, ivec2(at), 0) + vec4(floor(at.y), iResolution.xy, 0)"),
        "show.frag": shadertoy("texelFetch(iChannel0, ivec2(at), 0) / 255."),
    }
    image = draw(game, lua % texels, backend, files=files, frames=4, size=(4, 6))
    assert [image.getpixel((0, y)) for y in (0, 5)] == [(20, 16, 24), (0, 16, 24)]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('gfx.screen_effect(fx("both.wgsl"))', ["both.wgsl has a vertex stage", "gpu.draw"]),
        (
            'gfx.screen_effect(fx("two.wgsl"))',
            ["two.wgsl", "may leave out one texture", '"other"', '"picture"'],
        ),
        ('gfx.effect(fx("gain.wgsl"), { gian = 1 }, print)', ['did you mean "gain"']),
        ('gfx.screen_effect(fx("gain.wgsl"))', ['"gain"', "missing"]),
        ('gfx.screen_effect(fx("same.wgsl"), 3)', ['"bind" must be a table']),
        ('gfx.screen_effect(fx("normal.wgsl"))', ["normal.wgsl:1", "location 2"]),
    ],
)
def test_a_mistake_is_named_at_its_line(game, call, words):
    files = FILES | {
        "both.wgsl": wgsl(
            "c",
            "@vertex fn v() -> Out { return Out(); } struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }",
        ),
        "two.wgsl": wgsl(
            "c * textureSample(other, picker, uv)", "@group(1) @binding(0) var other: texture_2d<f32>;"
        ),
        "normal.wgsl": "@fragment fn main(@location(2) n: vec4f) -> @location(0) vec4f { return n; }",
    }
    said = game.error(scene(call, top=TOP), files=files)
    assert all(word in said for word in ["main.lua:1", *words]), said


def test_an_effect_needs_somewhere_to_draw(game):
    source = 'return { update = function() molt.gfx.screen_effect(molt.gpu.shader("same.wgsl")) end }'
    assert "nothing to draw on" in game.error(source, files=FILES)


def test_saves_of_the_shader_and_the_image_apply_and_bad_ones_do_not(game):
    lua = """
        gfx.sprite_effect(fx("invert.wgsl"), nil, gfx.image("quarters.png"), 4, 4)
        if shot and shot.ready then print("state", string.format("%d %d %d", shot:pixel(0, 0))) end
        if not shot or shot.ready then shot = gpu.read() end
    """
    running = game.start(scene(lua, (8, 8), TOP + " local shot"), files=FILES)
    assert running.state() == ["0 1 1"]
    running.reload("1 - c.rgb", "c.gbr", "invert.wgsl")
    running.wait_for("state\t0 0 1")

    running.edit("c.gbr", "c.oops", "invert.wgsl")
    assert "invert.wgsl:6" in running.refused()
    game.write("invert.wgsl", wgsl("c").replace(b"@location(0) uv", b"@location(3) uv"))
    assert "location 3" in running.refused()

    game.write("quarters.png", Image.new("RGB", (8, 8), GREEN))
    running.wait_for("state\t1 0 0")
