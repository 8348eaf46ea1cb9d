"""Programs outside the tree, built against an installation: examples/embed, and tests/embed/trials.cpp."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from harness import PATIENCE, ROOT, Running, require
from PIL import Image
from sounding import encode, sine
from xserver import eventually

TOOLS = Path(sys.prefix, "bin")
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0z" fill="#f0f"/></svg>'


def build(source, compiler, tree, folder):
    """With no environment: only CMake, Ninja and the compiler are named."""
    flags = {
        "CXX_COMPILER": compiler,
        "MAKE_PROGRAM": TOOLS / "ninja",
        "PREFIX_PATH": tree,
        "CXX_FLAGS": "-Wall -Wextra -Wpedantic -Werror",
    }
    configure = ["-S", source, "-B", folder, "-GNinja", *(f"-DCMAKE_{k}={v}" for k, v in flags.items())]
    for words in (configure, ["--build", folder]):
        subprocess.run([TOOLS / "cmake", *words], env={"PATH": os.defpath}, check=True, timeout=600)
    return folder


@pytest.fixture(scope="module")
def example(tree, tmp_path_factory):
    """A copy, built in place with the compiler that built Molt."""
    copy = shutil.copytree(tree / "share/molt/examples/embed", tmp_path_factory.mktemp("example") / "embed")
    return build(copy, TOOLS / "g++", tree, copy)


@pytest.fixture(scope="module")
def trials(tree, tmp_path_factory):
    """Built with the system's compiler, whose libstdc++ may be older than Molt's."""
    compiler = shutil.which("g++", path=os.defpath)
    require(compiler, "g++")
    return build(ROOT / "tests/embed", compiler, tree, tmp_path_factory.mktemp("trials")) / "trials"


@pytest.fixture
def game(game):
    """On a machine with no environment and no Vulkan driver."""
    game.env = {"PATH": os.defpath, "HOME": str(game.base), "VK_DRIVER_FILES": "/no/driver.json"}
    return game


@pytest.fixture
def trial(trials, game):
    def run(*words, main=None, code=0, complaint=""):
        game.write_all(main, {"dot.svg": DOT})
        result = subprocess.run(
            [trials, *words], cwd=game.path, env=game.env, capture_output=True, text=True, timeout=PATIENCE
        )
        assert result.returncode == code, result.stdout + result.stderr
        assert complaint in result.stderr if complaint else result.stderr == ""
        return result.stdout.splitlines()

    return run


def start(game, program, *words):
    game.started.append(Running(game, words, program))
    return game.started[-1]


def test_the_examples_lua_game_calls_its_program_and_takes_edits(example, game, x):
    running = start(game, example / "scripted")
    x.focused("Orbits")
    eventually(lambda: x.pixel(320, 180), (0xFF, 0xD1, 0x66))
    running.edit("wishes = app.wish()", "print('wish', app.wish())", example / "orbits/main.lua")
    running.applied()
    x.tap("space", "space")
    running.wait_for("wish\t2")
    x.do("key alt+F4")
    assert running.process.wait(PATIENCE) == 0


def test_the_examples_class_draws_and_ends_at_a_key(example, game, x):
    running = start(game, example / "native")
    x.focused("Bounce")
    eventually(lambda: x.pixel(10, 345), (0x30, 0x30, 0x50))
    x.tap("Escape")
    assert running.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("name", "output"), [("scripted", ""), ("native", "played 60 frames\n")])
def test_the_example_runs_with_no_display(example, game, name, output):
    command = [example / name, "--headless"]
    result = subprocess.run(command, env=game.env, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout, result.stderr) == (0, output, "")


def test_the_example_is_under_100_lines():
    files = [file for file in (ROOT / "examples/embed").rglob("*") if file.is_file()]
    assert 0 < sum(len(file.read_text().splitlines()) for file in files) < 100


def test_the_library_exports_only_the_public_api(tree):
    listed = subprocess.check_output(
        [TOOLS / "gcc-nm", "-DCj", "--defined-only", tree / "lib/libmolt.so"], text=True
    )
    assert "molt::v1::Engine::step()" in listed
    assert [name for name in listed.splitlines() if not re.match(r"([a-z ]+ for )?molt::v1::", name)] == []


def test_added_functions_take_and_give_their_types(trial):
    main = """
        local app = molt.app
        print(app.divide(17, 5))
        print(app.greet(), app.greet("moth"), app.name(), app.half(3))
        print(table.concat(app.sums({ { 1, 2 }, {}, { 0.5 } }), " "))
        print(app.maybe(true, 255), app.maybe(false, 0))
        return { update = function() print(app.count(), app.frame()) end }
    """
    assert trial("play", main=main) == [
        "3\t2",
        "hello you\thello moth\ttrials\t1.5",
        "3.0 0.0 0.5",
        "255\tnil",
        *("1\t1", "2\t2", "3\t3"),
    ]


def test_a_bad_call_or_a_cpp_exception_is_a_lua_error(trial):
    problems = {
        "divide(1, 0)": "b is zero",
        "divide(1)": "argument 2 (b) must be a whole number, not nil",
        "divide(1, 2, 3)": "argument 3 is one too many",
        "maybe(true, 256)": "argument 2 (value2) must be 255 or less, not 256",
        "half(0/0)": "argument 1 (value) must be a finite number, not NaN",
        "sums({ {}, { 'x' } })": 'must be a number, not "x"',
        "throw_int()": "threw something that isn't a std::exception",
        "huge()": "its result, 9223372036854775808, is too large for Lua",
        "step()": "can't be stepped or captured by its own game",
        "count()": "a file's top level runs again with every save",
    }
    main = "".join(f"print(select(2, pcall(function() molt.app.{call} end)))\n" for call in problems)
    said = trial("play", main=main + "return {}")
    for number, (line, (call, problem)) in enumerate(zip(said, problems.items(), strict=True), 1):
        assert line.startswith(f"main.lua:{number}: app.{call.partition('(')[0]}: ") and problem in line


def test_options_reach_the_game_and_its_exit_code_the_program(trial, game):
    main = "return { init = function() print(molt.args[1], math.random(1e9), molt.window.size()) molt.quit(4) end }"
    expected = game.run(main, "--seed", 5, "--size", "32x16", "--", "word").stdout.splitlines()
    assert expected[0].startswith("word")
    assert trial("play", "word", code=4) == expected


@pytest.mark.parametrize("call", ["deep()", "return { draw = function() deep() end }"])
def test_a_script_error_is_an_exception_with_the_traceback(trial, call):
    said = "\n".join(trial("play", main=f"local function deep() error('lost') end\n{call}"))
    message, traceback, what, then = re.split(r"\n(?:traceback|what|then): ", said)
    assert message == "message: main.lua:1: lost"
    assert re.search(r"main.lua:1: in .*deep.*\n  main.lua:2: in", traceback)
    assert what.startswith("main.lua:1: lost\n  1 | local function deep") and what.endswith(traceback)
    assert then == "0 1"


def test_added_functions_outlast_a_reload_and_a_restart(trials, game, x):
    game.write(
        "main.lua",
        """
        local count = molt.app.count
        return { init = function() print("init", count()) end, reloaded = function() print("old", count()) end }
        """,
    )
    running = start(game, trials, "play", "window")
    running.wait_for("init\t1")
    running.edit("old", "new")
    assert running.until("new\t2")[-2] == "log 0 reloaded main.lua"
    x.focused("Molt")
    x.tap("F5")
    running.wait_for("init\t3")


def test_added_functions_are_in_the_stubs_and_the_reference(trial, game):
    stubs, data, page = ("\n".join(trial("api", str(form))) for form in range(3))
    assert stubs.startswith(game.molt("api").stdout)
    assert (
        "---Divides <whole> numbers.\n---@param a integer\n---@param b integer\n---@return integer quotient\n"
        "---@return integer remainder\nfunction molt.app.divide(a, b) end"
    ) in stubs
    assert "---@param value? string\n---@return string result\nfunction molt.app.greet(value) end" in stubs
    assert "---@param rows number[][]\n" in stubs
    [app] = [module for module in json.loads(data)["modules"] if module["name"] == "molt.app"]
    assert [each["name"] for each in app["functions"] if each["effect"] == "acts"] == ["count"]
    assert "molt.app" in page and "Divides &lt;whole> numbers." in page


def test_misuse_is_refused_with_its_cause(trial):
    causes = [
        "accepted",
        "molt.app already has f",
        '"a.b" isn\'t a name',
        '"end" is a keyword',
        "it names 2 parameters, and the function has 1",
        "it names 1 result, and the function has 0",
        "the function is null",
        "the function is null",
        "its doc isn't UTF-8",
        "the engine hasn't started",
        'can\'t add "late": the engine has started',
        "seconds must be 0 or more, not -1",
        "gfx.rect: there is nothing to draw on here",
        'did you mean "left"',
        "640, 0 is outside a picture of 640×360",
        "the game's path is empty",
        "nowhere: there is no such file or folder",
        "each side of size must be from 1",
        "there is no display",
    ]
    for line, cause in zip(trial("misuse", main="return {}"), causes, strict=True):
        assert cause in line


def test_a_signature_is_read_strictly(trial):
    outcomes = {
        "f": "integer result function molt.app.f(value1, value2) end",
        "f -> sum": "integer sum function molt.app.f(value1, value2) end",
        " f ( a,b )->a ": "integer a function molt.app.f(a, b) end",
        "": '"" isn\'t a name',
        "f(": "a signature is like",
        "f(a, b": "a signature is like",
        "f(a, b) sum": "a signature is like",
        "f(a, b))": '"b)" isn\'t a name',
        "f(a b)": '"a b" isn\'t a name',
        "f(a, b,)": '"" isn\'t a name',
        "f(a, a)": 'it names "a" twice',
        "f()": "it names 0 parameters, and the function has 2",
        "f(a, b) ->": "it names 0 results, and the function has 1",
        "f -> a -> b": '"a -> b" isn\'t a name',
    }
    for line, outcome in zip(trial("signatures", *outcomes), outcomes.values(), strict=True):
        assert outcome in line


def test_a_type_that_lua_cant_take_is_a_compile_error_that_says_so(tree):
    causes = {
        "[](char) {}": "takes and returns only",
        "[] { return &engine; }": "takes and returns only",
        "[](int&) {}": "can't change its arguments",
        "[](auto) {}": "needs one signature",
    }
    calls = "".join(f'engine.add("f", {function});' for function in causes)
    source = f'#include <molt/molt.h>\nmolt::Engine engine(".");\nint main() {{ {calls} }}'
    command = [TOOLS / "g++", "-std=c++20", "-fsyntax-only", "-I", tree / "include", "-xc++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True, timeout=600)
    failures = re.findall("static assertion failed: (.*)", result.stderr)
    for cause, failure in zip(sorted(causes.values()), sorted(failures), strict=True):
        assert cause in failure


def test_a_finaliser_cant_call_the_program_while_the_engine_is_destroyed(trial):
    main = """
        local function last()
          for _, name in ipairs({ "step", "destroy" }) do print(select(2, pcall(molt.app[name]))) end
        end
        return { kept = setmetatable({}, { __gc = last }) }
    """
    said = [line.partition("app.")[2] for line in trial("destroy", main=main)]
    assert said == ["step: the engine is being destroyed", "destroy: the engine is being destroyed"]


@pytest.mark.parametrize("place", ["%s", "return { draw = function() %s end }"])
def test_destroying_an_engine_from_its_own_game_aborts_with_the_cause(trial, place):
    main = place % "molt.app.destroy()"
    trial("destroy", main=main, code=-signal.SIGABRT, complaint="an engine was destroyed by its own game")


def test_a_log_that_throws_loses_no_message(trial):
    trial("destroy", main="error('lost')", complaint="molt: error: main.lua:1: lost")


def test_quit_can_be_called_at_any_time(trial):
    assert trial("quits") == [
        *("quit at 0", "3", "0 3"),
        *("quit at 1", "3", "0 3"),
        *("nowhere: there is no such file or folder", "1"),
    ]


def test_engines_leave_no_threads_or_descriptors_behind(trial):
    main = "assert(not molt.app.fails()) return { draw = function() molt.gfx.text('a', 0, 0) end }"
    said = trial("many", main=main, complaint="assertion failed")
    threads, descriptors = zip(*(map(int, line.split()) for line in said), strict=True)
    assert len(said) == 16 and len(set(descriptors)) == 1
    assert min(threads[-4:]) <= threads[0]  # a joined thread stays listed for a moment


def test_a_class_is_a_game(trial, game):
    assert trial("shapes") == ["0 1 5 5 0.5"]
    frame = game.captured()
    assert frame.size == (160, 40)
    row = [frame.getpixel((x, 10)) for x in (10, 25, 40, 70, 107, 110)]
    assert row == [(255, 0, 0), (0, 0, 128), (0, 255, 0), (0, 255, 255), (255, 0, 255), (0, 0, 128)]
    assert (255, 255, 0) in {color for _, color in frame.crop((135, 0, 160, 40)).getcolors()}


def test_a_class_writes_to_cells_and_its_exception_passes_through(trial):
    said = [line for line in trial("cells") if line]
    assert said == ["80 24", "┌────┐", "│cell│", "└────┘", "caught the game's own"]


def test_a_class_plays_in_a_terminal(trials, tmux):
    tmux.shell(f"{trials} cells terminal")
    tmux.wait_for("│cell│")
    tmux.keys("q")
    assert tmux.exit_code() == 3


@pytest.mark.parametrize("backend", ["vulkan", "gl"])
def test_one_engine_ends_while_another_draws(trial, game, backend):
    if backend == "gl":
        require(list(Path("/usr/share/glvnd/egl_vendor.d").glob("*mesa*")), "libegl1")
    main = """
        local gfx, ball = molt.gfx
        local game = { width = 64, height = 32 }
        function game.init() ball = molt.physics3d.body({ shape = "sphere" }) end
        function game.draw()
          gfx.clear(molt.args[1] == "first" and 0xff0000 or 0x0000ff)
          gfx.sprite(gfx.image("dot.svg"), 4, 4)
          if molt.frame() == 4 then molt.app.meanwhile() end
          gfx.rect(molt.frame() * 8, 0, 8, 8, 0x00ff00)
          gfx.text(ball.velocity.y, 0, 12)
        end
        return game
    """
    assert trial("two", backend, main=main) == ["1 1"]
    with Image.open(game.base / "first.png") as first:
        assert [first.getpixel((x, 4))[:3] for x in (20, 52)] == [(0, 255, 0), (255, 0, 0)]
    assert [game.captured().getpixel((x, 4)) for x in (4, 20, 52)] == [
        (255, 0, 255),
        (0, 0, 255),
        (0, 255, 0),
    ]


def test_each_of_two_windows_has_its_own_keys_and_sound_and_closes_alone(trials, game, x):
    game.write(
        "main.lua",
        """
        local name, color = molt.args[1], 0xff0000
        local game = { title = name, width = 200, height = 100 }
        function game.update()
          if molt.input.text() ~= "" then print(name .. " got " .. molt.input.text()) end
          if molt.input.pressed("g") then
            color = 0x00ff00
            molt.audio.play("tone.ogg")
          end
        end
        function game.init() molt.audio.play("tone.ogg", { volume = 0 }) end -- opens the device
        function game.draw() molt.gfx.clear(color) end
        return game
        """,
    )
    game.write("tone.ogg", encode(sine(440, 0.5), "vorbis"))
    heard = game.base / "device.raw"
    game.env |= {"SDL_AUDIO_DRIVER": "disk", "SDL_AUDIO_DISK_OUTPUT_FILE": str(heard)}
    running = start(game, trials, "windows")
    x.focused("second")
    x.tap("a")
    assert running.wait_for("got") == "second got a"
    x.do("search --name ^first$ windowactivate")
    x.focused("first")
    x.tap("b")
    assert running.until("got") == ["first got b"]
    x.do("key alt+F4")
    assert running.until("ended") == ["first ended"]
    x.focused("second")
    assert not any(heard.read_bytes().replace(b"\x80", b""))  # a silent sample may be -0.0
    x.tap("g")
    eventually(lambda: any(heard.read_bytes().replace(b"\x80", b"")), True)
    eventually(lambda: x.pixel(100, 50), (0, 255, 0))
    x.do("key alt+F4")
    assert running.process.wait(PATIENCE) == 0


def test_the_program_keeps_its_signals(trial):
    assert trial("signals", main="return {}", code=-signal.SIGTERM) == ["heard 1"]
