"""Live reload of code: closures (rule 5) and suspended coroutines (rule 8)."""

import pytest
from live import after, start

FACTORY = """local function counter(start)
  local n = start
  return function() return "v1:" .. n end
end
local held"""


@pytest.mark.parametrize(
    ("store", "call"),
    [
        ("held = counter(7)", "held()"),
        ("held = { deep = { counter(7) } }", "held.deep[1]()"),
        ("held = { [counter(7)] = true }", "next(held)()"),
        ("held = setmetatable({}, { __index = counter(7) })", "held.anything"),
        ("GLOBAL = counter(7)", "GLOBAL()"),
        ("local f = counter(7) held = function() return f() end", "held()"),
        ("molt.once('f', function() return counter(7) end)", "molt.once('f', error)()"),
        (
            "held = coroutine.wrap(function(f) while true do coroutine.yield(f()) end end) held(counter(7))",
            "held()",
        ),
        (
            "held = coroutine.wrap(function(...) while true do coroutine.yield((...)()) end end) held(counter(7))",
            "held()",
        ),
        (
            "molt.task('t', function() local f = counter(7) while true do held = f molt.next_frame() end end)",
            "held and held()",
        ),
    ],
)
def test_a_closure_takes_the_new_code_wherever_it_is_stored(game, store, call):
    running = start(game, FACTORY, play=store, show=call)
    for old, new in [("v1", "v2"), ("v2", "v3")]:
        running.reload(old, new)
        running.state()
        assert running.state() == [f"{new}:7"]


def test_a_coroutine_that_has_not_started_takes_the_new_code(game):
    top = "local armed, co = false"
    play = "co = coroutine.wrap(function() while true do coroutine.yield('v1') end end)"
    running = start(game, top, play=play, show="armed and co()")
    running.reload("v1", "v2")
    running.reload("= false", "= true")
    assert running.state() == ["v2"]


def test_closures_that_shared_a_variable_still_do(game):
    top = """local function pair()
      local n = 0
      return function() n = n + 1 end, function() return n end
    end
    local add, get"""
    running = start(game, top, play="add, get = pair()", show="-get() + (add() or get())")
    running.reload("n + 1", "n + 10")
    assert running.state() == ["10"]


def test_a_function_stays_equal_to_itself(game):
    top = "local function hit() return 1 end local stored"
    assert (
        after(game, top, "return 1", "return 2", play="stored = hit", show="stored == hit, stored()")
        == "true 2"
    )


def test_editing_a_function_does_not_undo_the_games_choice_of_another(game):
    top = "local function title() return 'title' end local function play() return 'play' end local screen = title"
    assert (
        after(game, top, "'title'", "'TITLE'", play="screen = play", show="screen(), title()") == "play TITLE"
    )


def test_a_closure_can_start_to_use_a_file_level_local_or_a_global(game):
    running = start(game, "local score = 0\n" + FACTORY, play="held = counter(7) score = 5", show="held()")
    running.reload('"v1:" .. n', "tostring(n + score)")
    assert running.state() == ["12"]


def test_a_closure_that_lacks_a_capture_keeps_its_code_says_where_and_catches_up_later(game):
    running = start(game, FACTORY, play="held = counter(7)", show="held(), counter(1)()")
    said = running.reload('"v1:" .. n', '"v2:" .. n .. start')
    assert running.state() == ["v1:7", "v2:11"]
    assert "main.lua:4: the function now captures 'start', which its existing closures lack" in said
    assert "captures" not in running.reload('"v2:" .. n .. start', '"v3:" .. n')
    assert running.state() == ["v3:7", "v3:1"]


def listed(*bodies):
    return "held = {\n" + "".join(f"function() return {body} end,\n" for body in bodies) + "}"


@pytest.mark.parametrize(
    ("before", "edited", "expected"),
    [
        (["'a'", "'b'"], ["'b'", "'new'", "'a'"], "a b"),
        (["'a'", "'b'"], ["'A'", "'B'"], "A B"),
        (["'a'", "'b'"], ["'new'", "'a'", "'B'"], "a B"),
        (["'a'", "'a'"], ["'a'", "'B'"], "a B"),
    ],
)
def test_functions_pair_by_text_and_then_by_place(game, before, edited, expected):
    assert (
        after(
            game,
            "local held",
            listed(*before),
            listed(*edited),
            play=listed(*before),
            show="held[1](), held[2]()",
        )
        == expected
    )


def test_functions_on_one_line_are_told_apart(game):
    play = "held = { function() return 'a' end, function() return 'b' end }"
    assert after(game, "local held", "'b'", "'B'", play=play, show="held[1](), held[2]()") == "a B"


def test_named_functions_pair_by_name_when_moved_and_edited(game):
    old = "held = { hit = function() return 'h' end, die = function() return 'd' end }"
    new = "held = { die = function() return 'D' end, more = function() end, hit = function() return 'H' end }"
    assert after(game, "local held", old, new, play=old, show="held.hit(), held.die()") == "H D"


def test_callbacks_pair_by_the_event_that_they_are_given_for(game):
    top = "local held = {} local function on(name, f) held[name] = f end"
    old = "on('hit', function() return 'h' end)\non('die', function() return 'd' end)"
    new = "on('win', function() return 'W' end)\non('die', function() return 'D' end)\non('hit', function() return 'H' end)"
    assert after(game, top, old, new, play=old, show="held.hit(), held.die()") == "H D"


@pytest.mark.parametrize(
    ("before", "edited"),
    [(["'a'"], ["'x'", "'y'"]), (["'a'", "1 + 2 + 3"], ["1 + 2 + 4", "'x'"])],
    ids=["split", "swapped"],
)
def test_an_ambiguous_pairing_keeps_the_old_code_and_says_where(game, before, edited):
    running = start(game, "local held", play=listed(*before), show="held[1]()")
    said = running.reload(listed(*before), listed(*edited))
    assert running.state() == ["a"]
    assert "main.lua:4:" in said and "ambiguous" in said


def test_a_function_that_becomes_two_of_one_name_is_ambiguous(game):
    one = "function M.f() return 'old' end"
    running = start(game, f"local M, held = {{}} {one}", play="held = M.f", show="M.f(), held()")
    assert "ambiguous" in running.reload(one, "function M.f() return 'x' end function M.f() return 'y' end")
    assert running.state() == ["y", "old"]


def test_a_removed_function_that_is_still_held_keeps_running_and_returns_with_an_undo(game):
    line = "local function hit() return 'v1' end"
    running = start(game, f"{line} local held", play="held = hit", show="held()")
    assert "function 'hit' that was here is gone" in running.reload(line, "--[[cut]]")
    assert running.state() == ["v1"]
    running.reload("--[[cut]]", line.replace("v1", "v2"))
    assert running.state() == ["v2"]


def test_removing_a_function_that_nothing_holds_is_quiet(game):
    running = start(game, "local function unused() end", show="1")
    assert running.reload("local function unused() end", "") == "molt: reloaded main.lua"


def test_errors_name_the_new_line_of_a_closure_that_only_moved(game):
    running = start(
        game, "local held", play="held = function() error('here') end", show="select(2, pcall(held))"
    )
    assert running.first == ["main.lua:3: here"]
    running.reload("local held", "\n\nlocal held")
    assert running.state() == ["main.lua:5: here"]


def test_closures_of_a_file_run_by_dofile_take_its_edits(game):
    files = {"plugin.lua": "local n = ... or 3 return function() return 'v1:' .. n end"}
    shown = after(
        game,
        "local a, b",
        "v1",
        "v2",
        name="plugin.lua",
        files=files,
        play="a, b = dofile('plugin.lua'), loadfile('plugin.lua')(4)",
        show="a(), b()",
    )
    assert shown == "v2:3 v2:4"


def test_a_file_at_luas_limit_of_locals_reloads(game):
    top = " ".join(f"local v{i} = {i}" for i in range(199))
    assert after(game, top, "v198 = 198", "v198 = 0", play="v1 = 5", show="v1, v198") == "5 0"


TASK = """
    local starts, restart = 0, false
    local function helper() return "helper1" end
    local game = {}
    function game.main()
      starts = starts + 1
      while true do
        print("state", "loop1", helper(), starts)
        molt.next_frame()
      end
    end
    function game.reloaded() if restart then molt.restart_task("main") end end
    return game
"""


def test_a_suspended_task_calls_new_code_without_a_word(game):
    running = game.start(TASK)
    running.state()
    assert running.reload("helper1", "helper2") == "molt: reloaded main.lua"
    assert running.state() == ["loop1", "helper2", "1"]


def test_a_suspended_task_finishes_an_edited_frame_on_the_old_code_until_restarted(game):
    running = game.start(TASK)
    running.state()
    assert 'main.lua:8: task "main" is inside a function that was edited' in running.reload("loop1", "loop2")
    assert running.state() == ["loop1", "helper1", "1"]
    running.reload("0, false", "0, true")
    assert running.state() == ["loop2", "helper1", "2"]


def test_a_plain_coroutine_in_an_edited_function_is_mentioned(game):
    play = "co = coroutine.wrap(function() while true do coroutine.yield('v1') end end)"
    running = start(game, "local co", play=play, show="co()")
    assert "main.lua:3: a coroutine is suspended in a function that was edited" in running.reload("v1", "v2")
    assert running.state() == ["v1"]


def test_a_coroutine_made_at_top_level_keeps_its_progress(game):
    top = "local STEP = 1 local co = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i, STEP) end end)"
    running = start(game, top, show="select(2, co()), co() == molt.frame() * 2")
    running.reload("STEP = 1", "STEP = 2")
    assert running.state() == ["2", "true"]


def test_a_task_declared_at_top_level_starts_once_and_a_new_one_starts_with_its_edit(game):
    running = start(game, "local runs = 0 molt.task('a', function() runs = runs + 1 end)", show="runs")
    running.state()
    running.reload("molt.task(", "molt.task('b', function() runs = runs + 10 end) molt.task(")
    running.state()
    assert running.state() == ["11"]
