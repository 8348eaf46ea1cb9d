"""The engine's own share of a gfx.sprite call: its time, less that of calling an empty C function alike."""

import statistics
import subprocess
from pathlib import Path

from peers import desktop, without_driver
from table import Row, under

GAME = Path(__file__).resolve().parent / "calls"
COUNT = 20_000
CASES = {"plain": "an image and a place", "full": "with rotation, scale and colour"}


def rows(molt, quick):
    frames = 40 if quick else 400
    yield f"{COUNT:,} of gfx.sprite a frame, with a null driver: the engine's ns in each, the median of {frames}"
    for case, name in CASES.items():
        flags = ["--headless", "--backend", "gl", "--frames", str(2 * frames + 10)]
        command = [molt, "run", GAME, *flags, "--", str(COUNT), case]
        with desktop() as env:  # a rasteriser's threads would take turns with the script
            run = subprocess.run(command, env=without_driver(env), capture_output=True, text=True, check=True)
        lines = run.stdout.splitlines()
        pairs = [[float(word) / COUNT * 1e9 for word in line.split()] for line in lines]
        yield Row(name, statistics.median(sprite - empty for sprite, empty in pairs), target=under(25))
        yield Row("  the loop and an empty call, beside that", statistics.median(empty for _, empty in pairs))
