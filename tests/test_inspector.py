"""The F1 inspector, and the timing of Lua's collector.

What the inspector says is read by comparing pixels with those of a value whose text is known.
"""

import pytest
from drawing import BLUE, colors
from harness import Running
from xserver import XServer, eventually

# In a window of 640 by 360, where the costs end at x = 268.
SIDE, WATCHES, LOG = (272, 0, 640, 360), (272, 0, 640, 150), (272, 180, 640, 360)
COUNTS = ["draw calls", "quads", "actors", "3D nodes", "voices", "sounds", "images", "fonts"]
AMBER = (0xFF, 0xC8, 0x57)


def source(init="", update="", top="", show=True):
    return f"""local watch = molt.debug.watch
{top}
return {{
  init = function() molt.debug.show({str(show).lower()}) {init} end,
  update = function() {update} end,
  draw = function() molt.gfx.clear(0x0000ff) end,
}}"""


def capture(game, main, *flags, frames=1):
    result = game.run(main, "--capture", game.base / "capture.png", *flags, frames=frames)
    assert result.returncode == 0, result.stderr
    return game.captured()


def side(game, init, **options):
    return capture(game, source(init), **options).crop(SIDE).tobytes()


def count_of(name, image):
    row, column = divmod(COUNTS.index(name), 2)
    right, top = (132, 258)[column], 162 + 16 * row
    return image.crop((right - 40, top, right + 1, top + 16)).tobytes()


@pytest.mark.parametrize("flags", [(), ("--no-watch",)])
def test_f1_shows_and_hides_it_in_a_window_and_the_game_sees_the_key(game, flags):
    update = "if molt.frame() == 2 then print('ready') end if molt.input.pressed('f1') then print('f1') end"
    with XServer(game.base) as x:
        game.env["DISPLAY"] = x.name
        game.write("main.lua", source(update=update, show=False))
        running = Running(game, list(flags))
        try:
            running.wait_for("ready")
            x.focused("Molt")
            eventually(lambda: x.pixel(12, 100), BLUE)
            for hidden in (False, True):
                x.tap("F1")
                running.wait_for("f1")
                eventually(lambda: x.pixel(12, 100) == BLUE, hidden)
                assert x.pixel(400, 100) == BLUE
        finally:
            assert running.stop() == 0


def test_f1_in_a_replay_shows_and_hides_it(game):
    replay = game.base / "f1.replay"
    replay.write_text("molt-replay 1\n2 key down f1\n4 key up f1\n5 key down f1\n")
    pictures = [capture(game, source(show=False), "--replay", replay, frames=n) for n in (1, 3, 6)]
    assert [colors(picture) == {BLUE} for picture in pictures] == [True, False, True]


def test_it_counts_what_is_alive(game):
    make = """
    local beep = molt.audio.sound_from_samples("beep", { 0, 0.5, 0, -0.5 })
    for i = 1, %d do molt.world.actor() end
    for i = 1, %d do molt.audio.play(beep, { loop = true }) end
    for i = 1, %d do molt.gfx.target("t" .. i, 1, 1) end"""
    first, second = (capture(game, source(make % counts)) for counts in [(7, 12, 1), (12, 7, 12)])
    assert count_of("actors", first) == count_of("voices", second) != count_of("voices", first)
    assert count_of("voices", first) == count_of("actors", second) == count_of("images", second)
    assert count_of("sounds", first) == count_of("sounds", second) != count_of("fonts", first)


SHOWN = {
    "1 / 3": "0.333333",
    "math.mininteger": "-9223372036854775808",
    "false": "false",
    "print": "function",
    "{ 1, 'a', z = true, b = { { 1 } }, [7] = 7 }": '{1, "a", [7] = 7, b = {{…}}, z = true}',
    "setmetatable({}, { __tostring = error, __pairs = error, __index = error })": "{}",
    "{ n = 1, method = print }": "{n = 1}",
    "molt.math.vec2(1, 2)": "vec2(1, 2)",
}


def test_values_are_put_into_words_without_running_any_script(game):
    def watching(values):
        return side(game, " ".join(f"watch('{i}', {value})" for i, value in enumerate(values)))

    words = [f"[[{text}]]" for text in SHOWN.values()]
    assert watching(SHOWN) == watching(words) != watching([*words[:-1], "'vec2(1, 3)'"])


def test_a_table_is_shown_as_it_is_now_and_nil_ends_a_watch(game):
    init = "local t = { n = 1 } watch('t', t) t.n = 2 watch('gone', 1) watch('gone', nil)"
    assert side(game, init) == side(game, "watch('t', '{n = 2}')")


def test_a_long_value_wraps_so_that_its_end_shows(game):
    text = "watch('t', ('word '):rep(25) .. '%s')"
    assert side(game, text % "a") != side(game, text % "b")


def test_the_log_has_the_latest_prints_with_repeats_counted_and_warnings_in_colour(game):
    lines = "for i = %d, 40 do print(i) end"
    assert side(game, lines % 1) == side(game, lines % 30) != side(game, lines % 39)
    twice, thrice = (capture(game, source("print('a')" * n)).crop(LOG) for n in (2, 3))
    assert twice != thrice and twice.crop((0, 0, 300, 180)) == thrice.crop((0, 0, 300, 180))
    warn = "setmetatable({}, { __gc = function() error('no') end }) collectgarbage()"
    assert AMBER in colors(capture(game, source(warn), "--pixel-ratio", 2).crop((544, 360, 1280, 720)))


@pytest.mark.parametrize(
    ("top", "update", "old", "new", "expected"),
    [
        ("local p = { n = 0 } watch('p', p)", "p.n = 5", "n = 0", "n = 0, k = 1", "watch('p', '{k = 1, n = 5}')"),
        ("watch('a', 1) watch('b', 2)", "", "watch('a', 1)", "", "watch('b', 2)"),
        ("", "watch('a', 1) watch('b', 2)", "watch('a', 1)", "", "watch('b', 2)"),
        ("", "if molt.frame() == 1 then watch('a', 1) end --", "--", "-- once", "watch('a', 1)"),
        ("local p = { n = 0 } watch('p', p) --", "p.n = 5", "--", "watch('q', 1) error()", "watch('p', '{n = 5}')"),
    ],
    ids=["a table", "removed at the top", "removed in update", "given once", "refused"],
)  # fmt: skip
def test_watches_follow_an_edit(game, top, update, old, new, expected):
    update += "\nif molt.frame() > 2 then print('state', 1) end"
    running = game.start(source(update=update, top=top), "--capture", game.base / "capture.png")
    running.state()
    running.edit(old, new)
    running.until("reloaded", "The last good version")
    running.state()
    assert running.stop() == 0
    edited = game.captured().crop(WATCHES)
    assert edited == capture(game, source(expected)).crop(WATCHES)


@pytest.mark.parametrize("size", ["1x1", "90x500", "500x40", "320x180", "1280x720"])
def test_it_takes_any_values_in_any_window(game, size):
    init = r"""
    local ring, wide = {}, {}
    ring[1], ring[ring] = ring, ring
    for i = 1, 2000 do wide[i], wide["k" .. i] = wide, i watch("w" .. i, i) end
    for i, value in ipairs({ ring, wide, _G, ("\xff\0\n"):rep(999), "", ("é"):rep(999), 0 / 0, io.stdout }) do
      watch(tostring(i) .. ("\xfe"):rep(40 * i), value)
      print(value)
    end
    watch("", molt.world.actor())"""
    image = capture(game, source(init), "--size", size, frames=2)
    assert image.size == tuple(map(int, size.split("x")))
    assert size == "1x1" or len(colors(image)) > 20


def test_the_game_plays_the_same_with_it(game):
    update = """
    local list = {}
    for i = 1, 200 do list[i] = { math.random(9) } end
    watch("list", list)
    if molt.frame() == 9 then print(math.random(1e9), collectgarbage("count")) end"""
    shown, hidden = (game.output(source(update=update, show=on), frames=9) for on in (True, False))
    assert shown == hidden


def test_mistakes_are_named(game):
    assert "debug.watch: argument 1 (name) must be a string" in game.error(source("watch({}, 1)"))
    assert "debug.show: argument 1 (on) must be" in game.error(source("molt.debug.show('yes')"))


CHURN = "for i = 1, 20000 do local _ = { i } end"


@pytest.mark.parametrize(
    ("work", "collects"),
    [
        (CHURN, True),
        (f"coroutine.wrap(function() {CHURN} end)()", True),
        (f"collectgarbage('generational') {CHURN}", True),
        ("collectgarbage()", True),
        (f"collectgarbage('stop') {CHURN}", False),
        (f"local function at(n) if n > 0 then at(n - 1) else {CHURN} end end at(400)", True),
        ("local sum = 0 for i = 1, 20000 do sum = sum + i end", False),
    ],
)
def test_gc_time_is_that_of_the_collectors_steps_and_no_other(game, work, collects):
    """It fails if a new Lua moves the field that `Collector` reads."""
    update = f"""
    if molt.frame() == 2 then {work} end
    if molt.frame() == 3 then local s = molt.stats() print(s.lua.gc_time, s.script_time) end"""
    [line] = game.output(f"return {{ update = function() {update} end }}", frames=3)
    gc_time, script_time = map(float, line.split())
    assert 0 < gc_time < script_time if collects else gc_time == 0


def test_steps_deep_in_a_recursion_are_not_timed(game):
    """A hook for each would take time in proportion to the depth."""
    update = f"""
    local function at(n) if n > 0 then at(n - 1) else collectgarbage("restart") {CHURN} collectgarbage("stop") end end
    collectgarbage("stop")
    if molt.frame() == 2 then at(600) end
    if molt.frame() == 3 then print(molt.stats().lua.gc_time) end"""
    assert game.output(f"return {{ update = function() {update} end }}", frames=3) == ["0.0"]


def test_lua_bytes_follow_what_the_game_holds(game):
    init = """
    local function bytes() collectgarbage() return molt.stats().lua.bytes end
    local before, held = bytes(), ("x"):rep(1e6)
    print((bytes() - before) // 1e5)"""
    assert game.output(source(init, show=False)) == ["10.0"]
