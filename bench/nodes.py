"""The cost of 10,000 moving 3D nodes."""

import statistics
import subprocess
from pathlib import Path

GAME = Path(__file__).resolve().parent / "nodes"


def rows(molt, frames):
    """Yields (what, the median over the frames, the most wanted or None)."""
    print(f"10,000 moving nodes of one mesh, with shadows: the median of {frames} frames\n")
    command = [molt, "run", GAME, "--headless", "--frames", str(2 * frames + 10)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    columns = zip(*(map(float, line.split()) for line in lines), strict=True)
    script, prepare, drawn, calls, shadow_calls = map(statistics.median, columns)
    if drawn != 10_000:
        raise SystemExit(f"only {drawn:.0f} nodes were in view")
    yield "script, ms", script * 1000, None
    yield "transforms and culling, ms", prepare * 1000, 1
    yield "draw calls for the camera", calls, 1
    yield "draw calls for the shadows", shadow_calls, 1
