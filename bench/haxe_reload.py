"""The time from saving a .hx file to its new code running."""

import statistics
import tempfile
from pathlib import Path

from reload import time_saves
from table import Row, under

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

CASES = [("a small game", 0, under(400)), ("500 classes", 500, None)]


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


def rows(molt, quick):
    saves = 9 if quick else 41
    yield f"From a save of Haxe to its code running, headless: ms, the median of {saves} saves"
    for name, classes, target in CASES:
        times = list(latencies(molt, classes, saves))
        yield Row(name, statistics.median(times), target=target)
        yield Row("  the worst", max(times))
