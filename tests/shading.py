"""Helpers for tests of molt.gpu."""

import textwrap

from drawing import backend_flags, scene

GPU = "local gpu = molt.gpu "

# A square from -1 to 1, moved and scaled by `place`, at depth `place.z`.
SQUARE = """
    @group(0) @binding(0) var<uniform> place: vec4f;
    @group(0) @binding(1) var<uniform> color: vec4f;
    @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        var at = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
        return vec4f(at[i] * place.w + place.xy, place.z, 1);
    }
    @fragment fn paint() -> @location(0) vec4f { return color; }
"""
DRAW_SQUARE = (
    "local function square(x, y, z, half, color, options) options = options or {} options.count = 6 "
    "options.bind = { place = { x, y, z, half }, color = color } gpu.draw(gpu.shader('square.wgsl'), options) end "
)


def fragment(body, declarations=""):
    return f"{declarations}\n@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {{ {body} }}"


def kernel(body, declarations=""):
    return f"{declarations}\n@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{ {body} }}"


def storage(name, kind, index=0, access="read_write"):
    return f"@group(0) @binding({index}) var<storage, {access}> {name}: {kind};\n"


def drawing(draw, **options):
    """A game that draws, with `gpu` and `square` at hand."""
    return scene(draw, **{**options, "top": GPU + DRAW_SQUARE + options.get("top", "")})


def task(body, settings=""):
    """A game whose main task is `body`, from line 1. `show` prints the numbers of what it is given."""
    return (
        f"{GPU} local gfx = molt.gfx {DRAW_SQUARE} local game = {{ width = 8, height = 8, {settings} }} "
        "local function show(source, options) print(table.unpack(gpu.read(source, options):wait():numbers())) end "
        f"function game.main() {textwrap.dedent(body).strip()}\nend return game"
    )


class Gpu:
    """Runs games on one back end."""

    def __init__(self, game, backend):
        self.game, self.flags = game, backend_flags(backend)
        game.write("square.wgsl", SQUARE)

    def picture(self, draw, files=None, flags=(), frames=1, **options):
        return self.game.capture(drawing(draw, **options), *self.flags, *flags, files=files, frames=frames)

    def numbers(self, body, files=None, settings=""):
        """The numbers on each line that the task prints."""
        lines = self.game.output(task(body, settings), *self.flags, files=files, frames=200)
        return [[float(word) for word in line.split()] for line in lines]
