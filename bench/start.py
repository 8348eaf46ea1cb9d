"""How soon examples/hello is on the screen, and in how much memory. Both engines are watched from outside."""

import mmap
import re
import statistics
import struct
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from peers import HERE, cpu_ms, desktop, love_game, shared_mesa
from table import Row, better

HELLO = HERE.parent / "examples" / "hello"
BACKGROUND = bytes([0x20, 0x10, 0x10])  # blue first
PLACE = (500, 300)  # background, whether the window opens in the screen's corner or at its centre
PATIENCE = 30


@dataclass
class Start:
    real_ms: float
    cpu_ms: float
    resident_mb: float


class Screen:
    """The pixels of an Xvfb that was started with `-fbdir folder`."""

    def __init__(self, folder):
        with open(Path(folder) / "Xvfb_screen0", "rb") as file:
            self.dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header = struct.unpack_from(">20I", self.dump)  # XWD's
        header_bytes, row_bytes, colors = header[0], header[12], header[19]
        self.at = header_bytes + 12 * colors + PLACE[1] * row_bytes + PLACE[0] * 4

    def wait(self, *, shown):
        deadline = time.monotonic() + PATIENCE
        while (self.dump[self.at : self.at + 3] == BACKGROUND) != shown:
            if time.monotonic() > deadline:
                raise SystemExit(f"the game's picture never {'came' if shown else 'went'}")
            time.sleep(0.0005)


@contextmanager
def watched_desktop():
    """Gives the environment and the screen."""
    with tempfile.TemporaryDirectory() as folder, desktop("-fbdir", folder) as env:
        yield env, Screen(folder)


@contextmanager
def running(command, env):
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def hello(molt, backend):
    return [molt, "run", HELLO, "--backend", backend]


def measure(command, env, screen):
    screen.wait(shown=False)
    began = time.monotonic()
    with running(command, env) as game:
        screen.wait(shown=True)
        real, cpu = time.monotonic() - began, sum(cpu_ms(game.pid).values())
        time.sleep(0.5)  # for what the first few frames add
        resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{game.pid}/status").read_text())[1]
    return Start(real * 1000, cpu, int(resident) / 1024)


def rows(molt, quick):
    rounds = 3 if quick else 15
    games = [love_game("hello"), hello(molt, "gl"), hello(molt, "vulkan")]
    with watched_desktop() as (env, screen):
        mesa = shared_mesa(molt, env)
        yield f"examples/hello, from exec to its picture, beside LÖVE on Mesa {mesa}: the median of {rounds} runs"
        # The first round fills the caches of files and shaders.
        runs = [[astuple(measure(game, env, screen)) for game in games] for _ in range(rounds + 1)][1:]
    love, gl, vulkan = (
        Start(*map(statistics.median, zip(*starts, strict=True))) for starts in zip(*runs, strict=True)
    )
    for name, ours, target in ("on OpenGL, as LÖVE is", gl, better(1)), ("on Vulkan", vulkan, None):
        yield Row(f"{name}: ms", ours.real_ms, love.real_ms, target=target)
        yield Row("  CPU ms", ours.cpu_ms, love.cpu_ms)
        yield Row("  resident MB", ours.resident_mb, love.resident_mb, target=target)
