"""Scrolling over a tile map, beside a SpriteBatch of the visible tiles."""

from race import racing
from table import better

FRAMES = 120


def rows(molt, quick):
    with racing(molt, "tiles", quick) as race:
        yield f"A scrolling map of 8×8 tiles, {race.method}"
        costs = race.run(1000, frames=FRAMES)
        yield costs.main_thread("1000×1000, update and submit", better(1))
        yield race.run(1000, frames=FRAMES, driver=False).main_thread("  with a null driver")
        yield costs.whole_frame("  whole frame", better(1))
        yield costs.count("  tiles drawn")
        for side in (200, 4000):
            yield race.run(side, frames=FRAMES, driver=False).main_thread(
                f"{side}×{side}, with a null driver"
            )
