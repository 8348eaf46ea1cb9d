"""Runs a program as on a machine that has neither the checkout nor the environment."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path

from harness import MOLT, ROOT

ABSENT = {Path(sys.prefix).resolve(), ROOT, MOLT.parents[1]}


def elsewhere(*command):
    """The command, in a mount namespace where the checkout and the environment are empty."""
    hide = 'while [ "$1" != -- ]; do [ ! -d "$1" ] || mount -t tmpfs none "$1" || exit 99; shift; done'
    return ["unshare", "-rm", "sh", "-c", f'{hide}; shift; exec "$@"', "sh", *ABSENT, "--", *command]


@functools.cache
def can_isolate():
    return shutil.which("unshare") and subprocess.run(elsewhere("true"), check=False).returncode == 0
