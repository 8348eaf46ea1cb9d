"""Usage: python scripts/art/platformer.py
Makes the pictures in examples/platformer/art, the same each time. A running example follows them.
"""

import math
import random
from itertools import product
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFilter

OUTPUT = Path(__file__).resolve().parents[2] / "examples/platformer/art"

SIDE = 16
INK = "#33203f"
GRASS = ["#d4ee6a", "#7ccb52", "#3f9a5a"]
SOIL = ["#a8685a", "#7d4a52", "#693d4e", "#553348"]
WOOD = ["#f0bc78", "#c4844e", "#8a523e"]
WATER = ["#f0fcffff", "#74d8e8d8", "#3f9fd0d8"]
GOLD = ["#fff6c0", "#ffd23c", "#e8922c"]
FUR, DARK_FUR, CREAM, RED = "#f47c30", "#c8502c", "#fff2dc", "#e8405c"


def blank(size=(SIDE, SIDE)):
    image = Image.new("RGBA", size)
    return image, ImageDraw.Draw(image)


def outlined(image):
    cross = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], 1)
    padded = image.getchannel("A").crop((-1, -1, image.width + 1, image.height + 1))
    outline = Image.new("RGBA", image.size)
    outline.paste(INK, mask=padded.filter(cross).crop((1, 1, image.width + 1, image.height + 1)))
    return Image.alpha_composite(outline, image)


def sheet(frames, columns=None):
    columns = columns or len(frames)
    width, height = frames[0].size
    image = Image.new("RGBA", (columns * width, math.ceil(len(frames) / columns) * height))
    for i, frame in enumerate(frames):
        image.paste(frame, (i % columns * width, i // columns * height))
    return image


def ground(open_sides, seed):
    """The bits of `open_sides` are the top, right, bottom and left."""
    top, right, bottom, left = (open_sides >> bit & 1 for bit in range(4))
    rng = random.Random(seed)
    image, pen = blank()
    pen.rectangle((0, 0, 15, 15), SOIL[1])
    for x, y in ((1, 1), (9, 4), (3, 10), (10, 11)):
        x, y, width = x + rng.randrange(3), y + rng.randrange(3), rng.randrange(3)
        pen.rectangle((x, y, x + width, y + 1), SOIL[2])
        if width == 2:
            pen.line((x, y, x + 1, y), SOIL[0])
    for x, y in product(range(SIDE), repeat=2):
        across = min(x if left else SIDE, 15 - x if right else SIDE)
        down = min(y if top else SIDE, 15 - y if bottom else SIDE)
        depth = min(across, down, across + down - 2)
        turf = (5, 6, 6, 5, 4, 5, 5, 4, 5, 6, 7, 6, 5, 4, 4, 5)[x]
        if depth < 0:
            pen.point((x, y), "#00000000")
        elif top and y <= turf and (depth > 0 or y < 2):
            pen.point((x, y), GRASS[0 if y < 2 else 1 if y < turf - 1 else 2])
        elif depth == 0:
            pen.point((x, y), INK)
        elif depth == 1 or (top and y <= turf + 2):
            pen.point((x, y), SOIL[0] if left and x == 1 and y > turf + 2 else SOIL[3])
    return image


def plank(is_end):
    image, pen = blank()
    if is_end:
        pen.rectangle((3, 5, 6, 9), WOOD[2], INK)
    pen.rectangle((0 if is_end else -1, 0, 15, 5), WOOD[1], INK)
    pen.rectangle((1 if is_end else 0, 0, 14, 1), WOOD[0])
    pen.point([(3, 3), (12, 3)], WOOD[2])
    return image


def water(phase=None):
    """With a phase, its surface."""
    image, pen = blank()
    for x in range(SIDE):
        level = -4 if phase is None else round(5 + 1.2 * math.sin((x / SIDE + phase) * math.tau))
        for color, depth in zip(WATER, (0, 1, 4), strict=True):
            pen.line((x, level + depth, x, 15), color)
    return image


def thorns():
    image, pen = blank()
    for x, top in ((3, 8), (12, 8), (8, 6)):
        pen.polygon([(x - 2, 15), (x, top), (x + 2, 15)], "#a898c8")
        pen.polygon([(x - 2, 15), (x, top), (x, 15)], "#f4eeff")
    return outlined(image)


def plant(lean, petals=None):
    image, pen = blank()
    for x, height, color in ((3, 3, 2), (5, 5, 1), (10, 4, 1), (12, 3, 2), (7, 3, 0)):
        pen.line((x, 15, x + lean, 16 - height), GRASS[color])
    if petals:
        pen.line((8, 15, 8 + lean, 9), GRASS[2])
        pen.ellipse((6 + lean, 6, 10 + lean, 10), petals)
        pen.point((8 + lean, 8), GOLD[1])
    return image


def bush():
    image, pen = blank()
    for box in ((0, 9, 8, 19), (7, 8, 15, 19), (3, 5, 11, 15)):
        pen.ellipse(box, "#2f7a5c")
        pen.ellipse((box[0] + 1, box[1], box[2] - 2, box[1] + 4), GRASS[2])
    pen.point([(4, 12), (9, 9), (12, 13)], RED)
    return image


def tiles():
    return sheet(
        [
            *(ground(sides, sides) for sides in range(16)),
            *(plank(False), plank(True), thorns(), water(), *(water(i / 4) for i in range(4))),
            *(plant(lean, petals) for petals in (None, "#ff9ac0", CREAM) for lean in (0, 1)),
            *(bush(), ground(0, 40)),
        ],
        8,
    )


def fox(bob=0, stride=0, lift=0, tail=0, blink=False):
    """Facing right, with its feet on the bottom edge."""
    image, pen = blank((24, 24))
    for hip, way, color in ((10, -1, "#6a3440"), (14, 1, "#6a3440"), (9, 1, DARK_FUR), (13, -1, DARK_FUR)):
        pen.line((hip, 19, hip + way * stride, 22 - lift), color, 2)
    pen.ellipse((1, 11 + bob + tail, 8, 16 + bob + tail), FUR)
    pen.ellipse((1, 11 + bob + tail, 3, 14 + bob + tail), CREAM)
    pen.ellipse((7, 13 + bob, 16, 20 + bob), FUR)
    pen.ellipse((12, 15 + bob, 16, 19 + bob), CREAM)
    for x in (10, 16):
        pen.polygon([(x, 8 + bob), (x + 1, 2 + bob), (x + 4, 7 + bob)], FUR)
        pen.line((x + 1, 4 + bob, x + 2, 6 + bob), "#6a3440")
    pen.line((10, 14 + bob, 17, 15 + bob), "#38b8c8", 2)
    pen.ellipse((9, 6 + bob, 20, 14 + bob), FUR)
    pen.ellipse((13, 11 + bob, 21, 14 + bob), CREAM)
    pen.point((21, 11 + bob), INK)
    for x in (14, 18):
        pen.line((x, 9 + blink + bob, x, 10 + bob), INK)
    return outlined(image)


def hero():
    standing = [fox(), fox(bob=1, tail=1), fox(blink=True)]
    gait = ((0, 3, 1, 0), (-1, 2, 1, 1), (0, 0, 0, 1), (0, -3, 1, 0), (-1, -2, 1, -1), (0, 0, 0, -1))
    return sheet([*standing, *(fox(*pose) for pose in gait), fox(-1, 3, 1, 3), fox(-1, -2, 0, -3)])


def coin(half):
    image, pen = blank()
    pen.ellipse((8 - half, 3, 7 + half, 12), GOLD[1], GOLD[2])
    pen.line((7, 5, 7, 10), GOLD[0])
    if half > 2:
        pen.line((8, 5, 8, 10), GOLD[2])
    return outlined(image)


def slime(squash):
    image, pen = blank()
    top = 5 + squash
    pen.ellipse((2 - squash // 2, top, 13 + squash // 2, 20), "#b060e0")
    pen.line((5, top + 2, 7, top + 1), "#ecc4ff")
    pen.line((0, 15, 15, 15), "#00000000")
    for x in (7, 11):
        pen.rectangle((x - 1, top + 4, x, top + 6), CREAM)
        pen.line((x, top + 5, x, top + 6), INK)
    return outlined(image)


def toadstool(top):
    image, pen = blank()
    pen.rectangle((6, top + 4, 9, 15), CREAM)
    pen.chord((1, top, 14, top + 10), 180, 360, RED)
    for x, y in ((4, 3), (7, 1), (10, 3)):
        pen.rectangle((x, top + y, x + 1, top + y + 1), CREAM)
    return outlined(image)


def lantern(glass):
    image, pen = blank()
    pen.rectangle((7, 8, 8, 15), WOOD[2])
    pen.rectangle((5, 3, 10, 8), glass, WOOD[1])
    pen.line((6, 2, 9, 2), WOOD[2])
    return outlined(image)


def things():
    return sheet(
        [
            *(coin(half) for half in (5, 4, 2, 1)),
            *(slime(squash) for squash in (0, 1, 2)),
            *(toadstool(top) for top in (5, 9, 1)),
            *(lantern(glass) for glass in (SOIL[3], GOLD[0], GOLD[1])),
        ]
    )


def flag(phase):
    image, pen = blank((32, 48))
    for x in range(18):
        middle = 12 + math.sin((x / 16 - phase) * math.tau) * min(x, 8) / 5
        half = 6 - x / 3.4
        pen.line((9 + x, round(middle - half), 9 + x, round(middle + half)), CREAM if 4 <= x < 7 else RED)
    pen.rectangle((7, 4, 8, 47), WOOD[0])
    pen.ellipse((6, 1, 9, 4), GOLD[1])
    return outlined(image)


def sky():
    bands = [ImageColor.getrgb(color) for color in ("#5a6cc8", "#9c88d4", "#f0a0b4", "#ffd0a0", "#ffe8b0")]
    image, pen = blank((320, 180))
    for y in range(180):
        index, part = divmod(y // 4 * 4 / 180 * (len(bands) - 1), 1)
        above, below = bands[int(index)], bands[int(index) + 1]
        pen.line((0, y, 319, y), tuple(round(a + (b - a) * part) for a, b in zip(above, below, strict=True)))
    for radius, color in ((34, "#fff0c020"), (26, "#fff0c040"), (18, "#fff8dc")):
        glow, pen = blank(image.size)
        pen.circle((226, 74), radius, color)
        image.alpha_composite(glow)
    return image


def clouds():
    image, pen = blank((320, 180))
    for x, y, puffs in ((14, 46, (5, 9, 12, 7)), (130, 28, (4, 7, 5)), (226, 58, (5, 8, 10, 6, 4))):
        for i, radius in enumerate(puffs):
            pen.chord(
                (x + i * 10 - radius, y - radius, x + i * 10 + radius, y + radius), 180, 360, "#ffe4e4b0"
            )
    return image


def ridge(level, waves, color, trees=0):
    """It repeats from left to right. Each wave is its count across the picture, and its height."""
    rng = random.Random(level)
    image, pen = blank((320, 180))
    heights = [
        level + sum(size * math.sin(n * x / 320 * math.tau + n) for n, size in waves) for x in range(320)
    ]
    for x, height in enumerate(heights):
        pen.line((x, height, x, 179), color)
    for _ in range(trees):
        x, tall = rng.randrange(320), rng.randrange(12, 28)
        for wrapped, tier in product((x - 320, x, x + 320), range(3)):
            top, half = heights[x] - tall + tier * tall / 4, tall / 6 + tier * 1.5
            base = top + tall / 2 + tier
            pen.polygon([(wrapped - half, base), (wrapped, top), (wrapped + half, base)], color)
    return image


PICTURES = {
    "tiles": tiles(),
    "fox": hero(),
    "things": things(),
    "flag": sheet([flag(i / 4) for i in range(4)]),
    "sky": sky(),
    "clouds": clouds(),
    "peaks": ridge(100, ((2, 12), (5, 7), (11, 2.5)), "#c890bc"),
    "hills": ridge(122, ((1, 6), (3, 7)), "#9478b0", 22),
    "woods": ridge(146, ((2, 5), (3, 4)), "#5f6098", 34),
}
for name, picture in PICTURES.items():
    picture.save(OUTPUT / f"{name}.png", optimize=True)
