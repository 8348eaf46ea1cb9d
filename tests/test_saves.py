"""molt.save: what is written comes back exactly, and no failure loses a save."""

import os
import random
import resource
import signal

import live
import pytest
import saving
from harness import ROOT
from saving import again, integer, real, string, table, vector, wrap

SAMPLE = ROOT / "tests" / "samples" / "version-1.save"

SAME = """
local function same(a, b)
  if type(a) ~= type(b) or math.type(a) ~= math.type(b) then return false end
  if math.type(a) == "float" then return string.pack("d", a) == string.pack("d", b) end
  if type(a) ~= "table" then return a == b end
  for k, v in pairs(a) do if not same(v, b[k]) then return false end end
  for k in pairs(b) do if a[k] == nil then return false end end
  return true
end
"""


def in_init(code):
    return f"local save, m = molt.save, molt.math {SAME} return {{ init = function()\n{code}\nend }}"


def folder(game, name="game"):
    return game.base / "data" / "molt" / name / "saves"


def files(game):
    return {file.name: file.read_bytes() for file in folder(game).iterdir()}


def plant(game, content, name="slot"):
    folder(game).mkdir(parents=True, exist_ok=True)
    (folder(game) / f"{name}.save").write_bytes(content)


def holding(number):
    return wrap(table(fields=[(string(b"n"), integer(number))]))


READ = in_init("print(save.read('slot').n)")


def test_a_save_outlasts_the_run_under_the_games_id(game):
    main = """return { id = "%s", init = function()
      local runs = (molt.save.read("slot") or { 0 })[1] + 1
      molt.save.write("slot", { runs })
      print(runs)
    end }"""
    assert [game.output(main % name) for name in ("a", "a", "b", "a")] == [["1"], ["2"], ["1"], ["3"]]
    assert (folder(game, "a") / "slot.save").read_bytes() == wrap(table([integer(3)]))


def test_reading_no_save_gives_nil_and_makes_no_folder(game):
    assert game.output(in_init("print(save.read('slot'))")) == ["nil"]
    assert not (game.base / "data").exists()


def test_delete_says_whether_there_was_a_save(game):
    plant(game, holding(1))
    code = "print(save.delete('slot'), save.read('slot'), save.delete('slot'))"
    assert game.output(in_init(code)) == ["true\tnil\tfalse"]
    assert files(game) == {}


SAMPLE_TABLE = """
local shared = { "twice" }
local t = { 1, 1.0, -0.0, math.huge, math.mininteger, true, [-1] = shared, [2.5] = shared, [false] = false,
  ["\\0\\255"] = "twice", at = m.vec2(1, 0.5), nested = { {} } }
"""


def test_the_sample_of_version_1_reads_and_is_as_documented(game):
    items = [integer(1), real(1.0), real(-0.0), real(float("inf")), integer(-(2**63)), saving.TRUE]
    fields = [
        (saving.FALSE, saving.FALSE),
        (integer(-1), table([string(b"twice")])),
        (real(2.5), again(2)),
        (string(b"\0\xff"), again(1)),
        (string(b"at"), vector(0, 1, 0.5)),
        (string(b"nested"), table([table()])),
    ]
    assert SAMPLE.read_bytes() == wrap(table(items, fields))
    plant(game, SAMPLE.read_bytes())
    code = "local r = save.read('slot') print(same(t, r), r[-1] == r[2.5]) save.write('new', t)"
    assert game.output(in_init(SAMPLE_TABLE + code)) == ["true\ttrue"]
    assert files(game)["new.save"] == SAMPLE.read_bytes()


RANDOM_TABLES = """
local random = math.random
local function bytes(n) local t = {} for i = 1, n do t[i] = string.char(random(0, 255)) end return table.concat(t) end
local special = { 0, -0.0, 0.0, 1, 1.0, 2^53, 0/0, -(0/0), 1/0, -1/0, 5e-324, math.mininteger, math.maxinteger, "", "1",
  true, false, m.vec3(1, -2, 0.1), m.vec4(1, 2, 3, 4), m.quat(), m.mat4() }
local function plain()
  local kind = random(5)
  if kind == 1 then return special[random(#special)] end
  if kind == 2 then return random(0) >> random(0, 63) end
  if kind == 3 then return (string.unpack("d", bytes(8))) end
  return kind == 4 and bytes(random(0, 60)) or random(-3, 12)
end
local made = {}
local function make(depth)
  local t = {}
  for i = 1, random(0, 12) do
    local key = random(2) == 1 and i or plain()
    local value = depth < 3 and random(4) == 1 and (random(3) == 1 and made[#made] or make(depth + 1)) or plain()
    if key == key and type(key) ~= "userdata" then t[key] = value end
  end
  if depth == 3 then made[#made + 1] = t end
  return t
end
local tables = {}
for i = 1, 500 do tables[i] = make(0) end
"""


@pytest.mark.parametrize("seed", [1, 2])
def test_random_tables_come_back_bit_for_bit_in_another_run(game, seed):
    game.output(in_init(RANDOM_TABLES + "save.write('slot', tables)"), "--seed", seed)
    assert len(files(game)["slot.save"]) > 50_000
    code = "local read = save.read('slot') print(same(tables, read)) read[9].x = 1 print(same(tables, read))"
    assert game.output(in_init(RANDOM_TABLES + code), "--seed", seed) == ["true", "false"]


def test_the_order_of_pairs_doesnt_depend_on_how_the_table_was_built(game):
    build = "local t = {} for i = %s do t['k' .. i], t[i * 7], t[i + 0.5] = i, i, i end save.write('slot', t)"
    show = in_init("for k in pairs(save.read('slot')) do print(k) end")
    orders = []
    for loop in ("1, 50", "50, 1, -1"):
        game.output(in_init(build % loop))
        orders += [game.output(show), game.output(show)]
    assert len(orders[0]) == 150 and all(order == orders[0] for order in orders)


def test_shared_parts_are_saved_once_and_come_back_shared(game):
    code = """
    local text = ("x"):rep(1000)
    local t = { text }
    for _ = 1, 200 do t = { t, t, text } end
    save.write("slot", t)
    local r = save.read("slot")
    print(r[1] == r[2], r[1][2] == r[2][1], r[3] == text)"""
    assert game.output(in_init(code)) == ["true\ttrue\ttrue"]
    assert len(files(game)["slot.save"]) < 3000


def test_tables_may_nest_a_thousand_deep(game):
    code = """
    local t = {}
    for _ = 2, 1000 do t = { t } end
    save.write("slot", t)
    print(same(t, save.read("slot")), pcall(save.write, "slot", { t }))"""
    [line] = game.output(in_init(code))
    assert line.startswith("true\tfalse") and "is more than 1000 tables deep" in line and len(line) < 200


def test_metatables_are_neither_run_nor_saved(game):
    code = """
    save.write("slot", setmetatable({ 1, a = 2 }, { __index = error, __pairs = error, __len = error }))
    print(same(save.read("slot"), { 1, a = 2 }), getmetatable(save.read("slot")))"""
    assert game.output(in_init(code)) == ["true\tnil"]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("{ player = { items = { 1, 2, { use = print } } } }", "player.items[3].use is a function, which"),
        ("{ { ['a b'] = { [true] = coroutine.running() } } }", '[1]["a b"][true] is a thread'),
        ("{ hero = molt.world.actor() }", "hero is a value of type Actor, which can't be saved"),
        ("{ log = io.stdout }", "log is a value of type FILE*"),
        ("{ a = loop }", "a.next.back leads back to a, and a cycle can't be saved"),
        ("loop", "next.back leads back to the table, and a cycle"),
        ("{ seen = { [{}] = true } }", "seen has a table as a key, which can't be saved"),
        ("42", "argument 2 (table) must be a table, not 42"),
        ("{ ('x'):rep(257 << 20) }", "a save may take up 256 MiB"),
    ],
)
def test_what_cant_be_saved_is_named_and_leaves_the_old_save(game, value, message):
    plant(game, holding(1))
    code = f"local loop = {{}} loop.next = {{ back = loop }} save.write('slot', {value})"
    assert f"save.write: {message}" in game.error(in_init(code))
    assert files(game) == {"slot.save": holding(1)}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("''", "a save needs a name"),
        ("'../up'", "a name is not a path"),
        ("'a/b'", "a name is not a path"),
        (r"'a\\b'", "a name is not a path"),
        ("'..'", "a name is not a path"),
        (r"'a\0b'", "no control characters"),
        (r"'\255'", "use UTF-8 text"),
        ("'c:'", "none of"),
        ("('n'):rep(101)", "may be 100 bytes long, not 101"),
    ],
)
def test_a_name_that_cant_be_a_files_is_refused(game, name, message):
    code = f"print(pcall(save.write, {name}, {{}})) print(pcall(save.read, {name})) print(pcall(save.delete, {name}))"
    lines = game.output(in_init(code))
    assert len(lines) == 3 and all(line.startswith("false") and message in line for line in lines)
    assert not (game.base / "data").exists()


def test_a_name_may_be_a_players_own(game):
    game.output(in_init("save.write('Zoë 2.0', {})"))
    assert list(files(game)) == ["Zoë 2.0.save"]


def run_with_room_for(game, size, main, at_limit):
    def limit():
        signal.signal(signal.SIGXFSZ, at_limit)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    game.write("main.lua", main)
    return game.molt("run", game.path, "--headless", "--frames", 1, preexec_fn=limit)


WRITE_MUCH = in_init("save.write('slot', { n = 2, ('x'):rep(100000) })")


@pytest.mark.parametrize("room", [0, 50_000, 100_020])
def test_a_full_disk_is_an_error_and_leaves_the_old_save(game, room):
    plant(game, holding(1))
    result = run_with_room_for(game, room, WRITE_MUCH, signal.SIG_IGN)
    assert result.returncode == 1 and "saves/slot.save: can't be written: File too large" in result.stderr
    assert files(game) == {"slot.save": holding(1)}


def test_a_kill_in_mid_write_leaves_the_old_save_and_a_scrap_that_goes_later(game):
    plant(game, holding(1))
    assert run_with_room_for(game, 50_000, WRITE_MUCH, signal.SIG_DFL).returncode == -signal.SIGXFSZ
    [scrap] = folder(game).glob("*.unfinished")
    assert scrap.stat().st_size == 50_000
    assert game.output(READ) == ["1"]
    os.utime(scrap, (0, 0))
    game.output(WRITE_MUCH)
    assert game.output(READ) == ["2"] and list(files(game)) == ["slot.save"]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "its file is empty"),
        (holding(1)[:5], "its file is cut short"),
        (holding(1)[:-1], "its checksum is wrong"),
        (holding(1).replace(b"save 1", b"save 3"), "its checksum is wrong"),
        (b"return { n = 1 } -- by hand", "its file doesn't start as a save does"),
        (wrap(table([again(1)])), "what its file holds is not a saved table"),
    ],
)
def test_a_damaged_save_is_kept_aside_and_never_taken_for_no_save(game, content, why):
    plant(game, content)
    for _ in range(2):
        error = game.error(in_init("assert(not pcall(save.read, 'slot')) save.read('slot')"))
        assert f'save.read: the save "slot" is damaged: {why}' in error
        assert "kept as saves/slot.save.damaged-1" in error
        assert files(game) == {"slot.save": content, "slot.save.damaged-1": content}
    game.output(in_init("save.write('slot', { n = 5 })"))
    assert files(game) == {"slot.save": holding(5), "slot.save.damaged-1": content}


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo, lambda path: os.symlink("nowhere", path)])
def test_what_is_not_a_file_is_not_taken_for_no_save(game, make):
    folder(game).mkdir(parents=True)
    make(folder(game) / "slot.save")
    assert "saves/slot.save in the game's data folder is not a file" in game.error(READ)


def test_no_call_loses_a_damaged_save_or_an_earlier_copy(game):
    calls = ["pcall(save.read, 'slot')", "save.write('slot', {})", "save.delete('slot')"]
    for number, call in enumerate(calls, 1):
        plant(game, b"damage %d" % number)
        result = game.run(in_init(call))
        assert result.returncode == 0
        assert f"a copy is kept as {folder(game)}/slot.save.damaged-{number}" in result.stderr
    assert files(game) == {f"slot.save.damaged-{n}": b"damage %d" % n for n in (1, 2, 3)}


def test_a_damaged_save_that_cant_be_copied_isnt_replaced(game):
    plant(game, b"?" * 1000)
    main = in_init("print(pcall(save.read, 'slot')) save.write('slot', {})")
    result = run_with_room_for(game, 500, main, signal.SIG_IGN)
    assert "is damaged" in result.stdout and "No copy could be kept" in result.stdout
    assert result.returncode == 1 and files(game) == {"slot.save": b"?" * 1000}


def mutants(original, seed, number):
    rng = random.Random(seed)
    while number:
        changed, at = bytearray(original), rng.randrange(len(original))
        changed[at : at + rng.choice([0, 1, 1, 1, 8, 999])] = rng.randbytes(rng.choice([0, 1, 1, 1, 9]))
        if changed != original:
            number -= 1
            yield bytes(changed)


def read_each(game, contents):
    """What reading each gives. They are a replay's files, which spares hundreds of waits for the disk."""
    lines = [
        f'0 file "saves/{i}.save" "' + "".join(f"\\x{byte:02x}" for byte in content) + '"'
        for i, content in enumerate(contents, 1)
    ]
    (game.base / "files.replay").write_text("\n".join(["molt-replay 1", *lines, ""]))
    code = f"for i = 1, {len(lines)} do print(select(2, pcall(save.read, tostring(i)))) end"
    result = game.run(in_init(code), "--replay", game.base / "files.replay")
    assert result.returncode == 0 and len(result.stdout.splitlines()) == len(lines), result.stderr[-500:]
    return result.stdout.splitlines()


def test_any_change_to_a_file_is_noticed(game):
    assert all("is damaged" in line for line in read_each(game, mutants(SAMPLE.read_bytes(), 1, 500)))


def test_no_body_behind_a_right_checksum_crashes(game):
    body = SAMPLE.read_bytes()[len("molt-save 1\n") : -4]
    bad = [
        b"\5\1\0" * 100_000,
        saving.TABLE + saving.count(2**62) * 2,
        table(fields=[(real(float("nan")), saving.TRUE)]),
        table([vector(0, float("inf"), 0)]),
        table([vector(5, 0, 0)]),
        table() + saving.TRUE,
        integer(1),
    ]
    lines = read_each(game, map(wrap, [*bad, *mutants(body, 2, 500)]))
    assert all("not a saved table" in line for line in lines[: len(bad)])
    assert {line.startswith("table: ") for line in lines} == {True, False}
    assert all(line.startswith("table: ") or "not a saved table" in line for line in lines)


@pytest.mark.parametrize("call", ["read('slot')", "write('slot', {})", "delete('slot')"])
def test_a_newer_format_is_refused_and_left_alone(game, call):
    plant(game, wrap(b"who knows", version=2))
    assert 'the save "slot" is in format version 2, from a newer Molt' in game.error(in_init(f"save.{call}"))
    assert files(game) == {"slot.save": wrap(b"who knows", version=2)}


def test_a_top_level_may_read_but_not_write(game):
    plant(game, holding(7))
    assert game.output("print(molt.save.read('slot').n)") == ["7"]
    for call in ("write('slot', {})", "delete('slot')"):
        assert "move it into game.init" in game.error(f"molt.save.{call}")


def test_a_top_level_cant_read_under_an_id_that_is_yet_to_be_worked_out(game):
    assert 'as in id = "ab"' in game.error("local s = molt.save.read('slot') return { id = ('AB'):lower() }")


@pytest.mark.parametrize("first", [None, holding(1)])
def test_saving_a_game_is_no_edit(game, first):
    if first:
        plant(game, first)
    top = "local state, SPEED = molt.save.read('slot') or { n = 0 }, 5"
    play = "molt.save.write('slot', { n = 2 }) state.n = 3"
    assert live.after(game, top, "5", "6", play=play, show="state.n, SPEED") == "3 6"


def test_a_recording_holds_the_saves_read_and_its_replay_writes_no_real_one(game):
    plant(game, holding(1))
    plant(game, holding(9), "other")
    code = """
    save.write("slot", { n = save.read("slot").n + 1 })
    print(save.read("slot").n, save.read("new"), save.delete("other"))"""
    replay = game.base / "run.replay"
    assert game.output(in_init(code), "--record", replay) == ["2\tnil\ttrue"]
    for name in ("slot", "new", "other"):
        plant(game, holding(50), name)
    before = files(game)
    assert game.output(None, "--replay", replay) == ["2\tnil\ttrue"]
    assert files(game) == before
