"""The time from saving a file to its new code running."""

import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from table import Row, under

SOURCE = (Path(__file__).resolve().parent / "reload" / "main.lua").read_text()

CASES = [
    ("a small game", 0, "local", 35),
    ("100,000 live tables", 100_000, "local", 100),
    ("the same, held by a global", 100_000, "global", 100),
    ("the same, made by the top level", 100_000, "top", 100),
    ("the same, each with a closure", 100_000, "closures", 100),
]


def time_saves(command, file, saves, suffix=""):
    """In milliseconds, from before each write of a new VERSION to the line in which the new code prints it."""
    pauses, source = random.Random(0), file.read_text()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as game:
        try:
            game.stdout.readline()
            for version in range(1, saves + 1):
                time.sleep(pauses.uniform(0.1, 0.15))  # so that saves fall anywhere in a frame
                start = time.perf_counter()
                file.write_text(source.replace("VERSION = 0", f"VERSION = {version}"))
                line = game.stdout.readline()
                yield (time.perf_counter() - start) * 1000
                if line != f"{version}{suffix}\n":
                    raise SystemExit(f"after save {version} the game said {line!r}")
        finally:
            game.terminate()


def latencies(molt, count, place, saves):
    with tempfile.TemporaryDirectory() as folder:
        main = Path(folder) / "main.lua"
        main.write_text(SOURCE)
        command = [molt, "run", folder, "--headless", "--watch", "--", str(count), place]
        yield from time_saves(command, main, saves, f"\t{count}")


def rows(molt, quick):
    saves = 9 if quick else 41
    yield f"From a save to its code running, headless at 60 updates a second: ms, the median of {saves} saves"
    for name, count, place, most in CASES:
        yield Row(name, statistics.median(latencies(molt, count, place, saves)), target=under(most))
