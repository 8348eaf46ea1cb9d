"""A short way to write a test of one edit to a running game."""


def source(top, play, show):
    return f"""local game = {{}}
{top}
function game.init() {play} end
function game.update() print("state", {show}) end
return game
"""


def start(game, top, *, show, play="", files=None):
    """Starts a game whose top level is `top` (from line 2), whose init runs `play` and whose update prints `show`."""
    running = game.start(source(top, play, show).encode(), files=files)
    running.first = running.state()
    return running


def after(game, top, old, new, *, name="main.lua", **options):
    """What such a game shows after one edit, as words parted by spaces."""
    running = start(game, top, **options)
    running.reload(old, new, name)
    return " ".join(running.state())
