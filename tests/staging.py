"""Helpers for tests of molt.world."""

import textwrap

MINT = (0x73, 0xE3, 0xC0)

# `show` makes an actor with a Renderable, and `why` gives a call's error without its place.
PRELUDE = (
    "local world, gfx = molt.world, molt.gfx "
    "local function show(x, y, options, actor_options) local actor = world.actor(actor_options) "
    "actor:add(world.Transform({ x = x, y = y })) return actor:add(world.Renderable(options)) end "
    "local function why(...) local ok, message = pcall(...) "
    "return ok and 'no error' or (message:gsub('^main.lua:%d+: ', '')) end "
    "local function counts() local images = molt.stats().images "
    "return table.concat({ images.references, images.entries, images.pending, images.loads }, ' ') end "
)


def staged(top="", size=(64, 64), **callbacks):
    """A game's source, with `top` at file level and each keyword as the body of that callback."""
    bodies = "".join(
        f"function game.{name}()\n{textwrap.dedent(body).strip()}\nend\n" for name, body in callbacks.items()
    )
    settings = f'width = {size[0]}, height = {size[1]}, filter = "nearest"'
    return f"{PRELUDE} local game = {{ {settings} }}\n{textwrap.dedent(top).strip()}\n{bodies}return game\n"


def told(game, main, top="", **options):
    """What a game prints before its `main` task ends, with spaces for tabs."""
    lines = game.output(staged(top, main=main), frames=600, **options)
    return [line.replace("\t", " ") for line in lines]
