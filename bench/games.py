"""Frames shaped like those of real games, each also written for LÖVE."""

from peers import compare, desktop, love_game, molt_game, shared_mesa, without_driver

# What it is, its name in bench/games, and how many frames are measured.
DRAWN = [
    ("20,000 sprites of eight images", "sprites", 10),
    ("500 changing lines of text", "text", 60),
    ("20,000 mixed shapes", "shapes", 20),
    ("a game with much garbage", "garbage", 120),
]
STEADY_FRAMES = 400


def rows(molt, rounds):
    """Yields (what, Molt's figure, LÖVE's, the least ratio wanted, the most wanted of Molt's figure)."""
    real = [molt_game(molt, "games"), love_game("games")]
    null = [molt_game(molt, "games", "gl"), love_game("games")]
    with desktop() as env:
        mesa = shared_mesa(molt, env)
        print(f"800×600 on Mesa {mesa}: CPU ms a frame, the median of {rounds} runs\n")
        for what, name, frames in DRAWN:
            a, b = compare(real, env, (name,), frames, rounds)
            yield what, a.main_thread, b.main_thread, 2, None
            yield "  whole frame", a.all_threads, b.all_threads, 1, None
            if name != "garbage":
                yield "  draw calls", a.count, b.count, None, None
            a, b = compare(null, without_driver(env), (name,), frames, rounds)
            yield "  with a null driver", a.main_thread, b.main_thread, None, None
        # With no driver, whose threads would take turns with the script.
        a, b = compare(null, without_driver(env), ("garbage",), STEADY_FRAMES, rounds)
        yield "  99th percentile over the median", a.count / 100, b.count / 100, None, 1.5
        a, b = compare(null, without_driver(env), ("script",), 120, rounds)
        yield "  its script alone", a.main_thread, b.main_thread, None, None
