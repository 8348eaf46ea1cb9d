"""What doing nothing costs: watching many files, and a minimised window."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from peers import HERE, cpu_ms, love_game, measure
from start import hello, running, watched_desktop
from table import Row, under

FILES = 10_000


def watching_ms(molt, files, folders, seconds):
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        shutil.copy(HERE / "idle" / "main.lua", game)
        paths = [f"{i % folders}/{i}.txt" for i in range(files)]
        for path in paths:
            (game / path).parent.mkdir(exist_ok=True)
            (game / path).write_text(path)
        (game / "files.txt").write_text("\n".join(paths))
        cost, _ = measure([molt, "run", game, "--headless", "--watch", "--"], None, (), seconds)
        return cost.all_threads / 60


def minimised_share(command, env, screen, seconds):
    """In percent of a core."""
    screen.wait(shown=False)
    with running(command, env) as game:
        screen.wait(shown=True)
        minimise = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^Hello$", "windowminimize"]
        subprocess.run(minimise, env=env, check=True, timeout=30)
        screen.wait(shown=False)
        time.sleep(0.5)
        before = sum(cpu_ms(game.pid).values())
        time.sleep(seconds)
        return (sum(cpu_ms(game.pid).values()) - before) / seconds / 10


def rows(molt, quick):
    seconds = 2 if quick else 10
    yield f"A watched game that does nothing, headless: CPU ms for a whole frame, over {seconds} seconds"
    yield Row("with one file", watching_ms(molt, 1, 1, seconds))
    yield Row(f"with {FILES:,}, in 100 folders", watching_ms(molt, FILES, 100, seconds), target=under(0.1))
    yield Row("  in a folder each, so that most are polled", watching_ms(molt, FILES, FILES, seconds))

    if not (shutil.which("openbox") and shutil.which("xdotool")):
        raise SystemExit("this needs the Debian packages openbox and xdotool")
    yield f"examples/hello, minimised, beside LÖVE: percent of a core, over {seconds} seconds"
    with watched_desktop() as (env, screen), running(["openbox", "--startup", "echo up"], env) as manager:
        manager.stdout.readline()
        love = minimised_share(love_game("hello"), env, screen, seconds)
        for name, backend in ("on Vulkan", "vulkan"), ("on OpenGL", "gl"):
            yield Row(
                name, minimised_share(hello(molt, backend), env, screen, seconds), love, target=under(1)
            )
