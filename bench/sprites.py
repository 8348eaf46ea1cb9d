"""100,000 sprites in Molt and in LÖVE, in windows of one X server and on one Mesa."""

import os
import re
import statistics
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
COUNT = 100_000


@dataclass
class Cost:
    """CPU milliseconds a frame."""

    main_thread: float
    all_threads: float
    draw_calls: int


@contextmanager
def x_server():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def cpu_ms(pid):
    """The time that each thread has run, from the kernel, so that both engines are measured alike."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e6 for task in tasks}


def measure(command, env, size, frames):
    """Returns the cost between the game's "start" and "end", and the driver if it names one."""
    marks, driver = {}, None
    words = [*command, *map(str, (COUNT, *size, frames))]
    with subprocess.Popen(
        words, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as game:
        for line in game.stdout:
            word, _, rest = line.strip().partition("\t")
            if word == "driver":
                driver = rest
            else:
                marks[word] = cpu_ms(game.pid)
                draw_calls = rest
    if game.returncode != 0:
        raise SystemExit(f"{words} failed")
    spent = {thread: (ms - marks["start"].get(thread, 0)) / frames for thread, ms in marks["end"].items()}
    return Cost(spent[game.pid], sum(spent.values()), int(draw_calls)), driver


def mesa_version(text):
    return re.search(r"Mesa ([\d.]+)", text)[1]


def compare(engines, env, size, frames, rounds):
    """The median cost of each engine. They take turns, so that both meet the same noise."""
    runs = [[measure(command, env, size, frames)[0] for command in engines] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.main_thread for cost in costs),
            statistics.median(cost.all_threads for cost in costs),
            max(cost.draw_calls for cost in costs),
        )
        for costs in zip(*runs, strict=True)
    ]


def rows(molt, love, lavapipe, rounds):
    """Yields (what, Molt's figure, LÖVE's, the least ratio wanted)."""
    ours = [molt, "run", HERE / "sprites", "--no-watch"]
    engines = [[*ours, "--backend", "vulkan", "--"], [love, HERE / "love" / "sprites"]]
    with x_server() as display:
        env = {
            **os.environ,
            "DISPLAY": display,
            "VK_DRIVER_FILES": str(lavapipe),
            "LIBGL_ALWAYS_SOFTWARE": "1",
        }
        env.pop("WAYLAND_DISPLAY", None)
        doctor = subprocess.run([molt, "doctor"], env=env, capture_output=True, text=True, check=True).stdout
        versions = {mesa_version(doctor), mesa_version(measure(engines[1], env, (2, 2), 1)[1])}
        if len(versions) != 1:
            raise SystemExit(f"the two engines are on different versions of Mesa: {versions}")
        print(
            f"{COUNT:,} sprites at 800×600 on Mesa {versions.pop()}: CPU ms a frame, the median of {rounds} runs\n"
        )

        a, b = compare(engines, env, (2, 2), 60, rounds)
        yield "script and submit", a.main_thread, b.main_thread, 3
        yield "whole frame, 2×2 sprites", a.all_threads, b.all_threads, 1.3
        yield "draw calls", a.draw_calls, b.draw_calls, None
        a, b = compare(engines, env, (26, 37), 5, rounds)
        yield "whole frame, 26×37 sprites", a.all_threads, b.all_threads, 1
        # Mesa's GL transforms vertices on the caller's thread, and its Vulkan doesn't. This takes Mesa out.
        engines[0] = [*ours, "--backend", "gl", "--"]
        a, b = compare(engines, {**env, "GALLIUM_NOOP": "1"}, (2, 2), 60, rounds)
        yield "script and submit, null driver", a.main_thread, b.main_thread, None
