"""Actors with Motion and a Renderable, beside a SpriteBatch in LÖVE."""

from peers import compare, desktop, love_game, molt_game, shared_mesa, without_driver

COUNT = 100_000


def rows(molt, rounds):
    """Yields (what, the figure), with (the target, whether it is met) where there is one."""

    def ours(backend):
        # Headless, since that has exactly one update to a frame however slowly the frame is drawn.
        *command, last = molt_game(molt, "actors", backend)
        return [*command, "--headless", last]

    with desktop() as env:
        mesa = shared_mesa(molt, env)
        print(f"{COUNT:,} moving actors on Mesa {mesa}: CPU ms a frame, the median of {rounds} runs\n")
        for name, backend, driver in [("", "vulkan", env), (", null driver", "gl", without_driver(env))]:
            a, b = compare([ours(backend), love_game("actors")], driver, (COUNT,), 60, rounds)
            (million,) = compare([ours(backend)], driver, (10 * COUNT,), 10, rounds)
            (unlike,) = compare([ours(backend)], driver, (COUNT, "unlike"), 60, rounds)
            gain, growth = b.main_thread / a.main_thread, million.main_thread / a.main_thread
            yield f"update and submit{name}", a.main_thread, 2.5, a.main_thread <= 2.5
            yield "  LÖVE's", b.main_thread
            yield "  times less than LÖVE's", gain, 4, gain >= 4
            yield "  a million", million.main_thread
            yield "  times as much", growth, 12, growth <= 12
            yield "  if neighbours differ in size", unlike.main_thread
        yield "bytes for each", a.count, 300, a.count < 300
