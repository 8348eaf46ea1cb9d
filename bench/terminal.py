"""Snake on a pseudo-terminal beside a curses loop in Python, and the showcase there in half blocks."""

import itertools
import os
import random
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path

from peers import HERE, cpu_ms
from table import Row, at_most

RATE = 30
# Down, left, up and right, as xterm sends them to a curses program.
ROUND_A_SQUARE = [b"\x1bOB", b"\x1bOD", b"\x1bOA", b"\x1bOC"]

SNAKE_SPY = """
local update = game.update
function game.update()
  if molt.frame() % game.rate == 0 then print("second") end
  if input.pressed("escape") then print("escape") else update() end
end
"""
SHOWCASE_SPY = """
local draw = game.draw
function game.draw(alpha)
  draw(alpha)
  print("drawn")
end
"""


class Terminal:
    """Reads a program's screen as fast as it comes, and notes when each line of its stdout arrives."""

    def __init__(self, process, master):
        self.process, self.master = process, master
        self.output, self.marks, self.partial = bytearray(), [], b""

    def times(self, word):
        return [when for said, when in self.marks if said == word]

    def read(self, timeout):
        pipe = self.process.stdout.fileno()
        ready = select.select([self.master, pipe], [], [], max(timeout, 0))[0]
        if pipe in ready:
            if not (chunk := os.read(pipe, 1 << 16)):
                raise SystemExit(f"{self.process.args} ended after {bytes(self.output[-500:])}")
            *lines, self.partial = (self.partial + chunk).split(b"\n")
            self.marks += [(line.decode(), time.monotonic()) for line in lines]
        if self.master in ready:
            self.output += os.read(self.master, 1 << 16)

    def read_until(self, moment):
        while time.monotonic() < moment:
            self.read(moment - time.monotonic())

    def wait_for(self, word):
        """Returns when the program next printed it."""
        before, deadline = len(self.times(word)), time.monotonic() + 60
        while len(self.times(word)) == before:
            if time.monotonic() > deadline:
                raise SystemExit(f"{self.process.args} never printed {word!r}")
            self.read(1)
        return self.times(word)[before]

    def cost(self, seconds, keys=(b"",)):
        """The percentage of a core, and the bytes written, with the next of `keys` pressed twice a second."""
        start, spent, written = time.monotonic(), sum(cpu_ms(self.process.pid).values()), len(self.output)
        for count, key in zip(range(1, 2 * seconds + 1), itertools.cycle(keys)):
            os.write(self.master, key)
            self.read_until(start + count / 2)
        spent = sum(cpu_ms(self.process.pid).values()) - spent
        return spent / 10 / (time.monotonic() - start), len(self.output) - written

    def escape_delays(self, count):
        """In milliseconds, from the byte to the update that sees it."""
        pauses = random.Random(0)
        for _ in range(count):
            self.read_until(time.monotonic() + pauses.uniform(0.15, 0.25))  # to fall anywhere in a frame
            start = time.monotonic()
            os.write(self.master, b"\x1b")
            yield (self.wait_for("escape") - start) * 1000


@contextmanager
def on_terminal(command, columns=80, lines=24, **variables):
    outer = ("TERM", "COLOR", "NO_COLOR", "TMUX", "LC_", "LINES", "COLUMNS")
    env = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
    env |= {"TERM": "xterm-256color", "LANG": "C.UTF-8", "SDL_AUDIO_DRIVER": "dummy", **variables}
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (lines, columns))
    streams = {"stdin": slave, "stdout": subprocess.PIPE, "stderr": slave}
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(
            ["setsid", "--ctty", *command], env=env | {"XDG_DATA_HOME": data}, **streams
        ) as process,
    ):
        try:
            yield Terminal(process, master)
        finally:
            process.kill()
            os.close(master)
            os.close(slave)


@contextmanager
def spied_on(name, spy):
    """A copy of an example, with more code at the end of its main.lua."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE.parent / "examples" / name, folder, dirs_exist_ok=True)
        main = Path(folder, "main.lua")
        main.write_text(main.read_text().removesuffix("return game\n") + spy + "return game\n")
        yield folder


def play_snake(command, seconds):
    """The figures of `snake_rows`, from one run."""
    with on_terminal(command, COLORTERM="truecolor") as terminal:
        terminal.wait_for("second")
        title_share, title_bytes = terminal.cost(seconds)
        delays = list(terminal.escape_delays(2 * seconds))
        os.write(terminal.master, b"\r")
        terminal.read_until(time.monotonic() + 1.5)
        play_share, play_bytes = terminal.cost(seconds, ROUND_A_SQUARE)
        if b"SNAKE" not in terminal.output or b"GAME OVER" in terminal.output:
            raise SystemExit(f"{command} didn't show its title and then stay in play")
        ticks = terminal.times("second")
    # A line can only be read late, so the earliest of a few is the truest.
    lateness = [when - count for count, when in enumerate(ticks)]
    drift = min(lateness[-3:]) - min(lateness[:3])
    return [
        title_share,
        play_share,
        title_bytes,
        play_bytes / seconds,
        RATE * (len(ticks) - 1) / (ticks[-1] - ticks[0]),
        abs(drift) * 1000,
        statistics.median(delays),
        max(delays),
    ]


def snake_rows(molt, seconds):
    yield f"Snake at 80×24, beside curses: {seconds} s on the title, {2 * seconds} Escapes, {seconds} s of play"
    with spied_on("snake", SNAKE_SPY) as folder:
        ours = play_snake([molt, "run", folder, "--seed", "0"], seconds)
    theirs = play_snake([sys.executable, HERE / "terminal" / "peer.py"], seconds)
    targets = {
        "% of a core on the title": 2,
        "% of a core in play": 2,
        "bytes for unchanged frames": 0,
        "bytes a second in play": None,
        "updates a second": None,
        "drift over the whole run, ms": 1000 / RATE,
        "a lone Escape, median ms": 50,
        "a lone Escape, worst ms": 50,
    }
    for (what, most), *figures in zip(targets.items(), ours, theirs, strict=True):
        yield Row(what, *figures, target=None if most is None else at_most(most), is_cost=most is not None)


def showcase_rows(molt, seconds):
    yield f"The showcase playing itself in a terminal, for {seconds} s"
    with spied_on("showcase", SHOWCASE_SPY) as folder:
        for columns, lines, colorterm in [(80, 24, "truecolor"), (80, 24, ""), (200, 50, "truecolor")]:
            command = [molt, "run", folder, "--terminal", "--seed", "0", "--", "demo"]
            with on_terminal(command, columns, lines, COLORTERM=colorterm) as terminal:
                terminal.read_until(terminal.wait_for("drawn") + 4)  # past the title
                before = len(terminal.times("drawn"))
                share, written = terminal.cost(seconds)
                frames = len(terminal.times("drawn")) - before
            name = f"{columns}×{lines}, {'true colour' if colorterm else '256 colours'}"
            yield Row(f"{name}, % of a core", share)
            yield Row("  frames a second", frames / seconds)
            yield Row("  kB a frame", written / frames / 1000)


def rows(molt, quick):
    yield from snake_rows(molt, 5 if quick else 30)
    yield from showcase_rows(molt, 3 if quick else 10)
