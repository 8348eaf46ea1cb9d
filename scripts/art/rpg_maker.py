"""Usage: python scripts/art/rpg_maker.py
Makes examples/rpg-maker/Data/Scripts.rvdata2, whose one section loads the example's plain Ruby files.
"""

import zlib
from pathlib import Path

OUTPUT = Path(__file__).resolve().parents[2] / "examples/rpg-maker/Data/Scripts.rvdata2"


def small(number):
    """As Ruby's Marshal writes a number from 1 to 122."""
    return bytes([number + 5])


def string(data):
    return b'"' + small(len(data)) + data


def array(*items):
    return b"[" + small(len(items)) + b"".join(items)


source = zlib.compress(b"load 'Scripts/main.rb'\n", level=0)
OUTPUT.write_bytes(b"\x04\x08" + array(array(b"i" + small(1), string(b"Main"), string(source))))
