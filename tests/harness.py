"""Runs the real molt program on games that a test writes."""

import os
import queue
import shutil
import subprocess
import textwrap
import threading
import time
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
MOLT = Path(os.environ.get("MOLT", ROOT / "build" / "bin" / "molt")).resolve()

# Only a failing test ever waits this long.
PATIENCE = int(os.environ.get("MOLT_PATIENCE", "60"))


def require(found, package):
    """Skips for a user who lacks a system tool. In CI, where it must be installed, fails."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs the Debian package {package}")


def require_tool(program, package=None):
    require(shutil.which(program), package or program)


def children_of(pid):
    """The processes that any of its threads has started."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


class Folder:
    """A game's folder, and an environment with no display, the bundled driver and a home of its own."""

    def __init__(self, base):
        self.base = base
        self.path = base / "game"
        self.path.mkdir()
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "MOLT_BACKEND")
        self.env = {name: value for name, value in os.environ.items() if name not in hidden}
        self.env["VK_DRIVER_FILES"] = str(MOLT.parent.parent / "lib" / "molt" / "lavapipe.json")
        self.env["XDG_DATA_HOME"] = str(base / "data")
        self.started = []

    def write(self, name, content):
        """Saves as editors do, by renaming. Text is dedented, and starts at its first line of code."""
        target, temporary = self.path / name, self.base / "saving"
        target.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(temporary, "PNG")
        elif isinstance(content, str):
            temporary.write_bytes(textwrap.dedent(content).lstrip("\n").encode())
        else:
            temporary.write_bytes(content)
        temporary.replace(target)

    def write_all(self, main, files):
        for name, content in {**(files or {}), **({} if main is None else {"main.lua": main})}.items():
            self.write(name, content)

    def molt(self, *words, **options):
        command = [MOLT, *map(str, words)]
        options = {"env": self.env, "cwd": self.base, **options}
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=PATIENCE, **options
        )

    def run(self, main=None, *flags, files=None, frames=1):
        """Runs headless, to its end or for `frames`."""
        self.write_all(main, files)
        return self.molt("run", self.path, "--headless", *(("--frames", frames) if frames else ()), *flags)

    def output(self, main=None, *flags, **options):
        """The lines printed by a run that must succeed without a word from Molt."""
        result = self.run(main, *flags, **options)
        assert (result.returncode, result.stderr) == (0, ""), (result.returncode, result.stderr)
        return result.stdout.splitlines()

    def error(self, main=None, *flags, **options):
        """The stderr of a run that must fail cleanly."""
        result = self.run(main, *flags, **options)
        assert result.returncode == 1, (result.returncode, result.stderr)
        return result.stderr

    def capture(self, main=None, *flags, **options):
        self.output(main, "--capture", self.base / "capture.png", *flags, **options)
        return self.captured()

    def captured(self):
        with Image.open(self.base / "capture.png") as image:
            return image.convert("RGB")

    def start(self, main=None, *flags, files=None, headless=True):
        """Starts the game watching, in real time."""
        self.write_all(main, files)
        self.started.append(
            Running(self, [*(["--headless"] if headless else []), "--watch", *map(str, flags)])
        )
        return self.started[-1]


class Running:
    """A game that is running. Its stdout and stderr are one stream, so their order is known."""

    def __init__(self, folder, flags, program=None):
        """A `program` that embeds Molt is started in the game's folder."""
        self.folder = folder
        self.seen = []
        self.lines = queue.Queue()
        self.process = subprocess.Popen(
            [program, *flags] if program else [MOLT, "run", folder.path, *flags],
            cwd=folder.path if program else None,
            env=folder.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def until(self, *texts):
        """The lines from here up to the first that holds one of `texts`."""
        start, deadline = len(self.seen), time.monotonic() + PATIENCE
        while len(self.seen) == start or not any(text in self.seen[-1] for text in texts):
            try:
                line = self.lines.get(timeout=1)
            except queue.Empty:
                line = ""
            if line is None or time.monotonic() > deadline:
                pytest.fail(
                    f"no {texts} (exit code {self.process.poll()}) after:\n" + "\n".join(self.seen[-20:])
                )
            if line:
                self.seen.append(line)
        return self.seen[start:]

    def wait_for(self, text):
        return self.until(text)[-1]

    def state(self):
        """The words after "state" in the next line that the game prints with it."""
        return self.wait_for("state\t").split("\t")[1:]

    def edit(self, old, new, name="main.lua"):
        """Saves a change without waiting for it."""
        text = (self.folder.path / name).read_text()
        assert old in text
        self.folder.write(name, text.replace(old, new).encode())

    def applied(self, name="main.lua"):
        """Waits for a save to take effect, and returns what Molt said about it."""
        said = self.until(f"molt: reloaded {name}", "The last good version")
        assert "reloaded" in said[-1], said[-10:]
        return "\n".join(line for line in said if line.startswith("molt: "))

    def reload(self, old, new, name="main.lua"):
        self.edit(old, new, name)
        return self.applied(name)

    def refused(self):
        """Waits for a save to be turned down, and returns the error."""
        self.until("molt: error: ")
        return "\n".join([self.seen[-1], *self.until("The last good version")])

    def stop(self):
        """Ends it as Ctrl-C would, and returns its exit code."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.reader.join()
