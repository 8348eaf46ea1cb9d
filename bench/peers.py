"""Runs a game in Molt and its twins in LÖVE and bare C++, under one X server and on one Mesa.

Each prints "start", and after some frames "end" with a count. LÖVE's prints "driver" too, and bench/bare
then waits for its input to end.
"""

import os
import re
import shutil
import statistics
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass
class Cost:
    """CPU milliseconds a frame, and the count that the game printed."""

    main_thread: float
    all_threads: float
    count: int


def molt_game(molt, name, backend="vulkan", *flags):
    return [molt, "run", HERE / name, "--no-watch", "--backend", backend, *flags, "--"]


def bare_game(molt, name, backend="vulkan"):
    return [Path(molt).with_name("bare"), backend, name]


def love_game(name):
    return ["love", HERE / "love" / name]


@contextmanager
def desktop(*flags):
    """Gives the environment for both engines. `flags` are for Xvfb."""
    lavapipe = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"), None)
    if not (lavapipe and shutil.which("love") and shutil.which("Xvfb")):
        raise SystemExit(
            "this needs the Debian packages love, xvfb, libegl1, libgl1-mesa-dri and mesa-vulkan-drivers"
        )
    env = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
    env |= {"VK_DRIVER_FILES": str(lavapipe), "LIBGL_ALWAYS_SOFTWARE": "1"}
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    command += flags
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield env | {"DISPLAY": ":" + server.stdout.readline().strip()}
        finally:
            server.terminate()


def without_driver(env):
    """Makes OpenGL draw nothing. Mesa's transforms vertices on the caller's thread, and its Vulkan doesn't."""
    return env | {"GALLIUM_NOOP": "1"}


def cpu_ms(pid):
    """The time that each thread has run, from the kernel, so that both engines are measured alike."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e6 for task in tasks}


def measure(command, env, arguments, frames):
    """Returns the cost between the game's "start" and "end", and the driver if it names one."""
    marks, driver = {}, None
    words = [*command, *map(str, (*arguments, frames))]
    with subprocess.Popen(
        words, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as game:
        for line in game.stdout:
            word, _, rest = line.strip().partition("\t")
            if word == "driver":
                driver = rest
            else:
                marks[word] = cpu_ms(game.pid)
                count = rest
            if word == "end":
                game.stdin.close()
    if game.returncode != 0:
        raise SystemExit(f"{words} failed")
    spent = {thread: (ms - marks["start"].get(thread, 0)) / frames for thread, ms in marks["end"].items()}
    return Cost(spent[game.pid], sum(spent.values()), int(count)), driver


def shared_mesa(molt, env):
    """The version of Mesa, which must be the same for both."""
    doctor = subprocess.run([molt, "doctor"], env=env, capture_output=True, text=True, check=True).stdout
    driver = measure(love_game("sprites"), env, (1, 2, 2), 1)[1]
    versions = {re.search(r"Mesa ([\d.]+)", text)[1] for text in (doctor, driver)}
    if len(versions) != 1:
        raise SystemExit(f"the two engines are on different versions of Mesa: {versions}")
    return versions.pop()


def compare(games, env, arguments, frames, rounds):
    """The median cost of each game. They take turns, so that all meet the same noise."""
    runs = [[measure(command, env, arguments, frames)[0] for command in games] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.main_thread for cost in costs),
            statistics.median(cost.all_threads for cost in costs),
            max(cost.count for cost in costs),
        )
        for costs in zip(*runs, strict=True)
    ]
