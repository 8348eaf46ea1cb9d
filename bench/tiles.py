"""Scrolling over a tile map, beside a SpriteBatch of the visible tiles in LÖVE."""

from peers import compare, desktop, love_game, molt_game, shared_mesa, without_driver

SMALL, LARGE, FRAMES = 200, 4000, 120


def rows(molt, rounds):
    """Yields (what, Molt's figure, LÖVE's)."""

    def games(backend):
        *command, last = molt_game(molt, "tiles", backend)
        return [[*command, "--headless", last], love_game("tiles")]

    with desktop() as env:
        mesa = shared_mesa(molt, env)
        print(f"8×8 tiles over 800×600 on Mesa {mesa}: CPU ms a frame, the median of {rounds} runs\n")
        for side in (SMALL, LARGE):
            a, b = compare(games("vulkan"), env, (side,), FRAMES, rounds)
            yield f"{side}×{side}, update and submit", a.main_thread, b.main_thread
            yield "  tiles drawn", a.count, b.count
            a, b = compare(games("gl"), without_driver(env), (side,), FRAMES, rounds)
            yield "  with a null driver", a.main_thread, b.main_thread
