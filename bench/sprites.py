"""100,000 sprites in Molt and in LÖVE."""

from peers import compare, desktop, love_game, molt_game, shared_mesa, without_driver

COUNT = 100_000


def rows(molt, rounds):
    """Yields (what, Molt's figure, LÖVE's, the least ratio wanted)."""
    games = [molt_game(molt, "sprites"), love_game("sprites")]
    with desktop() as env:
        mesa = shared_mesa(molt, env)
        print(f"{COUNT:,} sprites at 800×600 on Mesa {mesa}: CPU ms a frame, the median of {rounds} runs\n")

        a, b = compare(games, env, (COUNT, 2, 2), 60, rounds)
        yield "script and submit", a.main_thread, b.main_thread, 3
        yield "whole frame, 2×2 sprites", a.all_threads, b.all_threads, 1.3
        yield "draw calls", a.count, b.count, None
        a, b = compare(games, env, (COUNT, 26, 37), 5, rounds)
        yield "whole frame, 26×37 sprites", a.all_threads, b.all_threads, 1
        games[0] = molt_game(molt, "sprites", "gl")
        a, b = compare(games, without_driver(env), (COUNT, 2, 2), 60, rounds)
        yield "script and submit, null driver", a.main_thread, b.main_thread, None
