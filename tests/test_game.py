"""The shape of a game: callbacks, time, ending, arguments, tasks and repeatability."""

import subprocess

import pytest


def test_callbacks_run_in_order_with_one_update_and_one_draw_a_frame(game):
    main = """
        local function say(...) print(molt.frame(), ...) end
        say("top")
        return {
          rate = 4,
          init = function() say("init") end,
          update = function(dt) say("update", dt, molt.time()) end,
          main = function() while true do say("main") molt.next_frame() end end,
          draw = function(alpha) say("draw", alpha) end,
          quit = function() say("quit") end,
        }
    """
    assert [line.replace("\t", " ") for line in game.output(main, frames=2)] == [
        "0 top",
        "0 init",
        *("1 update 0.25 0.25", "1 main", "1 draw 1.0"),
        *("2 update 0.25 0.5", "2 main", "2 draw 1.0"),
        "2 quit",
    ]


@pytest.mark.parametrize("main", ["", "return {}", "return setmetatable({}, { __index = {} })"])
def test_everything_is_optional(game, main):
    assert game.output(main) == []


def test_callbacks_may_be_inherited(game):
    assert game.output("return setmetatable({}, { __index = { init = function() print('base') end } })") == [
        "base"
    ]


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("update = function() if molt.frame() == 3 then molt.quit() end end", 0),
        ("update = function() if molt.frame() == 3 then molt.quit(7) molt.quit(8) end end", 7),
        ("running = function() return molt.frame() < 3 end", 0),
        ("main = function() molt.next_frame() molt.next_frame() end", 0),
    ],
)
def test_ways_to_end(game, ending, code):
    result = game.run(f"return {{ {ending}, quit = function() print(molt.frame()) end }}", frames=None)
    assert (result.returncode, result.stdout, result.stderr) == (code, "3\n", "")


@pytest.mark.parametrize(
    "main", ["BODY", "return { update = function() BODY end }", "return { main = function() BODY end }"]
)
def test_os_exit_ends_the_game_there_and_then(game, main):
    result = game.run(main.replace("BODY", "print('a') pcall(os.exit, 3) print('b')"), frames=None)
    assert (result.returncode, result.stdout, result.stderr) == (3, "a\n", "")


def test_a_signal_ends_the_game_in_good_order(game):
    running = game.start(
        "return { update = function() print('state', 1) end, quit = function() print('bye') end }"
    )
    running.state()
    assert running.stop() == 0
    running.wait_for("bye")


def test_args_are_what_follows_the_dashes(game):
    main = "print(#molt.args, table.concat(molt.args, '|'))"
    assert game.output(main, "--", "a b", "--frames", "é", "--") == ["4\ta b|--frames|é|--"]
    assert game.output(main) == ["0\t"]


def test_a_game_can_ask_to_be_headless(game):
    game.write("main.lua", "return { host = 'headless', main = function() print(math.random(1 << 40)) end }")
    assert game.molt("run", game.path).stdout.splitlines() == game.output()


def test_the_games_table_is_checked(game):
    assert "main.lua:1: this must return a table" in game.error("return 5")
    error = game.error("local game = {}\ngame.aspect = 'stretch'\nreturn game")
    assert 'main.lua:2: the game\'s aspect must be "fit", "fill" or "adaptive", not "stretch"' in error
    assert "the game's update must be a function, not 5" in game.error("return { update = 5 }")
    result = game.run("return { state = 1, tile = 1, weight = 1, udpate = function() end }")
    assert (
        result.stderr
        == 'molt: warning: main.lua:1: Molt doesn\'t use the field "udpate"; did you mean "update"?\n'
    )


def test_a_callback_that_the_game_overwrites_is_named(game):
    error = game.error("local game = {} function game.init() game.running = true end return game")
    assert "main.lua: game.running is a callback, but has been set to a boolean" in error


def test_a_coroutine_cannot_close_itself_across_a_require(game):
    main = "return { update = function() print(molt.frame(), coroutine.wrap(pcall)(require, 'm')) end }"
    lines = game.output(main, files={"m.lua": "coroutine.close()"}, frames=2)
    assert lines[1] == "2\tfalse\tm.lua:1: this coroutine can't close itself from here"


def tasks(game, init, frames=10):
    """What the tasks log, as "frame:word"."""
    main = f"""
        local function log(word) print(molt.frame() .. ":" .. word) end
        local function ticking(word) return function() while true do log(word) molt.next_frame() end end end
        return {{ init = function() {init} end }}
    """
    return " ".join(game.output(main, frames=frames))


def test_tasks_resume_once_a_step_in_the_order_started(game):
    init = "molt.task('z', ticking('z')) molt.task('a', function() molt.task('m', ticking('m')) ticking('a')() end)"
    assert tasks(game, init, 2) == "1:z 1:a 1:m 2:z 2:a 2:m"


def test_waits_are_exact_and_last_at_least_a_step(game):
    init = "molt.task('t', function() for _, s in ipairs({ 0.1, 1, 0, -1, 0.017, math.huge }) do molt.wait(s) log(s) end end)"
    assert tasks(game, init, 100) == "7:0.1 67:1 68:0 69:-1 71:0.017"


def test_starting_a_running_task_again_leaves_it_but_an_ended_one_starts_afresh(game):
    init = """local function job() log("start") molt.next_frame() molt.next_frame() end
        molt.task("boss", function() while true do molt.task("job", job) molt.next_frame() end end)"""
    assert tasks(game, init, 7) == "1:start 4:start 7:start"


def test_stopping_a_task_closes_its_variables_and_restarting_begins_again(game):
    init = """molt.task("job", function()
          local _ <close> = setmetatable({}, { __close = function() log("closed") end })
          log("start") molt.wait(9)
        end)
        molt.task("boss", function()
          molt.restart_task("job") molt.next_frame() molt.stop_task("job") molt.wait(0.05) molt.restart_task("job")
        end)"""
    assert tasks(game, init) == "1:start 2:closed 2:start 3:closed 5:start"


def test_a_task_can_wait_inside_pcall_and_dofile(game):
    game.write("scene.lua", "molt.next_frame() return 'a', 'b'")
    init = "molt.task('t', function() pcall(molt.next_frame) log(table.concat({ dofile('scene.lua') })) end)"
    assert tasks(game, init) == "3:ab"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("update = function() molt.wait(1) end", "molt.wait: only a task can wait"),
        ("main = function() coroutine.wrap(molt.next_frame)() end", "a coroutine inside a task can't wait"),
        (
            "main = function() table.sort({ 1, 2 }, function() molt.wait(1) end) end",
            "a task can't wait inside",
        ),
        ("main = function() molt.restart_task('mian') end", 'there is no task "mian"; did you mean "main"?'),
        ("main = function() molt.wait(0 / 0) end", "argument 1 (seconds) must be a finite number, not NaN"),
    ],
)
def test_misused_tasks_say_why(game, fields, message):
    error = game.error(f"return {{ {fields} }}")
    assert "main.lua:1:" in error and message in error


RANDOM = """
    local top = math.random(1 << 40)
    return {
      update = function() print(top, math.random(1 << 40)) end,
      draw = function() for _ = 1, #molt.args do math.random() end end,
    }
"""


def test_the_seed_decides_the_random_numbers_and_drawing_does_not(game):
    default = game.output(RANDOM, frames=3)
    assert len(set(default)) == 3
    assert game.output(RANDOM, "--seed", 0, "--", "draw", "more", frames=3) == default
    other = game.output(RANDOM, "--seed", 1, frames=3)
    assert set(" ".join(other).split()).isdisjoint(" ".join(default).split())


def test_an_explicit_seed_gives_luas_own_sequence_through_to_the_game(game):
    draws = "print(math.random(), math.random(10), math.random(-5, 5), math.random(0))"
    plain = subprocess.run(
        ["lua", "-e", f"math.randomseed(42) {draws} {draws}"], capture_output=True, text=True, check=True
    )
    assert (
        game.output(f"math.randomseed(42) {draws} return {{ init = function() {draws} end }}")
        == plain.stdout.splitlines()
    )


def test_pairs_goes_in_the_same_order_in_every_run(game):
    main = "local t = {} for i = 1, 50 do t['key' .. i] = i end for _, v in pairs(t) do print(v) end"
    assert game.output(main) == game.output(main)


def test_sort_is_stable_on_random_lists_and_an_error_leaves_the_list_whole(game):
    main = """
        for size = 0, 200 do
          local list = {}
          for i = 1, size do list[i] = { key = math.random(5), place = i } end
          table.sort(list, function(a, b) return a.key < b.key end)
          assert(#list == size)
          for i = 2, size do
            local a, b = list[i - 1], list[i]
            assert(a.key < b.key or (a.key == b.key and a.place < b.place))
          end
        end
        local words, mixed = { "b", "c", "a" }, { 3, 1, "x", 2 }
        table.sort(words)
        print(table.concat(words), pcall(table.sort, mixed) == false, table.concat(mixed))
    """
    assert game.output(main) == ["abc\ttrue\t31x2"]


def test_coroutines_behave_as_in_plain_lua(game):
    script = """
        local co = coroutine.create(function(a, b) local c = coroutine.yield(a + b) error({ c }) end)
        print(coroutine.resume(co, 1, 2))
        print(select(2, coroutine.resume(co, 9))[1], coroutine.status(co), coroutine.resume(co))
        print(coroutine.close(co) == false, coroutine.close(co))
        local next_one = coroutine.wrap(function(...) coroutine.yield(...) return "done" end)
        print(next_one(1, nil, 3)) print(next_one()) print((pcall(next_one)))
        local open = coroutine.create(function()
          local _ <close> = setmetatable({}, { __close = function() print("closed") end })
          print(coroutine.resume(coroutine.running()))
          print(xpcall(coroutine.yield, print, "through xpcall"))
        end)
        print(coroutine.resume(open)) print(coroutine.close(open))
        print(xpcall(error, function(e) return e .. "!" end, "handled", 0))
        setmetatable({}, { __gc = function() print("collected") end }) collectgarbage()
    """
    plain = subprocess.run(["lua", "-e", script], capture_output=True, text=True, check=True)
    assert game.output(script) == plain.stdout.splitlines()
