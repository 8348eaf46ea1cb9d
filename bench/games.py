"""Frames shaped like those of real games."""

from race import racing
from table import Row, better, under

# What it is, its name in bench/games, and how many frames are measured.
DRAWN = [
    ("20,000 sprites of eight images", "sprites", 20),
    ("500 changing lines of text", "text", 60),
    ("20,000 mixed shapes", "shapes", 20),
    ("a game with much garbage", "garbage", 120),
]
STEADY_FRAMES = 400


def rows(molt, quick):
    with racing(molt, "games", quick) as race:
        yield f"Frames like a game's, {race.method}"
        for what, name, frames in DRAWN:
            costs = race.run(name, frames=frames)
            yield costs.main_thread(what, better(2))
            yield race.run(name, frames=frames, driver=False).main_thread("  with a null driver")
            yield costs.whole_frame("  whole frame", better(1))
            if name != "garbage":
                yield costs.count("  draw calls")
        # With no driver, whose threads would take turns with the script.
        costs = race.run("garbage", frames=STEADY_FRAMES, driver=False)
        spreads = costs.molt.count / 100, costs.love.count / 100
        yield Row("  99th percentile over the median", *spreads, target=under(1.5), is_cost=False)
        yield race.run("script", frames=120, driver=False).main_thread("  its script alone")
