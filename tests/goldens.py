"""Compares a capture with its picture in tests/golden/.

MOLT_UPDATE_GOLDEN=1 rewrites the pictures instead. Look at each one before committing it.
"""

import os

import pytest
from harness import ROOT
from PIL import Image, ImageChops

GOLDEN = ROOT / "tests" / "golden"
FAILURES = ROOT / "build" / "golden-failures"

# Rasterisers round differently: any pixel may be off by ROUNDING, and a few on edges by EDGE.
ROUNDING = 2
EDGE = 12
EDGE_SHARE = 0.002


def difference(a, b):
    """For each pixel, the largest difference in any channel."""
    red, green, blue = ImageChops.difference(a, b).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def check_golden(image, name):
    """Fails unless the RGB `image` looks like tests/golden/NAME.png."""
    path = GOLDEN / f"{name}.png"
    if os.environ.get("MOLT_UPDATE_GOLDEN") == "1":
        GOLDEN.mkdir(exist_ok=True)
        image.save(path, optimize=True)
        return

    def fail(why):
        FAILURES.mkdir(parents=True, exist_ok=True)
        image.save(FAILURES / path.name)
        pytest.fail(f"{path.name} {why}. See {FAILURES}; MOLT_UPDATE_GOLDEN=1 accepts the new picture.")

    if not path.exists():
        fail("is missing")
    with Image.open(path) as stored:
        golden = stored.convert("RGB")
    if golden.size != image.size:
        fail(f"is {golden.size} and the capture {image.size}")

    levels = difference(image, golden)
    changed, worst = sum(levels.histogram()[ROUNDING + 1 :]), levels.getextrema()[1]
    if worst > EDGE or changed > EDGE_SHARE * image.width * image.height:
        FAILURES.mkdir(parents=True, exist_ok=True)
        levels.point(lambda level: min(255, level * 16)).save(FAILURES / f"{name}.difference.png")
        fail(f"differs in {changed} pixels, by up to {worst} levels")
