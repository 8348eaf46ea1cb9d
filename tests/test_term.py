"""`molt.term`, the grid of cells: what it holds, and how it looks where there is no terminal."""

import random
import unicodedata

import pytest
from drawing import BLACK, BLUE, RED, WHITE, backend_flags, both_backends, box_of, colors, ink
from goldens import check_golden


def text_game(init, top="", settings="", rest=""):
    return (
        f"local term, gfx = molt.term, molt.gfx local game = {{ {settings} }} {top} "
        f"function game.init() {init}\nend {rest}\nreturn game"
    )


def shown(game, init, **options):
    """The grid's rows, down to the last that has anything."""
    return "\n".join(game.output(text_game(f"{init} print(term.text())", **options))).rstrip("\n").split("\n")


@pytest.mark.parametrize("settings", ["", "width = 333, height = 777", 'width = 900, aspect = "adaptive"'])
def test_the_grid_is_80_by_24_whatever_the_games_size(game, settings):
    assert game.output(text_game("print(term.size())", settings=settings)) == ["80\t24"]


@pytest.mark.parametrize("size", ["64x64", "8x8", "1x1"])
def test_cells_may_be_smaller_than_a_pixel(game, size):
    image = game.capture(
        text_game('term.fill(0, 0, 80, 24, "x", { color = 0xff0000, background = 0xff0000 })'), "--size", size
    )
    assert image.getpixel((image.width // 2, image.height // 2)) == RED


def test_an_adaptive_game_gets_as_many_cells_as_fit(game):
    source = text_game("print(term.size())", settings='aspect = "adaptive"')
    assert game.output(source, "--size", "807x300") == ["100\t20"]


@pytest.mark.parametrize(
    ("call", "rows"),
    [
        ('term.print(2, 1, "ab")', ["", "  ab"]),
        ("term.print(1.9, 0.5, 12)", [" 12"]),
        ('term.print(-1, 0, "abc")', ["bc"]),
        ('term.print(78, 0, "abc")', [" " * 78 + "ab"]),
        ('term.print(1, -1, "a\\nb\\r\\nc")', [" b", " c"]),
        ('term.print(1e300, -1e300, "a") term.print(-1e18, 0, "a")', [""]),
        ('term.print(1, 0, "a\\tb")', [" a       b"]),
        ('term.print(5, 0, "abc\\nd", { align = "center" })', ["    abc", "     d"]),
        ('term.print(5, 0, "日本", { align = "right" })', [" 日本"]),
        ('term.fill(1, 0, 2, 2, "#")', [" ##", " ##"]),
        ('term.fill(0, 0, 5, 5, "#") term.clear()', [""]),
        ('term.fill(0, 0, 5, 3, "#") term.box(0, 0, 4, 3)', ["┌──┐#", "│  │#", "└──┘#"]),
        ('term.box(0, 0, 8, 2, { border = "double", title = "ab" })', ["╔═ ab ═╗", "╚══════╝"]),
        ('term.box(-2, -1, 4, 3, { border = "ascii" })', [" |", "-+"]),
        ('term.box(0, 0, 5, 2, { border = "rounded", title = "abcdef" })', ["╭ ab╮", "╰───╯"]),
        ("term.box(0, 0, 0, 3) term.box(0, 0, 3, -1)", [""]),
    ],
)
def test_what_each_call_writes(game, call, rows):
    assert shown(game, call) == rows


@pytest.mark.parametrize(
    ("call", "row"),
    [
        ('term.print(0, 0, "日本") term.print(4, 0, "|")', "日本|"),
        ('term.print(0, 0, "日本") term.print(1, 0, "x")', " x本"),
        ('term.print(0, 0, "日本") term.print(2, 0, "x") term.print(4, 0, "|")', "日x |"),
        ('term.print(0, 0, "日本語") term.print(1, 0, "中")', " 中 語"),
        ('term.print(0, 0, "日本語") term.fill(1, 0, 2, 1, "#")', " ## 語"),
        ('term.print(-1, 0, "日本")', " 本"),
        ('term.print(78, 0, "a日")', " " * 78 + "a"),
        ('term.print(0, 0, "e\\u{301}") term.print(1, 0, "|")', "e\u0301|"),
        ('term.print(0, 0, "\\u{301}a")', " \u0301a"),
    ],
)
def test_a_wide_character_takes_two_cells_and_is_never_cut_in_half(game, call, row):
    assert shown(game, call) == [row]


def test_widths_agree_with_unicode(game):
    def columns(character):
        if unicodedata.category(character) in ("Mn", "Me"):
            return 0
        return 2 if unicodedata.east_asian_width(character) in "WF" else 1

    # Hangul's vowels, finals and fillers are letters that take no room.
    jamo = {*range(0x115F, 0x1200), *range(0xD7B0, 0xD800), 0x3164, 0xFFA0}
    characters = [
        chr(code)
        for code in range(0x20, 0x32000)
        # U+1171E is a spacing mark in some versions of Unicode, and not in others.
        if unicodedata.category(chr(code))[0] in "LMNPS" and code not in jamo and code != 0x1171E
    ]
    measure = 'for _, c in utf8.codes(molt.files.read("all.txt")) do print(term.measure("a" .. utf8.char(c)) - 1) end'
    found = game.output(text_game(measure), files={"all.txt": "".join(characters).encode()})
    wrong = [hex(ord(c)) for c, width in zip(characters, found, strict=True) if int(width) != columns(c)]
    assert wrong == []


def test_no_command_for_a_terminal_gets_into_a_cell(game):
    text = r'"\27[2J\0\7\8\r\127\u{9b}\u{2028}\255" .. "a\u{202e}\u{200d}b"'
    assert shown(game, f"term.print(0, 0, {text})") == ["�[2J" + "�" * 8 + "ab"]


def test_random_writing_leaves_whole_characters_inside_each_window(game):
    rng = random.Random(6)
    grid, calls = [[" "] * 12 for _ in range(3)], []

    def put(x, y, text):
        for edge in (x, x + len(text)):
            if edge < 12 and grid[y][edge] == "":
                grid[y][edge - 1 : edge + 1] = "  "
        grid[y][x : x + len(text)] = text

    wanted = []
    for _ in range(400):
        left, width, column, row = rng.randint(0, 6), rng.randint(0, 6), rng.randint(-4, 6), rng.randrange(3)
        text = "".join(rng.choices("ab日本", k=rng.randint(0, 4)))
        calls.append(f'term.window({left}, 0, {width}, 3):print({column}, {row}, "{text}") show()')
        for character in text:
            cells = [character] if character.isascii() else [character, ""]
            inside = [x for x in range(column, column + len(cells)) if 0 <= x < width]
            if inside:
                put(left + inside[0], row, cells if len(inside) == len(cells) else [" "])
            column += len(cells)
        wanted += ["".join(line).rstrip() for line in grid]
    top = "local function show() print(term.window(0, 0, 12, 3):text()) end"
    assert game.output(text_game("\n".join(calls), top=top)) == wanted


def test_a_window_has_its_own_places_and_keeps_to_its_parent(game):
    init = """
        term.fill(0, 0, 8, 3, ".")
        outer:clear()
        outer:window(2, 1, 9, 9):print(-1, 0, "abcde\\nf")
        assert(outer == term.window(1, 0, 5, 2) and outer:size() == 5 and outer:cell(5, 0) == nil)
        assert(outer:cell(2, 1).text == "b")
    """
    assert shown(game, init, top="local outer = term.window(1, 0, 5, 2)") == [".     ..", ".  bcd..", "." * 8]


def test_text_takes_the_background_of_its_box_and_not_of_earlier_text(game):
    init = """
        local function say(column) local c = term.cell(column, 1) print(c.text, c.color, c.background, c.bold) end
        term.box(0, 0, 3, 3, { background = 0x0000ff })
        term.print(1, 1, "abc", { color = 0x000001, background = "#00000280", bold = true })
        say(1)
        term.print(1, 1, "def")
        say(1) say(3)
    """
    assert game.output(text_game(init)) == ["a\t1\t2\ttrue", "d\tnil\t255\tfalse", "f\tnil\tnil\tfalse"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('term.print(0, 0, "a", { colour = 1 })', 'did you mean "color"'),
        ('term.print(0/0, 0, "a")', "column"),
        ("term.print(0, 0)", "text"),
        ('term.fill(0, 0, 1, 1, "日")', "must take one cell"),
        ('term.fill(0, 0, 1, 1, "ab")', "must take one cell"),
        ('term.fill(0, 0, 1, 1, "")', "must take one cell"),
        ('term.box(0, 0, 1, 1, { border = "dotted" })', '"double"'),
        ("local w = term.window(0, 0, 1, 1) for _ = 1, 9999 do w = w:window(1e6, 0, 1, 1) end", "at most"),
    ],
)
def test_a_wrong_call_says_why(game, call, message):
    assert message in game.error(text_game(call))


@pytest.mark.parametrize(("call", "message"), [("term.size()", "ask in init"), ("term.clear()", "molt.once")])
def test_a_top_level_can_neither_measure_nor_write_the_grid(game, call, message):
    assert message in game.error(text_game("", top=call))


def test_a_replay_gives_the_grid_its_terminals_size_and_the_mouse_its_cell(game):
    replay = """
        molt-replay 1
        0 window 320 160 0.5 cells 40 10
        2 window 32 160 0.5 cells 4 10
        3 window 640 360 1
        3 mouse move 20 50
    """
    rest = "function game.update() print(term.text():match('.-\\n'):sub(1, -2), term.size()) end "
    rest += "function game.quit() print(term.mouse()) end"
    game.write("play.txt", replay)
    source = text_game('term.print(0, 0, "abc日本")', rest=rest)
    lines = game.output(source, "--replay", game.path / "play.txt", frames=3)
    assert lines == ["abc日本\t40\t10", "abc\t4\t10", "abc\t80\t24", "2\t3"]


def test_cells_stay_from_frame_to_frame_over_the_games_picture(game):
    init = 'term.print(1, 2, "  ", { background = 0xff0000 }) term.print(5, 0, "▄", { color = 0xffffff })'
    image = game.capture(text_game(init, rest="function game.draw() gfx.clear(0x0000ff) end"), frames=3)
    assert colors(image) == {BLUE, RED, WHITE}
    assert box_of(image, RED) == (8, 30, 24, 45)
    assert box_of(image, WHITE) == (40, 8, 48, 15)


@pytest.mark.parametrize("size", ["640x360", "701x399", "1500x900"])
def test_blocks_and_borders_meet_without_a_seam_at_any_size(game, size):
    init = (
        'term.fill(1, 1, 30, 9, "█", { color = 0xff0000 }) term.fill(0, 20, 80, 1, "─", { color = 0x0000ff })'
    )
    image = game.capture(text_game(init), "--size", size)
    assert colors(image) == {BLACK, RED, BLUE}
    assert box_of(image, RED)
    left, _, right, _ = box_of(image, BLUE)
    assert (left, right) == (0, image.width)


def test_letters_keep_to_their_columns_and_bold_is_heavier(game):
    image = game.capture(
        text_game('term.print(0, 0, ("i"):rep(79) .. "M") term.print(79, 1, "M", { bold = true })')
    )
    first = image.crop((0, 0, 8, 15))
    assert ink(first) > 0
    assert image.crop((77 * 8, 0, 78 * 8, 15)).tobytes() == first.tobytes()
    assert ink(image.crop((632, 15, 640, 30))) > 1.2 * ink(image.crop((632, 0, 640, 15)))


@both_backends
def test_a_page_of_boxes_and_text(game, backend):
    init = """
        term.clear({ background = 0x101420 })
        for i, border in ipairs({ "single", "double", "rounded", "heavy", "ascii" }) do
          term.box(i * 15 - 13, 1, 14, 5, { border = border, title = border, color = 0x73e3c0, background = 0x1c2438 })
          term.print(i * 15 - 6, 3, "Ågjy " .. i, { align = "center", bold = i % 2 == 0 })
        end
        for i = 0, 159 do term.print(2 + i % 32 * 2, 7 + i // 32 * 2, utf8.char(0x2500 + i), { color = 0xffc857 }) end
        term.print(2, 18, "╔═╦═╗ ┌─┬─┐ ╒═╤═╕ ╓─╥─╖ ┏━┳━┓\\n╠═╬═╣ ├─┼─┤ ╞═╪═╡ ╟─╫─╢ ┣━╋━┫\\n╚═╩═╝ └─┴─┘ ╘═╧═╛ ╙─╨─╜ ┗━┻━┛")
        term.print(36, 19, " The quick brown fox ", { color = 0x101420, background = 0xff6b7a })
    """
    check_golden(game.capture(text_game(init), "--pixel-ratio", 1.5, *backend_flags(backend)), "term")


def test_the_grid_and_its_windows_outlast_an_edit(game):
    source = """
        local term = molt.term
        local panel = term.window(2, 0, 9, 1)
        local game = {}
        function game.init() panel:print(0, 0, "kept") print("started") end
        function game.reloaded() panel:print(5, 0, "WORD") print(term.text():match("[^\\n]*")) end
        return game
    """
    running = game.start(source)
    running.wait_for("started")
    game.write("main.lua", source.replace("WORD", "new"))
    running.wait_for("  kept new")
