"""Runs a game, and finds the most memory that it took.

Pages of files don't count. How many of a library's are resident depends on how the system has cached it: for the
software driver, anywhere from 40 to 135 MiB. The kernel's own peak includes them, so the memory is sampled instead.
"""

import re
import resource
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from harness import MOLT, PATIENCE, children_of

SECONDS_BETWEEN_SAMPLES = 0.002


def memory_of(pid):
    """The MiB of a process, or of the largest that it has started."""
    sizes = [0]
    with suppress(FileNotFoundError, ProcessLookupError):  # it or one of its threads has just ended
        status = Path(f"/proc/{pid}/status").read_text()
        sizes.append(sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status))) >> 10)
        sizes += map(memory_of, children_of(pid))
    return max(sizes)


def run_measured(env, *words, cap=0, patience=PATIENCE):
    """The exit code, stderr, and the peak in MiB of molt or any process that it starts. `cap` is in MiB too."""

    def limit():
        if cap:
            resource.setrlimit(resource.RLIMIT_AS, (cap << 20, cap << 20))

    command = list(map(str, [MOLT, "run", *words, "--headless"]))
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True, "errors": "replace"}
    peak, deadline = 0, time.monotonic() + patience
    with subprocess.Popen(command, env=env, preexec_fn=limit, **output) as process:
        while time.monotonic() < deadline:
            peak = max(peak, memory_of(process.pid))
            with suppress(subprocess.TimeoutExpired):
                _, said = process.communicate(timeout=SECONDS_BETWEEN_SAMPLES)
                return process.returncode, said, peak
        process.kill()
    raise subprocess.TimeoutExpired(command, patience)
