"""Live reload of values: the three-way rule (3), tables and lists (4), copies (6), repeatable top levels (7)."""

import pytest
from live import after, start

NO_EDIT = ("local game = {}", "local game = {} -- a comment")


def test_an_edited_constant_applies_what_follows_from_it_too_and_the_score_stays(game):
    top = "local SPEED = 5 local DASH = SPEED * 2 local score = 0"
    assert after(game, top, "= 5", "= 6", play="score = 42", show="SPEED, DASH, score") == "6 12 42"


def test_globals_and_fields_follow_the_same_rule(game):
    top = "SPEED = 5 score = 0 game.rules = { deep = { speed = 5, score = 0 } }"
    play = "score = 42 game.rules.deep.score = 43"
    show = "SPEED, score, game.rules.deep.speed, game.rules.deep.score"
    running = start(game, top, play=play, show=show)
    running.reload("= 5", "= 6")
    assert running.state() == ["6", "42", "6", "43"]


def test_an_edit_beats_a_running_value_and_the_log_says_so(game):
    running = start(
        game, "local lives = 3 local p = { hp = 3, mp = 3 }", play="lives, p.hp = 1, 2", show="lives, p.hp"
    )
    said = running.reload("= 3", "= 9")
    assert running.state() == ["9", "9"]
    assert "main.lua: lives was 1 while running; the edit makes it 9" in said
    assert "main.lua: p.hp was 2 while running; the edit makes it 9" in said
    assert "mp" not in said


def test_the_base_moves_on_with_each_edit(game):
    running = start(game, "local n = 1 local OTHER = 10", play="n = 50", show="n, OTHER")
    for old, new, state in [("= 10", "= 20", "50 20"), ("n = 1", "n = 2", "2 20"), ("= 20", "= 10", "2 10")]:
        running.reload(old, new)
        assert " ".join(running.state()) == state


def test_what_the_source_no_longer_has_is_removed_and_what_the_game_added_stays(game):
    top = "local t = { kept = 1 } GONE = 1 t.gone = 1 function t.method() end function game.draw() end"
    shown = after(
        game,
        top,
        top,
        "local t = { kept = 1 }",
        play="t.added = 2",
        show="t.kept, t.added, t.gone, t.method, GONE, game.draw",
    )
    assert shown == "1 2 nil nil nil nil"


def test_nan_long_strings_and_resources_are_not_edits(game):
    top = """local nan, long = 0 / 0, ("x"):rep(100)
    local image = molt.gfx.image_from_pixels("a", 2, 1, { 0, 0 })
    local part = image:region(0, 0, 1, 1)"""
    play = "nan, long, image, part = 1, 2, 3, 4"
    assert after(game, top, *NO_EDIT, play=play, show="nan, long, image, part") == "1 2 3 4"


@pytest.mark.parametrize(
    ("top", "show"),
    [
        ("local SPEED <const> = 5", "SPEED"),
        ("local get do local SPEED = 5 function get() return SPEED end end", "get()"),
        ("local x = 5 local function get() return x end local x = 1", "get()"),
        ("local function make(n) return function() return n end end local get = make(5)", "get()"),
        ("local t = setmetatable({}, { __index = { speed = 5 } })", "t.speed"),
        ("local key = {} local t = { [key] = { speed = 5 } }", "t[key].speed"),
        ("local t = { speed = 5 } t.self = t", "t.self.self.speed"),
        ('local get = load("return 5")', "get()"),
        ("function string.speed() return 5 end", '(""):speed()'),
        ("state = state or { speed = 5 }", "state.speed"),
        ("global <const> * local SPEED = 5", "SPEED"),
    ],
)
def test_an_edit_reaches_a_value_wherever_the_top_level_put_it(game, top, show):
    assert after(game, top, "5", "6", show=show) == "6"


def test_a_local_keeps_its_value_while_nothing_uses_it(game):
    running = start(game, "local score = 0", play="score = 42", show="score")
    running.reload(
        'score = 42 end\nfunction game.update() print("state", score',
        'end function game.update() print("state", 1',
    )
    running.reload('"state", 1', '"state", score')
    assert running.state() == ["42"]


def test_new_locals_and_tables_join_the_running_game(game):
    running = start(game, "local player = { hp = 3 }", play="player.hp = 1", show="0, player.hp")
    running.edit("{ hp = 3 }", "{ hp = 3 } local party = { leader = player }")
    running.applied()
    running.reload("0, player.hp", "party.leader == player, party.leader.hp")
    assert running.state() == ["true", "1"]


def test_an_edit_reaches_a_table_that_the_game_put_in_the_place_of_the_sources(game):
    top = "local function fresh() return { x = 0, stats = { speed = 5 } } end local player = fresh()"
    shown = after(
        game, top, "5", "6", play="player = fresh() player.x = 9", show="player.x, player.stats.speed"
    )
    assert shown == "9 6"


SCREENS = (
    "local screens = { title = { id = 1, t = 0 }, play = { id = 2, t = 0 } } local current = screens.title"
)


def test_an_alias_that_the_game_has_moved_is_not_edited_through(game):
    shown = after(
        game, SCREENS, "id = 1", "id = 7", play="current = screens.play", show="current.id, screens.title.id"
    )
    assert shown == "2 7"


def test_pointing_an_alias_elsewhere_leaves_both_tables_as_they_are(game):
    play = "screens.title.t, screens.play.t = 10, 20"
    show = "current.id, current.t, screens.title.id, screens.title.t"
    assert after(game, SCREENS, "= screens.title", "= screens.play", play=play, show=show) == "2 20 1 10"


CLASS = """local Enemy = { speed = 1 }
Enemy.__index = Enemy
function Enemy.new() return setmetatable({ hp = 3 }, Enemy) end
function Enemy:name() return "old" end
local one"""


def test_instances_see_new_methods_and_class_fields_but_not_constructor_fields(game):
    running = start(
        game,
        CLASS,
        play="one = Enemy.new() one.hp = 2",
        show="one.hp, one.speed, one.armor, one:name(), one.made, Enemy.new().made",
    )
    edited = (
        CLASS.replace("speed = 1", "speed = 4, armor = 8")
        .replace('"old"', '"new"')
        .replace("hp = 3", "hp = 3, made = 1")
    )
    running.reload(CLASS, edited)
    assert running.state() == ["2", "4", "8", "new", "nil", "1"]


def test_a_subclass_in_another_file_follows_its_base(game):
    files = {
        "base.lua": "local Base = {} Base.__index = Base function Base:kind() return 'old' end return Base",
        "bat.lua": "local Bat = {} for k, v in pairs(require('base')) do Bat[k] = v end Bat.__index = Bat return Bat",
    }
    running = start(
        game,
        "local Bat, one = require('bat')",
        play="one = setmetatable({}, Bat)",
        show="one:kind(), one.legs",
        files=files,
    )
    running.reload("'old' end", "'new' end Base.legs = 2", "base.lua")
    assert running.state() == ["new", "2"]


@pytest.mark.parametrize(
    ("play", "new", "expected"),
    [
        ("table.insert(list, 4)", "{ 1, 2, 3 } ", "1,2,3,4"),
        ("table.remove(list, 1)", "{ 1, 2, 3 } ", "2,3"),
        ("table.insert(list, 4)", "{ 1, 9, 3 }", "1,9,3"),
        ("table.remove(list, 1)", "{ 1, 2, 3, 4 }", "1,2,3,4"),
        ("table.insert(list, 4)", "{}", ""),
        ("list[1] = 7", "{ 1, 9, 3 }", "7,9,3"),
        ("list[1] = 7", "{ 1, 2, 3, 4 }", "7,2,3,4"),
        ("", "{ 1 }", "1"),
    ],
)
def test_a_list_that_changed_length_is_kept_whole_or_replaced_whole(game, play, new, expected):
    shown = after(
        game,
        "local list, same = { 1, 2, 3 }",
        "{ 1, 2, 3 }",
        new,
        play=f"same = list {play}",
        show="same == list, table.concat(list, ',')",
    )
    assert shown == f"true {expected}"


FOES = """local foes = { { id = 1, hp = 3 }, { id = 2, hp = 3 } }
local function show() local s = "" for _, f in ipairs(foes) do s = s .. f.id .. ":" .. f.hp .. ";" end return s end"""


@pytest.mark.parametrize(
    ("play", "old", "new", "expected"),
    [
        ("table.remove(foes, 1) foes[1].hp = 1", *NO_EDIT, "2:1;"),
        ("table.remove(foes, 1) foes[1].hp = 1", "id = 1", "id = 5", "5:3;2:3;"),
        ("foes[2].hp = 1", "id = 1", "id = 5", "5:3;2:1;"),
        ("foes[2].hp = 1", "{ { id = 1", "{ { id = 0, hp = 3 }, { id = 1", "0:3;1:3;2:1;"),
        ("foes[2].hp = 1", "{ id = 1, hp = 3 }, ", "", "2:1;"),
        ("foes[1], foes[2] = foes[2], foes[1]", "id = 1", "id = 5", "2:3;5:3;"),
        ("foes[2].hp = 1", "id = 1, hp = 3 }, { id = 2", "id = 2, hp = 3 }, { id = 1", "2:1;1:3;"),
    ],
)
def test_the_items_of_a_list_keep_their_own_state(game, play, old, new, expected):
    assert after(game, FOES, old, new, play=play, show="show()") == expected


def test_files_that_copied_a_value_follow_it(game):
    files = {
        "tuning.lua": "GRAVITY = 5 return { speed = 5 }",
        "player.lua": "local speed = require('tuning').speed return { dash = speed * 2, hits = 0, fall = GRAVITY }",
    }
    top = "local player = require('player') local dash = player.dash"
    shown = after(
        game,
        top,
        "5",
        "6",
        name="tuning.lua",
        files=files,
        play="player.hits = 3",
        show="dash, player.hits, player.fall",
    )
    assert shown == "12 3 6"


def test_a_module_loaded_while_playing_follows_too_and_may_use_the_running_game(game):
    files = {
        "state.lua": "return { speed = 5 }",
        "level.lua": "local state = require('state') return { dash = state.speed * 2, hero = state.hero.name, n = 0 }",
    }
    running = start(
        game,
        "local state, level = require('state')",
        play="state.hero = { name = 'Ada' } level = require('level') level.n = 3",
        show="level.dash, level.hero, level.n",
        files=files,
    )
    running.reload("5", "6", "state.lua")
    assert running.state() == ["12", "Ada", "3"]
    running.reload("* 2", "* 3", "level.lua")
    assert running.state() == ["18", "Ada", "3"]


def test_a_copy_of_a_value_that_the_game_has_changed_is_no_edit(game):
    files = {"player.lua": "return { hp = 100 }"}
    top = "local player = require('player') local full = player.hp"
    assert after(game, top, *NO_EDIT, files=files, play="player.hp = 70", show="full, player.hp") == "100 70"


@pytest.mark.parametrize(
    "load", ["require('bat') require('rat')", "function late() require('bat') require('rat') end"]
)
def test_registering_with_another_module_does_not_repeat(game, load):
    files = {
        "kinds.lua": "return {}",
        "bat.lua": "table.insert(require('kinds'), 'bat')",
        "rat.lua": "table.insert(require('kinds'), 'rat')",
    }
    running = start(
        game,
        f"local kinds = require('kinds') {load}",
        play="if late then late() end",
        show="table.concat(kinds, ',')",
        files=files,
    )
    for old, new, name, expected in [
        ("'bat'", "'owl'", "bat.lua", "owl,rat"),
        ("return", "return ", "kinds.lua", "owl,rat"),
        ("table.insert", "print", "bat.lua", "rat"),
    ]:
        running.reload(old, new, name)
        assert running.state() == [expected]


def test_files_that_share_one_global_table_can_each_be_edited(game):
    files = {"ship.lua": "G.ship = { speed = 1, x = 0 }"}
    running = start(
        game,
        "G = { level = 1 } require('ship') local ship = G.ship",
        play="ship.x = 9",
        show="G.level, ship.speed, ship.x",
        files=files,
    )
    running.reload("level = 1", "level = 2")
    running.reload("speed = 1", "speed = 3", "ship.lua")
    assert running.state() == ["2", "3", "9"]


def test_only_edited_files_and_their_users_print_again(game):
    files = {"a.lua": "print('loading a')", "b.lua": "print('loading b')"}
    running = start(game, "print('loading main') require('a') require('b')", show="0", files=files)
    running.edit("loading a", "loading A", "a.lua")
    assert [line for line in running.until("reloaded") if "loading" in line] == ["loading main", "loading A"]


@pytest.mark.parametrize(
    ("name", "text"), [("d.json", '{ "speed": 5, "seen": 0 }'), ("d.lua", "return { speed = 5, seen = 0 }")]
)
@pytest.mark.parametrize("when", ["top", "init"])
def test_a_data_file_changes_in_place(game, name, text, when):
    load = f"data = molt.files.data('{name}')"
    top, play = (f"local {load}", "") if when == "top" else ("local data", load)
    show = f"data.speed, data.seen, data == molt.files.data('{name}')"
    running = start(game, top, play=f"{play} data.seen = 1", show=show, files={name: text})
    running.edit("5", "5 5", name)
    assert f"{name}:1:" in running.refused()
    assert running.state() == ["5", "1", "true"]
    running.reload("5 5", "6", name)
    assert running.state() == ["6", "1", "true"]


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("d.json", "[5]", "molt.files.data('d.json')[1]"),
        ("d.txt", "5", "molt.files.read('d.txt')"),
        ("d.txt", "5", "io.lines('d.txt')()"),
        ("d.lua", "return 5", "dofile('d.lua')"),
    ],
)
def test_a_value_read_from_a_file_at_top_level_follows_it(game, name, text, read):
    assert after(game, f"local speed = {read}", "5", "6", name=name, files={name: text}, show="speed") == "6"


def test_a_top_level_sees_the_same_random_numbers_and_clocks_each_time(game):
    top = """local made = { math.random(), math.random(1000), os.time(), os.clock(), os.date(), molt.frame(), molt.time() }
    local other = require("other")"""
    play = "for i in ipairs(made) do made[i] = 0 end other.n = 0"
    running = start(
        game,
        top,
        play=play,
        show="table.concat(made), other.n",
        files={"other.lua": "return { n = math.random() }"},
    )
    for _ in range(70):  # so that os.time has moved on
        running.state()
    running.reload("local other", "math.random() local other")
    assert running.state() == ["0000000", "0"]


def test_a_save_does_not_disturb_the_games_random_numbers(game):
    running = start(game, "math.randomseed(7)", show="math.random(1 << 40)")
    running.reload(*NO_EDIT)
    running.state()
    watched = [line for line in running.seen if line.startswith("state")]
    assert game.output(frames=len(watched)) == watched


def test_once_runs_once_and_what_it_did_stays(game):
    top = """local foes, count = {}, 0
    local world = molt.once("world", function()
      print("making") foes[1] = "bat" count = 1 MADE = true molt.stop_task("an act")
      return { gravity = 0 }
    end)
    world.gravity = 5"""
    running = start(game, top, play="world.gravity = 7", show="#foes, count, MADE, world.gravity")
    running.reload(*NO_EDIT)
    assert running.state() == ["1", "1", "true", "7"]
    running.reload("gravity = 5", "gravity = 6")
    assert running.state() == ["1", "1", "true", "6"]
    assert running.seen.count("making") == 1


def test_a_once_added_by_an_edit_works_on_the_running_game(game):
    running = start(
        game, f"{CLASS} local foes = {{}}", play="foes[1] = Enemy.new()", show="#foes, foes[#foes].speed"
    )
    running.reload("foes = {}", "foes = {} molt.once('more', function() table.insert(foes, Enemy.new()) end)")
    running.reload("speed = 1", "speed = 4")
    assert running.state() == ["2", "4"]


def test_a_declaration_that_the_game_changed_survives_a_save_but_not_an_edit(game):
    top = "local dot = molt.gfx.image_from_pixels('dot', 1, 1, { 0 })"
    running = start(game, top, play="molt.gfx.image_from_pixels('dot', 2, 1, { 0, 0 })", show="dot.width")
    running.reload(*NO_EDIT)
    assert running.state() == ["2"]
    running.reload("1, 1, { 0 }", "3, 1, { 0, 0, 0 }")
    assert running.state() == ["3"]


@pytest.mark.parametrize(
    ("top", "play", "show", "expected"),
    [
        ("winner = nil", "winner = 'bob'", "winner", "bob"),
        ("local S = molt.once('s', function() return { n = 0 } end) S.n = 0", "S.n = 4", "S.n", "4"),
        ("local n = 0 molt.once('k', function() n = 5 end) local m = n * 2", "", "n, m", "5 10"),
        ("molt.once('k', function() game.world = { w = 5 } end) local W = game.world.w", "", "W", "5"),
        ("local set = { [{ hp = 10 }] = true }", "next(set).hp = 1", "next(set).hp", "1"),
        (
            "local set = { [{}] = 1, [{}] = 1, [print] = 1 }",
            "for k in pairs(set) do set[k] = nil end",
            "next(set)",
            "nil",
        ),
        ("local set = { [function() end] = true }", "set[next(set)] = nil", "next(set)", "nil"),
        (
            "local f = io.open('s') local coins = f and f:read('n') or 0",
            "io.open('s', 'w'):write(5):close() coins = 9",
            "coins",
            "9",
        ),
        (
            "if not io.open('s') then io.open('s', 'w'):write('new'):close() end",
            "io.open('s', 'w'):write('played'):close()",
            "io.lines('s')()",
            "played",
        ),
        (
            "local log = io.open('log', 'w')",
            "log:write('a')",
            "log:write('b'):flush() and io.open('log'):read('a') == 'a' .. ('b'):rep(molt.frame())",
            "true",
        ),
        (
            "io.output('log')",
            "io.write('a')",
            "io.write('b'):flush() and io.open('log'):read('a') == 'a' .. ('b'):rep(molt.frame())",
            "true",
        ),
        ("io.output('a')", "chosen = io.output('b')", "io.output() == chosen", "true"),
        ("io.input('main.lua')", "io.read(5)", "io.input():seek()", "5"),
        ("local scratch = io.tmpfile()", "scratch:write('abc')", "scratch:seek()", "3"),
        (
            "local held = setmetatable({}, { __gc = function() closed = true end })",
            "",
            "held and collectgarbage() and collectgarbage() and closed",
            "nil",
        ),
    ],
)
def test_saves_that_edit_nothing_change_nothing(game, top, play, show, expected):
    running = start(game, top, play=play, show=show)
    for _ in range(3):
        running.reload(*NO_EDIT)
        assert " ".join(running.state()) == expected


def test_an_edited_finalizer_runs_once_for_an_older_object_and_still_in_a_coroutine(game):
    top = "local Class, ended = {}, {} function Class.__gc() ended[#ended + 1] = 'old ' .. tostring(coroutine.isyieldable()) end"
    top += " local function end_it() if 'old' == 'new' then held = nil end collectgarbage() collectgarbage() return ended end"
    running = start(game, top, play="held = setmetatable({}, Class)", show="#end_it(), ended[1]")
    running.reload("'old", "'new")
    running.wait_for("state\t1")
    assert running.state() == ["1", "new true"]


def test_a_table_that_a_coroutine_links_to_its_new_twin_ends_up_linked_to_itself(game):
    """With the coroutine in a local, the walk of the heap meets the twin before the table."""
    top = "local a, link a = { v = 1 } if LINK then LINK(a) end"
    link = "function(last) while true do last.next = coroutine.yield() last = last.next end end"
    play = f"LINK = coroutine.wrap({link}) LINK(a) link = LINK"
    shown = after(game, top, "v = 1", "v = 2", play=play, show="a.v, a.next == a, link == LINK")
    assert shown == "2 true true"


def test_an_edit_reaches_the_one_member_of_a_set_that_it_is_for(game):
    top = "local set = { [{ id = 1, v = 5 }] = true, [{ id = 2, v = 7 }] = true }"
    top += " local function find(id) for k in pairs(set) do if k.id == id then return k end end end"
    play = "find(1).hp, find(2).hp = 10, 20"
    assert (
        after(game, top, "v = 5", "v = 6", play=play, show="find(1).v, find(1).hp, find(2).hp") == "6 10 20"
    )


def test_a_late_module_that_set_a_global_to_what_it_was_is_no_edit(game):
    files = {"m.lua": "score = 0 -- m"}
    options = {"name": "m.lua", "files": files, "play": "require('m') score = 5", "show": "score"}
    assert after(game, "score = 0", "-- m", "-- edited", **options) == "5"


def test_a_late_module_follows_a_global_that_it_copied_only_when_that_is_edited(game):
    files = {"m.lua": "return { speed = RULES.speed, at = RULES.level }"}
    top = "RULES = { speed = 5, level = 1 } local m"
    running = start(game, top, play="m = require('m') RULES.level = 2", show="m.speed, m.at", files=files)
    running.reload(*NO_EDIT)
    assert running.state() == ["5", "1"]
    running.reload("= 5", "= 6")
    assert running.state()[0] == "6"


def test_a_late_module_stays_in_a_set_of_another(game):
    files = {"m.lua": "local m = { v = 1 } MEMBERS[m] = true return m"}
    options = {"name": "m.lua", "files": files, "play": "m = require('m')", "show": "m.v, MEMBERS[m]"}
    assert after(game, "MEMBERS = {} local m", "v = 1", "v = 2", **options) == "2 true"


def test_items_appended_to_another_files_list_keep_their_order(game):
    files = {"m.lua": "for _, v in ipairs({ 1, 2 }) do L[#L + 1] = v end"}
    options = {
        "name": "m.lua",
        "files": files,
        "play": "require('m') L[3] = 9",
        "show": "table.concat(L, ',')",
    }
    assert after(game, "L = {}", "1, 2", "2, 3, 4", **options) == "2,3,9,4"


def test_moving_a_require_into_a_function_keeps_the_module(game):
    files = {"m.lua": "return { score = 0, speed = 5 }"}
    show = "require('m').score, require('m').speed"
    running = start(game, "local m = require('m')", play="require('m').score = 7", show=show, files=files)
    running.reload("local m = require('m')", "")
    running.reload("5", "6", "m.lua")
    assert running.state() == ["7", "6"]


def test_a_require_moved_up_to_the_top_level_follows(game):
    files = {"t.lua": "return { speed = 5 }", "l.lua": "return { dash = require('t').speed * 2 }"}
    running = start(game, "require('t') local dash = 0", files=files, play="require('l')", show="dash")
    running.reload("dash = 0", "dash = require('l').dash")
    running.reload("5", "6", "t.lua")
    assert running.state() == ["12"]


def test_a_file_run_during_play_is_not_run_again_and_the_log_says_so(game):
    running = start(game, "", files={"c.lua": "SPEED = 1"}, play="dofile('c.lua')", show="SPEED")
    assert "c.lua: its functions have the new code, but" in running.reload("1", "2", "c.lua")
    assert running.state() == ["1"]


def test_a_once_does_not_act_twice_for_a_save_that_fails_after_it(game):
    running = start(game, "-- here", show="1")
    running.edit("-- here", "molt.once('k', function() print('acted') end) error('oops')")
    running.refused()
    running.reload("error('oops')", "")
    assert running.seen.count("acted") == 1


def test_declarations_that_the_source_no_longer_has_are_retracted(game):
    top = "local by molt.input.bind('a1', { 'space' })"
    top += " molt.task('a1', function() local me = 'a1' while true do by = (by or '') .. me molt.next_frame() end end)"
    running = start(game, top, show="pcall(molt.input.down, 'a' .. 1), by and by:sub(-4)")
    running.reload("'a1'", "'a2'")
    running.state()
    running.state()
    assert running.state() == ["false", "a2a2"]


def test_an_edit_of_the_default_output_applies_unless_it_fails(game):
    running = start(game, "io.output('a')", play="first = io.output()", show="io.output() == first")
    running.edit("io.output('a')", "io.output('b') error()")
    running.refused()
    assert running.state() == ["true"]
    running.reload("io.output('b') error()", "io.output('c')")
    assert running.state() == ["false"]


@pytest.mark.parametrize("opens", ["io.open('NAME', 'w')", "io.output('NAME') and io.output()"])
def test_a_file_that_a_failed_save_opened_is_really_opened_by_the_fix(game, opens):
    first, second = (opens.replace("NAME", name) for name in "ab")
    show = "log:write('x'):flush() and io.open('b') and io.open('b'):read(1)"
    running = start(game, f"local log = {first}", show=show)
    running.edit(first, f"{second} error()")
    running.refused()
    running.reload(" error()", "")
    assert running.state() == ["x"]


@pytest.mark.parametrize("opens", ["io.open('NAME', 'w')", "io.output('NAME') and io.output()"])
def test_an_edit_back_to_a_file_that_was_open_before_opens_it_again(game, opens):
    first, second = (opens.replace("NAME", name) for name in "ab")
    show = "log:write(mark):flush() and io.open('a'):read(1)"
    running = start(game, f"local log, mark = {first}, 'x'", show=show)
    running.reload(first, second)
    assert running.state() == ["x"]
    running.reload(f"{second}, 'x'", f"{first}, 'y'")
    assert running.state() == ["y"]


def test_swapping_two_tables_that_outlive_every_run_is_an_ordinary_edit(game):
    top = "local a, b = getmetatable(io.stdout), getmetatable(io.stdout).__index"
    assert after(game, top, "a, b", "b, a", show="a.write == io.stdout.write") == "true"


def test_moving_a_data_file_into_a_function_keeps_its_running_values(game):
    data = "molt.files.data('d.json')"
    files = {"d.json": '{ "score": 0, "speed": 5 }'}
    running = start(
        game, f"local d = {data}", play=f"{data}.score = 7", show=f"{data}.score, {data}.speed", files=files
    )
    running.reload(f"local d = {data}", "")
    running.reload("5", "6", "d.json")
    assert running.state() == ["7", "6"]


@pytest.mark.parametrize("load", ["require('two')", "molt.files.data('two.lua')"])
def test_an_edit_does_not_reach_another_files_table_that_the_game_put_in_the_place(game, load):
    files = {"two.lua": "return { speed = 1 }"}
    top = "local level = { speed = 5 }"
    assert after(game, top, "5", "6", play=f"level = {load}", show="level.speed", files=files) == "1"


def test_items_that_differ_only_in_an_inner_table_keep_their_state_when_swapped(game):
    top = "local foes = { { at = { 1 } }, { at = { 2 } } }"
    options = {"play": "foes[1].hp = 7", "show": "foes[1].hp, foes[2].hp"}
    assert after(game, top, "1 } }, { at = { 2", "2 } }, { at = { 1", **options) == "nil 7"


def test_an_empty_table_keeps_its_state_when_it_changes_places_with_a_function(game):
    edit = ("{ {}, function() end }", "{ function() end, {} }")
    options = {"play": "list[1].hp = 7", "show": "type(list[2]) == 'table' and list[2].hp"}
    assert after(game, f"local list = {edit[0]}", *edit, **options) == "7"


def test_an_edited_table_is_not_taken_for_a_new_one_that_its_alias_now_has(game):
    top = "local current local screens = { title = { id = 1, t = 0 } } current = screens.title"
    edit = ("t = 0 } } current = screens.title", "t = 0, fade = 1 } } current = { other = 1 }")
    assert after(game, top, *edit, play="screens.title.t = 9", show="screens.title.t, current.t") == "9 nil"


def test_a_late_modules_copy_of_a_value_that_the_game_has_changed_is_no_edit(game):
    files = {"player.lua": "return { hp = 100 }", "bar.lua": "return { full = require('player').hp }"}
    top = "local player, bar = require('player')"
    running = start(
        game, top, play="bar = require('bar') player.hp = 70", show="bar.full, player.hp", files=files
    )
    running.reload("return", "return ", "player.lua")
    assert running.state() == ["100", "70"]
    running.reload("100", "120", "player.lua")
    assert running.state() == ["120", "120"]


def test_a_copy_from_a_data_file_that_play_loaded_first_is_no_edit(game):
    play, show = "d = molt.files.data('d.json')", "full, d.hp, tick()"
    top = "local d local full = 0 local function tick() if full > 0 then d.hp = 70 end end"
    running = start(game, top, play=play, show=show, files={"d.json": '{ "hp": 100 }'})
    running.reload("full = 0", "full = molt.files.data('d.json').hp")
    running.state()
    running.reload(*NO_EDIT)
    assert running.state() == ["100", "70"]


def test_a_late_module_follows_a_field_that_a_third_file_sets(game):
    files = {"rules.lua": "return {}", "m.lua": "return { dash = require('rules').speed * 2 }"}
    options = {"play": "m = require('m')", "show": "m.dash", "files": files}
    assert after(game, "require('rules').speed = 5 local m", "5", "6", **options) == "12"


def test_what_a_late_module_added_to_a_list_stays_when_the_list_is_edited(game):
    files = {"kinds.lua": "return { 'slime' }", "bat.lua": "table.insert(require('kinds'), 'bat')"}
    options = {
        "name": "kinds.lua",
        "files": files,
        "play": "require('bat')",
        "show": "table.concat(kinds, ',')",
    }
    assert (
        after(game, "local kinds = require('kinds')", "'slime'", "'ooze', 'rat'", **options) == "ooze,rat,bat"
    )


def test_what_a_late_module_set_stays_when_the_value_under_it_is_edited(game):
    running = start(game, "SPEED = 1", play="require('m')", show="SPEED", files={"m.lua": "SPEED = 2"})
    running.reload("= 1", "= 3")
    assert running.state() == ["2"]
    running.reload("SPEED = 2", "-- nothing", "m.lua")
    assert running.state() == ["3"]
