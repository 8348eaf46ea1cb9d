"""The cost of 10,000 moving 3D nodes."""

import statistics
import subprocess
from pathlib import Path

from table import Row, at_most

GAME = Path(__file__).resolve().parent / "nodes"


def rows(molt, quick):
    frames = 30 if quick else 200
    yield f"10,000 moving nodes of one mesh, with shadows: the median of {frames} frames"
    command = [molt, "run", GAME, "--headless", "--frames", str(2 * frames + 10)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    columns = zip(*(map(float, line.split()) for line in lines), strict=True)
    script, prepare, drawn, calls, shadow_calls = map(statistics.median, columns)
    if drawn != 10_000:
        raise SystemExit(f"only {drawn:.0f} nodes were in view")
    yield Row("script, ms", script * 1000)
    yield Row("transforms and culling, ms", prepare * 1000, target=at_most(1))
    yield Row("draw calls for the camera", calls, target=at_most(1))
    yield Row("draw calls for the shadows", shadow_calls, target=at_most(1))
