"""Passes, draws and their state, on both back ends."""

import pytest
from drawing import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, box_of, colors, corners, near, quarters
from shading import fragment

TRIANGLE = """
    @group(0) @binding(0) var<uniform> tint: vec4f;
    @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        var at = array(vec2f(0, 0.5), vec2f(-0.5, -0.5), vec2f(0.5, -0.5));
        return vec4f(at[i], 0, 1);
    }
    @fragment fn paint() -> @location(0) vec4f { return tint; }
"""
MESH = """
    struct Out { @builtin(position) at: vec4f, @location(0) color: vec3f }
    @vertex fn corner(@location(0) position: vec2f, @location(1) shift: vec2f, @location(2) color: vec3f) -> Out {
        return Out(vec4f(position + shift, 0, 1), color);
    }
    @fragment fn paint(in: Out) -> @location(0) vec4f { return vec4f(in.color, 1); }
"""
SHOW = fragment(
    "return textureSample(picture, picker, uv);",
    "@group(0) @binding(0) var picture: texture_2d<f32>; @group(0) @binding(1) var picker: sampler;",
)


def test_the_orange_triangle(gpu):
    source = """
        local gpu = molt.gpu
        local game = { width = 256, height = 256 }
        function game.draw()
          gpu.pass({ clear = 0x101040 }, function()
            gpu.draw(gpu.shader("triangle.wgsl"), { count = 3, bind = { tint = { 1, 0.5, 0, 1 } } })
          end)
        end
        return game
    """
    image = gpu.game.capture(source, *gpu.flags, files={"triangle.wgsl": TRIANGLE})
    assert image.getpixel((128, 128)) == image.getpixel((70, 190)) == near((255, 128, 0))
    assert image.getpixel((70, 70)) == (0x10, 0x10, 0x40)


def test_passes_and_2d_appear_in_the_order_made(gpu):
    image = gpu.picture("""
        gfx.rect(0, 0, 64, 64, 0xffffff)
        gpu.pass({}, function()
          square(0, 0, 0, 0.75, 0xff0000)
          gfx.rect(16, 16, 32, 32, 0x00ff00)
          square(0, 0, 0, 0.25, 0x0000ff)
        end)
        gfx.rect(28, 28, 8, 8, 0xffff00)
        square(0, 0, 0, 1 / 16, 0x000000)
    """)
    assert [image.getpixel((x, 32)) for x in (4, 12, 20, 26, 29, 31)] == [
        WHITE,
        RED,
        GREEN,
        BLUE,
        YELLOW,
        BLACK,
    ]


def test_a_pass_covers_the_games_area_and_keeps_to_the_clip(gpu):
    draw = (
        "gpu.pass({ clear = 0x0000ff }, function() gfx.clip(0, 0, 32, 64) square(0, 0, 0, 0.5, 0xff0000) end)"
    )
    image = gpu.picture(draw, flags=("--size", "192x128"))
    assert image.getpixel((31, 64)) == image.getpixel((160, 64)) == BLACK
    assert image.getpixel((32, 0)) == image.getpixel((159, 127)) == BLUE
    assert box_of(image, RED) == (64, 32, 96, 96)


@pytest.mark.parametrize(
    "buffers",
    [
        # rows
        """vertices = gpu.buffer("v", { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }),
           instances = gpu.buffer("i", { { -1, 0, { 1, 0, 0 } }, { 0, -1, molt.math.vec3(0, 1, 0) } })""",
        # records, and bytes
        """vertices = gpu.buffer("v", string.pack("ffffffff", 0, 0, 1, 0, 1, 1, 0, 1)),
           instances = gpu.buffer("i", { { color = { 1, 0, 0 }, shift = { -1, 0 }, spare = 1 },
                                         { color = { 0, 1, 0 }, shift = { 0, -1 } } })""",
        # flat lists with names, in another order than the shader's
        """vertices = gpu.buffer("v", { 0, 0, 1, 0, 1, 1, 0, 1 }), instance_count = 2,
           instances = { gpu.buffer("c", { 1, 0, 0, 0, 1, 0, 0, 0, 1 }, { fields = { "color" } }),
                         gpu.buffer("s", { -1, 0, 0, -1, 0, 0 }, { fields = { "shift" } }) }""",
    ],
    ids=["rows", "records", "fields"],
)
def test_indexed_instanced_draws_need_no_layout(gpu, buffers):
    indices = 'gpu.buffer("n", { 3, 3, 3, 0, 1, 2, 0, 2, 3 }, { format = "u16" })'
    image = gpu.picture(
        f'gpu.draw(gpu.shader("mesh.wgsl"), {{ {buffers}, indices = {indices}, first = 3 }})',
        {"mesh.wgsl": MESH},
    )
    assert (box_of(image, RED), box_of(image, GREEN)) == ((0, 0, 32, 32), (32, 32, 64, 64))
    assert colors(image) == {RED, GREEN, BLACK}


def test_depth_cull_and_viewport(gpu):
    image = gpu.picture("""
        gpu.pass({ depth = true }, function()
          square(-0.5, 0.5, 0.2, 0.5, 0xff0000)
          square(0.5, 0.5, 0.2, 0.5, 0xff0000, { depth_write = false })
          square(-0.5, -0.5, 0.2, 0.5, 0xff0000, { color_write = false })
          gfx.rect(0, 0, 1, 1) -- the depth buffer outlasts this
          square(0, 0, 0.5, 1, 0x00ff00, { cull = "back" })
          square(0, 0, 0, 1, 0xffffff, { cull = "front" })
          square(0, 0, 0.9, 1, 0x0000ff, { depth_test = "greater", viewport = { 32, 32, 32, 32 } })
        end)
    """)
    assert corners(image, 4) == [RED, GREEN, BLACK, BLUE]


def test_stencil(gpu):
    image = gpu.picture("""
        gpu.pass({ depth = true, clear_stencil = 1 }, function()
          local free = { depth_test = "always" }
          free.stencil, free.color_write = { pass = "increment" }, false
          square(0, 0, 0, 0.5, 0xffffff, free)
          free.stencil, free.color_write = { compare = "equal", reference = 2 }, true
          square(0, 0, 0, 1, 0xff0000, free)
        end)
    """)
    assert box_of(image, RED) == (16, 16, 48, 48)


def test_blending(gpu):
    modes = {
        '"replace"': (204, 102, 0),
        '"alpha"': (153, 102, 51),
        '"premultiplied"': (255, 153, 51),
        '"add"': (204, 153, 102),
        '"subtract"': (0, 51, 102),
        '{ color = { operation = "max" } }': (204, 102, 102),
        '{ color = { source = "target", target = "zero" } }': (82, 41, 0),
    }
    draws = (
        f"square(0, 0, 0, 1, {{ 0.8, 0.4, 0, 0.5 }}, {{ blend = {mode}, viewport = {{ {x}, 0, 1, 1 }} }})"
        for x, mode in enumerate(modes)
    )
    image = gpu.picture("gfx.clear(0x666666)" + "\n".join(draws))
    assert [image.getpixel((x, 0)) for x in range(len(modes))] == [near(color) for color in modes.values()]


def test_topologies(gpu):
    image = gpu.picture(
        """
        local function shape(topology, color, ...)
          local rows = {}
          for i, at in ipairs({ ... }) do rows[i] = { (at[1] + 0.5) / 32 - 1, 1 - (at[2] + 0.5) / 32, 0, 0, color } end
          gpu.draw(gpu.shader("mesh.wgsl"), { vertices = gpu.buffer("v", rows), topology = topology })
        end
        shape("points", { 1, 0, 0 }, { 5, 6 })
        shape("lines", { 0, 1, 0 }, { 9.5, 10 }, { 19.5, 10 })
        shape("triangle_strip", { 0, 0, 1 }, { 29.5, 29.5 }, { 39.5, 29.5 }, { 29.5, 49.5 }, { 39.5, 49.5 })
        """,
        {"mesh.wgsl": MESH},
    )
    assert box_of(image, RED) == (5, 6, 6, 7)
    assert box_of(image, GREEN) == near((10, 10, 20, 11))
    assert box_of(image, BLUE) == (30, 30, 40, 50)


@pytest.mark.parametrize(
    "wrap",
    [
        "gpu.pass({ samples = 4 }, body)",
        "local t = gpu.target('t', { samples = 4, format = 'rgba16f' }) "
        "gpu.pass({ target = t, clear = 0x0000ff, depth = true }, body) gfx.sprite(t, 32, 32)",
    ],
    ids=["screen", "target"],
)
def test_multisampling_smooths_edges_over_what_was_there(gpu, wrap):
    image = gpu.picture(f"""
        gfx.clear(0x0000ff)
        local function body()
          gfx.rect(0, 0, 4, 4, 0x00ff00)
          square(1 / 64, 0, 0, 0.5, 0xff0000) -- its sides go through the middles of pixels
        end
        {wrap}
    """)
    assert [image.getpixel((x, 32)) for x in (15, 16, 17)] == [BLUE, near((128, 0, 128)), RED]
    assert box_of(image, GREEN) == (0, 0, 4, 4)


def test_several_targets_at_once(gpu):
    shader = """
        struct Out { @location(0) a: vec4f, @location(1) b: vec2f, @location(2) c: u32 }
        @fragment fn main() -> Out { return Out(vec4f(0.2), vec2f(-3.5, 1000), 4000000000u); }
    """
    assert gpu.numbers(
        """
        local targets = {}
        for i, format in ipairs({ "rgba8", "rg16f", "r32u", "r32f" }) do
          targets[i] = gpu.target(format, { width = 2, height = 1, format = format })
        end
        gpu.pass({ target = targets, clear = { 0xff0000, { 2, 3, 0 }, { 7, 0, 0 }, { 1e9, 0, 0 } } }, function()
          gpu.draw(gpu.shader("a.wgsl"), { viewport = { 0, 0, 1, 1 } })
        end)
        for _, target in ipairs(targets) do show(target) end
        """,
        {"a.wgsl": shader},
    ) == [[0.2] * 4 + [1, 0, 0, 1], [-3.5, 1000, 2, 3], [4e9, 7], [1e9, 1e9]]


def test_a_depth_target_can_be_read_sampled_and_compared(gpu):
    files = {
        "show.wgsl": SHOW,
        "compare.wgsl": fragment(
            "return vec4f(textureSampleCompareLevel(shadow, test, uv, 0.5));",
            "@group(0) @binding(0) var shadow: texture_depth_2d; @group(0) @binding(1) var test: sampler_comparison;",
        ),
        "only.wgsl": "@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f "
        "{ return vec4f(-f32(i & 1) * 4, f32(i >> 1) * 8 - 4, 0.25, 1); }",
    }
    lines = gpu.numbers(
        """
        local out = gpu.target("out", { width = 2, height = 1, format = "r32f" })
        for _, format in ipairs({ "depth", "depth_stencil" }) do
          local depth = gpu.target(format, { width = 2, height = 1, format = format })
          gpu.pass({ target = depth, clear_depth = 0.75 })
          gpu.pass({ target = depth, clear_depth = false }, function() gpu.draw(gpu.shader("only.wgsl"), { count = 3 }) end)
          show(depth)
          gpu.pass({ target = out }, function() gpu.draw(gpu.shader("show.wgsl"), { bind = { picture = depth } }) end)
          show(out)
          gpu.pass({ target = out }, function() gpu.draw(gpu.shader("compare.wgsl"), { bind = { shadow = depth } }) end)
          show(out)
        end
        """,
        files,
    )
    assert lines == [near([0.25, 0.75], 1e-6), near([0.25, 0.75], 1e-6), [0, 1]] * 2


def test_images_textures_and_samplers(gpu):
    files = {"show.wgsl": SHOW.replace("picker, uv", "picker, uv * 2"), "a.png": quarters((2, 2))}
    draw = 'gpu.draw(gpu.shader("show.wgsl"), { bind = { picture = %s, picker = gpu.sampler({ filter = "nearest", %s }) } })'
    for picture, wrap, right in (
        ('gfx.image("a.png")', 'wrap = "repeat"', [RED, GREEN]),
        ('gpu.texture("a.png")', 'wrap = "mirror"', [GREEN, RED]),
        (
            'gpu.texture_from_data("t", 2, 1, { { 1, 0, 0, 1 }, { 0, 1, 0, 1 } }, { format = "rgba32f" })',
            "",
            [GREEN] * 2,
        ),
    ):
        image = gpu.picture(draw % (picture, wrap), files)
        assert [image.getpixel((x, 8)) for x in (8, 24, 40, 56)] == [RED, GREEN, *right]


def test_a_texture_file_keeps_straight_alpha_and_may_be_srgb(gpu):
    from_file = quarters((1, 1)).convert("RGBA")
    from_file.putpixel((0, 0), (128, 255, 0, 51))
    assert gpu.numbers(
        """
        local out = gpu.target("out", { width = 1, format = "rgba32f" })
        for _, picture in ipairs({ gpu.texture("a.png"), gpu.texture("a.png", { srgb = true }), gfx.image("a.png") }) do
          gpu.pass({ target = out }, function() gpu.draw(gpu.shader("show.wgsl"), { bind = { picture = picture } }) end)
          show(out)
        end
        """,
        {"show.wgsl": SHOW, "a.png": from_file},
    ) == [near(color, 0.004) for color in ([0.502, 1, 0, 0.2], [0.216, 1, 0, 0.2], [0.1, 0.2, 0, 0.2])]


def test_mipmaps_follow_what_is_drawn(gpu):
    smallest = SHOW.replace(
        "textureSample(picture, picker, uv)", "textureSampleLevel(picture, picker, uv, 10)"
    )
    assert gpu.numbers(
        """
        local out = gpu.target("out", { width = 1, format = "rgba16f" })
        local function average(picture)
          gpu.pass({ target = out }, function() gpu.draw(gpu.shader("show.wgsl"), { bind = { picture = picture } }) end)
          show(out)
        end
        average(gpu.texture("a.png"))
        local target = gpu.target("t", { width = 8, mipmaps = true })
        gpu.pass({ target = target, clear = 0x0000ff }, function() square(0, 0, 0, 0.5, 0xff0000) end)
        average(target)
        gfx.draw_to(target, function() gfx.rect(0, 0, 8, 4, 0x00ff00) end)
        average(target)
        gpu.pass({ target = target, mip = 3, clear = 0xffffff })
        average(target)
        """,
        {"show.wgsl": smallest, "a.png": quarters()},
    ) == [
        near(color, 0.01)
        for color in ([0.5, 0.5, 0.25, 1], [0.25, 0, 0.75, 1], [0.125, 0.5, 0.375, 1], [1] * 4)
    ]


def test_cubes_arrays_and_volumes(gpu):
    def look(kind, at):
        return fragment(
            f"return textureSampleLevel(picture, picker, {at});",
            f"@group(0) @binding(0) var picture: texture_{kind}<f32>; @group(0) @binding(1) var picker: sampler;",
        )

    files = {
        "cube.wgsl": look("cube", "vec3f(-0.5, 0.5, -1), 0"),  # the top right of the last face
        "small.wgsl": look("cube", "vec3f(0, -1, 0), 1"),
        "array.wgsl": look("2d_array", "uv, 4, 0"),
        "3d.wgsl": look("3d", "vec3f(uv, 2.5 / 6), 0"),
    }
    lines = gpu.numbers(
        """
        local data, out = {}, gpu.target("out", { width = 1, format = "r32f" })
        for i = 1, 24 do data[i] = i end
        local function look(shader, picture)
          gpu.pass({ target = out }, function() gpu.draw(gpu.shader(shader), { bind = { picture = picture } }) end)
          show(out)
        end
        local cube = gpu.texture_from_data("cube", 2, 2, data, { kind = "cube", format = "r16f", mipmaps = true })
        for layer = 0, 5 do show(cube, { layer = layer }) end
        look("cube.wgsl", cube)
        look("small.wgsl", cube)
        gpu.pass({ target = cube, layer = 3, clear = { 99, 0, 0 } })
        look("small.wgsl", cube)
        for _, kind in ipairs({ "array", "3d" }) do
          local deep = gpu.texture_from_data(kind, 2, 2, data, { kind = kind, layers = 6, format = "r16f" })
          look(kind .. ".wgsl", deep)
          show(deep, { layer = 5 })
        end
        """,
        files,
    )
    assert lines[:6] == [[4 * face + i for i in (1, 2, 3, 4)] for face in range(6)]
    assert lines[6:] == [[22], [14.5], [99], [18.5], [21, 22, 23, 24], [10.5], [21, 22, 23, 24]]


def test_a_target_follows_the_screen_and_takes_2d_in_game_units(gpu):
    image = gpu.picture(
        """
        assert(small.width == 64 and gpu.read(small).width == 32 and gpu.size() == 128)
        gpu.pass({ target = small }, function() gfx.rect(8, 16, 8, 8) end)
        gpu.draw(gpu.shader("show.wgsl"), { bind = { picture = small } })
        gfx.sprite(small, 32 + 16, 32, 0, 1, 1, 0x0000ff)
        """,
        {"show.wgsl": SHOW},
        flags=("--size", "100x64", "--pixel-ratio", 2),
        top="local small = gpu.target('small', { scale = 0.25 })",
        settings="filter = 'nearest'",
    )
    assert box_of(image, WHITE) == (36 + 16, 32, 36 + 32, 48)
    assert box_of(image, BLUE) == (36 + 48, 32, 36 + 64, 48)


def test_entry_points_and_overrides_are_chosen_by_name(gpu):
    shader = """
        override level: f32;
        @id(7) override bright = false;
        @fragment fn red() -> @location(0) vec4f { return vec4f(level, 0, 0, 1); }
        @fragment fn green() -> @location(0) vec4f { return vec4f(0, level, select(0.0, 1.0, bright), 1); }
    """
    image = gpu.picture(
        """
        gpu.shader("a.wgsl")
        gpu.draw(gpu.shader("a.wgsl", { fragment = "red", constants = { level = 0.2 } }))
        gfx.clip(0, 0, 32, 64)
        gpu.draw(gpu.shader("a.wgsl", { fragment = "green", constants = { level = 0.4, bright = true } }))
        """,
        {"a.wgsl": shader},
    )
    assert corners(image)[:2] == [(0, 102, 255), (51, 0, 0)]


def test_clearing_a_2d_target_takes_straight_alpha(gpu):
    draw = 'local t = gfx.target("t", 64, 64) gpu.pass({ target = t, clear = "#ff000080" }) gfx.sprite(t, 32, 32)'
    assert colors(gpu.picture(draw)) == {(128, 0, 0)}


def test_an_effect_in_a_pass_with_depth_has_depth_too(gpu):
    image = gpu.picture(
        """
        gpu.pass({ depth = true }, function()
          gfx.effect(gpu.shader("show.wgsl"), nil, function()
            square(0, 0, 0.2, 0.5, { 0, 1, 0 })
            square(0, 0, 0.8, 1, 0xff0000)
          end)
        end)
        """,
        {"show.wgsl": SHOW},
    )
    assert box_of(image, GREEN) == (16, 16, 48, 48)


def test_textures_in_structs_bind_like_other_members(gpu):
    files = {
        "a.frag": "struct Material { sampler2D diffuse; float gain; }; uniform Material material; out vec4 color;"
        "void main() { color = texture(material.diffuse, vec2(0.5)) * material.gain; }",
        "a.slang": "struct Set { Texture2D picture; SamplerState picker; }; ParameterBlock<Set> set;"
        '[shader("fragment")] float4 main() : SV_Target { return set.picture.Sample(set.picker, 0.5); }',
    }
    image = gpu.picture(
        """
        local red = gpu.texture_from_data("red", 1, 1, { 1, 0, 0, 1 })
        for x, case in ipairs({
          { "a.frag", { material = { diffuse = red, gain = 0.2 } } },
          { "a.frag", { diffuse = red, gain = 0.4 } },
          { "a.slang", { set = { picture = red, picker = gpu.sampler() } } },
          { "a.slang", { picture = red } },
        }) do
          gpu.draw(gpu.shader(case[1]), { bind = case[2], viewport = { x, 0, 1, 1 } })
        end
        """,
        files,
    )
    assert [image.getpixel((x, 0))[0] for x in range(5)] == [0, 51, 102, 255, 255]


def test_a_full_screen_shader_is_told_the_time_and_the_size(gpu):
    shader = "uniform float time; uniform vec2 resolution; out vec4 c; void main() { c = vec4(time, resolution / 255., 1); }"
    image = gpu.picture('gpu.draw(gpu.shader("a.frag"))', {"a.frag": shader}, size=(8, 4), frames=12)
    assert colors(image) == {(51, 8, 4)}
