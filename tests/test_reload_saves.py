"""Live reload: what counts as a save (rule 1), a save that fails (rule 2), and errors while running (rule 9)."""

import pytest

COUNTER = """
    local game = {}
    local LABEL = "one"
    local count = 0
    function game.update()
      count = count + 1
      print("state", LABEL, count == molt.frame())
    end
    function game.reloaded(path) print("saw " .. path) end
    return game
"""


def frames_later(running, count=12):
    """The lines of a stretch that is long enough for any save to have been noticed."""
    return [line for _ in range(count) for line in running.until("state\t")]


@pytest.fixture
def counter(game):
    running = game.start(COUNTER)
    assert running.state() == ["one", "true"]
    return running


def text_with(game, label):
    return (game.path / "main.lua").read_text().replace('"one"', f'"{label}"')


def test_an_edit_shows_in_the_next_frame_and_the_game_is_told(counter):
    counter.reload('"one"', '"two"')
    assert counter.until("state\t") == ["saw main.lua", "state\ttwo\ttrue"]


def test_a_save_in_place_is_seen(game, counter):
    (game.path / "main.lua").write_text(text_with(game, "two"))
    counter.applied()
    assert counter.state() == ["two", "true"]


def test_of_two_saves_at_once_the_last_wins(game, counter):
    first, second = text_with(game, "two"), text_with(game, "six")
    game.write("main.lua", first)
    game.write("main.lua", second)
    counter.wait_for("state\tsix\ttrue")
    assert set(frames_later(counter)) == {"state\tsix\ttrue"}


@pytest.mark.parametrize("how", ["same", "empty", "missing"])
def test_the_same_content_and_an_empty_or_missing_file_are_no_edit(game, counter, how):
    file, edited = game.path / "main.lua", text_with(game, "two")
    if how == "missing":
        file.unlink()
    else:
        file.write_text(file.read_text() if how == "same" else "")
    assert set(frames_later(counter)) == {"state\tone\ttrue"}
    game.write("main.lua", edited)
    counter.applied()
    assert counter.state() == ["two", "true"]


def test_a_missing_module_keeps_its_last_version_through_other_edits(game):
    running = game.start(
        'local m = require("m") return { update = function() print("state", m.value, 1) end }',
        files={"m.lua": "return { value = 7 }"},
    )
    running.state()
    (game.path / "m.lua").unlink()
    running.reload("m.value, 1", "m.value, 2")
    assert running.state() == ["7", "2"]


PAIR = 'local a, b = require("a"), require("b") return { update = function() print("state", a.v, b.v) end }'


def start_pair(game):
    running = game.start(PAIR, files={"a.lua": "return { v = 1 }", "b.lua": "return { v = 1 }"})
    running.state()
    return running


def save_together(game, **texts):
    """Holding a file open for writing holds back the others, however slowly this process runs."""
    files = [(game.path / f"{name}.lua").open("w") for name in texts]
    for file, text in zip(files, texts.values(), strict=True):
        file.write(text)
        file.flush()
    for file in files:
        file.close()


def test_files_saved_together_apply_together(game):
    running = start_pair(game)
    save_together(game, a="return { v = 2 }", b="return { v = 2 }")
    states = {line for line in running.until("state\t2\t2") if line.startswith("state")}
    assert states <= {"state\t1\t1", "state\t2\t2"}


def test_files_saved_together_fail_together_and_apply_once_fixed(game):
    running = start_pair(game)
    save_together(game, a="return { v = 2 }", b="return { v = }")
    assert "b.lua:1:" in running.refused()
    assert running.state() == ["1", "1"]
    game.write("b.lua", "return { v = 3 }")
    running.applied("b.lua")
    assert running.state() == ["2", "3"]


def test_a_file_left_broken_does_not_hold_up_others(game):
    running = start_pair(game)
    game.write("b.lua", "return { v = }")
    running.refused()
    game.write("a.lua", "return { v = 2 }")
    running.wait_for("state\t2\t1")


def test_a_fix_resumes_the_game_though_another_file_is_still_broken(game):
    running = start_pair(game)
    game.write("b.lua", "return { v = }")
    running.refused()
    game.write("a.lua", "return false")
    running.wait_for("attempt to index")
    game.write("a.lua", "return { v = 2 }")
    running.wait_for("state\t2\t1")


def test_a_broken_file_that_is_no_longer_used_is_forgotten(game):
    running = start_pair(game)
    game.write("b.lua", "return { v = }")
    running.refused()
    running.reload('require("b")', "{ v = 5 }")
    assert running.state() == ["1", "5"]


def test_a_syntax_error_names_its_line_and_the_old_code_runs_on(counter):
    counter.edit("local count = 0", "local count = = 0")
    error = counter.refused()
    assert "main.lua:3: unexpected symbol near '='" in error and "3 | local count = = 0" in error
    assert counter.state() == ["one", "true"]
    counter.reload("= = 0", "= 0")
    assert counter.state() == ["one", "true"]


def test_a_failing_top_level_leaves_nothing_behind(game):
    running = game.start(
        """
        local other = require("other")
        KEPT = 1
        local image = molt.gfx.image_from_pixels("dot", 1, 1, { 0xff0000 })
        molt.input.bind("jump", { "space" })
        local held = molt.once("held", function() return { n = 1 } end)
        -- more
        local game = {}
        function game.init() WORLD = { player = { hp = 3 } } end
        function game.update()
          print("state", KEPT, ADDED, other.n, other.added, WORLD.player.hp, held.n, string.shout, other.next(),
            image.width, (pcall(molt.input.down, "duck")))
        end
        return game
        """,
        files={
            "other.lua": "local n = 1 return { n = 1, next = function(by) n = n + (by or 0) return n end }"
        },
    )
    before = running.state()
    assert before == ["1", "nil", "1", "nil", "3", "1", "nil", "1", "1", "false"]
    running.edit(
        "-- more",
        """KEPT, ADDED, other.n, other.added, WORLD.player.hp, held.n, string.shout = 2, 2, 2, 2, 2, 2, 2
        other.next(5)
        molt.gfx.image_from_pixels("dot", 2, 1, { 0, 0 })
        molt.input.bind("duck", { "down" })
        molt.task("ghost", function() print("ghost") end)
        error("boom")""",
    )
    assert "main.lua:11: boom" in running.refused()
    assert set(frames_later(running, 3)) == {"\t".join(["state", *before])}


def test_a_bad_setting_is_refused_like_any_error(counter):
    counter.edit('local game = {}\nlocal LABEL = "one"', 'local game = { width = -5 }\nlocal LABEL = "two"')
    assert "main.lua:1: the game's width must be from 1 to 8192, not -5" in counter.refused()
    assert counter.state() == ["one", "true"]


def test_a_top_level_that_needs_a_file_applies_when_the_file_appears(game, counter):
    counter.edit('"one"', 'require("label")')
    assert "module 'label' not found" in counter.refused()
    game.write("label.lua", 'return "two"')
    counter.applied()
    assert counter.state() == ["two", "true"]


@pytest.mark.parametrize("call", ["molt.quit()", "molt.gfx.rect(0, 0, 1, 1)", "molt.wait(1)"])
def test_acting_at_top_level_points_to_init_and_once(game, call):
    error = game.error(f"\nlocal x = 1\n{call}")
    assert "main.lua:2:" in error and "init" in error and "molt.once" in error


def test_an_endless_top_level_is_refused(game):
    running = game.start(COUNTER.replace("game = {}", "game = { time_limit = 0.3 }"))
    running.state()
    running.edit("local count = 0", "local count = 0 while true do end")
    assert "main.lua:3: still running after 0.3 seconds" in running.refused()
    assert running.state() == ["one", "true"]


FAULTY = """
    local game = { time_limit = 0.5 }
    local count = 0
    local function fault() FAULT end
    function game.init() print("init") end
    function game.update()
      count = count + 1
      if count >= 5 and WHERE == "update" then fault() end
      print("state", count)
    end
    function game.draw() if count >= 5 and WHERE == "draw" then fault() end end
    return game
"""


@pytest.mark.parametrize("where", ["update", "draw"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [("error('boom')", "boom"), ("while true do end", "still running after 0.5 seconds")],
)
def test_an_error_pauses_the_game_until_a_good_save(game, where, fault, message):
    running = game.start(FAULTY.replace("FAULT", fault).replace("WHERE", f'"{where}"'))
    assert f"main.lua:3: {message}" in running.wait_for("molt: error: ")
    last = max(int(line.split("\t")[1]) for line in running.seen if line.startswith("state"))
    report = running.until("main.lua:7" if where == "update" else "main.lua:10")
    assert f"  3 | local function fault() {fault} end" in report and "stack traceback:" in report

    running.edit(fault, "(")
    running.refused()
    running.reload("fault() (", "fault()")
    assert running.state() == [str(last + (2 if where == "update" else 1))]
    assert running.seen.count("init") == 1


def test_a_task_that_died_starts_again_after_a_good_save(game):
    running = game.start("""
        local starts = 0
        local function work() error("boom") end
        return { main = function()
          starts = starts + 1
          molt.next_frame()
          work()
          print("state", starts)
          molt.wait(100)
        end }
    """)
    assert "main.lua:2: boom" in running.wait_for("molt: error: ")
    running.reload('error("boom")', "")
    assert running.state() == ["2"]


@pytest.mark.parametrize(
    "broken",
    ["return {", "error('boom')", "require('absent')", "return { init = function() error('boom') end }"],
)
def test_a_game_that_fails_to_start_starts_when_it_is_fixed(game, broken):
    running = game.start(broken)
    assert "main.lua:1:" in running.wait_for("molt: error: ")
    game.write("main.lua", COUNTER)
    assert running.state() == ["one", "true"]


def test_a_missing_file_pauses_the_game_until_it_appears(game):
    running = game.start('return { update = function() print("state", molt.files.read("note.txt")) end }')
    assert "main.lua:1: files.read: note.txt: not found" in running.wait_for("molt: error: ")
    game.write("note.txt", "here")
    assert running.state() == ["here"]


def test_closing_a_paused_game_exits_with_1(game):
    running = game.start("return { update = function() error('boom') end }")
    running.wait_for("boom")
    assert running.stop() == 1


def test_edited_settings_apply(game):
    running = game.start("""
        local game = { width = 100, height = 50, rate = 50 }
        local last = 0
        function game.update(dt)
          print("state", dt, ("%.4f"):format(molt.time() - last), molt.gfx.size())
          last = molt.time()
        end
        return game
    """)
    assert running.state() == ["0.02", "0.0200", "100", "50"]
    running.reload("width = 100, height = 50, rate = 50", "width = 200, height = 50, rate = 100")
    assert running.state() == ["0.01", "0.0100", "200", "50"]


def test_memory_stays_flat_over_many_saves(game):
    running = game.start("""
        local VERSION, made = 0, {}
        for i = 1, 5000 do made[i] = { i, function() return VERSION end } end
        return { update = function() print("state", #made, collectgarbage("count")) end }
    """)
    running.state()
    sizes = []
    for version in range(20):
        running.reload(f"made = {version},", f"made = {version + 1},")
        running.state()
        sizes.append(float(running.state()[1]))
    assert max(sizes[10:]) < 1.1 * max(sizes[:10])
