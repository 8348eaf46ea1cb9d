"""Runs a game, and finds the most memory that it took."""

import subprocess
import sys

from harness import MOLT, PATIENCE

# A process starts with the peak of the one that it was forked from, so a small one stands in between.
MEASURER = """
import os, resource, sys
if cap := int(sys.argv[1]) << 20:
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss >> 10)
"""


def run_measured(env, *words, cap=0, patience=PATIENCE):
    """The exit code, stderr, and the peak in MiB of molt or any process that it starts. `cap` is in MiB too."""
    command = [sys.executable, "-IS", "-c", MEASURER, cap, MOLT, "run", *words, "--headless"]
    result = subprocess.run(
        list(map(str, command)), env=env, capture_output=True, text=True, errors="replace", timeout=patience
    )
    code, peak = map(int, result.stdout.split()[-2:])
    return code, result.stderr, peak
