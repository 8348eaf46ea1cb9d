"""Actors with Motion and a Renderable, beside a SpriteBatch."""

from race import racing
from table import Row, at_most, better, under

COUNT = 100_000


def rows(molt, quick):
    with racing(molt, "actors", quick, "--headless") as race:
        yield f"Moving actors, update and submit, {race.method}"
        for name, driver in [("", True), (", null driver", False)]:
            costs = race.run(COUNT, frames=30, driver=driver)
            yield costs.main_thread(f"{COUNT:,}{name}", better(4))
            yield Row("  the same", costs.molt.main_thread, target=at_most(2.5))
            million = race.run(10 * COUNT, frames=6, driver=driver, love=False)
            yield million.main_thread("  a million", at_most(16))
            growth = million.molt.main_thread / costs.molt.main_thread
            yield Row("  a million over 100,000", growth, target=at_most(12))
        unlike = race.run(10 * COUNT, "unlike", frames=10, driver=False, love=False)
        yield unlike.main_thread("  a million whose neighbours differ in size")
        yield Row("the engine's bytes for each", costs.molt.count, target=under(300))
