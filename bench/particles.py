"""100,000 particles, beside a ParticleSystem."""

from race import racing
from table import better

COUNT, FRAMES = 100_000, 20


def rows(molt, quick):
    with racing(molt, "particles", quick, "--headless") as race:
        yield f"{COUNT:,} particles, {race.method}"
        for name, spin in (("upright", 0), ("spinning", 3)):
            costs = race.run(COUNT, spin, frames=FRAMES)
            yield costs.main_thread(f"{name}, update and submit", better(1))
            yield race.run(COUNT, spin, frames=3 * FRAMES, driver=False).main_thread("  with a null driver")
            yield costs.whole_frame("  whole frame, which only LÖVE shows", better(1))
        yield costs.count("particles drawn")
