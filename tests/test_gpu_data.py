"""Binding by name, buffers, compute and readback."""

# A call and its message are easier to check against each other unbroken.
# ruff: noqa: E501

import random

import pytest
from drawing import BLUE, RED, near
from PIL import Image
from shading import SQUARE, drawing, kernel, storage, task

OUT = storage("out", "array<f32>", 9)
LIGHTS = """
    struct Lamp { color: vec3f, range: f32 }
    struct Scene { time: f32, _unused: f32, turn: mat3x3f, sun: Lamp, lamps: array<Lamp, 3>, count: i32 }
    struct Fog { color: vec4f, weights: array<vec4f, 2> }
    @group(0) @binding(0) var<uniform> scene: Scene;
    @group(2) @binding(5) var<uniform> fog: Fog;
    @group(1) @binding(0) var<uniform> never_read: vec2f;
"""
READ_LIGHTS = kernel(
    "out[0] = scene.time; out[1] = scene.turn[2].y; out[2] = scene.sun.color.z; out[3] = scene.sun.range; "
    "out[4] = scene.lamps[1].range; out[5] = f32(scene.count); out[6] = fog.color.y; out[7] = fog.weights[1].x;",
    LIGHTS + OUT,
)
ADD = kernel("values[id.x] += 1;", storage("values", "array<f32>"))


def test_uniforms_bind_by_bare_name_or_as_nested_tables(gpu):
    lines = gpu.numbers(
        """
        local out, shader = gpu.buffer("out", 32), gpu.shader("a.wgsl")
        gpu.dispatch(shader, { bind = {
          out = out, time = 1, turn = { 0, 0, 0, 0, 0, 0, 0, 2, 0 }, sun = { color = { 0, 0, 3 } }, range = 4,
          lamps = { {}, { range = 5 } }, count = -6, fog = { color = "#00330000" }, weights = { 0, 0, 0, 0, 8, 0, 0, 0 },
          never_read = "anything",
        } })
        show(out)
        gpu.dispatch(shader, { bind = {
          out = out, fog = gpu.buffer("fog", { color = { 0, 7, 0, 0 }, weights = { "#000000", 0xff0000 } },
                                      { shader = shader, binding = "fog" }),
          scene = { time = true, turn = molt.math.scaling({ 1, 1, 1 }) * molt.math.rotation(molt.math.euler(0, 0, 0)),
                    sun = string.pack("ffff", 0, 0, 3, 4), lamps = {}, count = 6 },
        } })
        show(out)
        """,
        {"a.wgsl": READ_LIGHTS},
    )
    assert lines == [near([1, 2, 3, 4, 5, -6, 0.2, 8], 1e-6), [1, 0, 3, 4, 0, 6, 7, 1]]


def test_more_uniforms_than_have_dynamic_offsets(gpu):
    names = [f"u{i}" for i in range(11)]
    declarations = "".join(
        f"@group(1) @binding({i}) var<uniform> {name}: f32;" for i, name in enumerate(names)
    )
    assert gpu.numbers(
        """
        local out = gpu.buffer("out", 12)
        for n = 0, 2 do
          local bind = { out = out, u0 = n }
          for i = 1, 10 do bind["u" .. i] = i * (n + 1) end
          gpu.dispatch(gpu.shader("a.wgsl"), { bind = bind })
        end
        show(out)
        """,
        {"a.wgsl": kernel(f"out[u32(u0)] = {' + '.join(names[1:])};", declarations + OUT)},
    ) == [[55, 110, 165]]


@pytest.mark.parametrize("seed", range(3))
def test_random_structs_reach_the_shader_whole(gpu, seed):
    """Every number of a random struct is given by name, and the shader copies each to its own place."""
    rng, structs, reads = random.Random(seed), [], []

    def make(depth):
        """A type, and a function from a WGSL expression of it to a Lua value."""
        shape = (
            rng.choice(["scalar", "vector", "matrix"] + ["array", "struct"] * 2 * (depth < 3))
            if depth
            else "struct"
        )
        scalar, rows, columns = rng.choice(["f32", "i32", "u32"]), rng.randint(2, 4), rng.randint(2, 4)

        def number(at):
            reads.append(at)
            return str(len(reads))

        def items(parts):
            return "{" + ", ".join(parts) + "}"

        if shape == "scalar":
            return scalar, number
        if shape == "vector":
            return f"vec{rows}<{scalar}>", lambda at: items(number(f"{at}[{i}]") for i in range(rows))
        if shape == "matrix":
            return f"mat{columns}x{rows}f", lambda at: items(
                number(f"{at}[{column}][{row}]") for column in range(columns) for row in range(rows)
            )
        if shape == "array":
            element, value = make(depth + 1)
            return f"array<{element}, 2>", lambda at: items(value(f"{at}[{i}]") for i in range(2))
        members = [make(depth + 1) for _ in range(rows)]
        structs.append(
            f"struct S{len(structs)} {{ {', '.join(f'm{i}: {m[0]}' for i, m in enumerate(members))} }}"
        )
        return f"S{len(structs) - 1}", lambda at: items(
            f"m{i} = {m[1](f'{at}.m{i}')}" for i, m in enumerate(members)
        )

    name, value = make(0)
    data = value("given")
    shader = kernel(
        "".join(f"out[{i}] = f32({at});" for i, at in enumerate(reads)),
        "\n".join(structs) + storage("given", name, 0, "read") + OUT,
    )
    assert gpu.numbers(
        f"""
        local out, shader = gpu.buffer("out", {4 * len(reads)}), gpu.shader("a.wgsl")
        gpu.dispatch(shader, {{ bind = {{ out = out, given = gpu.buffer("given", {data}, {{ shader = shader, binding = "given" }}) }} }})
        show(out)
        """,
        {"a.wgsl": shader},
    ) == [list(range(1, len(reads) + 1))]


def test_a_buffer_laid_out_by_a_shader_is_computed_on_and_then_drawn(gpu):
    particle = "struct Particle { size: f32, at: vec2f, color: vec3f }\n"
    files = {
        "move.wgsl": kernel("all[id.x].at.x += 1;", particle + storage("all", "array<Particle>")),
        "dots.wgsl": """
            struct Out { @builtin(position) at: vec4f, @location(0) color: vec3f }
            @vertex fn v(@location(0) color: vec3f, @location(1) at: vec2f) -> Out { return Out(vec4f(at, 0, 1), color); }
            @fragment fn f(in: Out) -> @location(0) vec4f { return vec4f(in.color, 1); }
        """,
    }
    image = gpu.picture(
        """
        local move = gpu.shader("move.wgsl")
        local all = gpu.buffer("all", { { at = { -1.75, 0.75 }, color = 0xff0000 }, { at = { -0.25, -0.25 }, color = 0x0000ff } },
                               { shader = move, binding = "all" })
        assert(all.size == 64 and all.stride == 32)
        gpu.dispatch(move, { groups = 2, bind = { all = all } })
        gpu.draw(gpu.shader("dots.wgsl"), { vertices = all, topology = "points" })
        """,
        files,
        size=(4, 4),
    )
    assert (image.getpixel((0, 0)), image.getpixel((3, 2))) == (RED, BLUE)


def test_declaring_the_same_data_neither_uploads_nor_resets(gpu):
    assert gpu.numbers(
        """
        local function step(data)
          local values = gpu.buffer("values", data)
          gpu.dispatch(gpu.shader("add.wgsl"), { groups = 2, bind = { values = values } })
          print(molt.stats().gpu.buffer_uploads, table.unpack(gpu.read(values):wait():numbers()))
        end
        step({ 10, 20 }) step({ 10, 20 }) step({ 10, 20 }) step({ 10, 30 }) step({ 1, 2, 3 }) step(8) step(8)
        """,
        {"add.wgsl": ADD},
    ) == [[1, 11, 21], [1, 12, 22], [1, 13, 23], [2, 11, 31], [3, 2, 3, 3], [4, 1, 1], [4, 2, 2]]


def test_writes_and_reads_keep_their_place_in_the_frame(gpu):
    assert gpu.numbers(
        """
        local values, reads = gpu.buffer("values", { 1, 2, 3 }), {}
        local function add() gpu.dispatch(gpu.shader("add.wgsl"), { groups = { 3 }, bind = { values = values } }) end
        reads[1] = gpu.read(values)
        add()
        values:write({ 50 }, 4)
        reads[2] = gpu.read(values)
        add()
        reads[3] = gpu.read(values)
        gpu.buffer("values", { 7, 8, 9 })
        reads[4] = gpu.read(values)
        for _, read in ipairs(reads) do print(read.id, table.unpack(read:wait():numbers())) end
        """,
        {"add.wgsl": ADD},
    ) == [[1, 1, 2, 3], [2, 2, 50, 4], [3, 3, 51, 5], [4, 7, 8, 9]]


def test_shaders_write_to_storage_textures_and_from_the_fragment_stage(gpu):
    files = {
        "paint.wgsl": kernel(
            "textureStore(canvas, id.xy, vec4f(f32(id.x + 10 * id.y)));",
            "@group(0) @binding(0) var canvas: texture_storage_2d<r32float, write>;",
        ),
        "count.wgsl": storage("total", "atomic<u32>")
        + "@fragment fn main() -> @location(0) vec4f { atomicAdd(&total, 1u); return vec4f(); }",
    }
    assert gpu.numbers(
        """
        local canvas = gpu.target("canvas", { width = 2, format = "r32f", storage = true })
        gpu.dispatch(gpu.shader("paint.wgsl"), { groups = { 2, 2 }, bind = { canvas = canvas } })
        show(canvas)
        local total = gpu.buffer("total", { 0 }, { format = "u32" })
        gpu.pass({ target = canvas }, function()
          for _ = 1, 3 do gpu.draw(gpu.shader("count.wgsl"), { bind = { total = total } }) end
        end)
        show(total)
        """,
        files,
    ) == [[0, 1, 10, 11], [12]]


@pytest.mark.parametrize("depth", [1, 8, 32])
def test_readbacks_are_queued_to_the_set_depth_and_none_is_lost(game, depth):
    body = """
        local reads, most = {}, 0
        for i = 1, 40 do
          reads[i] = gpu.read(gpu.buffer("b", { i }, { format = "i32" }))
          most = math.max(most, molt.stats().gpu.readbacks)
        end
        print(most, reads[40].ready, molt.frame())
        for i, read in ipairs(reads) do assert(read:wait().id == i and read:numbers()[1] == i) end
        print(math.type(reads[1]:numbers()[1]), #reads[1]:bytes(), molt.stats().gpu.readbacks, molt.frame())
    """
    settings = "" if depth == 8 else f"readback_depth = {depth}"
    assert game.output(task(body, settings), frames=9) == [f"{depth}\tfalse\t1", "integer\t4\t0\t2"]


@pytest.mark.parametrize("depth", [0, 33])
def test_the_readback_depth_has_limits(game, depth):
    assert "readback_depth must be from 1 to 32" in game.error(task("", f"readback_depth = {depth}"))


def test_the_screen_and_2d_targets_are_read_back_and_saved_as_pngs(gpu):
    body = """
        function game.draw() gfx.clear(0x0000ff) square(-0.5, 0.5, 0, 0.5, { 1, 0, 0, 0 }) end
        molt.next_frame()
        local shot = gpu.read():wait()
        print(shot.width, shot.height, shot:pixel(0, 0))
        print(shot:save("shots/screen.png"))
        local target = gfx.target("t", 1, 1)
        gfx.draw_to(target, function() gfx.clear({ 1, 0, 1, 0.2 }) end)
        print(gpu.read(target):wait():save("target.png"))
    """
    first, screen, target = gpu.game.output(task(body), *gpu.flags, frames=9)
    assert first == "8\t8\t1.0\t0.0\t0.0\t1.0"
    assert screen == str(gpu.game.base / "data" / "molt" / "game" / "shots" / "screen.png")
    with Image.open(screen) as image:
        assert (image.size, image.getpixel((3, 3)), image.getpixel((4, 4))) == (
            (8, 8),
            (*RED, 255),
            (*BLUE, 255),
        )
    with Image.open(target) as image:
        assert image.getpixel((0, 0)) == (255, 0, 255, 51)


MESH = """@vertex fn v(@location(0) position: vec2f, @location(1) id: u32) -> @builtin(position) vec4f { return vec4f(position, f32(id), 1); }
@fragment fn f() -> @location(0) vec4f { return vec4f(); }"""
MISTAKES = {
    "gpu.draw(plain, { count = 6, bind = { colour = 1 } })": 'square.wgsl has no binding "colour" (did you mean "color"?); it has place, color',
    "gpu.draw(plain, { count = 6, bind = { color = 1 } })": '"place" is a uniform vec4f, and is missing from "bind"; the shader has place, color',
    "square(0, 0, 0, 1, { 1, 2 })": '"color" is a uniform vec4f, and must be 4 numbers, not a list of 2; the shader has place, color',
    "square(0 / 0, 0, 0, 1, 0)": "has NaN where it needs a finite number",
    "square(0, 0, 0, 1, small)": "must be 4 numbers, not a value of type Image",
    "gpu.dispatch(lights, { bind = { color = 1 } })": '"color" could be "scene.sun.color" or "fog.color"',
    "gpu.dispatch(lights, { bind = { sun = { power = 1 } } })": '"scene.sun" is a uniform struct, with no member "power"; the shader has scene { time, _unused, turn, sun { color, range }, lamps, count }, fog { color, weights }, out',
    "gpu.dispatch(lights, { bind = { lamps = { {}, { color = 'x' } } } })": 'lamps[2].color must be 3 numbers, not "x"',
    "gpu.dispatch(lights, { bind = { lamps = { {}, {}, {}, {} } } })": "has room for 3 items, and is given 4",
    "gpu.dispatch(lights, { bind = { count = 1.5 } })": "has 1.5 where it needs a whole number",
    "gpu.dispatch(lights, { bind = { out = small } })": '"out" is a storage buffer, and is given a 2D texture of rgba8',
    "gpu.dispatch(plain)": "square.wgsl has no compute entry point",
    "gpu.draw(lights)": "lights.wgsl has no vertex or fragment entry point",
    "gpu.draw(plain, { bind = { place = 0, color = 0 } })": 'give a "count" of vertices',
    "gpu.draw(mesh, { count = 3 })": 'feeds the input "position"; the vertex stage at mesh.wgsl:1 takes position: vec2f, id: u32',
    "gpu.draw(mesh, { vertices = gpu.buffer('f', { 1, 2, 3 }) })": 'a buffer of f32 can\'t feed the input "id"',
    "gpu.draw(mesh, { vertices = both, count = 3 })": "it would draw vertices up to 3, and there are 2",
    "gpu.draw(mesh, { vertices = both, indices = both[1] })": 'unless it is declared with { format = "u32" }',
    "gpu.pass({ target = small }, function() gpu.draw(show, { bind = { picture = small } }) end)": '"picture" is given a texture that this pass draws onto',
    "gpu.dispatch(copy, { bind = { a = gpu.buffer('q', 32), b = gpu.buffer('q', 32) } })": '"a" writes to something that this call also uses in another way',
    "gpu.dispatch(copy, { bind = { a = both[1], b = gpu.buffer('r', { { 1, 2, 3 }, { 4, 5, 6 } }) } })": 'the buffer "r" isn\'t laid out as "b" is, whose items take 16 bytes; declare it with { shader',
    "gpu.dispatch(copy, { bind = { b = gpu.buffer('r', { 1, 2, 3, 4, 5, 6 }) } })": 'the buffer "r" isn\'t laid out as "b" is',
    "gpu.dispatch(lights, { bind = { fog = gpu.buffer('r', { { tint = molt.math.mat4() } }) } })": 'isn\'t laid out as "fog" is',
    "gpu.dispatch(copy, { bind = { a = both[2] } })": 'the buffer "i" is of u32, and "a" is array<f32>; declare it with the option "format"',
    "square(0, 0, 0, 1, 0, { depth_test = 'never' })": '"depth_test" needs a pass with the option "depth"',
    "gfx.draw_to(gpu.target('s', { format = 'rgba8_srgb' }), print)": "2D, of bytes or 16-bit floats, and not sRGB",
    "gpu.pass({ target = { small, gpu.target('wide', { width = 9 }) } })": "must be of one size, and these are 2×2 and 9×9",
    "gpu.pass({ target = gpu.target('f', { format = 'r32f' }) }, function() square(0, 0, 0, 1, 0, { blend = 'add' }) end)": "a target of r32f can't be blended",
    "square(0, 0, 0, 1, 0, { stencil = { pass = 'zero' } })": '"stencil" needs a pass with depth = true',
    "gpu.pass({ samples = 2 })": "samples must be 1 or 4, not 2",
    "gpu.buffer('e', {})": "data must be a list with something in it",
    "gpu.buffer('e', { { 1, 2 }, { 3 } })": "data[2] has 1 numbers, and the first row has 2",
    "gpu.buffer('e', { -1 }, { format = 'u16' })": "has -1 where it needs a whole number from 0 to 65535",
    "both[1]:write({ 1, 2 }, 12)": "8 bytes at offset 12 don't fit in the buffer, which has 16",
    "gpu.texture_from_data('t', 2, 2, { 1 })": "4 texels of rgba8 take 16 numbers or 16 bytes, and there are 1 numbers",
    "gpu.target('t', { width = 8192, format = 'rgba32f' })": "a texture can take 256 MB",
    "gfx.sprite(gpu.target('c', { width = 2, kind = 'cube' }), 0, 0)": "2D drawing takes a texture that is 2D",
    "gpu.read(small):bytes()": "it hasn't arrived yet",
    "gpu.shader('square.wgsl', { fragment = 'pain' })": 'square.wgsl has no fragment entry point "pain"; did you mean "paint"?',
    "gpu.shader('square.wgsl', { constants = { n = 1 } })": 'square.wgsl has no override "n"',
    "gpu.shader('mismatch.wgsl')": 'mismatch.wgsl:2: the fragment stage takes vec2f "uv" at location 0, and the vertex stage gives nothing',
}  # fmt: skip


def test_mistakes_are_named_and_leave_the_frame_sound(gpu):
    top = """
        local plain, lights, mesh = gpu.shader("square.wgsl"), gpu.shader("lights.wgsl"), gpu.shader("mesh.wgsl")
        local show, copy, small = gpu.shader("show.wgsl"), gpu.shader("copy.wgsl"), gpu.target("small", { width = 2 })
        local both = { gpu.buffer("p", { { 0, 0 }, { 1, 1 } }), gpu.buffer("i", { 1, 2, 3 }, { format = "u32" }) }
    """
    files = {
        "lights.wgsl": READ_LIGHTS,
        "mesh.wgsl": MESH,
        "mismatch.wgsl": MESH.replace("fn f()", "fn f(@location(0) uv: vec2f)"),
        "copy.wgsl": kernel(
            "a[0] = b[0].x;", storage("a", "array<f32>") + storage("b", "array<vec3f>", 1, "read")
        ),
        "show.wgsl": "@group(0) @binding(0) var picture: texture_2d<f32>;"
        "@fragment fn f() -> @location(0) vec4f { return textureLoad(picture, vec2i(), 0); }",
    }
    calls = "\n".join(f"print(select(2, pcall(function() {call} end)))" for call in MISTAKES)
    source = drawing(calls + "\nsquare(0, 0, 0, 1, 0xff0000)", top=top)
    lines = gpu.game.output(source, *gpu.flags, "--capture", gpu.game.base / "capture.png", files=files)
    unnamed = [
        (line, wanted)
        for line, wanted in zip(lines, MISTAKES.values(), strict=True)
        if wanted not in line or not line.startswith("main.lua:")
    ]
    assert unnamed == []
    assert gpu.game.captured().getpixel((32, 32)) == RED


def test_a_target_that_follows_the_screen_has_no_size_to_draw_at_before_the_settings(game):
    source = 'molt.once("x", function() molt.gpu.pass({ target = molt.gpu.target("t") }) end) return {}'
    assert "main.lua:1: gpu.pass: the size depends on the settings" in game.error(source)


def test_more_calls_with_uniforms_than_the_kernel_has_mappings(game):
    files = {
        "a.wgsl": kernel("out[0] += step;", "@group(0) @binding(0) var<uniform> step: f32;" + OUT),
        "square.wgsl": SQUARE,
    }
    body = """
        local out = gpu.buffer("out", 4)
        gpu.pass({ target = gpu.target("t", { width = 1 }) }, function() for _ = 1, 70000 do square(0, 0, 0, 0, 0) end end)
        for _ = 1, 3000 do gpu.dispatch(gpu.shader("a.wgsl"), { bind = { out = out, step = 2 } }) end
        show(out)
    """
    assert game.output(task(body, "time_limit = 60"), files=files, frames=9) == ["6000.0"]


def test_an_endless_loop_in_a_shader_ends_the_game_with_a_message(game):
    files = {
        "a.wgsl": kernel("while values[0] < 1 { values[1] += 1; }", storage("values", "array<f32>")),
        "square.wgsl": SQUARE,
    }
    body = 'local b = gpu.buffer("b", 8) gpu.dispatch(gpu.shader("a.wgsl"), { groups = 9999, bind = { values = b } }) show(b)'
    assert "the GPU is stuck" in game.error(task(body, "time_limit = 1"), files=files, frames=9)
