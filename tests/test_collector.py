"""The pace of Lua's collector, judged by counts of bytes and never by time."""

import random
import subprocess
from itertools import pairwise

import pytest
from harness import PATIENCE

TABLES = "for i = 1, 30000 do held[i] = { id = i } end"
NUMBERS = "for i = 1, 250000 do held[i] = i end"

SMALL_TABLES = "for i = 1, 2000 do local _ = { x = i, y = i } end"
SHORT_STRINGS = "for i = 1, 6000 do local _ = 'k' .. (molt.frame() * 6000 + i) end"
VECTORS = "for i = 1, 4000 do local _ = molt.math.vec2(i, i) end"
LONG_STRINGS = "local _ = ('x'):rep(1000000)"


def sizes(game, holds, makes, first=""):
    """The heap's kB: what the game holds, what it makes in a frame, and then its size after each frame."""
    main = f"""
    local held = {{}}
    local function size() return molt.stats().lua.bytes / 1024 end
    local function make() {makes} end
    local function init()
      {first} {holds}
      collectgarbage() collectgarbage("stop")
      local live = size()
      make()
      print(live) print(size() - live)
      collectgarbage("restart")
    end
    return {{ init = init, update = function() make() print(size()) end }}"""
    live, made, *heap = map(float, game.output(main, frames=100))
    return live, made, heap


def most_freed(made, heap):
    """In one frame, as a multiple of what a frame makes."""
    return max(before + made - after for before, after in pairwise(heap)) / made


def test_no_frame_frees_much_more_than_it_makes(game):
    _, made, heap = sizes(game, TABLES, SMALL_TABLES)
    assert 1 < most_freed(made, heap) < 3.5


@pytest.mark.parametrize("makes", [SMALL_TABLES, SHORT_STRINGS, VECTORS, LONG_STRINGS], ids=range(4))
@pytest.mark.parametrize("holds", [TABLES, NUMBERS], ids=["tables", "numbers"])
def test_the_collector_keeps_up_with_any_garbage(game, holds, makes):
    """Lua itself doesn't count the long strings that its library builds."""
    live, made, heap = sizes(game, holds, makes)
    assert 100 * made > 6 * live
    assert max(heap) < 4.2 * live + 2 * made


@pytest.mark.parametrize(
    "makes",
    [
        "molt.world.Transform()",
        "local a = molt.world.actor() a:add(molt.world.Transform()) a:dispose()",
        "setmetatable({}, Doomed)",
    ],
    ids=["loose", "added", "own"],
)
def test_the_collector_keeps_up_with_objects_that_have_finalizers(game, makes):
    """Each survives the cycle that finds it dead, so a slow collector falls ever further behind."""
    live, _, heap = sizes(game, "Doomed = { __gc = function() end }", f"for _ = 1, 1000 do {makes} end")
    assert max(heap) < 6 * live


def test_a_game_that_sets_a_parameter_has_luas_own_collector(game):
    _, made, heap = sizes(game, TABLES, SMALL_TABLES, first="collectgarbage('param', 'pause', 300)")
    assert most_freed(made, heap) > 10


def test_parameters_modes_and_steps_are_as_in_plain_lua(game):
    script = f"""
        local held = {{}}
        {TABLES}
        collectgarbage("incremental") collectgarbage() collectgarbage("stop")
        local steps = 1
        while not collectgarbage("step") do steps = steps + 1 end
        print(steps > 40 and steps < 120)
        collectgarbage("restart")
        print(collectgarbage("param", "stepmul", 400))
        {SMALL_TABLES}
        for _, name in ipairs({{ "pause", "stepmul", "stepsize" }}) do print(collectgarbage("param", name)) end
        print(collectgarbage("generational"), collectgarbage("incremental"))
    """
    plain = subprocess.run(
        ["lua", "-e", script], capture_output=True, text=True, check=True, timeout=PATIENCE
    )
    assert plain.stdout.startswith("true")
    assert game.output(script) == plain.stdout.splitlines()


def test_a_class_may_gain_a_finalizer_after_it_has_instances(game):
    script = """
        local Class = { name = "class" }
        setmetatable({}, Class) setmetatable({}, Class)
        Class.__gc = function() print(select(2, coroutine.running())) end
        setmetatable({}, Class)
        collectgarbage()
        print(pcall(setmetatable, setmetatable({}, { __metatable = 1 }), getmetatable(setmetatable({}, {}))))
    """
    assert game.output(script) == ["false", "false\tcannot change a protected metatable"]


def test_a_loop_can_wait_for_a_finalizer_while_only_library_calls_make_garbage(game):
    script = """
        local done, turns = false, 0
        setmetatable({}, { __gc = function() done = true end })
        while not done and turns < 1000000 do turns = turns + #table.pack(1) end
        print(done)
    """
    assert game.output(script) == ["true"]


def test_a_finalizer_given_by_the_debug_library_runs_once_in_a_coroutine(game):
    script = """return { unsafe = true, init = function()
        local Class = { __gc = function() print(coroutine.isyieldable()) end }
        setmetatable(debug.setmetatable({}, Class), Class)
        collectgarbage() collectgarbage()
    end }"""
    assert game.output(script) == ["true"]


def test_a_crowd_with_finalizers_leaves_no_memory_behind_and_its_survivors_keep_theirs(game):
    script = """
        local ended, crowd, few = 0, {}, {}
        local Class = { __gc = function() ended = ended + 1 end }
        local function heap() for _ = 1, 4 do collectgarbage() end return collectgarbage("count") end
        local before = heap()
        for i = 1, 30000 do table.insert(i % 1000 == 0 and few or crowd, setmetatable({}, Class)) end
        crowd = nil
        print(heap() - before < 50, ended)
        few = nil heap()
        print(ended)
    """
    assert game.output(script) == ["true\t29970", "30000"]


@pytest.mark.sanitized
@pytest.mark.parametrize("seed", range(4))
def test_finalizers_run_as_in_plain_lua(game, seed):
    """Which do, in what order and with what left in weak tables, as objects and their classes change."""
    chance = random.Random(seed)
    steps = [
        "objects[{n}] = setmetatable({{ id = {i}, next = objects[{m}] }}, classes[{c}])",
        "objects[{n}] = setmetatable({{ id = {i} }}, classes[{c}])",
        "objects[{n}] = nil",
        "if objects[{n}] then setmetatable(objects[{n}], classes[{c}]) end",
        "if objects[{n}] then keys[objects[{n}]], values[{n}] = {i}, objects[{n}] end",
        "classes[{c}].__gc = function(self) print({i}, self.id, keys[self], values[{n}] ~= nil) end",
        "classes[{c}].__gc = function(self) print({i}, self.id) objects[{n}] = self end",
        "classes[{c}].__gc = function(self) print({i}, self.id) setmetatable(self, classes[{c} % 3 + 1]) end",
        "classes[{c}].__gc = function(self) print({i}, self.id) if self.next then setmetatable(self.next, classes[{c}]) end end",
        "classes[{c}].__gc = ({{ true }})[{n}]",
        "local f = function() end classes[{c}].__gc = f print(getmetatable(setmetatable({{}}, classes[{c}])).__gc == f)",
        "collectgarbage() print('collected')",
    ]
    lines = [
        chance.choice(steps).format(
            i=i, n=chance.randint(1, 6), m=chance.randint(1, 6), c=chance.randint(1, 3)
        )
        for i in range(400)
    ]
    script = """collectgarbage("stop")
        objects, classes = {}, { {}, {}, {} }
        keys, values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
    """ + "".join(f";(function() {line} end)()\n" for line in lines)
    plain = subprocess.run(["lua", "-"], input=script, capture_output=True, text=True, timeout=PATIENCE)
    assert (plain.stderr, plain.stdout.count("\t") > 30) == ("", True)
    assert game.output(script) == plain.stdout.splitlines()


def test_no_finalizer_interrupts_another(game):
    script = """
        setmetatable({}, { __gc = function()
          setmetatable({}, { __gc = function() print("second") end })
          for _ = 1, 50000 do local _ = {} end
          print("first")
        end })
        collectgarbage() collectgarbage()
    """
    assert game.output(script) == ["first", "second"]


@pytest.mark.parametrize("opens", ["io.open('log', 'a')", "io.tmpfile()", "io.popen('cat >/dev/null', 'w')"])
def test_a_finalizer_finds_its_file_still_open_wherever_they_die(game, opens):
    script = f"""
        local written, matrix = 0, molt.math.mat4()
        local Log = {{ __gc = function(log) written = written + (log.file:write("end") and 1) end }}
        for _ = 1, 20 do setmetatable({{ file = {opens} }}, Log) end
        for _ = 1, 30000 do matrix:to_list() end
        collectgarbage()
        print(written)
    """
    assert game.output(f"return {{ unsafe = true, init = function() {script} end }}") == ["20"]


@pytest.mark.parametrize("first", ["", "debug.sethook(function() end, 'l')"])
def test_files_that_are_dropped_are_closed(game, first):
    script = """
        for i = 1, 5000 do assert(io.open("note", "a")):write(i) end
        local _, descriptors = io.popen("ls /proc/$PPID/fd"):read("a"):gsub("%d+", "")
        print(descriptors > 0 and descriptors < 1000)
    """
    assert game.output(f"return {{ unsafe = true, init = function() {first} {script} end }}") == ["true"]


@pytest.mark.parametrize("ending", ["", "os.exit(0)", "error('oops')"])
def test_a_file_left_open_is_written_out_however_the_game_ends(game, ending):
    game.run(f"return {{ init = function() kept = io.open('note', 'w'):write('whole') {ending} end }}")
    assert game.output("print(io.open('note'):read('a'))") == ["whole"]
