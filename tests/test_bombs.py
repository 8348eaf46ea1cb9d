"""Past a limit of docs/limits.md comes a clear refusal, in bounded memory. Just within one, things work."""

import gzip
import json
import os
import struct
import zlib

import bombs
import pytest
from bombs import MIB
from harness import MOLT, PATIENCE
from peaks import run_measured

pytestmark = pytest.mark.skipif("sanitize" in MOLT.parts, reason="a sanitizer's memory can't be capped")


def capped(game, *words, cap=4096):
    # So that the address space doesn't depend on the number of cores.
    env = game.env | {"LP_NUM_THREADS": "2", "RAYON_NUM_THREADS": "2", "MALLOC_ARENA_MAX": "2"}
    return run_measured(env, *words, "--frames", 1, cap=cap, patience=5 * PATIENCE)


LOADERS = {
    "png jpg gif webp bmp svg svgz": "molt.gfx.image",
    "woff": "molt.gfx.font",
    "flac": "molt.audio.sound",
    "gltf": "molt.gfx3d.model",
    "wgsl frag slang": "molt.gpu.shader",
    "json": "molt.files.data",
    "lua": "dofile",
}


def load(game, name, content):
    """Runs a game that opens the file. `content` may be a dictionary of files, or a number of zero bytes."""
    ending = name.partition(".")[2]
    for path, each in (content if isinstance(content, dict) else {name: content}).items():
        with (game.path / path).open("wb") as file:
            file.truncate(each) if isinstance(each, int) else file.write(
                each.encode() if isinstance(each, str) else each
            )
    if ending == "zip":
        return capped(game, game.path / name)
    call = next(call for endings, call in LOADERS.items() if ending in endings.split())
    game.write("main.lua", f"return {{ time_limit = 1000, init = function() {call}('{name}') end }}")
    return capped(game, game.path)


def case(title, *values):
    return pytest.param(*values, id=title)


def including(ending, count, last):
    """A shader that includes `count` files, each of 3 MiB."""
    parts = {f"{i}.{ending}": f"//{'.' * 3 * MIB}\n" for i in range(count)}
    return {f"a.{ending}": "".join(f'#include "{name}"\n' for name in parts) + last, **parts}


def macros(first, levels=40):
    return bombs.doubling(f"#define M0 {first}\n", "#define M{0} M{1} M{1}\n", levels) + f"M{levels}\n"


def gltf_of_zeros(count):
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": count}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}],
        }
    )


KERNEL = "@compute @workgroup_size(1) fn main() {}"
FRAGMENT = "out vec4 color; void main() { color = vec4(1); }"
SQUARE = '<rect width="100%" height="100%" fill-opacity="0.5"/>'
# Peaks are in MiB. The software driver takes about 15, and the compiler of GLSL 50 more.
SMALL = 150

# fmt: off
BOMBS = [
    case("a zip's entry over the limit", "a.zip", lambda: bombs.zip_of([("a.bin", 3000 * MIB, bombs.deflated_zeros(3000))]),
         "a.bin: is 3145728000 bytes, over the limit of 1 GiB", SMALL),
    case("a zip's entry that says it is small", "a.zip", lambda: bombs.zip_of([("a.bin", 10, bombs.deflated_zeros(3000))]),
         "a.bin: is damaged", SMALL),
    case("a zip's entry that says it is large", "a.zip", lambda: bombs.zip_of([("a.bin", 1000 * MIB, bombs.deflated_zeros(1))]),
         "a.bin: is damaged", SMALL),
    case("70,000 entries that share one bomb", "a.zip",
         lambda: bombs.zip_of([("a.bin", 2000 * MIB, bombs.deflated_zeros(2000))]
                              + [(f"{i}", 2000 * MIB, None) for i in range(70_000)]),
         "a.bin: is 2097152000 bytes, over the limit", SMALL),
    case("a zip that claims a billion entries", "a.zip", lambda: bombs.zip_of([], count=10**9), "a.zip: ", SMALL),
    case("a zip of too many files", "a.zip", lambda: bombs.zip_of_empty_files(33),
         "a.zip: its list of files is over the limit", SMALL),
    case("the same, with bytes after its end", "a.zip", lambda: bombs.zip_of_empty_files(33) + bytes(65536),
         "a.zip: its list of files is over the limit", SMALL),
    case("a PNG of too many pixels", "a.png", lambda: bombs.black_png(8193), "the limit is 8192 a side", SMALL),
    case("a PNG whose data goes on after its pixels", "a.png", lambda: bombs.png(1, zlib.compress(bytes(2 * MIB), 0)),
         "over 1 MiB more data than its pixels need", SMALL),
    case("a PNG of one pixel and 100 GB", "a.png", lambda: bombs.png(1, b"\x78\x9c" + bombs.deflated_zeros(100_000)),
         "over 1 MiB more data than its pixels need", 300),
    case("a JPEG of endless scans", "a.jpg", lambda: bombs.jpeg_of_scans(10_000), "too many progressive scans", SMALL),
    case("a GIF whose frame is far off its screen", "a.gif",
         lambda: b"GIF89a\1\0\1\0\x80\0\0" + bytes(6) + b"," + struct.pack("<4H", 65000, 65000, 1, 1) + b"\0\2\2D\1\0;",
         "65001x65001 pixels, and the limit is 8192", SMALL),
    case("a WebP with a vast canvas", "a.webp", lambda: b"RIFF\x16\0\0\0WEBPVP8X\n\0\0\0" + bytes(4) + b"\xff" * 6,
         "the limit is 8192 a side", SMALL),
    case("a BMP of one run", "a.bmp", lambda: b"BM" + struct.pack("<8x2I2i2HI24x2B", 58, 40, 2**31 - 1, -(2**31), 1, 8, 1, 0, 1),
         "the limit is 8192 a side", SMALL),
    case("a gzipped SVG", "a.svgz", lambda: gzip.compress(b"")[:10] + bombs.deflated_zeros(3000) + struct.pack("<2I", 0, MIB),
         "unpacks to over 64 MiB", SMALL),
    case("a long SVG", "a.svg", lambda: bombs.svg(" " * 64 * MIB), "an SVG can have at most 64 MiB", 300),
    case("an SVG of entities", "a.svg", bombs.svg_of_entities, "invalid SVG", SMALL),
    case("an SVG of deep groups", "a.svg", lambda: bombs.svg("<g>" * 100_000 + "</g>" * 100_000), "SVG", SMALL),
    case("an SVG of empty uses", "a.svg", lambda: bombs.svg_of_uses("", 64), "SVG", SMALL),
    case("an SVG of painted uses", "a.svg", lambda: bombs.svg_of_uses(SQUARE, 1000),
         "drawing the SVG takes over 5 seconds", SMALL),
    case("an SVG of many layers of paint", "a.svg", lambda: bombs.svg(SQUARE * 200_000, 1000),
         "drawing the SVG takes over", 1300),
    case("an SVG of one tangled path", "a.svg", bombs.svg_of_tangle, "drawing the SVG takes over", 700),
    case("an SVG of filters", "a.svg", lambda: bombs.svg_of_filters(10_000), "drawing the SVG takes over 576 MiB", 800),
    case("an SVG that holds a vast PNG", "a.svg", lambda: bombs.svg_holding(bombs.black_png(20_000)),
         "drawing the SVG takes over 512 MiB", 800),
    case("a WOFF", "a.woff", lambda: bombs.woff(3000), "the font unpacks to over 256 MiB", SMALL),
    case("a FLAC of too many hours", "a.flac", lambda: bombs.silent_flac(10, 6000), "over 6 hours long", SMALL),
    case("a FLAC of hours that hides its length", "a.flac", lambda: bombs.silent_flac(1000, 0),
         "it doesn't state its true length", SMALL),
    case("a glTF of a billion zeros", "a.gltf", lambda: gltf_of_zeros(10**9), "count is 1000000000; it must be from 1", SMALL),
    case("a glTF of deep lists", "a.gltf", lambda: '{"asset": {"version": ' + "[" * 200_000 + "]" * 200_000 + "}}",
         "a.gltf: ", SMALL),
    case("a long shader", "a.wgsl", lambda: 4 * MIB + 1, "a shader's file can have at most 4 MiB", SMALL),
    case("WGSL of long includes", "a.wgsl", lambda: including("wgsl", 3, KERNEL),
         "a.wgsl:3: a shader can have at most 8 MiB", SMALL),
    case("GLSL of long includes", "a.frag", lambda: including("frag", 3, FRAGMENT),
         "a.frag:3: a shader can have at most 8 MiB", SMALL),
    case("Slang of long includes", "a.slang", lambda: including("slang", 3, ""),
         "a.slang:3: a shader can have at most 8 MiB", SMALL),
    case("WGSL of many unnumbered samplers", "a.wgsl", lambda: "".join(f"var s{i}: sampler;" for i in range(1001)),
         "at most 1000 buffers, textures and samplers", SMALL),
    case("GLSL's macros that double", "a.frag", lambda: macros("x" * 1000),
         "a.frag: expanding its macros takes over", 700),
    case("GLSL's macros that double a little less", "a.frag", lambda: macros("x" * 1000, 14),
         "a.frag: a shader can have at most 8 MiB", SMALL),
    case("GLSL's macros that double nothing", "a.frag", lambda: macros(""),
         "a.frag: expanding its macros takes over 3 seconds", SMALL),
    case("GLSL's macros that overflow the stack", "a.frag", lambda: "#if " + "!" * 1_000_000 + "1\n#endif\n",
         "a.frag: expanding its macros ran out of stack", SMALL),
    case("GLSL's constants that double", "a.frag",
         lambda: bombs.doubling("struct S0 { mat4 m; }; const S0 c0 = S0(mat4(1));",
                                "struct S{0} {{ S{1} a, b; }}; const S{0} c{0} = S{0}(c{1}, c{1});", 40) + FRAGMENT,
         "a.frag: compiling it takes over", 1500),
    case("GLSL's declaration that never ends", "a.frag", lambda: FRAGMENT + " uniform" * 20_000,
         "a.frag:1: this declaration is too long", SMALL),
    case("Slang's macros that double", "a.slang", lambda: macros("x"), "slangc ", 1300),
    case("long JSON", "a.json", lambda: 256 * MIB + 1, "a.json: a JSON file can have at most 256 MiB", 450),
    case("deep JSON", "a.json", lambda: "[" * MIB, "nested more than 200 deep", SMALL),
    case("a long script", "a.lua", lambda: 64 * MIB + 1, "a.lua: a script can have at most 64 MiB", 300),
    case("a deep script", "a.lua", lambda: "return " + "{" * MIB, "overflow", SMALL),
]

WITHIN = [
    case("a zip of many files", "a.zip", lambda: bombs.zip_of_empty_files(31), 400),
    case("a PNG with gigabytes of text", "a.png",
         lambda: bombs.black_png(1, b"zTXta\0\0\x78\x9c" + bombs.deflated_zeros(3000)), SMALL),
    case("a PNG with some data after its pixels", "a.png", lambda: bombs.png(1, zlib.compress(bytes(MIB - 1000), 0)), SMALL),
    case("a JPEG of 100 scans", "a.jpg", lambda: bombs.jpeg_of_scans(100), SMALL),
    case("a GIF with the largest screen", "a.gif",
         lambda: b"GIF89a\0\x20\0\x20\x80\0\0" + bytes(6) + b"," + struct.pack("<4H", 0, 0, 1, 1) + b"\0\2\2D\1\0;", 450),
    case("an SVG of some filters", "a.svg", lambda: bombs.svg_of_filters(10), SMALL),
    case("a FLAC of nearly 6 hours", "a.flac", lambda: bombs.silent_flac(5270, 5270), SMALL),
    case("a FLAC of minutes that hides its length", "a.flac", lambda: bombs.silent_flac(100, 0), SMALL),
    case("WGSL of includes", "a.wgsl", lambda: including("wgsl", 2, KERNEL), SMALL),
    case("GLSL of includes", "a.frag", lambda: including("frag", 2, FRAGMENT), SMALL),
    case("the longest script", "a.lua", lambda: b"--".ljust(64 * MIB), 400),
    case("the longest JSON", "a.json", lambda: b"[]".ljust(256 * MIB), 1000),
]
# fmt: on


@pytest.mark.parametrize(("name", "make", "message", "most"), BOMBS)
def test_a_bomb_is_refused(game, name, make, message, most):
    code, said, peak = load(game, name, make())
    assert code == 1 and said.startswith("molt: error: ") and message in said, said[:1000]
    assert peak < most


@pytest.mark.parametrize(("name", "make", "most"), WITHIN)
def test_a_file_within_the_limits_loads(game, name, make, most):
    code, said, peak = load(game, name, make())
    assert (code, said) == (0, "")
    assert peak < most


@pytest.mark.parametrize("level", [b"\5\1\0", b"\5" + (b"\xff" * 8 + b"\x7f") * 2], ids=["deep", "vast"])
def test_a_save_that_claims_too_much_is_damaged(game, level):
    game.output("return { id = 'g', init = function() molt.save.write('a', {}) end }")
    [file] = game.base.glob("data/**/a.save")
    file.write_bytes(bombs.save(level * 100_000))
    game.write("main.lua", "return { id = 'g', init = function() molt.save.read('a') end }")
    code, said, peak = capped(game, game.path)
    assert code == 1 and 'the save "a" is damaged' in said and peak < 350


def test_a_replay_too_long_for_the_memory_is_refused_at_a_line(game):
    game.write_all("return {}", {"long": b"molt-replay 1\n" + b"1 end\n" * 3_000_000})
    code, said, _ = capped(game, game.path, "--replay", game.path / "long", cap=500)
    assert code == 1 and "long:" in said and "out of memory: this needs" in said


@pytest.mark.parametrize(
    "each",
    [
        case("images", "kept[i] = gfx.image(i .. '.png')"),
        case("images from pixels", "kept[i] = gfx.image_from_pixels('i' .. i, 2048, 2048, bytes)"),
        case("targets", "kept[i] = gfx.target('t' .. i, 8192, 8192) gfx.draw_to(kept[i], gfx.clear)"),
        case("tile maps", "kept[i] = molt.world.TileMap({ tile_width = 1, columns = 4096, rows = 4096 })"),
        case("meshes", "kept[i] = molt.gfx3d.torus({ radius = i, segments = 512 })"),
        case("particles", "molt.world.burst(0, 0, 0, { limit = 1e6 }):get('Particles'):burst(1e6)"),
    ],
)
def test_more_allowed_things_than_there_is_memory_for_is_an_error(game, each):
    """The message is that of the check which also heeds the machine's memory, where no allocation would fail."""
    game.write("1.png", bombs.black_png(4096))
    for i in range(2, 101):
        os.link(game.path / "1.png", game.path / f"{i}.png")
    game.write(
        "main.lua",
        f"""
        local gfx, kept, bytes = molt.gfx, {{}}, ("x"):rep(16 << 20)
        return {{ time_limit = 1000, draw = function() for i = 1, 100 do {each} end end }}
        """,
    )
    code, said, _ = capped(game, game.path, cap=1400 if "target" in each else 700)
    assert code == 1 and "out of memory: this needs" in said, said
