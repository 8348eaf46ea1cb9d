"""Runs the scripts in rgss/, which are plain RGSS. Each prints lines of a name, a tab and a figure."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from table import Row, better

HERE = Path(__file__).resolve().parent

# Each script, with the version of RGSS that it is run as.
SCRIPTS = [("bitmaps.rb", 3), ("sprites.rb", 3), ("tilemap.rb", 1), ("tilemap.rb", 3)]

# What mkxp is reported to take on two cores with a software rasteriser, and how many times faster Molt should be.
# These are quoted: nothing here runs mkxp.
MKXP = {
    "2,000 moving 32×32 sprites, ms a frame": (37, 1.5),
    "draw_text, 30 characters, µs": (910, 8),
    "blt, 32×32 with alpha, µs": (33, 8),
    "blt then get_pixel, µs": (64, 8),
}


def figures(molt, script, version):
    with tempfile.TemporaryDirectory() as game:
        command = [
            Path(molt).with_name("molt-rgss"),
            game,
            "--headless",
            "--profile",  # without it, a frame that nothing reads isn't rendered
            Path(game, "trace.json"),
            "--script",
            HERE / "rgss" / script,
            "--rgss",
            str(version),
        ]
        output = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return {name: float(figure) for name, figure in (line.split("\t") for line in output.splitlines())}


def rows(molt, quick):
    rounds = 1 if quick else 5
    yield f"RGSS scripts, beside figures quoted for mkxp, which is not run: the median of {rounds} runs"
    for script, version in SCRIPTS:
        runs = [figures(molt, script, version) for _ in range(rounds)]
        for name in runs[0]:
            quoted, times = MKXP.get(name, (None, None))
            yield Row(
                name, statistics.median(run[name] for run in runs), quoted, target=times and better(times)
            )
