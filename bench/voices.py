"""The cost of mixing, as processor time for each second of sound."""

import os
import resource
import subprocess
from pathlib import Path

from table import Row

GAME = Path(__file__).resolve().parent / "voices"
VOICES = 128
CASES = {
    "mono, 48 kHz": (1, 48000, 1),
    "stereo, 48 kHz": (2, 48000, 1),
    "mono, 44.1 kHz": (1, 44100, 1),
    "stereo, 44.1 kHz": (2, 44100, 1),
    "stereo, 44.1 kHz, an octave up": (2, 44100, 2),
}


def processor_time(molt, seconds, *args):
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    flags = ["--headless", "--frames", seconds, "--audio-out", os.devnull]
    subprocess.run([molt, "run", GAME, *map(str, [*flags, "--", *args])], check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def rows(molt, quick):
    seconds = 10 if quick else 60
    yield f"{VOICES} voices for {seconds} seconds, less the same game with none: % of a core"
    silent = processor_time(molt, seconds, 0, 1, 48000, 1)
    for name, case in CASES.items():
        yield Row(name, 100 * (processor_time(molt, seconds, VOICES, *case) - silent) / seconds)
