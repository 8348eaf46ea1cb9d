"""WGSL, GLSL and Slang, drawing and computing on both back ends."""

import itertools
import random
import re
import shutil
from pathlib import Path

import pytest
from drawing import backend_flags, both_backends
from harness import require

DRAW = """
local gpu = molt.gpu
local game = { width = 32, height = 32 }
local corners = gpu.buffer("corners", { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } })
local stripes = gpu.texture_from_data("stripes", 1, 2, "\\255\\255\\0\\255\\0\\255\\255\\255")
function game.draw()
  gpu.pass({ clear = 0x000000 }, function()
    gpu.draw(gpu.shader(%s), {
      vertices = corners,
      topology = "triangle_strip",
      bind = {
        -- By columns: x is halved and y kept, and then x moves left by 1.
        place = { 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1 },
        tint = { 1, 0.2, 0.6, 1 },
        picture = stripes,
        picture_sampler = gpu.sampler({ filter = "nearest" }),
      },
    })
  end)
end
return game
"""
WGSL_VERTEX = """
@group(0) @binding(0) var<uniform> place: mat4x4f;
struct Out { @builtin(position) at: vec4f, @location(2) uv: vec2f }
@vertex fn vs(@location(0) corner: vec2f) -> Out { return Out(place * vec4f(corner, 0, 1), corner); }
"""
WGSL_FRAGMENT = """
@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;
@fragment fn fs(@location(2) uv: vec2f) -> @location(0) vec4f {
  return textureSample(picture, picture_sampler, uv) * tint;
}
"""
GLSL_VERTEX = """
uniform mat4 place; attribute vec2 corner; varying float one; varying vec2 uv;
void main() { uv = corner; one = 1.0; gl_Position = place * vec4(corner, 0, 1); }
"""
GLSL_FRAGMENT = """
uniform vec4 tint; uniform float gain = 1.0; uniform sampler2D picture; in vec2 uv; out vec4 color;
vec4 look(sampler2D image) { return texture(image, uv); }
void main() { color = look(picture) * tint * gain; }
"""
SLANG = """
uniform float4x4 place; uniform float4 tint; Sampler2D picture;
struct Out { float4 at : SV_Position; float2 uv; };
[shader("vertex")] Out vs(float2 corner) { return { mul(place, float4(corner, 0, 1)), corner }; }
[shader("fragment")] float4 fs(Out i) : SV_Target { return picture.Sample(i.uv) * tint; }
"""
SLANG_VERTEX = """
uniform float4x4 place;
struct Out { float4 at : SV_Position; float2 other : COLOR; float2 uv : NORMAL; float part : TEXCOORD3; float two; };
[shader("vertex")] Out vs(float2 corner) { return { mul(place, float4(corner, 0, 1)), 0, corner, 0.5, 2 }; }
"""
SLANG_FRAGMENT = """
uniform float4 tint; Sampler2D picture;
[shader("fragment")] float4 fs(float two, float2 at : normal0, float4 p : SV_Position, float k : TEXCOORD3) : SV_Target {
  return picture.Sample(at) * tint * k * two;
}
"""
DRAWINGS = {
    "wgsl": {"a.wgsl": WGSL_VERTEX + WGSL_FRAGMENT},
    "glsl": {"a.vert": GLSL_VERTEX, "a.frag": GLSL_FRAGMENT},
    "one glsl": {"a.glsl": f"#ifdef VERTEX{GLSL_VERTEX}#endif\n#ifdef FRAGMENT{GLSL_FRAGMENT}#endif"},
    "slang": {"a.slang": SLANG},
    "slang by semantic": {"a.slang": SLANG_VERTEX + SLANG_FRAGMENT},
    "two slang": {"a.slang": SLANG_VERTEX, "b.slang": SLANG_FRAGMENT},
    "wgsl with no numbers": {
        "a.wgsl": re.sub(r"@group\(0\) @binding\(\d\)", "", WGSL_VERTEX + WGSL_FRAGMENT)
    },
    "wgsl and glsl": {"a.wgsl": WGSL_VERTEX, "a.frag": GLSL_FRAGMENT},
    "glsl and wgsl": {"a.vert": GLSL_VERTEX, "a.wgsl": WGSL_FRAGMENT},
}


@pytest.fixture(autouse=True)
def own_cache(game):
    game.env["XDG_CACHE_HOME"] = str(game.base / "cache")


@both_backends
@pytest.mark.parametrize("kind", DRAWINGS)
def test_every_language_draws_the_same_picture(game, backend, kind):
    files = DRAWINGS[kind]
    frame = game.capture(DRAW % ", ".join(map(repr, files)), *backend_flags(backend), files=files)
    # The strip covers the left quarter of the upper half, with the texture's first row lowest.
    expected = {(4, 12): (255, 51, 0), (4, 4): (0, 51, 153), (12, 4): (0, 0, 0), (4, 20): (0, 0, 0)}
    assert {at: frame.getpixel(at) for at in expected} == expected


def test_a_slang_semantic_that_no_vertex_stage_gives_is_an_error(game):
    files = {
        "a.slang": SLANG_VERTEX.replace(" float two;", " float two : TWO;")
        + SLANG_FRAGMENT.replace("normal0", "NORMAL1")
    }
    for _ in ("compiled", "from the cache"):
        assert re.search(
            r'a.slang:\d+: the fragment stage takes "at" as NORMAL1, and the vertex stage gives only COLOR0, NORMAL0,',
            game.error('molt.gpu.shader("a.slang")', files=files),
        )


def compute(game, backend, name, source, count, bind=""):
    """The numbers that a compute shader leaves in the buffer `results`."""
    main = f"""
        local gpu = molt.gpu
        return {{ main = function()
          local results = gpu.buffer("results", {count * 4})
          gpu.dispatch(gpu.shader("{name}"), {{ bind = {{ results = results, {bind} }} }})
          print(table.concat(gpu.read(results):wait():numbers(), " "))
        end }}"""
    [line] = game.output(main, *backend_flags(backend), files={name: source}, frames=0)
    return [float(number) for number in line.split()]


@both_backends
def test_wgsl_bindings_with_no_numbers_get_free_ones(game, backend):
    source = """const FIRST = 0; alias Picture = texture_2d<f32>;
        var<uniform> a: f32; @group(0) var<uniform> b: f32; @binding(1) var<uniform> c: f32; var picture: Picture;
        @group(FIRST) @binding(FIRST) var<uniform> d: f32; @group(0) @binding(FIRST + 1) var<uniform> e: f32;
        var<storage, read_write> results: array<f32, 10000>; var<private> own = 6.0;
        @compute @workgroup_size(1) fn main() {
          let all = array(a, b, c, d, e, own, f32(textureDimensions(picture).x));
          for (var i = 0; i < 7; i++) { results[i] = all[i]; }
        }"""
    bind = 'a = 1, b = 2, c = 3, d = 4, e = 5, picture = gpu.target("picture", { width = 7 })'
    assert compute(game, backend, "a.wgsl", source, 10000, bind)[:7] == [1, 2, 3, 4, 5, 6, 7]
    assert re.search("a.wgsl:7: .*oops", game.error(None, files={"a.wgsl": source.replace("all[i]", "oops")}))


class Uniforms:
    """Random nested structs in one language, with a value for them and the expressions that read it back."""

    def __init__(self, language, seed):
        self.language, self.random = language, random.Random(seed)
        self.structs, self.counter = [], itertools.count(1)

    def numbers(self, in_array):
        columns, rows = self.random.choice([1, 1, 1, 2, 3, 4]), self.random.randint(1, 4)
        if self.language == "wgsl" and in_array:
            rows = max(rows, 3)  # an element takes a multiple of 16 bytes
        return ("numbers", columns if rows > 1 else 1, rows, self.random.choice(["float", "int", "uint"]))

    def type(self, depth, in_array=False):
        choice = self.random.random()
        if choice < 0.2 and depth < 2:
            return self.struct(depth + 1, self.random.randint(1, 3))
        if choice < 0.4 and not in_array:
            return ("array", self.type(depth, in_array=True), self.random.randint(1, 3))
        return self.numbers(in_array)

    def struct(self, depth, count):
        members = [(f"m{i}", self.type(depth)) for i in range(count)]
        name, lines, after_struct = f"S{len(self.structs)}", [], True
        for member, kind in members:
            if self.language == "wgsl":
                aligned = after_struct or kind[0] != "numbers" or self.random.random() < 0.2
                attribute = f"@align({self.random.choice([16, 32])})" if aligned else ""
                if kind[0] == "numbers" and self.random.random() < 0.2:
                    attribute += f" @size({self.random.choice([64, 68, 96])})"
                lines.append(f"{attribute} {member}: {self.spell(kind)},")
                after_struct = kind[0] == "struct"
            elif kind[0] == "array":
                lines.append(f"{self.spell(kind[1])} {member}[{kind[2]}];")
            else:
                lines.append(f"{self.spell(kind)} {member};")
        self.structs.append(f"struct {name} {{ {' '.join(lines)} }};")
        return ("struct", name, members)

    def spell(self, kind):
        match kind, self.language:
            case ("struct", name, _), _:
                return name
            case ("array", element, count), _:
                return f"array<{self.spell(element)}, {count}>"
            case ("numbers", 1, rows, scalar), "wgsl":
                return f"vec{rows}{scalar[0]}" if rows > 1 else f"{scalar[0]}32"
            case ("numbers", 1, rows, scalar), "comp":
                return f"{scalar[0]}vec{rows}".removeprefix("f") if rows > 1 else scalar
            case ("numbers", 1, rows, scalar), "slang":
                return f"{scalar}{rows}" if rows > 1 else scalar
            case ("numbers", columns, rows, _), language:
                names = {"wgsl": f"mat{columns}x{rows}f", "comp": f"mat{columns}x{rows}"}
                return names.get(language, f"float{rows}x{columns}")

    def fill(self, kind, path, reads):
        """A Lua value that counts up from 1. `reads` gains an expression for each of its numbers."""
        if kind[0] == "struct":
            parts = [f"{name} = {self.fill(member, f'{path}.{name}', reads)}" for name, member in kind[2]]
        elif kind[0] == "array":
            parts = [self.fill(kind[1], f"{path}[{i}]", reads) for i in range(kind[2])]
        else:
            _, columns, rows, _ = kind
            for column, row in itertools.product(range(columns), range(rows)):
                both = f"[{row}][{column}]" if self.language == "slang" else f"[{column}][{row}]"
                reads.append(path + (both if columns > 1 else f"[{row}]" if rows > 1 else ""))
            parts = [str(next(self.counter)) for _ in range(columns * rows)]
            if rows == 1:
                return parts[0]
        return "{ " + ", ".join(parts) + " }"


COMPUTE = {
    "wgsl": """@group(0) @binding(0) var<uniform> u: %s;
        @group(0) @binding(1) var<storage, read_write> results: array<f32>;
        @compute @workgroup_size(1) fn main() { %s }""",
    "comp": """uniform %s u; buffer Results { float results[]; };
        layout(local_size_x = 1) in; void main() { %s }""",
    "slang": """ConstantBuffer<%s> u; RWStructuredBuffer<float> results;
        [shader("compute")] [numthreads(1, 1, 1)] void main() { %s }""",
}


@both_backends
@pytest.mark.parametrize("language", COMPUTE)
@pytest.mark.parametrize("seed", range(2))
def test_the_gpu_reads_each_number_of_a_random_uniform_where_it_was_put(game, backend, language, seed):
    uniforms, reads = Uniforms(language, seed), []
    top = uniforms.struct(0, 30)
    value = uniforms.fill(top, "u", reads)
    real = "f32" if language == "wgsl" else "float"
    body = "\n".join(f"results[{i}] = {real}({read});" for i, read in enumerate(reads))
    source = "\n".join([*uniforms.structs, COMPUTE[language] % (top[1], body)])
    numbers = compute(game, backend, f"a.{language}", source, len(reads), f"u = {value}")
    assert numbers == list(range(1, len(reads) + 1))


# What naga would refuse or get wrong without help, with its value where `n` is 7.
GLSL_CASES = {
    "(16777217 * n) % 1000": 519,
    "(ivec2(n, 9) % 4).x": 3,
    "-n % 3 * 10 + (ivec2(n) % -4).y": -7,
    "round(float(n)) + trunc(7.9, 2.0)": 76,
    "-uint(n) >> 28": 15,
    "bitCount(uint(n)) + findMSB(uint(n)) + findLSB(uint(n + 1))": 8,
    "normalize(-float(n)) + reflect(float(n), 1.0)": -8,
    "modf(float(n) / -2.0, whole) * 10.0 + whole": -8,
    "min(1.0 / 0.0, float(n))": 7,
    "inverse(mat2(n - 5))[1][1] + matrixCompMult(mat2(n), mat2(2))[0][0]": 14.5,
    "no_last_return(n)": 1,
    "cases(n) * 100 + cases(n - 6) * 10 + cases(n - 5)": 532,
    "HALVED[1][1] * TWICE_STEPS": 3,
    "skew[1][0] + float(on)": 4,
}


@both_backends
def test_glsl_means_what_it_does_in_opengl(game, backend):
    body = "\n".join(f"results[{i}] = float({case});" for i, case in enumerate(GLSL_CASES))
    source = f"""
        layout(local_size_x = 1) in;
        buffer Results {{ float results[]; }};
        uniform int n; uniform mat2 skew = mat2(1, 2, 3, 4); uniform bool on = true;
        layout(constant_id = 0) const int STEPS = 3; const int TWICE_STEPS = STEPS * 2;
        const mat2 HALVING = inverse(mat2(2)), HALVED = HALVING;
        float round(float x) {{ return x * 10.0; }}
        float trunc(float x, float unit) {{ return trunc(x / unit) * unit; }}
        float no_last_return(int x) {{ if (x > 0) return 1.0; }}
        int cases(int x) {{
          int sum = 0;
          switch (x) {{ case 7: default: sum = 5; break; case 1: sum += 1; case 2: sum += 2; }}
          return sum;
        }}
        void main() {{ float whole; {body} }}"""
    numbers = compute(game, backend, "a.comp", source, len(GLSL_CASES), "n = 7")
    assert dict(zip(GLSL_CASES, numbers, strict=True)) == GLSL_CASES


@pytest.mark.parametrize("driver", ["vulkan", "gl", "system"])
def test_a_case_with_several_labels_falls_through(game, driver):
    """It is Mesa 22's lavapipe, as in Debian 12, that needs help with this."""
    if driver == "system":
        manifest = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"), None)
        require(manifest, "mesa-vulkan-drivers")
        game.env["VK_DRIVER_FILES"] = str(manifest)
    source = """
        layout(local_size_x = 1) in; buffer Results { float results[]; };
        void main() {
          for (int i = 0; i < 9; i++) {
            switch (i) {
              case 0: continue;
              case 1: results[i] += 1;
              case 2: case 3: case 4: results[i] += 10; if (i > 3 && results[i] > 0) break;
              case 5: case 6: results[i] += 100;
              case 7: default: results[i] += 1000;
            }
          }
        }"""
    numbers = compute(game, "gl" if driver == "gl" else "vulkan", "a.comp", source, 9)
    assert numbers == [0, 1111, 1110, 1110, 10, 1100, 1100, 1000, 1000]


@both_backends
def test_slang_takes_booleans_and_passes_array_elements(game, backend):
    source = """
        struct Lamp { bool on; float power; };
        uniform Lamp lamps[2]; uniform bool all_on; uniform float weights[2];
        RWStructuredBuffer<float> results;
        float twice(float x) { return x * 2; }
        [shader("compute")] [numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
          results[id.x] = !all_on && lamps[id.x].on ? lamps[id.x].power : twice(weights[id.x]);
        }"""
    bind = (
        "all_on = false, weights = { 3, 4 }, lamps = { { on = true, power = 9 }, { on = false, power = 1 } }"
    )
    assert compute(game, backend, "a.slang", source, 2, bind) == [9, 8]


def test_gl_refuses_a_storage_buffer_that_it_would_lay_out_differently(game):
    source = """struct Spaced { @size(8) a: f32 }
        @group(0) @binding(0) var<storage, read_write> results: array<Spaced>;
        @compute @workgroup_size(1) fn main() { results[1].a = 1; }"""
    assert compute(game, "vulkan", "a.wgsl", source, 4) == [0, 0, 1, 0]
    assert 'a.wgsl:3: the GL back end can\'t leave gaps in the storage buffer "results"' in game.error(
        None, *backend_flags("gl")
    )


def test_gl_says_how_to_sample_a_depth_texture(game):
    source = """var depths: texture_depth_2d; var how: sampler;
        @fragment fn fs() -> @location(0) vec4f { return vec4f(textureSample(depths, how, vec2f(0.5))); }"""
    main = """
        return { width = 8, height = 8, draw = function()
          local gpu = molt.gpu
          local depths = gpu.target("depths", { width = 8, format = "depth" })
          gpu.pass({ target = depths, clear_depth = 0.2 })
          gpu.draw(gpu.shader("a.wgsl"), { bind = { depths = depths, how = gpu.sampler({ filter = "nearest" }) } })
        end }"""
    assert (
        'a.wgsl:2: the GL back end can only compare with a texture_depth_2d; to sample "depths", '
        "declare it as texture_2d<f32>\n"
    ) in game.error(main, *backend_flags("gl"), files={"a.wgsl": source})
    mended = source.replace("texture_depth_2d", "texture_2d<f32>")
    for backend, text in (("vulkan", source), ("gl", mended)):
        assert game.capture(main, *backend_flags(backend), files={"a.wgsl": text}).getpixel((4, 4))[0] == 51


def test_shadertoy_is_told_to_declare_a_cube_channel(game):
    source = "void mainImage(out vec4 O, vec2 U) {\n O = texture(iChannel1, vec3(1, 0, 0)); }"
    main = 'molt.gpu.shader("a.frag") return {}'
    hint = re.search(
        r"a.frag:2: .* `(uniform samplerCube iChannel1;)`", game.error(main, files={"a.frag": source})
    )
    assert game.output(main, files={"a.frag": hint[1] + source}) == []


@both_backends
def test_shadertoy_counts_from_the_bottom_left_and_zeroes_its_variables(game, backend):
    source = """
        vec2 at = gl_FragCoord.xy;
        void mainImage(out vec4 O, vec2 U) {
          for (float i; i++ < 2.;) for (float j, k = .1; j++ < 2.;) O.b += k * dFdy(U.y);
          O.rg += step(16., vec2(U.y, at.y));
        }"""
    main = """
        return { width = 32, height = 32, draw = function()
          molt.gpu.draw(molt.gpu.shader("a.glsl"), { bind = { iResolution = { 32, 32, 1 } } })
        end }"""
    frame = game.capture(main, *backend_flags(backend), files={"a.glsl": source})
    assert [frame.getpixel((4, y)) for y in (15, 16)] == [(255, 255, 102), (0, 0, 102)]


LIVE = {
    "wgsl": (
        '#include "lib/value.wgsl"\n@group(0) @binding(0) var<storage, read_write> results: array<f32>;\n'
        "@compute @workgroup_size(1) fn main() { results[0] = value(); }",
        "\nfn value() -> f32 { return 1.0; }",
    ),
    "glsl": (
        '#include "lib/value.glsl"\nbuffer Results { float results[]; };\n'
        "layout(local_size_x = 1) in; void main() { results[0] = value(); }",
        "\nfloat value() { return 1.0; }",
    ),
    "slang": (
        "import lib.value;\nRWStructuredBuffer<float> results;\n"
        '[shader("compute")] [numthreads(1, 1, 1)] void main() { results[0] = value(); }',
        "\nfloat value() { return 1.0; }",
    ),
}
REPORTING = """
local gpu = molt.gpu
return { main = function()
  while true do
    local results = gpu.buffer("results", 4)
    gpu.dispatch(gpu.shader("fx/a.%s"), { bind = { results = results } })
    print("value " .. gpu.read(results):wait():numbers()[1])
  end
end }
"""


@pytest.mark.parametrize("language", LIVE)
def test_an_edit_to_an_included_file_applies_and_a_bad_one_names_its_line(game, language):
    (shader, library), name = LIVE[language], f"fx/lib/value.{language}"
    running = game.start(REPORTING % language, files={f"fx/a.{language}": shader, name: library.encode()})
    running.wait_for("value 1")
    running.edit("1.0", "2.0", name)
    running.wait_for("value 2")
    running.edit("2.0", "oops", name)
    assert re.search(rf"{name}:2: .*oops", running.wait_for(f"{name}:2"))
    assert running.wait_for("value 2")
    running.edit("oops", "3.0", name)
    running.wait_for("value 3")


def test_slang_imports_come_from_a_zip(game):
    shader, library = LIVE["slang"]
    main = REPORTING.replace("while true do", "do") % "slang"
    game.write_all(main, {"fx/a.slang": shader, "fx/lib/value.slang": library})
    archive = shutil.make_archive(game.base / "packed", "zip", game.path)
    shutil.rmtree(game.path)
    result = game.molt("run", archive, "--headless")
    assert (result.returncode, result.stdout, result.stderr) == (0, "value 1.0\n", "")


def test_doctor_and_a_game_say_whether_slangc_is_there(game):
    report = game.molt("doctor").stdout
    assert re.search(r"^GLSL +ready\nSlang +/.*/slangc$", report, re.MULTILINE)
    game.env["MOLT_SLANGC"] = str(game.base / "none")
    assert re.search(r"^Slang +Slang needs slangc", game.molt("doctor").stdout, re.MULTILINE)
    assert "a.slang: Slang needs slangc" in game.error('molt.gpu.shader("a.slang")', files={"a.slang": SLANG})
