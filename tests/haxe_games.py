"""Short ways to write a Haxe game in a test."""

import textwrap

from harness import require_tool

HXML = "-cp src\n-lib molt\n-main Main\n"
MAIN = "src/Main.hx"


def write(game, main, files=None):
    """`main` is Main.hx, and `files` are others in the game's folder."""
    require_tool("haxe")
    game.env["TMPDIR"] = str(game.base)
    game.write_all(None, {"game.hxml": HXML, MAIN: main, **(files or {})})
    return game


def line_of(game, text, name=MAIN):
    """Where `text` first is, as "file:line"."""
    lines = (game.path / name).read_text().splitlines()
    return f"{name}:{next(number for number, line in enumerate(lines, 1) if text in line)}"


def values(game, expressions, *flags, types="", members=""):
    """What `Std.string` makes of each expression."""
    shown = "\n".join(f"show(() -> {expression});" for expression in expressions)
    main = f"""{textwrap.dedent(types)}
        class Main {{
          {members}
          static function show(get:() -> Dynamic) Sys.println("=" + try Std.string(get()) catch (e) 'throws $e');
          static function init() {{ {shown} }}
        }}"""
    return [line[1:] for line in write(game, main.encode()).output(None, *flags)]
