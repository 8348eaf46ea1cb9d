"""The cost of a gpu.draw with uniforms of its own."""

import statistics
import subprocess
from pathlib import Path

from table import Row, under

GAME = Path(__file__).resolve().parent / "draws"
COUNT = 10_000
CASES = {
    "one": "one vec4f, in new tables",
    "two": "two, in new tables",
    "kept": "two, in tables that are kept",
}


def rows(molt, quick):
    frames = 10 if quick else 60
    yield f"{COUNT:,} of gpu.draw a frame, headless: ns of script and submit for each, the median of {frames}"
    for case, name in CASES.items():
        command = [molt, "run", GAME, "--headless", "--frames", str(2 * frames + 10), "--", str(COUNT), case]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        costs = [[float(word) for word in line.split()] for line in lines]
        if any(calls != COUNT for calls, *_ in costs):
            raise SystemExit("the draws didn't all reach the GPU")
        shares = [(script + submit - driver, driver) for _, script, submit, driver in costs]
        ours, wgpu = (statistics.median(share) / COUNT * 1e9 for share in zip(*shares, strict=True))
        yield Row(name, ours, target=under(1000))
        yield Row("  wgpu-native, beside that", wgpu)
