"""The time from saving a .hx file to its new code running."""

import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

SOURCE = (Path(__file__).resolve().parent / "haxe_reload" / "Main.hx").read_text()

OTHER = """class Other{0} {{
  public var x = 0.0;
  public function new() {{}}
  public function step(dt:Float) {{
    x += dt * {0};
    if (x > 100) x = 0;
  }}
}}
"""

# The most wanted of the median, where there is a target.
CASES = [("a small game", 0, 400), ("500 classes", 500, None)]


def write_game(folder, classes):
    (folder / "src").mkdir()
    (folder / "src" / "Main.hx").write_text(SOURCE)
    for number in range(classes):
        (folder / "src" / f"Other{number}.hx").write_text(OTHER.format(number))
    others = "".join(f"Other{number}\n" for number in range(classes))
    (folder / "game.hxml").write_text("-cp src\n-lib molt\n-main Main\n" + others)


def latencies(molt, classes, saves):
    """In milliseconds, from before the write to the line that the new code prints."""
    pauses = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        write_game(Path(folder), classes)
        command = [molt, "run", folder, "--headless", "--watch"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as game:
            try:
                game.stdout.readline()
                for version in range(1, saves + 1):
                    time.sleep(pauses.uniform(0.1, 0.15))  # so that saves fall anywhere in a frame
                    start = time.perf_counter()
                    Path(folder, "src", "Main.hx").write_text(
                        SOURCE.replace("VERSION = 0", f"VERSION = {version}")
                    )
                    line = game.stdout.readline()
                    yield (time.perf_counter() - start) * 1000
                    if line != f"{version}\n":
                        raise SystemExit(f"after save {version} the game said {line!r}")
            finally:
                game.terminate()


def rows(molt, saves):
    """Yields (what, the median, the worst, the most wanted of the median)."""
    print(
        f"From a save of Haxe to its code running, headless at 60 updates a second: ms, over {saves} saves\n"
    )
    for name, classes, target in CASES:
        times = list(latencies(molt, classes, saves))
        yield name, statistics.median(times), max(times), target
