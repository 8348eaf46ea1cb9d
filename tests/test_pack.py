"""`molt pack`, and its games run as on a machine that has neither the checkout nor the environment."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from harness import MOLT, PATIENCE, ROOT, Folder, require
from isolation import ABSENT, can_isolate, elsewhere
from PIL import Image
from sounding import encode, hertz, level, read_wav, sine
from terminal import Pty
from xserver import XServer, eventually

NO_VULKAN = {"VK_DRIVER_FILES": "/no/driver.json"}
NO_DRIVERS = {**NO_VULKAN, "__EGL_VENDOR_LIBRARY_FILENAMES": "/no/driver.json"}
HEADLESS = ("--headless", "--frames", "1")

# It does what its argument says, in ways that packing can't see.
OBEDIENT = """
local game = { title = "Obedient", width = 64, height = 32 }
function game.init() if molt.args[1] then assert(load(molt.args[1], "=order"))() end end
function game.draw() molt.gfx.clear(0x000080) molt.gfx.rect(0, 0, 16, 16, 0xff0000) end
return game
"""
SLANG = {
    "fx/paint.slang": 'import tint;\n[shader("fragment")] float4 main() : SV_Target { return tint(); }',
    "fx/tint.slang": 'float4 tint() {\n#include "green.slang"\n}',
    "fx/green.slang": "return float4(0, 1, 0, 1);",
}


def pack(game, main="", files=None, to="out", code=0):
    """Returns what Molt said."""
    game.write_all(main, files)
    result = game.molt("pack", game.path, "-o", to)
    assert result.returncode == code, result.stderr
    assert not list(game.base.rglob(".molt-pack-*"))
    return result.stderr


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Runs a packed program there, or where the system allows no such namespace, only from another folder.

    It is shown none of the machine's Vulkan drivers, so that every machine draws with Mesa's OpenGL.
    """
    home = tmp_path_factory.mktemp("player")

    def run(*command, **variables):
        for trace in home.glob("loader.*"):
            trace.unlink()
        loader = {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": f"{home}/loader"}
        env = {"PATH": os.defpath, "HOME": str(home), **NO_VULKAN, **loader, **variables}
        command = elsewhere(*command) if can_isolate() else command
        result = subprocess.run(command, cwd="/", env=env, capture_output=True, text=True, timeout=PATIENCE)
        searched = "".join(trace.read_text() for trace in home.glob("loader.*"))
        assert "libSDL3" in searched
        assert [folder for folder in ABSENT if f"{folder}/" in searched] == []
        return result

    return run


@pytest.fixture(scope="module")
def obedient(tmp_path_factory):
    """The program of a pack that has no modules. Tests leave it as it is."""
    game = Folder(tmp_path_factory.mktemp("obedient"))
    assert "modules: none" in pack(game, OBEDIENT)
    yield game.base / "out/game"
    shutil.rmtree(game.base)


@pytest.fixture(autouse=True)
def free_the_disk(tmp_path):
    yield
    shutil.rmtree(tmp_path)


@pytest.fixture
def system_driver():
    require(list(Path("/usr/share/glvnd/egl_vendor.d").glob("*mesa*")), "libegl1")


def zipped(folder):
    with zipfile.ZipFile(folder / "game.zip") as archive:
        return [name for name in archive.namelist() if name != ".molt/pack.json"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def picture(path):
    with Image.open(path) as image:
        return image.convert("RGB")


def test_packs_are_played_where_the_checkout_and_the_environment_are_out_of_sight():
    if not can_isolate():
        pytest.skip("needs user namespaces, without which packs are only watched for what they load")
    for file in (__file__, sys.executable, MOLT):
        assert subprocess.run(elsewhere("test", "-e", file), check=False).returncode == 1, file
    assert subprocess.run(elsewhere("test", "-e", "/bin/sh"), check=False).returncode == 0


def test_a_text_game_starts_in_the_terminal_with_the_systems_terminfo_and_no_driver(game):
    pack(game, 'return { host = "terminal", draw = function() molt.term.print(0, 0, "packed") end }')
    out = game.base / "out"
    with zipfile.ZipFile(out / "game.zip") as archive:
        assert json.loads(archive.read(".molt/pack.json"))["host"] == "terminal"
    program, *words = elsewhere(out / "game") if can_isolate() else [out / "game"]
    with Pty(game, *words, program=program, TERM="tmux-256color", **NO_DRIVERS) as pty:
        pty.wait_for(b"packed")
        pty.send(b"\x03")
        assert pty.exit_code() == 0


def test_hello_is_a_small_archive_that_draws_the_same_and_is_the_same_each_time(game, play, system_driver):
    hello, archive = ROOT / "examples/hello", game.base / "new/out.tar.gz"
    assert game.molt("pack", hello, "-o", archive).returncode == 0
    first = archive.read_bytes()
    assert len(first) < 20_000_000
    assert game.molt("pack", hello, "-o", archive).returncode == 0
    assert archive.read_bytes() == first

    with tarfile.open(archive) as tar:
        tar.extractall(game.base / "un packed", filter="data")
    top = game.base / "un packed/hello"
    assert sorted(path.name for path in top.iterdir()) == ["game.zip", "hello", "lib", "licenses"]
    flags = (*HEADLESS, "--backend", "gl", "--capture")
    assert play(top / "hello", *flags, game.base / "packed.png").returncode == 0
    assert game.molt("run", hello, *flags, "capture.png").returncode == 0
    assert picture(game.base / "packed.png") == game.captured()


@pytest.mark.parametrize(
    ("name", "modules"), [("showcase", "svg"), ("toybox", "physics, svg"), ("deferred", "none")]
)
def test_an_example_looks_and_sounds_the_same_packed(game, play, system_driver, name, modules):
    example = ROOT / "examples" / name
    said = game.molt("pack", example, "-o", "out").stderr
    assert re.fullmatch(f"molt: packed .* modules: {modules}\n", said)

    def flags(stem):
        files = ("--capture", game.base / f"{stem}.png", "--audio-out", game.base / f"{stem}.wav")
        return ("--headless", "--frames", "20", "--size", "320x180", "--backend", "gl", *files)

    result = play(game.base / "out" / name, *flags("packed"))
    assert (result.returncode, result.stderr) == (0, "")
    assert game.molt("run", example, *flags("loose")).returncode == 0
    assert picture(game.base / "packed.png") == picture(game.base / "loose.png")
    assert read_wav(game.base / "packed.wav") == read_wav(game.base / "loose.wav")


def test_it_saves_records_replays_and_profiles_with_no_driver(game, obedient, play):
    order = """local runs = (molt.save.read("s") or { 0 })[1] + 1
        molt.save.write("s", { runs }) molt.profile.zone("mine", print, runs, math.random(1e9))"""

    def run(*words):
        result = play(obedient, *HEADLESS, *words, XDG_DATA_HOME=str(game.base), **NO_DRIVERS)
        assert result.returncode == 0, result.stderr
        assert re.fullmatch("molt: warning: found no graphics driver.*\n", result.stderr)
        return result.stdout.split()

    replay, trace = game.base / "a.replay", game.base / "trace.json"
    assert run("--", order)[0] == "1"
    recorded = run("--seed", "5", "--record", replay, "--", order)
    assert recorded[0] == "2"
    assert run("--replay", replay, "--profile", trace) == recorded
    assert '"mine"' in json.dumps(json.loads(trace.read_text()))
    assert run("--", order)[0] == "3"


def test_it_has_no_tests_to_declare(obedient, play):
    result = play(obedient, *HEADLESS, "--", 'molt.test("a", print)')
    assert result.returncode == 1
    assert "only under `molt test`" in result.stderr


def test_every_kind_of_sound_is_heard_and_its_codecs_are_licensed(game, play, system_driver):
    kinds = {"wav": 300, "vorbis": 400, "opus": 500, "flac": 600, "mp3": 700}
    main = "return { init = function() molt.audio.play(molt.args[1]) end }"
    said = pack(game, main, {kind: encode(sine(pitch, 0.3), kind) for kind, pitch in kinds.items()})
    assert re.fullmatch("molt: packed .* modules: sound\n", said)
    for kind, pitch in kinds.items():
        flags = ("--headless", "--frames", "15", "--audio-out", game.base / "out.wav")
        result = play(game.base / "out/game", *flags, "--", kind)
        assert (result.returncode, result.stderr) == (0, "")
        heard = read_wav(game.base / "out.wav")[0][2400:]
        assert (hertz(heard), level(heard)) == pytest.approx((pitch, 0.5), rel=0.08), kind
    for package in ("libsndfile", "libvorbis", "libogg", "libopus", "libflac", "mpg123", "lame"):
        assert contents(game.base / "out/licenses" / package), package


@pytest.mark.parametrize("kind", ["wav", "vorbis", "flac", "mp3"])
def test_a_sound_is_known_by_its_content(game, kind):
    assert pack(game, files={"a.dat": encode(sine(440, 0.1), kind)}).endswith("modules: sound\n")


def test_what_only_resembles_a_sound_file_adds_no_module(game):
    Image.new("RGB", (1, 1)).save(game.path / "a.webp")
    Image.new("RGB", (1, 1)).save(game.path / "a.jpg")
    files = {"wide.txt": "text".encode("utf-16"), "short": b"RIFF", "empty": b"", "tests/a.wav": ""}
    main = 'local beep = molt.audio.sound_from_samples("beep.wav", { 0, 1 })'
    assert pack(game, main, files).endswith("modules: none\n")


def test_a_renamed_game_runs_through_a_link_and_keeps_its_data_folder(game, obedient, play, system_driver):
    shutil.copytree(obedient.parent, game.base / "moved")
    (game.base / "moved/game").rename(game.base / "moved/other")
    (game.base / "link").symlink_to("moved/other")
    order = 'io.open("score", "w"):write("9"):close() molt.quit(7)'
    result = play(game.base / "link", *HEADLESS, "--", order, XDG_DATA_HOME=str(game.base))
    assert result.returncode == 7, result.stderr
    assert (game.base / "molt/game/score").read_text() == "9"


def test_it_takes_the_flags_of_run_but_never_watches(obedient, play):
    assert play(obedient, "--frames", "0").returncode == 2
    assert play(obedient, "doctor").returncode == 2
    result = play(obedient, "--headless", "--watch", "--", "error('broken')")
    assert result.returncode == 1
    assert "doesn't watch" in result.stderr
    assert "order:1: broken" in result.stderr


def test_it_draws_in_a_window_and_shows_an_error_in_a_dialog(game, obedient, play, system_driver):
    with XServer(game.base) as screen:
        result = play(obedient, "--frames", "2", "--capture", game.base / "capture.png", DISPLAY=screen.name)
        assert result.returncode == 0, result.stderr
        assert [game.captured().getpixel(at) for at in [(8, 8), (40, 8)]] == [(255, 0, 0), (0, 0, 128)]

        # It would wait for its dialog, if it had one.
        assert play(obedient, "--headless", "--", "error('broken')", DISPLAY=screen.name).returncode == 1

        command = [obedient, "--", "error('broken')"]
        with subprocess.Popen(command, env=screen.env, stderr=subprocess.PIPE, text=True) as process:
            try:
                screen.focused("game: error")
                assert process.poll() is None
                eventually(lambda: (screen.do("key Return"), process.poll())[1], 1)
            finally:
                process.kill()
            assert "order:1: broken" in process.stderr.read()


def test_f1_is_the_games_own(game, obedient, play, system_driver):
    def capture(*flags):
        flags = [
            "--headless",
            "--frames",
            "2",
            "--size",
            "320x180",
            "--capture",
            game.base / "capture.png",
            *flags,
        ]
        assert play(obedient, *flags).returncode == 0
        return game.captured().tobytes()

    (game.base / "f1.replay").write_text("molt-replay 1\n1 key down f1\n")
    assert capture("--replay", game.base / "f1.replay") == capture() != capture("--", "molt.debug.show(true)")


def test_with_no_driver_it_says_what_to_install(game, obedient, play):
    result = play(obedient, *HEADLESS, "--capture", game.base / "capture.png", **NO_DRIVERS)
    assert result.returncode == 1
    assert "Vulkan or OpenGL driver" in result.stderr
    assert 'modules = { "lavapipe" }' in result.stderr


def test_a_module_that_was_not_packed_is_an_error_that_names_the_setting(obedient, play):
    result = play(obedient, *HEADLESS, "--", 'molt.physics3d.body({ shape = "sphere" })')
    assert result.returncode == 1
    assert 'the setting modules = { "physics" }' in result.stderr


def test_every_module_is_found_and_works_with_nothing_of_the_machines(game, play):
    main = """
        local game = { width = 32, height = 32, modules = { "lavapipe" } }
        function game.init()
          molt.gpu.shader("a.frag")
          molt.gpu.shader("fx/paint.slang")
          molt.gfx3d.model("a.obj")
          molt.physics3d.body({ shape = "sphere" })
        end
        function game.draw() molt.gfx.sprite(molt.gfx.image("red.art"), 16, 16) end
        return game
    """
    files = {
        "a.frag": "void main() { gl_FragColor = vec4(1); }",
        "a.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "red.art": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">'
        '<rect width="8" height="8" fill="red"/></svg>',
    }
    said = pack(game, main, files | SLANG)
    assert said.endswith("modules: glsl, lavapipe, models, physics, svg\n")
    assert "warning" not in said
    out = game.base / "out"
    assert not list(out.rglob("slang*"))
    result = play(out / "game", *HEADLESS, "--capture", game.base / "capture.png", **NO_DRIVERS)
    assert (result.returncode, result.stderr) == (0, "")
    assert game.captured().getpixel((16, 16)) == (255, 0, 0)

    listed = re.findall(r"^(\S+) \S+ \(build", (out / "licenses/README.txt").read_text(), re.MULTILINE)
    assert {*listed, "molt"} == {folder.name for folder in out.glob("licenses/*/")}
    assert set(listed) >= {"librsvg", "assimp", "jolt-physics", "spirv-tools", "mesa-lavapipe"}


def test_a_pack_has_the_licences_of_what_it_holds_and_no_more(obedient):
    def text(package):
        return b"".join(contents(obedient.parent / "licenses" / package).values()).decode().upper()

    for package, words in [
        ("molt", "MIT LICENSE"),
        ("font-ttf-ibm-plex-sans", "SIL OPEN FONT LICENSE"),
        ("font-ttf-source-code-pro", "SIL OPEN FONT LICENSE"),
        ("libglib", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("libstdcxx", "GCC RUNTIME LIBRARY EXCEPTION"),
        ("libstdcxx", "VERSION 3, 29 JUNE 2007"),
        ("lua", "PUC-RIO"),
    ]:
        assert words in text(package), package
    assert not list(obedient.parent.rglob("*svg*"))


def test_a_pack_names_no_path_of_this_machine_and_needs_only_the_documented_glibc(obedient):
    versions = set()
    for path, content in contents(obedient.parent).items():
        assert [folder for folder in ABSENT if os.fsencode(f"{folder}/") in content] == [], path
        versions |= set(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", content)))
    assert f"glibc 2.{max(versions)} or newer" in (ROOT / "docs/packing.md").read_text()


@pytest.mark.parametrize(
    ("line", "modules"),
    [
        ("local w = molt.world; return function() w.Body({}) end", "physics"),
        ('return molt["physics"]', "physics"),
        ('local tuning = { physics = 1 } return tuning.physics, "world.Body" -- molt.physics3d', "none"),
    ],
)
def test_physics_is_packed_for_the_calls_that_need_it(game, line, modules):
    assert pack(game, files={"lib/part.lua": line}).endswith(f"modules: {modules}\n")


def test_hidden_files_tests_and_packs_are_left_out_and_odd_files_reported(game):
    (game.base / "secret").write_text("x")
    (game.path / "empty").mkdir()
    os.mkfifo(game.path / "pipe")
    for name, target in {"outside": "../secret", "broken": "gone", "loop": ".", "same": "art"}.items():
        (game.path / name).symlink_to(target)
    files = dict.fromkeys([".git/x", "art/.hidden", "tests/a.lua", "tests/a.svg", "art/tests/é"], "(")
    expected = ["art/tests/é", "empty/", "main.lua", "same/tests/é"]

    said = pack(game, files=files, to="game/dist/one")
    assert re.findall(r"warning: (\S+): is a", said) == ["broken", "loop/", "outside", "pipe"]
    assert "outside: is a link that leaves the game's folder" in said
    assert said.endswith("modules: none\n")
    assert zipped(game.path / "dist/one") == expected

    first = contents(game.path / "dist/one")
    assert pack(game, to="game/dist/one/").count("warning") == 4
    assert contents(game.path / "dist/one") == first
    assert "dist/one/: is an earlier pack" in pack(game, to="game/dist/two")
    assert zipped(game.path / "dist/two") == expected


def test_paths_that_differ_by_case_are_reported_with_their_lines(game):
    main = """
        return { init = function(n)
          print("art/Ship.png", "art/ship.png", "Art", "Hello.") -- "ART/SHIP.PNG"
          print("Art/" .. n)
          require("Lib.util") require "lib.util"
        end }
    """
    files = dict.fromkeys(["art/ship.png", "lib/util.lua", "Note", "note"], "")
    said = pack(game, main, files | {"art/list.json": '[\n"ship.png", "SHIP.png"]'})
    assert re.findall(r'warning: (\S+): "(\S+)" differs in letter case from "(\S+)"', said) == [
        ("art/list.json:2", "SHIP.png", "art/ship.png"),
        ("main.lua:2", "art/Ship.png", "art/ship.png"),
        ("main.lua:3", "Art/", "art/"),
        ("main.lua:4", "Lib.util", "lib/util.lua"),
    ]
    assert '"Note" and "note" differ only by letter case' in said


@pytest.mark.parametrize(
    ("main", "files", "error"),
    [
        ("", {"later/on.lua": "\n\nx = = 1"}, "later/on.lua:"),
        ('error("no")', {}, "main.lua:1: no"),
        ('require("tests.help")', {"tests/help.lua": ""}, "tests.help"),
        ('return { modules = { "jolt" } }', {}, 'main.lua:1: the game\'s modules can be "svg"'),
        ("", {"a.slang": "float4 f() { return nothing; }"}, "a.slang:1: "),
    ],
)
def test_a_game_that_does_not_compile_or_load_is_refused(game, main, files, error):
    assert error in pack(game, main, files, to="new/out", code=1)
    assert not (game.base / "new").exists()


def test_only_an_untouched_pack_is_replaced(game):
    (game.base / "out").mkdir()
    pack(game)
    pack(game, files={"more": ""})
    assert "more" in zipped(game.base / "out")
    for name in ("notes.txt", "licenses/README.txt"):
        (game.base / "out" / name).write_text("mine")
        before = contents(game.base / "out")
        assert f'has "{name}"' in pack(game, code=1)
        assert contents(game.base / "out") == before
        (game.base / "out" / name).unlink()

    for name in ("file", "file.tar.gz"):
        (game.base / name).write_text("mine")
        assert "didn't make it" in pack(game, to=name, code=1)
        assert (game.base / name).read_text() == "mine"
    for name in ("game", ".", "file/below", "out.zip"):
        assert f"error: {name}: " in pack(game, to=name, code=1)
    assert sorted(path.name for path in game.path.iterdir()) == ["main.lua", "more"]


def test_a_folder_that_is_there_is_filled_and_not_swapped_for_another(game):
    """A shell may be in it, or a disk mounted on it."""
    out = game.base / "out"
    out.mkdir(0o700)
    before = out.stat()
    game.write("main.lua", "")
    for _ in range(2):
        assert game.molt("pack", "../game", "-o", ".", cwd=out).returncode == 0
        assert sorted(os.listdir(out)) == ["game", "game.zip", "lib", "licenses"]
        assert (out.stat().st_ino, out.stat().st_mode) == (before.st_ino, before.st_mode)

    first = contents(out)
    pack(game, "error()", code=1)
    assert contents(out) == first


def test_a_killed_pack_does_not_stand_in_the_way_of_the_next(game):
    (game.base / "out").mkdir()
    game.write("main.lua", 'print("loading") io.read()')
    command, pipes = [MOLT, "pack", "game", "-o", "out"], dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=game.base, env=game.env, **pipes) as process:
        assert process.stdout.readline() == b"loading\n"
        process.kill()
    game.write("main.lua", "")
    assert game.molt("pack", "game", "-o", "out").returncode == 0


def test_an_interrupted_pack_leaves_nothing(game):
    game.write("main.lua", 'print("loading") io.read()')
    command = [MOLT, "pack", "game", "-o", "out.tar.gz"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=game.base, env=game.env, **pipes) as process:
        assert process.stdout.readline() == b"loading\n"
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 1
    assert [path.name for path in game.base.iterdir()] == ["game"]


def test_slang_packs_to_the_same_bytes_from_a_cold_cache_and_from_its_own_zip(game):
    for name in ("one", "two"):
        game.env["XDG_CACHE_HOME"] = str(game.base / f"cache-{name}")
        pack(game, files=SLANG, to=name)
    assert game.molt("pack", "one/game.zip", "-o", "three").returncode == 0
    assert len({(game.base / name / "game.zip").read_bytes() for name in ("one", "two", "three")}) == 1


def test_without_the_web_kit_or_a_part_of_it_pack_and_doctor_say_what_makes_it(game):
    (game.base / "bin").mkdir()
    molt = shutil.copy(MOLT, game.base / "bin")
    game.write("main.lua", "")

    def said(*words):
        options = {"cwd": game.base, "env": game.env, "timeout": PATIENCE}
        return subprocess.run([molt, *words], capture_output=True, text=True, **options)

    for problem in ("isn't built", "has no lean.wasm.gz"):
        result = said("pack", "game", "--web", "-o", "site")
        assert result.returncode == 1
        assert re.search(f"{problem}; scripts/build-web", result.stderr)
        assert re.search(f"^Web kit .*{problem}", said("doctor").stdout, re.MULTILINE)
        assert not (game.base / "site").exists()
        (game.base / "lib/molt/web").mkdir(parents=True, exist_ok=True)


def test_a_script_is_packed_under_its_own_name(game, play, system_driver):
    game.write("lib.lua", 'return { init = function() print("started") end }')
    assert game.molt("pack", "game/lib.lua", "-o", "out").returncode == 0
    assert play(game.base / "out/lib-game", *HEADLESS).stdout == "started\n"


def test_a_pack_of_format_1_runs_with_its_name_and_its_compiled_slang(game):
    game.env["MOLT_SLANGC"] = "/no/slangc"
    result = game.molt("run", ROOT / "tests/samples/pack-1.zip", *HEADLESS, "--capture", "capture.png")
    assert (result.returncode, result.stderr) == (0, "")
    assert game.captured().getpixel((4, 4)) == (0, 255, 0)
    assert (game.base / "data/molt/sample/ran").is_file()


@pytest.mark.parametrize(
    ("manifest", "error"), [(json.dumps({"format": 2}), "packed in format 2"), ("{", "pack.json is damaged")]
)
def test_a_later_or_damaged_format_is_refused(game, manifest, error):
    assert error in game.error("", files={".molt/pack.json": manifest})
