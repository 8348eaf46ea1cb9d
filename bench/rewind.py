"""What going back costs for each minute played, with F7 in a real window."""

import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from peers import HERE, desktop
from table import Row

GAMES = ["hello", "showcase", "platformer", "barrage", "toybox"]
RATE = 60


def fidgeting(frames):
    """A replay that gets past any title, and keeps moving and jumping."""
    lines = ["molt-replay 1"]
    for frame in range(10, frames, 40):
        way = "left" if frame // 240 % 3 == 2 else "right"
        lines += [f"{frame} key down space", f"{frame + 15} key up space"]
        lines += [f"{frame} key down {way}", f"{frame + 35} key up {way}"]
    return "\n".join(lines)


def press(key, env):
    subprocess.run(["xdotool", "mousemove", "640", "400", "key", key], env=env, check=True)


def rows(molt, quick):
    if not shutil.which("xdotool"):
        raise SystemExit("rewind needs the Debian package xdotool")
    seconds = 15 if quick else 65
    yield f"Rewinding the examples after {seconds} s of play: ms for a minute played"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "play").write_text(fidgeting(seconds * RATE))
        # They play side by side, each on a display of its own, and are paused before any is timed.
        playing = []
        for name in GAMES:
            env = stack.enter_context(desktop()) | {"XDG_DATA_HOME": str(folder)}
            command = [
                molt,
                "run",
                HERE.parent / "examples" / name,
                "--size",
                "96x54",
                "--replay",
                folder / "play",
            ]
            game = subprocess.Popen(
                command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
            )
            stack.enter_context(game)
            stack.callback(game.terminate)
            playing.append((name, game, env))
        time.sleep(seconds)
        for _, _, env in playing:
            press("F2", env)
        for name, game, env in playing:
            press("F7", env)
            for line in game.stderr:
                if "diverges" in line:
                    raise SystemExit(f"{name}: {line}")
                if found := re.search(r"went back to frame (\d+) in (\d+) ms", line):
                    frames, ms = map(int, found.groups())
                    yield Row(name, ms * 60 * RATE / frames)
                    break
