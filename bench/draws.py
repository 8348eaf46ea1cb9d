"""The cost of a gpu.draw with uniforms of its own."""

import statistics
import subprocess
from pathlib import Path

GAME = Path(__file__).resolve().parent / "draws"
COUNT = 10_000
CASES = {
    "one": "one vec4f, in new tables",
    "two": "two, in new tables",
    "kept": "two, in tables that are kept",
}


def rows(molt, frames):
    """Yields (what, the script's share, Molt's in submitting, wgpu-native's), in nanoseconds a draw."""
    print(f"{COUNT:,} draws a frame, headless: ns for each gpu.draw, the median of {frames} frames\n")
    for case, name in CASES.items():
        command = [molt, "run", GAME, "--headless", "--frames", str(2 * frames + 10), "--", str(COUNT), case]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        costs = [[float(word) for word in line.split()] for line in lines]
        if any(calls != COUNT for calls, *_ in costs):
            raise SystemExit("the draws didn't all reach the GPU")
        shares = [(script, submit - driver, driver) for _, script, submit, driver in costs]
        yield name, *(statistics.median(share) / COUNT * 1e9 for share in zip(*shares, strict=True))
