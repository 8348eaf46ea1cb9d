"""The CPack archive, unpacked elsewhere and run as on a machine that never built Molt."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import MOLT, ROOT, require, require_tool
from sounding import encode, sine

BUILD = MOLT.parents[1]
ENVIRONMENT = Path(sys.prefix)
SYSTEM = ("/usr/lib", "/lib")

# The SVG is asked for before there is a window or a device, so that its libraries are loaded first.
GAME = """
local gfx = molt.gfx
local picture = gfx.image("picture.svg")
local game = { width = 128, height = 64 }
function game.draw()
  gfx.clear(0x000080)
  gfx.sprite(picture, 32, 32)
  gfx.text("H", 72, 0, { size = 56, color = 0xffff00 })
end
return game
"""
PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
  <rect width="64" height="16" fill="#ff0000"/>
  <text x="8" y="60" font-family="sans-serif" font-size="48" fill="#00ff00">H</text>
</svg>"""


def play(tree, game, *flags, wrapper=()):
    """Runs `game` with no Vulkan driver, checks its picture, and returns the libraries that were loaded."""
    game.write_all(GAME, {"picture.svg": PICTURE})
    molt = [tree / "bin/molt", "run", *flags, "--no-watch", "--frames", "2", "--capture", "../capture.png"]
    traced = ["env", "LD_DEBUG=libs", f"LD_DEBUG_OUTPUT={game.base}/loader", *molt]
    variables = {"PATH": os.defpath, "HOME": str(game.base), "VK_DRIVER_FILES": "/no/driver.json"}
    result = subprocess.run(
        [*wrapper, *traced], cwd=game.path, env=variables, capture_output=True, timeout=120
    )
    assert result.returncode == 0, result.stderr.decode()

    frame = game.captured()
    assert frame.getpixel((32, 8)) == (255, 0, 0)
    assert frame.getpixel((126, 62)) == (0, 0, 128)
    # Two stems of an H are each at least 3 by 30 pixels in any font at these sizes.
    assert count(frame.crop((64, 0, 128, 64)), (255, 255, 0)) > 180
    if shutil.which("fc-match", path=os.defpath):  # text in an SVG is set in the system's fonts
        assert count(frame.crop((0, 16, 64, 64)), (0, 255, 0)) > 180

    trace = "".join(file.read_text() for file in game.base.glob("loader.*"))
    loaded = {Path(os.path.normpath(path)) for path in re.findall(r"calling init: (.+)", trace)}
    assert [path for path in loaded if not str(path).startswith((str(tree), *SYSTEM))] == []
    return loaded


def count(image, color):
    return sum(pixels for pixels, each in image.getcolors(image.width * image.height) if each == color)


def folders_of(loaded, name):
    return [str(path.parent) for path in loaded if path.name.startswith(name)]


def test_it_draws_with_only_its_own_libraries_and_driver(tree, game):
    loaded = play(tree, game, "--headless")
    for name in ("libSDL3", "liblua", "libstdc++", "libvulkan.so", "libvulkan_lvp", "molt_svg"):
        assert folders_of(loaded, name) == [str(tree / "lib/molt")], name


def test_it_decodes_sound_files(tree, game):
    main = "print(molt.audio.sound('a.ogg').duration) return {}"
    game.write_all(main, {"a.ogg": encode(sine(440, 0.5), "vorbis")})
    molt = [tree / "bin/molt", "run", "--headless", "--frames", "1"]
    variables = {"PATH": os.defpath, "HOME": str(game.base), "LD_DEBUG": "libs"}
    result = subprocess.run(molt, cwd=game.path, env=variables, capture_output=True, text=True, timeout=120)
    assert result.stdout == "0.5\n"
    assert re.search(rf"calling init: {re.escape(str(tree))}\S*/libmolt-sndfile", result.stderr)


def test_it_simulates_rigid_bodies(tree, game):
    game.write(
        "main.lua",
        """
        local ball
        return {
          init = function() ball = molt.physics3d.body({ shape = "sphere" }) end,
          quit = function() print(ball.velocity.y < 0) end,
        }
        """,
    )
    molt = [tree / "bin/molt", "run", "--headless", "--frames", "2"]
    variables = {"PATH": os.defpath, "HOME": str(game.base), "LD_DEBUG": "libs"}
    result = subprocess.run(molt, cwd=game.path, env=variables, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout) == (0, "true\n")
    assert re.search(f"calling init: {re.escape(str(tree))}/.*libmolt-Jolt", result.stderr)


def test_it_compiles_glsl_and_slang(tree, game):
    game.write_all(
        'molt.gpu.shader("a.frag") molt.gpu.shader("a.slang") print("loaded")',
        {
            "a.frag": "void main() { gl_FragColor = vec4(1); }",
            "a.slang": '[shader("fragment")] float4 main() : SV_Target { return 1; }',
        },
    )
    molt = [tree / "bin/molt", "run", "--headless", "--frames", "1"]
    variables = {"PATH": os.defpath, "HOME": str(game.base)}
    result = subprocess.run(molt, cwd=game.path, env=variables, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout) == (0, "loaded\n"), result.stderr


def test_the_bundled_driver_copes_with_an_unusable_runtime_folder(tree, game):
    play(tree, game, "--headless", wrapper=["env", "XDG_RUNTIME_DIR=/no/such/folder"])


def test_a_window_shares_the_systems_x11_with_the_bundled_driver(tree, game):
    require_tool("xvfb-run", "xvfb")
    require_tool("xauth")
    loaded = play(tree, game, wrapper=["xvfb-run", "--auto-servernum"])
    assert folders_of(loaded, "libvulkan_lvp") == [str(tree / "lib/molt")]
    for name in ("libX11.so", "libxcb.so"):
        [folder] = folders_of(loaded, name)
        assert folder.startswith(SYSTEM), name


def test_the_systems_driver_gets_the_systems_libraries(tree, game):
    require(list(Path("/usr/share/glvnd/egl_vendor.d").glob("*mesa*")), "libegl1")
    loaded = play(tree, game, "--headless", "--backend", "gl")
    for name in ("libEGL.so", "libdrm.so", "libexpat.so", "libxcb.so"):
        [folder] = folders_of(loaded, name)
        assert folder.startswith(SYSTEM), name


def test_it_imports_a_model_with_its_own_assimp(tree, tmp_path):
    variables = {"PATH": os.defpath, "LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": f"{tmp_path}/loader"}
    result = subprocess.run(
        [tree / "bin/molt", "doctor"], env=variables, capture_output=True, text=True, timeout=120
    )
    assert re.search(r"Models\W+ready", result.stdout), result.stdout
    trace = "".join(file.read_text() for file in tmp_path.glob("loader.*"))
    [assimp] = re.findall(r"calling init: (.+assimp\.so.*)", trace)
    assert Path(os.path.normpath(assimp)).parent == tree / "lib/molt"


def test_every_library_it_needs_is_bundled_but_glibc_and_libgcc(tree):
    def patchelf(option, file):
        return subprocess.check_output([ENVIRONMENT / "bin/patchelf", option, file], text=True).split()

    libraries = list(tree.glob("lib/molt/**/*.so*"))
    needed = {name for file in (*tree.glob("bin/*"), *libraries) for name in patchelf("--print-needed", file)}
    basic = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s))\.so\.\d")
    assert {name for name in needed if not basic.fullmatch(name)} <= {file.name for file in libraries}


def test_no_file_names_the_environment_or_the_checkout(tree):
    paths = [os.fsencode(path) for path in (ENVIRONMENT, BUILD / "lib", ROOT / "src/core")]
    for file in (*tree.glob("bin/*"), *filter(Path.is_file, tree.glob("lib/**/*"))):
        content = file.read_bytes()
        assert [path for path in paths if path in content] == [], file


def test_it_ships_its_examples_and_a_licence_text_for_each_package(tree):
    share = tree / "share/molt"
    assert (share / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert (share / "README.md").is_file() and (share / "docs/games.md").is_file()
    assert (share / "examples/hello/main.lua").is_file()
    packages = {line.split()[0] for line in (share / "licenses/packages.txt").read_text().splitlines()}
    assert packages >= {"sdl3", "lua", "ruby", "fluidsynth", "librsvg", "libllvm23", "font-ttf-ibm-plex-sans"}
    assert packages == {folder.name for folder in share.glob("licenses/*/")}


def test_it_packs_a_game_with_no_tools(tree, game):
    variables = {"PATH": "", "HOME": str(game.base)}
    game.write(
        "main.lua", 'return { init = function() print(molt.physics3d.body({ shape = "sphere" }) ~= nil) end }'
    )
    subprocess.run([tree / "bin/molt", "pack", game.path, "-o", game.base / "out"], env=variables, check=True)
    packed = [game.base / "out/game", "--headless", "--frames", "1"]
    assert (
        subprocess.run(packed, env=variables, capture_output=True, text=True, timeout=120).stdout == "true\n"
    )


def test_it_packs_for_the_web_if_the_web_kit_was_built(tree, game):
    game.write("main.lua", "")
    variables = {"PATH": "", "HOME": str(game.base)}
    command = [tree / "bin/molt", "pack", game.path, "--web", "-o", game.base / "site"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
    built = (BUILD / "lib/molt/web").exists()
    assert (result.returncode, (game.base / "site/index.html").exists()) == (0 if built else 1, built)
    assert ("engine: lean" if built else "isn't built") in result.stderr
