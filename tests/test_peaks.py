"""The measure that the tests of limits rely on."""

import subprocess
import sys

from harness import MOLT
from peaks import memory_of

# A child holds 100 MiB of its own and 200 of a file, until its input ends.
HOLDER = """
import mmap, os, sys
if os.fork():
    sys.exit(os.wait()[1])
with open(sys.argv[1], "rb") as file:
    views = [mmap.mmap(file.fileno(), 1 << 20, access=mmap.ACCESS_READ) for _ in range(200)]
held = [view[::4096] for view in views], b"x" * (100 << 20)
print("ready", flush=True)
sys.stdin.read()
"""


def test_a_child_counts_and_the_pages_of_a_file_do_not():
    command = [sys.executable, "-IS", "-c", HOLDER, MOLT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        assert 100 <= memory_of(process.pid) < 130
    assert memory_of(process.pid) == 0
