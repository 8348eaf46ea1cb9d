"""Terminals of a test's own: a tmux server, which knows what is on the screen, and a bare pty for bytes."""

import contextlib
import fcntl
import os
import select
import shlex
import signal
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pytest
from harness import MOLT, PATIENCE, children_of, require_tool

PROMPT = "ready>"
TMUX_SETTINGS = """set -g status off
set -g default-terminal tmux-256color
set -s escape-time 0
"""


def terminal_env(folder):
    """The folder's environment, without what it says of the terminal that the tests were started in."""
    outer = ("TERM", "COLOR", "NO_COLOR", "TMUX", "LC_", "LANG", "LINES", "COLUMNS")
    kept = {name: value for name, value in folder.env.items() if not name.startswith(outer)}
    return {**kept, "LANG": "C.UTF-8"}


def until(look, describe):
    """The first true answer of `look`."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        if time.monotonic() > deadline:
            pytest.fail(describe())
        time.sleep(0.01)
    return seen


class Tmux:
    """A private server with one pane of 80x24, in which a shell waits in the game's folder."""

    def __init__(self, folder):
        require_tool("tmux")
        self.folder = folder
        self.env = {**terminal_env(folder), "PS1": f"{PROMPT} ", "HISTFILE": ""}
        self.home = tempfile.TemporaryDirectory()  # a socket's path has to be short
        settings = Path(self.home.name, "tmux.conf")
        settings.write_text(TMUX_SETTINGS)
        self.command = ["tmux", "-u", "-S", Path(self.home.name, "socket"), "-f", settings]
        self.do("new-session", "-d", "-x", 80, "-y", 24, "-c", folder.path, "bash", "--norc", "--noprofile")
        self.wait_for(PROMPT)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.home:
            for pid in self.jobs():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.do("kill-server")

    def do(self, *words):
        """Runs a tmux command, and returns what it prints."""
        command = [*self.command, *map(str, words)]
        return subprocess.run(
            command, env=self.env, stdout=subprocess.PIPE, encoding="utf-8", timeout=PATIENCE, check=True
        ).stdout

    def ask(self, variable):
        """One of tmux's format variables, such as alternate_on."""
        return self.do("display-message", "-p", f"#{{{variable}}}").rstrip("\n")

    def jobs(self):
        """The ids of the processes that the shell has started."""
        return children_of(self.ask("pane_pid"))

    @property
    def pid(self):
        """Of the running command."""
        return until(self.jobs, lambda: "nothing is running")[0]

    def keys(self, *names):
        """By tmux's names: Enter, Escape, Up, F5, C-c, a."""
        self.do("send-keys", *names)

    def type(self, text):
        self.do("send-keys", "-l", "--", text)

    def shell(self, line):
        self.type(line + "\n")

    def molt(self, *words, before="", after=""):
        """Starts molt. `before` and `after` are for the shell: variables, and redirections."""
        script = Path(self.home.name, "start")
        script.write_text(f"{before} exec {shlex.join(map(str, [MOLT, *words]))} {after}\n")
        self.shell(f"clear; bash {script}")

    def play(self, main=None, *flags, files=None, **shell):
        """Writes the game, and starts it with --terminal."""
        self.folder.write_all(main, files)
        self.molt("run", self.folder.path, "--terminal", *flags, **shell)

    def exit_code(self):
        """Waits for the command to end. What it printed stays on the screen."""
        self.wait_until(lambda screen: PROMPT in screen and not self.jobs())
        mark = f"code{time.monotonic_ns()}"
        self.shell(f"echo {mark}=$?=")
        ends = lambda screen: [line for line in screen.splitlines() if line.startswith(mark)]  # noqa: E731
        return int(ends(self.wait_until(ends))[0].split("=")[1])

    def screen(self, colors=False, history=False):
        """As lines of text. `colors` keeps the SGR sequences, and `history` adds what has scrolled away."""
        return self.do("capture-pane", "-p", *["-e", "-N"] * colors, *["-J", "-S", "-"] * history)

    def wait_until(self, holds, **how):
        """Returns the first screen that `holds` is true of."""
        return until(
            lambda: screen if holds(screen := self.screen(**how)) else None,
            lambda: f"the screen stayed:\n{self.screen(**how)}",
        )

    def wait_for(self, text, **how):
        return self.wait_until(lambda screen: text in screen, **how)

    def resize(self, columns, rows):
        self.do("resize-window", "-x", columns, "-y", rows)


class Pty:
    """Molt on a terminal that only keeps the bytes sent to it, in `output`. A variable set to None is unset."""

    def __init__(self, folder, *words, program=MOLT, size=(80, 24), stdout=None, **variables):
        self.master, self.slave = os.openpty()
        self.output = b""
        self.resize(*size)
        self.modes_before = self.modes()
        env = {**terminal_env(folder), "TERM": "xterm-256color", **variables}
        self.process = subprocess.Popen(
            ["setsid", "--ctty", program, *map(str, words)],
            env={name: value for name, value in env.items() if value is not None},
            cwd=folder.base,
            stdin=self.slave,
            stdout=stdout or self.slave,
            stderr=self.slave,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
        self.master = None

    def modes(self):
        return termios.tcgetattr(self.slave)

    def resize(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, data):
        os.write(self.master, data)

    def read(self):
        """Takes what has arrived, and returns all of the output."""
        while select.select([self.master], [], [], 0)[0] and len(chunk := os.read(self.master, 1 << 16)):
            self.output += chunk
        return self.output

    def wait_for(self, data, start=0):
        """Returns the offset in `output` just past it."""
        until(lambda: data in self.read()[start:], lambda: f"no {data} in {self.output[start:][-2000:]}")
        return self.output.index(data, start) + len(data)

    def exit_code(self):
        def ended():
            if self.master is not None:
                self.read()
            return self.process.poll() is not None

        until(ended, lambda: f"still running after {self.output[-2000:]}")
        ended()
        return self.process.returncode
