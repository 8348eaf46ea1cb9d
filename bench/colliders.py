"""The cost of a step of moving colliders, beside the same scene as sensors of LÖVE's Box2D."""

import shutil
import statistics
import subprocess

from peers import HERE, love_game
from table import Row, under

WARM_UP = 10


def measure(*command):
    """The median step in ms, and the number of entries heard."""
    output = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout
    times, entries = zip(*(map(float, line.split()) for line in output.splitlines()), strict=True)
    return statistics.median(times) * 1000, sum(entries)


def rows(molt, quick):
    if not shutil.which("love"):
        raise SystemExit("this needs the Debian package love")
    frames = 10 if quick else 60
    yield f"Moving circles with callbacks, beside LÖVE's sensors: ms a step, the median of {frames}"
    ours = [molt, "run", HERE / "colliders", "--headless", "--frames", frames + WARM_UP, "--"]
    for count in (1_000, 10_000, 100_000):
        target = under(4) if count == 10_000 else None
        cost, entries = measure(*ours, count, "trigger")
        peer_cost, peer_entries = measure(*love_game("colliders"), count, frames + WARM_UP)
        # They differ a little: Box2D hears a step late, and misses what only grazes between steps.
        if not 0.8 < entries / peer_entries < 1.25:
            raise SystemExit(f"Molt heard {entries:.0f} entries, and LÖVE {peer_entries:.0f}")
        yield Row(f"{count:,} triggers", cost, peer_cost, target=target)
        yield Row(f"{count:,} solids", measure(*ours, count, "solid")[0], target=target)
