"""The cost of a step of moving colliders, beside the same scene as sensors of LÖVE's Box2D."""

import shutil
import statistics
import subprocess

from peers import HERE, love_game

WARM_UP = 10


def measure(*command):
    """The median step in ms, and the number of entries heard."""
    output = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout
    times, entries = zip(*(map(float, line.split()) for line in output.splitlines()), strict=True)
    return statistics.median(times) * 1000, sum(entries)


def rows(molt, frames):
    """Yields (what, Molt's ms, LÖVE's ms or None, the most wanted or None)."""
    if not shutil.which("love"):
        raise SystemExit("this needs the Debian package love")
    print(f"Moving circles, each with a callback, at one density: ms a step, the median of {frames}\n")
    ours = [molt, "run", HERE / "colliders", "--headless", "--frames", frames + WARM_UP, "--"]
    for count in (1_000, 10_000, 100_000):
        most = 4 if count == 10_000 else None
        cost, entries = measure(*ours, count, "trigger")
        peer_cost, peer_entries = measure(*love_game("colliders"), count, frames + WARM_UP)
        # They differ a little: Box2D hears a step late, and misses what only grazes between steps.
        if not 0.8 < entries / peer_entries < 1.25:
            raise SystemExit(f"Molt heard {entries:.0f} entries, and LÖVE {peer_entries:.0f}")
        yield f"{count:,} triggers", cost, peer_cost, most
        yield f"{count:,} solids", measure(*ours, count, "solid")[0], None, most
