"""Whatever a script does, it gets a message with a file and a line, and never a crash or a hang."""

import struct
import zlib

import pytest
from PIL import Image


def in_draw(code, time_limit=30):
    """`code` is on line 3."""
    return f"local gfx, input = molt.gfx, molt.input\nreturn {{ time_limit = {time_limit}, draw = function()\n{code}\nend }}"


def test_an_error_gives_the_message_the_line_and_the_traceback(game):
    files = {
        "lib/rules.lua": "local rules = {}\nfunction rules.apply(x)\n  return x.hp + 1\nend\nreturn rules"
    }
    main = "local rules = require('lib.rules')\nreturn { update = function()\n  rules.apply({})\nend }"
    assert game.error(main, files=files).splitlines() == [
        "molt: error: lib/rules.lua:3: attempt to perform arithmetic on a nil value (field 'hp')",
        "  3 | return x.hp + 1",
        "stack traceback:",
        "  lib/rules.lua:3: in field 'apply'",
        "  main.lua:3: in function <main.lua:2>",
    ]


@pytest.mark.parametrize("watching", [False, True])
def test_an_error_inside_a_required_file_keeps_its_traceback(game, watching):
    game.write_all("\nlocal a = 1\nrequire('a')", {"a.lua": "local function f() error('boom') end\nf()"})
    report = "\n".join(game.start().until("main.lua:2: in main chunk")) if watching else game.error()
    assert "molt: error: a.lua:1: boom" in report and "a.lua:2: in main chunk" in report


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("gfx.rect(0, 0, 'wide', 1)", 'gfx.rect: argument 3 (width) must be a number, not "wide"'),
        ("gfx.rect(0, 0)", "gfx.rect: argument 3 (width) must be a number, not nil"),
        ("gfx.circle(0 / 0, 0, 1)", "gfx.circle: argument 1 (x) must be a finite number, not NaN"),
        ("gfx.circle(0, 1e300, 1)", "argument 2 (y) must be a finite number, not 1e+300"),
        ("gfx.clear(0x1000000)", "argument 1 (color) must be a colour: 0xRRGGBB"),
        ("gfx.clear('#12')", 'not "#12"'),
        ("gfx.clear({ 255, 0, 0 })", "must have channels from 0 to 1, not 255"),
        ("gfx.clear(1, 0, 0)", "gfx.clear: argument 2 is one too many"),
        ("gfx.sprite('ship.png', 0, 0)", 'argument 1 (image) must be an Image, not "ship.png"'),
        ("gfx.sprite(io.stdout, 0, 0)", "must be an Image, not a value of type FILE*"),
        ("gfx.text('a', 0, 0, { colour = 0 })", 'gfx.text: unknown option "colour"; did you mean "color"?'),
        ("gfx.text('a', 0, 0, { size = 'big' })", 'gfx.text: option "size" must be a number, not "big"'),
        ("gfx.text(nil, 0, 0)", "argument 1 (text) must be a string or a number, not nil"),
        ("gfx.blend('additive')", 'must be "alpha", "add", "subtract", "multiply", "screen" or "replace"'),
        ("gfx.polygon({ 0, 0, 1, {} })", "has a bad item 4, which must be a number, not a table"),
        ("input.down('return')", 'input.down: unknown key, button or action "return"; did you mean "enter"?'),
        ("input.bind('left', { 'a' })", '"left" is the name of a key or button'),
        ("local _ = gfx.image('Ship.png').widht", 'there is no field "widht"; did you mean "width"?'),
        ("gfx.image('Ship.png').region(0, 0, 1, 1)", "call it with a colon"),
        ("gfx.image('ship.png')", 'ship.png: not found in the game folder, which has "Ship.png"'),
        ("gfx.image('main.lua')", "gfx.image: main.lua: "),
        ("gfx.font('Ship.png')", "gfx.font: Ship.png: "),
        ("error({ code = 1 })", "an error was raised with a table value"),
        ("error(setmetatable({}, { __tostring = function() return 'told' end }))", "told"),
        ("error('bare', 0)", "bare"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local function f() return (('x'):gsub('x', f)) end f()", "stack overflow"),
        ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
        ("local t = gfx.target('t', 1, 1) local function f() gfx.draw_to(t, f) end f()", "stack overflow"),
        ("local function f() molt.once('k', f) end f()", "stack overflow"),
        ("local _ = ('x'):rep(1 << 40)", "out of memory"),
    ],
)
def test_a_mistake_is_named_with_its_line(game, code, message):
    error = game.error(in_draw(code), files={"Ship.png": Image.new("RGBA", (2, 2))})
    first = error.splitlines()[0]
    assert first.startswith("molt: error: main.lua:3: ") and message in first


def test_drawing_outside_draw_says_where_it_belongs(game):
    assert "draw in game.draw" in game.error("return { update = function() molt.gfx.clear() end }")


@pytest.mark.parametrize(
    "loop",
    [
        "while true do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local _ <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "setmetatable({}, { __gc = function() while true do end end }) collectgarbage() while true do end",
        "local t = { __gc = true } setmetatable({}, t) function t.__gc() while true do end end collectgarbage() t.__gc()",
        "setmetatable({}, { __gc = setmetatable({}, { __call = function() while true do end end }) })"
        " collectgarbage() while true do end",
        "local mt = getmetatable(io.tmpfile()) mt.__gc = function() mt.__gc = nil while true do end end"
        " collectgarbage() while true do end",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "while true do gfx.push() gfx.pop() end",
    ],
)
def test_no_endless_loop_escapes_the_watchdog(game, loop):
    assert "molt: error: main.lua:3: still running after 0.3 seconds" in game.error(in_draw(loop, 0.3))


def test_tasks_that_start_tasks_without_end_are_stopped(game):
    main = "local n = 0 local function f() n = n + 1 molt.task('t' .. n, f) end return { time_limit = 0.2, main = f }"
    assert "main.lua:1: still running" in game.error(main)


def test_an_endless_top_level_is_stopped_after_five_seconds(game):
    assert "main.lua:2: still running after 5 seconds" in game.error("local x\nwhile true do end")


def test_a_pattern_that_backtracks_for_ever_ends_the_game_with_its_line(game):
    assert "main.lua:3: stuck in a library call" in game.error(
        in_draw("(('a'):rep(60)):find(('a*'):rep(60) .. 'b')", 0.3)
    )


def test_a_script_that_hoards_memory_is_stopped(game):
    main = "return { time_limit = 100, init = function()\nlocal t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1 << 20) end\nend }"
    assert "main.lua:2: out of memory" in game.error(main)


@pytest.mark.parametrize("name", ["missing.json", "missing.lua", "broken.json"])
def test_a_data_file_that_never_loaded_does_not_hold_up_a_reload(game, name):
    running = game.start(
        f"pcall(molt.files.data, '{name}') return {{ init = function() print('started') end }}",
        files={"broken.json": "{"},
    )
    running.wait_for("started")
    running.reload("pcall(", "select(1, ")


def test_an_oversized_image_is_refused_from_its_header(game):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 30000, 30000, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")
    error = game.error(in_draw("gfx.image('huge.png')"), files={"huge.png": png})
    assert "main.lua:3: gfx.image: huge.png: " in error and "30000" in error and "8192" in error


@pytest.mark.sanitized
def test_a_component_cannot_pass_for_one_of_the_engines(game):
    code = """local actor = molt.world.actor() actor:add(setmetatable({}, { __name = "Transform" }))
        actor:add(molt.world.Motion({ x = 1 }))"""
    assert 'main.lua:3: Actor:add: "Transform" is one of the engine\'s own kinds' in game.error(in_draw(code))


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "doomed",
    [
        "setmetatable({}, fields)",
        "molt.world.component('Doomed', fields)()",
        "getmetatable(setmetatable({}, { __gc = true })).__gc = finalize",
        "getmetatable(io.open('main.lua')).__gc = function(file) file:close() finalize() end",
    ],
)
def test_a_finalizer_never_runs_inside_a_call_of_the_engines(game, doomed):
    """There it could dispose of what the call is working on. Only the engine makes garbage here."""
    main = f"""
        local count, inside = 0, 0
        local list = molt.math.mat4().to_list
        local function finalize()
          count = count + 1
          for level = 1, 3 do -- to what the collector interrupted
            local below = debug.getinfo(main, level, "f")
            if below and below.func == list then inside = inside + 1 end
          end
        end
        return {{
          init = function() main = coroutine.running() end,
          update = function()
            local matrix, fields = molt.math.mat4(), {{ __gc = finalize }}
            for _ = 1, 100 do {doomed} end
            for _ = 1, 3000 do list(matrix) end
          end,
          quit = function() print(count > 0, inside) end,
        }}
    """
    assert game.output(main, frames=5) == ["true\t0"]


def test_a_finalizer_that_had_to_wait_runs_before_the_game_is_gone(game):
    main = """
        local seen = setmetatable({}, { __mode = "v" })
        return { quit = function()
          collectgarbage("stop") -- Lua still takes a step for each long string that its library builds
          seen[1] = setmetatable({}, { __gc = function() print("finalized") end })
          for _ = 1, 1000 do ("x"):rep(100000) end
          print(seen[1])
        end }
    """
    assert sorted(game.output(main)) == ["finalized", "nil"]


def test_tables_that_stand_for_billions_are_refused(game):
    code = "local t = { 1 } for _ = 1, 40 do t = { t, t } end molt.gpu.buffer('b', t)"
    assert "holds the same tables more than" in game.error(in_draw(code, 200))


def test_a_list_that_holds_one_long_string_many_times_is_refused(game):
    code = """local row, rows = ("a"):rep(1 << 24), {} for i = 1, 10000 do rows[i] = row end
        molt.world.TileMap({ tile_width = 1, cells = rows })"""
    assert "the lists in one argument come to more than 512 MiB" in game.error(in_draw(code, 200))
