"""100,000 sprites that a script moves and draws."""

from race import racing
from table import at_most, better

COUNT = 100_000


def rows(molt, quick):
    with racing(molt, "sprites", quick) as race:
        yield f"{COUNT:,} sprites, {race.method}"
        costs = race.run(COUNT, 2, 2, frames=30)
        yield costs.main_thread("script and submit", better(3))
        yield race.run(COUNT, 2, 2, frames=60, driver=False).main_thread("  with a null driver")
        yield costs.count("  draw calls", at_most(1))
        yield costs.whole_frame("whole frame, 2×2 sprites", better(1.3))
        yield race.run(COUNT, 26, 37, frames=3).whole_frame("whole frame, 26×37 sprites", better(1))
