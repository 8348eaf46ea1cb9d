"""`molt test`: how a game's own tests are found, run and reported."""

import json
import random
import xml.etree.ElementTree as ET

import pytest
from drawing import backend_flags
from PIL import Image

MAIN = """
    local gfx, input = molt.gfx, molt.input
    local game = { width = 32, height = 16, time_limit = 30 }
    local x, color, unused = 0, 0xff0000, "never captured"
    local inits, trouble = 0, nil
    input.bind("go", { "right", "pad:left_stick_right" })
    function game.init() inits = inits + 1 end
    function game.update()
      x = x + input.value("go")
      if input.pressed("escape") then molt.quit(3) end
      if trouble then trouble() end
    end
    function game.draw() gfx.rect(x, 0, 4, 4, color) end
    return game
"""


def run(game, source, *flags, main=MAIN, files=None):
    game.write_all(main, {"tests/a.lua": source, **(files or {})})
    return game.molt("test", game.path, *flags)


def verdicts(result):
    return [line for line in result.stdout.splitlines() if line.startswith(("ok  ", "FAIL"))]


def passes(game, source, *flags, **options):
    result = run(game, source, *flags, **options)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr
    return result


def script(game, body, *flags, **options):
    """Runs a plain script, which must pass."""
    return passes(game, "local t = ... " + body, *flags, **options)


def failure(game, body, *flags, **options):
    """The report of a test whose body, on line 2, must fail. The test after it must still pass."""
    source = f"molt.test('bad', function(t)\n{body}\nend)\nmolt.test('good', function(t) t:step() end)"
    result = run(game, source, *flags, **options)
    assert verdicts(result) == ["FAIL  tests/a.lua: bad", "ok    tests/a.lua: good"], result.stdout
    assert result.returncode == 1 and "1 passed, 1 failed" in result.stdout
    return result.stdout


def test_each_test_starts_afresh_just_after_init(game):
    source = """
        for _, name in ipairs({ "one", "two" }) do
          molt.test(name, function(t)
            t:equal({ molt.frame(), t:locals().x, t:locals().inits, leaked, require("state").n }, { 0, 0, 1, nil, 1 })
            t:equal(io.open("save.txt"), nil, "a save")
            io.open("save.txt", "w"):write("test"):close()
            leaked, require("state").n = true, 2
            print(math.random(1000000))
            t:hold("right")
            t:step(5)
            t:equal({ molt.frame(), t:locals().x, t:locals().inits }, { 5, 5, 1 })
          end)
        end
    """
    game.output('return { init = function() io.open("save.txt", "w"):write("real"):close() end }')
    lines = passes(game, source, "--verbose", files={"state.lua": "return { n = 1 }"}).stdout.splitlines()
    assert lines[2] == lines[5] and lines[2].strip().isdigit()
    assert [file.read_text() for file in (game.base / "data").rglob("*.txt")] == ["real"]


def test_options_say_how_the_game_starts(game):
    source = """
        molt.test("a", function(t)
          t:step()
          print(math.random(1000000))
          t:equal({ molt.args, molt.gfx.size() }, { { "hard" }, 64, 20 })
          t:screen("wide")
        end, { seed = 7, args = { "hard" }, width = 64, height = 20, pixel_ratio = 2 })
    """
    main = "return { aspect = 'adaptive', quit = function() print(math.random(1000000)) end }"
    [expected] = game.output(main, "--seed", 7)
    assert f" {expected}\n" in passes(game, source, "--update", "--verbose", main=main).stdout
    assert Image.open(game.path / "tests/golden/wide.png").size == (128, 40)


def test_a_test_starts_with_the_saves_of_its_earlier_run(game):
    main = "local file = io.open('slot/best.txt') local best = file and file:read('a') return {}"
    source = """
        local function save(t) t:step(3) io.open("slot/best.txt", "w"):write("120"):close() end
        molt.test("a", function(t) t:equal({ t:locals().best, molt.frame() }, { "120", 0 }) end, { before = save })
        molt.test("b", function(t) t:equal(t:locals().best, nil) end)
        molt.test("c", function() end, { before = function(t) t:ok(false) end })
    """
    assert [line[:4] for line in verdicts(run(game, source, main=main))] == ["ok  ", "ok  ", "FAIL"]


def test_input_goes_through_the_queue(game):
    script(
        game,
        """
        local input = molt.input
        local function state(name) t:step() return { input.down(name), input.pressed(name), input.released(name) } end
        t:press("space") t:type("é") t:wheel(1, -2)
        t:equal(input.down("space"), false)
        t:equal(state("space"), { true, true, true })
        t:equal({ input.text(), input.wheel() }, { "é", 1, -2 })
        t:equal(state("space"), { false, false, false })
        t:hold("go")
        t:equal(state("right"), { true, true, false })
        t:equal(state("go"), { true, false, false })
        t:release("go")
        t:equal(state("go"), { false, false, true })
        t:click(3, 4) t:move_mouse(9, 9)
        t:equal({ state("mouse:left")[2], input.mouse() }, { true, 3, 4 })
        t:equal(input.gamepad(), nil)
        t:hold("go", 0.25) t:plug(3) t:step()
        t:equal({ input.value("pad1:left_stick_right"), input.gamepad(), input.gamepad(3) }, { 0.25, "Test pad", "Test pad" })
        t:unplug() t:step()
        t:equal({ input.value("go"), input.gamepad() }, { 0 })
        """,
    )


def test_it_reaches_locals_the_returned_table_and_modules(game):
    script(
        game,
        """
        local main, counter = t:locals(), require("lib.counter")
        t:equal({ main.unused, main.trouble, t:game().width }, { "never captured", nil, 32 })
        main.x, main.color = 10, 0x00ff00
        t:locals("lib/counter.lua").n = 41
        t:equal(counter.next(), 42)
        t:hold("right")
        t:equal(t:step_until(function() return main.x >= 13 end), 3)
        t:equal(t:step_until(function() return true end), 0)
        t:equal({ t:pixel(12, 0), t:pixel(13, 0) }, { 0, 0x00ff00 })
        t:press("escape")
        t:equal({ t:step_until_quit(), molt.frame() }, { 3, 4 })
        """,
        files={
            "lib/counter.lua": "local n = 1 local n = 2 return { next = function() n = n + 1 return n end }"
        },
    )


def test_checks_accept_what_they_should(game):
    script(
        game,
        """
        local a, b, vec2 = {}, {}, molt.math.vec2
        a.self, b.self = a, b
        t:equal(a, b)
        t:equal({ 0 / 0, 1, vec2(0.1, 2), math.huge }, { 0 / 0, 1.0, { 0.1, 2 }, math.huge })
        t:equal(setmetatable({}, { __pairs = function() return next, { k = 1 } end }), { k = 1 })
        t:near({ p = vec2(1, 2) }, { p = vec2(1.05, 2) }, 0.1)
        t:ok(0)
        t:ok(t:fails(function() error("a (plain) text") end, "(plain)"):find("^tests/a.lua:%d+: a"))
        """,
    )


MISTAKES = {
    "t:equal(1, 2)": "Test:equal: expected 2, got 1",
    "t:equal('1', 1, 'score')": 'score: expected 1, got "1"',
    "t:equal({ a = { 1, 2 } }, { a = { 1, 3 } })": "at .a[2]: expected 3, got 2",
    "t:equal({ ['b c'] = { x = 1 } }, { 5 })": 'at ["b c"]: expected nil, got { x = 1 }',
    "t:equal(math.maxinteger, math.maxinteger - 1)": "got 9223372036854775807",
    "t:equal(molt.math.vec2(1, 2), molt.math.vec3(1, 2, 0))": "at [3]: expected 0, got nil",
    "t:equal(('x'):rep(300) .. 'a', ('x'):rep(300))": "differ from byte 301",
    "t:equal(t:locals(), {})": "expected {}, got a value of type locals",
    "t:equal(nil)": "it takes two values",
    "local a, b = {}, {} for _ = 1, 1e5 do a, b = { a }, { b } end t:equal(a, b)": "more than 200 deep",
    "t.equal(1, 1)": "call it with a colon",
    "t:eqaul(1, 1)": 'did you mean "equal"?',
    "t:near(1, 1.5, 0.25)": "expected 1.5, got 1, which is more than 0.25 away",
    "t:near(0 / 0, 1, 1e300)": "got NaN",
    "t:ok(nil, 'a door')": "a door: got nil",
    "assert(false, 'plain')": "plain",
    "t:fails(function() end)": "expected an error, and there was none",
    "t:fails(function() error('this') end, 'that')": 'expected an error with "that" in it',
    "t:step() t:pixel_is(0, 0, 0xfc0000)": "expected 0xfc0000, got 0xff0000",
    "t:step() t:pixel(32, 0)": "32, 0 is off the screen, which is 32 by 16",
    "t:pixel(0, 0)": "nothing has been drawn yet",
    "t:step() t:screen('../../main')": "Test:screen: ",
    "t:step() t:screen('a', { tolerence = 1 })": 'did you mean "tolerance"?',
    "t:locals().colour = 1": 'main.lua has no file-level local "colour"; did you mean "color"?',
    "t:locals('main')": 'did you mean "main.lua"?',
    "t:press('return')": 'did you mean "enter"?',
    "t:hold('space', 0.5)": "names no stick or trigger",
    "t:plug(5)": "number must be from 1 to 4",
    "t:step(-1)": "must be 0 or more",
    "t:step(0.5)": "must be a whole number",
    "coroutine.wrap(function() t:step() end)()": "only the test itself can step",
    "t:locals().trouble = function() t:step() end t:step()": "only the test itself can step",
    "t:step_until(function() t:step() end)": "can't step inside a function",
    "molt.test('inner', print)": "not by the game or inside another test",
    "t:step_until(function() end)": "still not true after 3600 frames",
    "t:step_until_quit(5)": "still running after 5 frames",
    "while true do t:step() end": "still going after 18000 frames",
    "while true do coroutine.yield() end": "still going after 18000 frames",
    "t:press('escape') t:step(9)": "the game quit at frame 1 with code 3; if it should, use t:step_until_quit",
    "t:locals().trouble = os.exit t:step(9)": "the game quit at frame 1 with code 0",
    "t:press('escape') t:step_until_quit() t:step()": "the game has ended",
    "os.exit(0)": "os.exit was called from the test",
}


def test_a_failure_is_named_with_its_line_and_the_rest_still_run(game):
    source = "".join(f"molt.test('{i}', function(t) {body} end)\n" for i, body in enumerate(MISTAKES))
    result = run(game, source + "molt.test('good', function() end)", "--junit", "out.xml")
    *bad, good = ET.parse(game.base / "out.xml").iter("testcase")
    assert result.returncode == 1 and good.find("failure") is None
    for line, (case, message) in enumerate(zip(bad, MISTAKES.values(), strict=True), 1):
        assert case.find("failure") is not None, message
        report = case.find("failure").text
        assert report.startswith(f"tests/a.lua:{line}: ") and message in report, report


def test_a_traceback_is_shown_only_where_it_adds_a_line(game):
    assert "traceback" not in failure(game, "t:equal(1, 2)")
    assert "tests/a.lua:3: in function" in failure(game, "local function check() t:ok(false) end\ncheck()")


def test_returning_false_is_a_failure(game):
    assert "the test returned false" in failure(game, "return t:locals().x == 5")


def test_an_error_in_the_game_shows_its_traceback_and_output(game):
    main = MAIN.replace(
        "gfx.rect(x,", "print('drew', x) io.write('at ', molt.frame(), '\\n') gfx.rect(x < 2 and x,"
    )
    assert failure(game, "t:hold('right') t:step(60)", main=main).splitlines()[1:-3] == [
        "      main.lua:12: gfx.rect: argument 1 (x) must be a number, not false",
        "        12 | " + main.splitlines()[12].strip(),
        "      stack traceback:",
        "        [C]: in field 'rect'",
        "        main.lua:12: in function <main.lua:12>",
        "      tests/a.lua:2: the test was at frame 2",
        "      output:",
        *["        drew\t1", "        at 1", "        drew\t2", "        at 2"],
    ]


@pytest.mark.parametrize(
    "body",
    [
        "while true do print('again') end",
        "t:locals().trouble = function() while true do end end t:step()",
        "t:fails(function() while true do end end)",
    ],
)
def test_an_endless_loop_fails_only_its_test(game, body):
    report = failure(game, body, main=MAIN.replace("time_limit = 30", "time_limit = 0.5"))
    assert "tests/a.lua:2: still running after 0.5 seconds" in report and len(report) < 100_000


def test_every_file_has_a_verdict(game):
    files = {
        "tests/b.lua": "assert(1 + 1 == 3)",
        "tests/c.lua": "molt.test('never', print) x = = 1",
        "tests/d.lua": "return { test_it = function() assert(false) end }",
        "tests/e.lua": "molt.test('same', print) molt.test('same', print)",
        "tests/f.lua": "molt.test('tiny', print, { pixel_ratio = 0 })",
        "tests/g.lua": "local x = 1\nfunction test_x() assert(false) end",
        "tests/h.lua": "-- molt.test('later', print)",
        "tests/support/helper.lua": "error('not a test')",
        "tests/.#a.lua": "an editor's",
    }
    result = run(game, "local t = ... t:step(2) print('quiet')", files=files)
    assert verdicts(result) == ["ok    tests/a.lua", *(f"FAIL  tests/{name}.lua" for name in "bcdefg")]
    for message in (
        "tests/c.lua:1: unexpected symbol",
        "it declares no test",
        "already has a test",
        "0.1 to 16",
        "tests/g.lua:2: nothing calls test_x",
    ):
        assert message in result.stdout
    assert "quiet" not in result.stdout


def test_a_game_that_does_not_load_fails_its_tests(game):
    result = run(game, "molt.test('a', print)", "--filter", "nothing", main="error('broken')")
    assert result.returncode == 1 and "main.lua:1: broken" in result.stdout


def test_a_filter_or_a_path_chooses_tests(game):
    files = {"tests/b.lua": "local t = ... t:step() t:screen('b') error('unwanted')"}
    source = "molt.test('jumps high', function() end) molt.test('runs', function() end)"
    chosen = passes(game, source, "--filter", "jump", "--update", files=files)
    assert verdicts(chosen) == ["ok    tests/a.lua: jumps high"]
    assert not (game.path / "tests/golden").exists()
    assert verdicts(game.molt("test", "--filter", "b.lua", cwd=game.path)) == ["FAIL  tests/b.lua"]
    assert len(verdicts(game.molt("test", game.path / "tests/a.lua"))) == 2
    assert len(verdicts(game.molt("test", game.path / "tests"))) == 3


def test_finding_no_test_is_a_failure(game):
    def error(*words):
        result = game.molt("test", *words)
        assert result.returncode == 1
        return result.stderr

    assert "with a main.lua" in error(game.path)
    assert "no such file" in error("absent")
    game.write("main.lua", MAIN)
    assert "no tests found" in error(game.path)
    game.write("tests/a.lua", "\ufeff--[[ molt.test('a', print) ]]")
    assert "no tests found: there is no code in tests/a.lua" in error(game.path)
    game.write("tests/a.lua", "molt.test('a', print)")
    assert 'no test has "zzz"' in error(game.path, "--filter", "zzz")


def test_a_golden_is_written_compared_and_shown_against_a_failure(game):
    golden, failures = game.path / "tests/golden/box.png", game.path / "tests/failures"
    look = "t:step() t:screen('box')"
    report = failure(game, look)
    assert "tests/golden/box.png is missing" in report and "molt test --update" in report
    assert not golden.exists()

    assert "wrote tests/golden/box.png" in script(game, look, "--update").stdout
    assert Image.open(golden).convert("RGB").tobytes() == game.capture().tobytes()
    assert list(failures.iterdir()) == []
    assert "wrote" not in script(game, "t:locals().color = 0xfd0000 " + look, "--update").stdout

    moved = "t:locals().x = 1 "
    assert "differs from the screen in 8 of 512 pixels, by up to 255 levels" in failure(game, moved + look)
    assert Image.open(failures / "box.actual.png").getpixel((4, 0)) == (255, 0, 0, 255)
    difference = Image.open(failures / "box.difference.png")
    assert [x for x in range(32) if difference.getpixel((x, 0)) == (255, 0, 0, 255)] == [0, 4]
    script(game, moved + "t:step() t:screen('box', { outliers = 8 / 512 })")
    assert "by up to 3 levels" in failure(game, "t:locals().color = 0xfc0000 " + look)
    assert "give this one another" in failure(game, f"{look} {moved} {look}", "--update")

    game.write("tests/golden/box.png", Image.new("RGB", (3, 2)))
    assert "is 3x2, and the screen is 32x16" in failure(game, look)
    game.write("tests/golden/box.png", b"no picture")
    assert "can't be read" in failure(game, look)


def test_the_inspector_is_not_in_what_a_test_sees(game):
    main = (
        "return { init = function() molt.debug.show(true) end, draw = function() molt.gfx.clear(0xff) end }"
    )
    script(game, "t:step() t:pixel_is(30, 100, 0xff, 0)", main=main)


# A trail builds up in a target, some of it through a scratch sheet, and the screen is read back.
TRAIL = """
    local gfx, shot = molt.gfx, nil
    local game = { width = 32, height = 16 }
    function game.update() if molt.frame() == 4 then shot = molt.gpu.read() end end
    function game.draw()
      local trail = gfx.target("trail", 32, 16)
      if molt.frame() % 2 == 1 then
        gfx.draw_to(trail, function()
          gfx.effect(molt.gpu.shader("green.frag"), {}, function() gfx.rect(molt.frame() * 2, 0, 1, 4) end)
        end)
      end
      gfx.sprite(trail, 16, 8)
      gfx.rect(molt.frame(), 8, 1, 1)
    end
    return game
"""
GREEN = """
    uniform sampler2D picture; in vec2 uv; out vec4 color;
    void main() { color = texture(picture, uv) * vec4(0, 1, 0, 1); }
"""


@pytest.mark.parametrize("backend", ["vulkan", "gl"])
def test_a_frame_looks_the_same_though_those_before_were_not_rendered(game, backend):
    image = game.capture(TRAIL, *backend_flags(backend), files={"green.frag": GREEN}, frames=10)
    assert [x for x in range(32) if image.getpixel((x, 0)) == (0, 255, 0)] == [2, 6, 10, 14, 18]
    body = "t:step(10) t:screen('ten', { tolerance = 0 }) t:equal({ t:locals().shot:pixel(3, 8) }, { 1, 1, 1, 1 })"
    script(game, body, *backend_flags(backend), main=TRAIL, files={"tests/golden/ten.png": image})


def test_frames_that_nobody_looks_at_do_not_reach_the_gpu(game):
    script(
        game,
        """
        t:step(100)
        t:equal(molt.stats().gpu.textures, 0)
        t:pixel(0, 0)
        t:ok(molt.stats().gpu.textures > 0)
        """,
    )


def test_junit_is_well_formed_whatever_the_bytes(game):
    generator = random.Random(1)
    pieces = [bytes([n]) for n in range(256)] + [
        b"]]>",
        b"&amp;",
        b"\xef\xbf\xbe",
        b"\xed\xa0\x80",
        b"\xc0\x80",
    ]
    texts = [b"".join(pieces)] + [b"".join(generator.choices(pieces, k=30)) for _ in range(10)]
    source = "molt.test('<é & \"😀\">', function() print('a\\0b') end)\n"
    for text in texts:
        literal = "".join(f"\\x{byte:02x}" for byte in text)
        source += f"molt.test('{literal}', function() print('{literal}') error('{literal}') end)\n"
    assert (
        run(game, source, "--junit", "reports/out.xml", files={"tests/b.lua": "assert(true)"}).returncode == 1
    )

    root = ET.parse(game.base / "reports/out.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("13", "11")
    assert [(suite.get("name"), len(suite)) for suite in root] == [("tests/a.lua", 12), ("tests/b.lua", 1)]
    assert (root[0][0].get("name"), root[0][0].find("system-out").text) == ('<é & "😀">', "a\\x00b\n")


def test_no_method_crashes_on_random_arguments(game):
    api = json.loads(game.molt("api", "--json").stdout)
    [methods] = [type_["functions"] for type_ in api["classes"] if type_["name"] == "molt.Test"]
    names = ", ".join(f"'{method['name']}'" for method in methods if "step_until" not in method["name"])
    script(
        game,
        f"""
        local pool = table.pack(nil, true, 0, 1, 2, -1, 0.5, 1e300, 0 / 0, math.mininteger, "", "go", "pad:a", "\\xff\\0",
          "../x", {{}}, {{ 1, 0, 0 }}, _G, t, t:locals(), error, molt.math.mat4(), io.stdout, coroutine.running())
        local function any() return pool[math.random(pool.n)] end
        for _, name in ipairs({{ {names} }}) do
          for _ = 1, 200 do pcall(t[name], t, table.unpack({{ any(), any(), any(), any() }}, 1, math.random(0, 4))) end
        end
        t:ok(molt.frame() > 0)
        """,
    )


def test_outside_molt_test_it_says_where_it_works(game):
    assert "main.lua:1: molt.test: this works only under `molt test`" in game.error("molt.test('a', print)")


def test_a_new_game_has_tests_that_pass_and_can_fail(game):
    game.molt("new", game.path, check=True)
    assert "2 passed, 0 failed" in game.molt("test", cwd=game.path, check=True).stdout
    game.write("main.lua", (game.path / "main.lua").read_text().replace("score + 1", "score + 2"))
    assert (game.path / "tests/.gitignore").read_text() == "/failures/\n"
    assert "expected 1, got 2" in game.molt("test", game.path).stdout
