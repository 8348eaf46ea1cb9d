"""A pile of rigid bodies in the plane, in Molt and in LÖVE's love.physics."""

import shutil
import statistics
import subprocess

from peers import HERE, love_game
from table import Row


def measure(command, count, steps):
    """The median milliseconds of a step, and the pile's mean height at the end."""
    output = subprocess.run([*command, str(count), str(steps)], stdout=subprocess.PIPE, text=True, check=True)
    *times, height = map(float, output.stdout.split())
    return statistics.median(times) * 1000, height


def rows(molt, quick):
    if not shutil.which("love"):
        raise SystemExit("bodies needs the Debian package love")
    steps = 120 if quick else 600
    yield f"Boxes and balls, 20 deep and all awake, beside LÖVE: ms a step, the median of {steps}"
    engines = [molt, "run", HERE / "bodies", "--headless", "--"], love_game("bodies")
    for count in (200, 1000, 4000):
        (ours, our_height), (theirs, their_height) = (measure(each, count, steps) for each in engines)
        if abs(our_height / their_height - 1) > 0.1:
            raise SystemExit(f"the piles differ: their mean heights are {our_height} and {their_height}")
        yield Row(f"{count:,} bodies", ours, theirs)
