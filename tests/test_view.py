"""molt view."""

import subprocess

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
from harness import MOLT, PATIENCE
from PIL import Image, ImageStat
from xserver import XServer, eventually


def view(game, name, *flags, frames=1):
    return game.molt(
        "view",
        game.path / name,
        "--headless",
        "--frames",
        frames,
        "--capture",
        game.base / "capture.png",
        *flags,
    )


def test_a_capture_is_the_picture_itself(game):
    picture = Image.frombytes("RGB", (7, 5), bytes(range(105)))
    game.write("ü ber.png", picture)
    assert view(game, "ü ber.png").returncode == 0
    assert (game.captured().size, game.captured().tobytes()) == (picture.size, picture.tobytes())


def test_a_picture_is_fitted_to_the_window_with_crisp_pixels(game):
    game.write("a.png", quarters((2, 2)))
    view(game, "a.png", "--size", "100x60")
    image = game.captured()
    assert image.getbbox() == (20, 0, 80, 60) and colors(image) == {BLACK, RED, GREEN, BLUE, YELLOW}
    assert corners(image.crop(image.getbbox())) == [RED, GREEN, BLUE, YELLOW]


def test_an_svg_is_sharp_over_checks(game):
    game.write("a.svg", svg('<rect x="2" y="2" width="4" height="4" fill="#fff"/>'))
    view(game, "a.svg", "--size", "96x96")
    image = game.captured()
    assert box_of(image, WHITE) == (24, 24, 72, 72) and len(colors(image)) == 3
    assert image.getpixel((6, 6)) == image.getpixel((18, 18)) != image.getpixel((18, 6))


def test_what_is_not_an_image_is_refused_by_name(game):
    game.write("a.png", b"just words")
    for name in ("a.png", "missing.png", "."):
        result = view(game, name)
        assert result.returncode == 1 and (game.path / name).name in result.stderr


# Each is red to the right of the middle and green above it. Blue is the number of the frame.
SHADERS = {
    "toy.frag": """
        void mainImage(out vec4 color, in vec2 at) {
            color = vec4(step(0.5, at / iResolution.xy), iTime * 60. / 255., 0);
        }""",
    "plain.glsl": """
        uniform float time, unset; uniform vec2 resolution; in vec2 uv; out vec4 color;
        void main() { color = vec4(uv.x * resolution.x > 20., uv.y < 0.5, time * 60. / 255. + unset, 1); }""",
    "plain.slang": """
        uniform float time; uniform float2 resolution;
        [shader("fragment")] float4 main(float4 at : SV_Position) : SV_Target {
            return float4(at.x > resolution.x / 2, at.y < resolution.y / 2, time * 60 / 255, 1);
        }""",
    "quad.wgsl": """
        struct Out { @builtin(position) position: vec4f, @location(0) at: vec2f }
        @group(0) @binding(0) var<uniform> time: f32;
        @vertex fn corner(@builtin(vertex_index) i: u32) -> Out {
            let at = array(vec2f(-1), vec2f(1, -1), vec2f(-1, 1), vec2f(-1, 1), vec2f(1, -1), vec2f(1))[i];
            return Out(vec4f(at, 0, 1), at);
        }
        @fragment fn main(in: Out) -> @location(0) vec4f {
            return vec4f(step(vec2f(0), in.at), time * 60 / 255, 1);
        }""",
}


@both_backends
@pytest.mark.parametrize("name", SHADERS)
def test_a_shader_fills_the_window(game, name, backend):
    game.write(name, SHADERS[name])
    result = view(game, name, "--size", "40x20", *backend_flags(backend), frames=3)
    assert (result.returncode, result.stderr) == (0, "")
    image = game.captured()
    assert corners(image) == [(0, 255, 3), (255, 255, 3), (0, 0, 3), (255, 0, 3)]
    assert box_of(image, (255, 255, 3)) == (20, 0, 40, 10)


@both_backends
def test_a_shaders_textures_are_noise_or_a_test_picture(game, backend):
    game.write(
        "a.frag",
        """
        uniform sampler2D photo; uniform samplerCube iChannel1; uniform sampler3D iChannel2;
        void mainImage(out vec4 color, in vec2 at) {
            vec2 uv = at / iChannelResolution[0].xy;
            color = vec4(texture(photo, uv).r, texture(iChannel0, uv).g,
                         (texture(iChannel1, vec3(uv, 1)).r + texture(iChannel2, uv.xyx).r) / 2., 1);
        }""",
    )
    assert view(game, "a.frag", "--size", "512x16", *backend_flags(backend)).stderr == ""
    image = game.captured()
    assert [image.getpixel((x, 8))[0] for x in (0, 100, 255, 356)] == near([0, 100, 255, 100])
    # Evenly random bytes have a mean of 127.5 and a deviation of 74.
    noise = ImageStat.Stat(image)
    assert (noise.mean[1], noise.stddev[1]) == near((127.5, 74), 4) and noise.stddev[2] > 20


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "@vertex fn v(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }",
            'vertex buffer for "at"',
        ),
        ("@compute @workgroup_size(1) fn main() {}", "no vertex or fragment entry point"),
        (
            "@group(0) @binding(0) var<storage> all: vec4f; @fragment fn f() -> @location(0) vec4f { return all; }",
            'storage buffer "all"',
        ),
        ("// one\n@fragment fn f() -> @location(0) vec4f { return oops; }", "a.wgsl:2"),
    ],
)
def test_a_shader_that_cannot_be_shown_says_why(game, source, words):
    game.write("a.wgsl", source)
    result = view(game, "a.wgsl")
    assert result.returncode == 1 and "a.wgsl" in result.stderr and words in result.stderr


@pytest.fixture
def x(game):
    with XServer(game.base) as server:
        game.env["DISPLAY"] = server.name
        yield server


@pytest.fixture
def open_viewer(game, x):
    """Opens a.frag in a window of 200×200, and gives a function that reads what Molt has said."""
    log, started = game.base / "log", []

    def start(source):
        game.write("a.frag", source)
        with log.open("w") as said:
            command = [MOLT, "view", game.path / "a.frag", "--size", "200x200"]
            started.append(subprocess.Popen(command, env=game.env, stderr=said))
        x.focused("a.frag")
        return log.read_text

    yield start
    for process in started:
        process.terminate()
        assert process.wait(PATIENCE) == 0


def toy(color):
    return f"void mainImage(out vec4 color, in vec2 at) {{\n  color = vec4({color}, 1);\n}}"


def test_a_shader_is_shown_once_it_is_fixed_and_kept_when_it_breaks(game, x, open_viewer):
    said = open_viewer(toy("oops"))
    eventually(lambda: "a.frag:2" in said(), True)
    game.write("a.frag", toy("1, 0, 0"))
    eventually(lambda: colors(x.grab((200, 200))), {RED})

    game.write("a.frag", "// one\n" + toy("oops"))
    eventually(lambda: "a.frag:3" in said(), True)
    eventually(lambda: len(colors(x.grab((200, 200)))) > 2, True)
    assert RED in colors(x.grab((200, 200)))

    game.write("a.frag", toy("0, 0, 1"))
    eventually(lambda: colors(x.grab((200, 200))), {BLUE})


def test_a_shader_follows_the_mouse_as_on_shadertoy(x, open_viewer):
    color = "(at.x < 50. ? iMouse.xyx : at.x < 100. ? iMouse.zwz : at.x < 150. ? -iMouse.zwz : mouse) / 255."
    x.do("mousemove 900 700")
    open_viewer("uniform vec3 mouse;" + toy(color))

    def shows(moves, last, down_at, was_down_at, mouse):
        x.do(moves)
        wanted = [(*last, last[0]), (*down_at, down_at[0]), (*was_down_at, was_down_at[0]), mouse]
        eventually(lambda: [x.pixel(left, 5) for left in (5, 55, 105, 155)], wanted)

    shows("mousemove 30 40", (0, 0), (0, 0), (0, 0), (30, 40, 0))
    shows("mousedown 1", (30, 160), (30, 0), (0, 160), (30, 40, 1))
    shows("mousemove 70 90", (70, 110), (30, 0), (0, 160), (70, 90, 1))
    shows("mouseup 1", (70, 110), (0, 0), (30, 160), (70, 90, 0))
    shows("mousemove 10 20", (70, 110), (0, 0), (30, 160), (10, 20, 0))
