"""The time from saving a .hx file to its new code running."""

import statistics
import tempfile
from pathlib import Path

from reload import time_saves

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
    with tempfile.TemporaryDirectory() as folder:
        write_game(Path(folder), classes)
        command = [molt, "run", folder, "--headless", "--watch"]
        yield from time_saves(command, Path(folder, "src", "Main.hx"), saves)


def rows(molt, saves):
    """Yields (what, the median, the worst, the most wanted of the median)."""
    print(
        f"From a save of Haxe to its code running, headless at 60 updates a second: ms, over {saves} saves\n"
    )
    for name, classes, target in CASES:
        times = list(latencies(molt, classes, saves))
        yield name, statistics.median(times), max(times), target
