"""Whatever a script does, it gets a message with a file and a line, and never a crash or a hang."""

import json
import struct
import zlib

import pytest
from PIL import Image
from shading import fragment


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


def test_an_oversized_image_is_refused_from_its_header(game):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 30000, 30000, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")
    error = game.error(in_draw("gfx.image('huge.png')"), files={"huge.png": png})
    assert "main.lua:3: gfx.image: huge.png: " in error and "30000" in error and "8192" in error


FUZZ = """
    local gfx = molt.gfx
    local drawing = false -- a timer may call back later, where nothing catches an error
    local function values()
      local image, target = gfx.image("a.png"), gfx.target("t", 8, 8)
      return table.pack(nil, true, 0, 1, 2, -1, 0.5, 1e-40, 3e38, -3e38, 1e300, 0 / 0, math.huge, math.mininteger, 8193,
        "", "a.png", "t", "left", "add", "nearest", "#ff000080", "\\xff\\0", "../x", {}, { 1, 0, 0 }, { "a" },
        { 0, 0, 9, 0, 3e38, 9, 0, 9 }, { size = 4096, wrap = 1e-9 }, { line_height = -3e38 }, print, function() end,
        function() if drawing then gfx.sprite(target, 0, 0) end end, coroutine.running(), io.stdout,
        "a.wgsl", molt.gpu.shader("a.wgsl"), molt.gfx3d.node(), { position = { 3e38, 0, 0 } },
        molt.world.point(1, 2), molt.world.screen_point(1, 2), { seconds = 0.5 }, { radius = 2 }, "back_out",
        molt.math.vec3(1, 2, 3), molt.math.quat(), molt.math.mat4(), image, image:region(0, 0, 1, 1), target)
    end
    local calls, succeeded = molt.files.data("calls.json"), {}
    return {
      draw = function()
        local pool = values()
        drawing = true
        for _, call in ipairs(calls) do
          local fn = load("return " .. call.path)()
          for _ = 1, 40 do
            local arguments = {}
            for i = 1, call.count do arguments[i] = pool[math.random(math.random(2) == 1 and 10 or pool.n)] end
            if call.first and math.random(2) == 1 then arguments[1] = pool[pool.n - math.random(0, 2)] end
            if pcall(fn, table.unpack(arguments, 1, math.random(0, call.count))) then succeeded[call.path] = true end
          end
        end
        drawing = false
      end,
      quit = function() local n = 0 for _ in pairs(succeeded) do n = n + 1 end io.stderr:write(n) end,
    }
"""


def test_no_call_crashes_on_random_arguments(game):
    api = json.loads(game.molt("api", "--json").stdout)
    calls = [
        {
            "path": f"{module['name']}.{function['name']}",
            "count": len(function["parameters"]) + 1,
            "first": function["name"] in ("sprite", "draw_to"),
        }
        for module in api["modules"]
        for function in module["functions"]
        if function["name"] not in ("quit", "task")  # these would end the run
    ]
    calls += [
        {
            "path": f"molt.gfx.image('a.png').{method['name']}",
            "count": len(method["parameters"]) + 1,
            "first": True,
        }
        for type_ in api["classes"]
        if type_["name"] == "molt.Image"
        for method in type_["functions"]
    ]
    result = game.run(
        FUZZ,
        "--size",
        "64x64",
        files={
            "calls.json": json.dumps(calls),
            "a.png": Image.new("RGBA", (4, 4)),
            "a.wgsl": fragment("return vec4f();"),
        },
        frames=40,
    )
    assert result.returncode == 0, result.stderr
    assert int(result.stderr.split()[-1]) > 0.8 * len(calls), (
        "most calls should get past their checks sometimes"
    )
