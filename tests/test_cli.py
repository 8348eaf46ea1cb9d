"""The molt program: its flags, exit codes and tools."""

import json
import re
import subprocess

import pytest

FRAME_AS_RED = """return {
  width = 8, height = 4,
  draw = function() molt.gfx.clear(molt.frame() << 16) end,
  running = function() return molt.frame() < 9 end,
}"""


@pytest.mark.parametrize(
    ("flags", "frame"),
    [([], 9), (["--frames", 5], 5), (["--capture-frame", 3], 3), (["--frames", 5, "--capture-frame", 1], 1)],
)
def test_a_capture_is_of_the_frame_asked_for_or_the_last(game, flags, frame):
    picture = game.capture(FRAME_AS_RED, *flags, frames=None)
    assert (picture.size, picture.getpixel((7, 3))) == ((8, 4), (frame, 0, 0))


def test_watching_in_real_time_stops_on_the_exact_frame(game):
    main = FRAME_AS_RED.replace("width", "rate = 1000, width")
    assert game.capture(main, "--watch", frames=7).getpixel((0, 0)) == (7, 0, 0)


def test_a_capture_that_cannot_be_made_fails(game):
    error = game.error(FRAME_AS_RED, "--capture", game.base / "a.png", "--capture-frame", 20, frames=None)
    assert "the game ended at frame 9, so there is no frame 20" in error
    assert "main.lua/a.png" in game.error(FRAME_AS_RED, "--capture", game.path / "main.lua/a.png")


@pytest.mark.parametrize(
    "words",
    [
        "", "play", "new", "view", "api --json --lua", "run --nope", "run a b", "run --frames 0", "run --frames x",
        "run --size 640", "run --size 0x1", "run --size 9000x1", "run --pixel-ratio 0", "run --pixel-ratio nan",
        "run --backend glide", "run --seed 1.5", "run --watch --no-watch", "run --capture-frame 1",
        "run --capture a.png --frames 1 --capture-frame 2", "test -- hard",
    ],
)  # fmt: skip
def test_a_wrong_command_line_exits_with_2(game, words):
    result = game.molt(*words.split())
    assert (result.returncode, result.stdout) == (2, "") and result.stderr


def test_help_and_version_succeed(game):
    assert "--pixel-ratio" in game.molt("run", "--help", check=True).stdout
    assert game.molt("--version").stdout == f"molt {game.output('print(molt.version)')[0]}\n"


def test_what_is_not_a_game_exits_with_1(game):
    game.write("notes.txt", "text")
    for path, message in [
        ("absent", "no such file or folder"),
        (game.path, "has no main.lua"),
        (game.path / "notes.txt", "zip"),
    ]:
        result = game.molt("run", path, "--headless")
        assert result.returncode == 1 and message in result.stderr


def test_with_no_display_a_window_points_to_headless(game):
    game.write("main.lua", "return {}")
    result = game.molt("run", game.path)
    assert result.returncode == 1 and "--headless" in result.stderr


def test_the_backend_comes_from_the_flag_then_the_environment_then_the_game(game):
    main = "return { backend = 'dx12' }"
    assert '"dx12"' in game.error(main)
    game.env["MOLT_BACKEND"] = "metal"
    assert '"metal"' in game.error(main)
    game.output(main, "--backend", "vulkan")


def test_with_no_driver_on_the_machine_lavapipe_steps_in(game):
    game.env["VK_DRIVER_FILES"] = str(game.base / "absent.json")
    assert game.capture(FRAME_AS_RED).getpixel((0, 0)) == (1, 0, 0)
    assert re.search(r"Default adapter +vulkan: llvmpipe.*fallback", game.molt("doctor", check=True).stdout)


def language_server(folder):
    command = [
        "lua-language-server",
        "--check",
        folder,
        "--checklevel=Warning",
        f"--logpath={folder}.log",
        f"--metapath={folder}.meta",
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_a_new_game_runs_and_its_stubs_check_the_api(game):
    assert game.molt("new", game.path).returncode == 0
    assert game.capture().getpixel((320, 180)) == (0x73, 0xE3, 0xC0)
    clean = language_server(game.path)
    assert clean.returncode == 0, clean.stdout

    game.write(
        "wrong.lua",
        "molt.gfx.rect('a', 0, 1, 1)\nmolt.gfx.rectangle()\nmolt.gfx.blend('plus')\nprint(molt.gfx.image('a').widht)",
    )
    found = language_server(game.path).stdout
    assert sorted(set(re.findall(r"wrong\.lua:(\d)", found))) == ["1", "2", "3", "4"]


def test_new_overwrites_nothing(game):
    game.write("main.lua", "mine")
    result = game.molt("new", game.path)
    assert result.returncode == 1 and "already exists" in result.stderr
    assert [(file.name, file.read_text()) for file in game.path.iterdir()] == [("main.lua", "mine")]


def test_the_api_as_printed_is_the_api_that_runs(game):
    api = json.loads(game.molt("api", "--json").stdout)
    declared = {
        f"{module['name']}.{item['name']}"
        for module in api["modules"]
        for item in module["functions"] + module["fields"]
    }
    main = """for name, value in pairs(molt) do
        if type(value) ~= "table" or name == "args" then print("molt." .. name)
        else for inner in pairs(value) do print("molt." .. name .. "." .. inner) end end
    end"""
    assert set(game.output(main)) == declared

    sprite = next(f for module in api["modules"] for f in module["functions"] if f["name"] == "sprite")
    assert sprite["effect"] == "acts"
    assert [(p["name"], p["type"], p["optional"]) for p in sprite["parameters"][:4]] == [
        ("image", "molt.Image", False), ("x", "number", False), ("y", "number", False), ("rotation", "number", True),
    ]  # fmt: skip


def test_every_link_in_the_reference_leads_somewhere(game):
    page = game.molt("api", "--html").stdout
    targets = set(re.findall(r'id="([^"]+)"', page))
    assert {"gfx.sprite", "Image:region", "game.update", "Color"} <= targets
    assert set(re.findall(r'href="#([^"]+)"', page)) <= targets
