"""100,000 particles, beside LÖVE's ParticleSystem."""

from peers import compare, desktop, love_game, molt_game, shared_mesa, without_driver

COUNT, FRAMES = 100_000, 60


def rows(molt, rounds):
    """Yields (what, Molt's figure, LÖVE's)."""

    def games(backend):
        *command, last = molt_game(molt, "particles", backend)
        return [[*command, "--headless", last], love_game("particles")]

    with desktop() as env:
        mesa = shared_mesa(molt, env)
        print(f"{COUNT:,} particles on Mesa {mesa}: CPU ms a frame, the median of {rounds} runs\n")
        for name, spin in (("upright", 0), ("spinning", 3)):
            a, b = compare(games("vulkan"), env, (COUNT, spin), FRAMES, rounds)
            yield f"{name}, update and submit", a.main_thread, b.main_thread
            yield "  particles drawn", a.count, b.count
            a, b = compare(games("gl"), without_driver(env), (COUNT, spin), FRAMES, rounds)
            yield "  with a null driver", a.main_thread, b.main_thread
