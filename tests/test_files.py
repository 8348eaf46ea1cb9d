"""A game's files: modules, data, zips, and the fence round io and os."""

import shutil
import zipfile

import pytest

SECRET = "return 'secret'"


def test_require_finds_files_folders_preloads_and_what_package_path_adds(game):
    files = {
        "a/b.lua": "return table.concat({ ... }, ' ')",
        "c/init.lua": "return 'c'",
        "lib/d.lua": "print('once')",
        "e.lua": "package.loaded.e = 'e'",
    }
    main = """
        package.path = package.path .. ";./lib/?.lua"
        package.preload.p = function() return "p" end
        table.insert(package.searchers, function(name) if name == "s" then return function() return "s" end end end)
        print(require("a.b"))
        print(require("c"), require("d"), require("d"), require("e"), require("p"), (require("s")))
    """
    assert game.output(main, files=files) == ["a.b a/b.lua\ta/b.lua", "once", "c\ttrue\ttrue\te\tp\ts"]


def test_a_missing_module_and_a_circle_of_them_are_explained(game):
    error = game.error("require('player')", files={"Player.lua": "return 1"})
    assert "main.lua:1: require: module 'player' not found" in error and 'which has "Player.lua"' in error
    files = {"a.lua": "require('b')", "b.lua": "require('a')"}
    assert "b.lua:1: require: files load each other in a circle (a.lua -> b.lua -> a.lua)" in game.error(
        "require('a')", files=files
    )


@pytest.mark.parametrize("flag", ["--watch", "--no-watch"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_just_work(game, encoding, flag):
    def windows(text):
        return text.replace("\n", "\r\n").encode(encoding)

    files = {"m.lua": windows("-- é\nreturn [[a\nb]]\n"), "d.json": windows('{\n"name": "é"\n}\n')}
    main = windows(
        "#!/usr/bin/env molt\nprint(#require('m'), molt.files.data('d.json').name,\n"
        "debug.getinfo(1).currentline, debug.getinfo(1).source)\n"
    )
    assert game.output(main, flag, files=files) == ["3\té\t3\t@main.lua"]


def test_read_gives_the_bytes_as_stored(game):
    files = {"b.bin": b"\xef\xbb\xbf\0\r\n", "art/z.txt": "z", "art/sub/a.txt": "a"}
    main = """local files = molt.files
        print(files.read("./art/../b.bin"):byte(1, -1))
        print(files.exists("b.bin"), files.exists("art"), table.concat(files.list("art"), " "))"""
    assert game.output(main, files=files) == ["239\t187\t191\t0\t13\t10", "true\tfalse\tsub/ z.txt"]


def test_json_becomes_lua_values(game):
    text = '{"int": 3, "float": 3.0, "list": [true, null, {"s": "\\u00e9"}], "none": null}'
    main = """local d = molt.files.data("d.json")
        print(d.int, d.float, d.list[1], d.list[2], d.list[3].s, d.none, molt.files.data("n.json"))"""
    assert game.output(main, files={"d.json": text, "n.json": "null"}) == ["3\t3.0\ttrue\tnil\té\tnil\tnil"]
    assert "d.json:2:" in game.error(main, files={"d.json": '{"a": 1,\n}'})


@pytest.mark.parametrize("top", ["", "My Game/"])
def test_a_zip_runs_like_a_folder(game, top):
    archive = game.base / "jeu é.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(f"{top}main.lua", "print(require('a.b'), io.open('t.txt'):read('a'))")
        zipped.writestr(f"{top}a/b.lua", "return 'b'")
        zipped.writestr(f"{top}t.txt", "t")
    assert game.molt("run", archive, "--headless", "--frames", 1).stdout == "b\tt\n"


def test_names_with_spaces_and_other_scripts_work_and_reload(game):
    game.path = game.path.rename(game.base / "私の game é")
    running = game.start(
        "local m = require('règles.第一 a') return { update = function() print('state', m.v) end }",
        files={"règles/第一 a.lua": "return { v = 1 }"},
    )
    running.state()
    running.reload("1", "2", "règles/第一 a.lua")
    assert running.state() == ["2"]


@pytest.mark.parametrize(
    "path", ["../secret.lua", "a/../../secret.lua", "..\\\\secret.lua", "ABSOLUTE", "link.lua"]
)
def test_no_path_leaves_the_game(game, path):
    secret = game.base / "secret.lua"
    secret.write_text(SECRET)
    (game.path / "link.lua").symlink_to(secret)
    main = f"""
        local path = "{path.replace("ABSOLUTE", str(secret))}"
        package.path = path
        local function fails(f, ...) local ok, result = pcall(f, ...) return not (ok and result) end
        for _, f in ipairs({{ molt.files.read, molt.files.data, molt.gfx.image, molt.gfx.font, io.open, io.lines, io.input,
          dofile, loadfile, require, os.remove }}) do
          print(fails(f, path))
        end
        pcall(io.open, path, "w")
        pcall(os.rename, path, "mine")
    """
    assert game.output(main) == ["true"] * 11
    assert secret.read_text() == SECRET


def test_io_reads_the_games_files_and_writes_in_its_data_folder(game):
    main = """
        for line in io.lines("notes.txt") do print(line) end
        local file = io.open("notes.txt")
        print(file:seek("end"), file:seek("set", 4), file:read("n"), io.type(file), file:close())
        print(io.open("absent.txt"))
        assert(io.open("saves/slot.lua", "w")):write("return 7"):close()
        print(dofile("saves/slot.lua"), os.rename("saves/slot.lua", "best.lua"), io.open("best.lua"):read("a"))
        print(os.remove("notes.txt") == nil, io.open("empty.txt"):read("a") == "")
        return { id = "my-id" }
    """
    assert game.output(main, files={"notes.txt": "one\n22\n", "empty.txt": ""}) == [
        *("one", "22", "7\t4\t22\tfile\ttrue"),
        "nil\tabsent.txt: not found in the game folder\t2",
        "7\ttrue\treturn 7",
        "true\ttrue",
    ]
    assert (game.base / "data/molt/my-id/best.lua").read_text() == "return 7"
    assert sorted(file.name for file in game.path.iterdir()) == ["empty.txt", "main.lua", "notes.txt"]


def test_the_data_folder_is_named_after_the_games_folder_by_default(game):
    game.output("io.open('a', 'w'):close()")
    assert (game.base / "data/molt/game/a").exists()


@pytest.mark.parametrize(
    "call",
    [
        "os.execute('true')",
        "io.popen('true'):close()",
        "debug.getregistry()",
        "debug.setmetatable(1, nil)",
        "package.loadlib('none', '*')",
    ],
)
def test_what_can_escape_needs_the_setting_unsafe(game, call):
    assert "this needs the setting `unsafe = true`" in game.error(call)
    game.output(f"{call} local game = {{ title = 'x', unsafe = true }} return game")


def test_serialisers_can_inspect_their_own_values(game):
    main = "local n = 1 print(debug.getmetatable({}), debug.getupvalue(function() return n end, 1))"
    assert game.output(main) == ["nil\tn\t1"]
    assert "unsafe" in game.error("debug.getmetatable(io.stdout)")


def test_a_file_opened_for_reading_refuses_writes(game):
    assert game.output("print((io.open('main.lua'):write('x')))") == ["nil"]


def test_load_takes_only_text(game):
    assert game.output(
        "print(load(string.dump(function() end), 'x', 'b')) print(load('return x', 'x', nil, { x = 1 })())"
    ) == [
        "nil\tattempt to load a binary chunk (mode is 't')",
        "1",
    ]
    assert "binary chunk" in game.error(b"\x1bLua")


def test_a_lua_file_runs_with_its_folder_as_the_game(game):
    game.write_all(None, {"other.lua": "print((require('m')))", "m.lua": "return 'm'"})
    assert game.molt("run", game.path / "other.lua", "--headless", "--frames", 1).stdout == "m\n"
    shutil.copy(game.path / "other.lua", game.path / "main.lua")
    assert game.molt("run", "--headless", "--frames", 1, cwd=game.path).stdout == "m\n"
