"""Usage: python scripts/art/diorama.py
Makes examples/diorama/island.glb, the same each time. A running example follows it.
"""

import math
import random
from itertools import pairwise, product
from pathlib import Path

from glb import Glb, Shape, turn
from PIL import Image

OUTPUT = Path(__file__).resolve().parents[2] / "examples/diorama/island.glb"

RADIUS = 5  # of the sea, whose surface is at y = 0
DEPTH = 0.7
LOOP = 24  # the seconds that the serpent takes to go round
TIMES = [LOOP * i / 96 for i in range(97)]
WOOD, DARK_WOOD, CLOTH, RED = 0xB07A48, 0x6B4430, 0xFFF4DC, 0xE0523C

rng = random.Random(3)
glb = Glb()
PAINT = glb.material("Paint", 0.9)
CANVAS = glb.material("Canvas", 0.9, doubleSided=True)
GLOSS = glb.material("Gloss", 0.4)


def height(x, z):
    """A low meadow, and a hill for the mill."""

    def plateau(at, inner, outer):
        t = min(max((outer - math.dist((x, z), at)) / (outer - inner), 0), 1)
        return t * t * (3 - 2 * t)

    meadow = max(plateau((-0.4, -0.4), 1.9, 4), plateau((-1, 1), 1, 3), plateau((1, -1.2), 0.9, 2.9))
    return -DEPTH + 1.1 * meadow + 0.75 * plateau((-0.5, -0.8), 0.85, 1.7)


def on_ground(x, z):
    return x, height(x, z) - 0.03, z


def add_land():
    step, land = 0.42, Shape()
    grid = {}
    for i, j in product(range(-13, 14), repeat=2):
        x, z = (step * (n + rng.uniform(-0.2, 0.2)) for n in (i + j % 2 / 2, j * 0.9))
        grid[i, j] = x, height(x, z), z
    for i, j in product(range(-13, 13), repeat=2):
        a, b, c, d = grid[i, j], grid[i, j + 1], grid[i + 1, j + 1], grid[i + 1, j]
        for corners in ((a, b, c), (a, c, d)) if j % 2 else ((a, b, d), (b, c, d)):
            low, middle, high = sorted(y for _, y, _ in corners)
            if high < 0.02 - DEPTH:
                continue
            if middle < 0.27:
                colors = (0xF2D8A0, 0xECCF94) if high > -0.1 else (0x80E8D0, 0x78E0CC)
            else:
                colors = (0x9C9484, 0x8A8578) if high - low > 0.42 else (0x7DBB4C, 0x86C452, 0x74B248)
            land.face(corners, rng.choice(colors))
    land.lathe([(RADIUS, 0.01 - DEPTH), (0, 0.01 - DEPTH)], 40, 0x48B0C8)
    stand = [(RADIUS - 0.2, -0.5), (RADIUS + 0.2, -0.3), (RADIUS + 0.2, 0), (RADIUS, 0)]
    land.lathe(stand, 40, DARK_WOOD, (0, -DEPTH, 0))
    glb.node("Land", mesh=glb.mesh(land, PAINT))

    sea = Shape().lathe([(RADIUS, -DEPTH), (RADIUS, 0), (0, 0)], 40, 0x10B0E0)
    glb.node("Sea", mesh=glb.mesh(sea, glb.material("Water", 0.3, alpha=0.62, alphaMode="BLEND")))


def add_trees_and_rocks():
    pine = Shape().lathe([(0.07, 0), (0.06, 0.3)], 5, DARK_WOOD)
    for tier, green in enumerate((0x2A7048, 0x348452, 0x44985C)):
        pine.lathe([(0, 0), (0.42 - 0.1 * tier, 0), (0, 0.55)], 7, green, (0, 0.22 + 0.28 * tier, 0))
    cherry = Shape().lathe([(0.08, 0), (0.04, 0.6)], 5, DARK_WOOD).ball((0, 0.8, 0), 0.36, 0xFFA8C0)
    cherry.ball((0.26, 0.6, 0.1), 0.24, 0xF890B0).ball((-0.22, 0.62, -0.1), 0.26, 0xFFBCD0)
    rock = Shape().lathe([(0.3, -0.3), (0.34, 0.08), (0.2, 0.3), (0, 0.34)], 5, 0x98989C)
    places = {
        "Pine": (pine, [(-2.3, -0.6, 1.3), (-2.2, 0.3, 1), (-2, -1.6, 1.1), (1.2, -2, 1.3), (0.3, -2.5, 1)]),
        "Cherry": (cherry, [(-1.9, 1.3, 1.15), (1.8, -1.1, 1.1), (-1.1, -2.4, 0.8)]),
        "Rock": (
            rock,
            [(-2.3, 2.3, 1.3), (-1.7, 2.6, 0.7), (2.8, -1.5, 1.6), (2.7, -0.8, 0.8), (-3.2, -1, 1.5)],
        ),
    }
    for name, (shape, spots) in places.items():
        mesh, group = glb.mesh(shape, PAINT), glb.node(name + "s")
        for i, (x, z, size) in enumerate(spots, 1):
            pose = {"rotation": turn(rng.uniform(0, math.tau)), "scale": [size] * 3}
            glb.node(f"{name}{i}", group, on_ground(x, z), mesh=mesh, **pose)


def masonry(size=64):
    """A material of stone blocks, whose normal map is the slope of their bevels."""

    def block(x, y):
        x = (x + y // 16 % 2 * 16) % size
        inset = min(x % 32, 31 - x % 32, y % 16, 15 - y % 16)
        return (x // 32, y // 16), min(inset, 3) / 3

    shades = {key: rng.randint(-22, 10) for key in product(range(2), range(4))}
    colors, normals = Image.new("RGB", (size, size)), Image.new("RGB", (size, size))
    for x, y in product(range(size), repeat=2):
        key, level = block(x, y)
        colors.putpixel((x, y), tuple(c + shades[key] - (0 if level else 60) for c in (240, 226, 204)))
        slope = (block(x - 1, y)[1] - block(x + 1, y)[1], block(x, y + 1)[1] - block(x, y - 1)[1], 1)
        normals.putpixel((x, y), tuple(round(127.5 + 127.5 * n / math.hypot(*slope)) for n in slope))
    return glb.material("Masonry", 0.8, texture=glb.texture(colors), normalTexture=glb.texture(normals))


def add_mill():
    """Gives its animation's tracks."""
    tower = Shape().lathe([(0.68, 0), (0.46, 1.7)], 12, 0xFFFFFF)
    uvs = []
    for i, (x, y, z) in enumerate(tower.points):
        side = i // 6  # counting from it keeps the seam from wrapping
        corner = side - (side - round(math.atan2(x, z) / math.tau * 12)) % 12
        uvs.append((corner / 3, -y * 1.25))
    mesh = glb.mesh(tower, masonry(), TEXCOORD_0=glb.accessor(uvs))
    mill = glb.node("Mill", at=on_ground(-0.5, -0.8), rotation=turn(0.25), mesh=mesh)

    trim = Shape().box((0, 0.25, 0.6), (0.3, 0.5, 0.2), RED).box((0, 1.8, 0.55), (0.1, 0.1, 0.5), DARK_WOOD)
    trim.box((0, 1.05, 0), (1.12, 0.24, 0.16), 0x304058).box((0, 1.05, 0), (0.16, 0.24, 1.12), 0x304058)
    trim.lathe([(0.46, 1.58), (0.6, 1.68), (0, 1.68)], 12, DARK_WOOD)
    glb.node("Trim", mill, mesh=glb.mesh(trim, PAINT))
    dome = Shape().lathe([(0.56, 0), (0.52, 0.22), (0.36, 0.46), (0.04, 0.62), (0, 1)], 12, 0xFFB070)
    dome.ball((0, 0.8, 0), 0.07, 0xFFD880)
    glb.node("Dome", mill, (0, 1.68, 0), mesh=glb.mesh(dome, glb.material("Copper", 0.35, metallic=1)))

    blade = Shape().box((0, 0.7, 0), (0.06, 1.4, 0.05), DARK_WOOD)
    for i in range(5):
        blade.box((0.19, 0.42 + 0.22 * i, 0), (0.33, 0.21, 0.02), RED if i == 3 else CLOTH)
    sails, mesh = glb.node("Sails", mill, (0, 1.8, 0.8)), glb.mesh(blade, PAINT)
    for i in range(4):
        glb.node(f"Blade{i + 1}", sails, rotation=turn(roll=0.6 + i * math.pi / 2), mesh=mesh)
    return {(sails, "rotation"): [turn(roll=4 * math.tau * time / LOOP) for time in TIMES]}


def add_camp():
    """The game lights the fire, at the node called Hearth."""
    camp = Shape()
    for i in range(7):
        camp.ball(
            (0.22 * math.sin(i * math.tau / 7), 0.04, 0.22 * math.cos(i * math.tau / 7)), 0.07, 0x808088
        )
    camp.lathe([(0.42, 0), (0, 0.8)], 8, lambda _, side: (CLOTH, RED)[side % 2], (-0.8, 0, -0.1))
    glb.node("Hearth", at=on_ground(-0.2, 1.55), mesh=glb.mesh(camp, PAINT))


def add_harbour():
    jetty = Shape()
    for i in range(9):
        jetty.box((0, 0, 0.17 * i), (0.5, 0.04, 0.15), (WOOD, 0xC08C58)[i % 2])
    for x, z in product((-0.26, 0.26), (0.6, 1.35)):
        jetty.lathe([(0.045, -1), (0.045, 0.16), (0, 0.16)], 5, DARK_WOOD, (x, 0, z))
    glb.node("Jetty", at=(1.1, 0.3, 1), rotation=turn(0.65), mesh=glb.mesh(jetty, PAINT))

    outline = [(0, 0.65), (0.25, 0.2), (0.2, -0.45), (-0.2, -0.45), (-0.25, 0.2)]
    rings = [[(x * k, y, z * k) for x, z in outline] for k, y in ((0.6, -0.1), (0.95, 0.1), (1, 0.17))]
    hull = Shape().skin(rings, lambda ring, _: (RED, CLOTH)[ring]).face(rings[-1], WOOD)
    hull.lathe([(0.025, 0), (0.02, 1.35)], 5, DARK_WOOD, (0, 0, 0.2))
    boat = glb.node("Boat", at=(2.75, 0, 1.05), rotation=turn(2), mesh=glb.mesh(hull, PAINT))

    sail = Shape()
    for (low, high), (near, far) in product(pairwise(i / 4 for i in range(5)), repeat=2):
        corners = ((near, low), (far, low), (far, high), (near, high))
        sail.face([(0, v, -0.7 * u * (1 - v)) for u, v in corners], 0xFFC040 if low == 0.25 else CLOTH)

    def billow(_, y, z):
        return 0.25 * math.sin(math.pi * z / (0.7 * (1.001 - y))) * (1 - y) + 0.2 * z, 0, 0

    glb.node("Sail", boat, (0, 0.3, 0.2), mesh=glb.mesh(sail, CANVAS, {"Billow": billow}))


def add_serpent(count=14, gap=0.3):
    """Gives its animation's tracks. It is modelled straight, with its neck at the origin and its tail at +z."""

    def place(along, time):
        angle = 0.25 + math.tau * time / LOOP - along / 4.25
        neck = math.exp(-((along / 0.6) ** 2))
        wave = 0.3 * math.sin(along * 3.6 - 6 * math.tau * time / LOOP + 1.6)
        return 4.25 * math.sin(angle), 0.8 * neck + wave * (1 - 0.8 * neck), 4.25 * math.cos(angle)

    def heading(along, time):
        x, y, z = (a - b for a, b in zip(place(along - 0.1, time), place(along + 0.1, time), strict=True))
        return turn(math.atan2(-x, -z), math.atan2(y, math.hypot(x, z)))

    skin, belly, spines = 0x9A5CE0, 0xFFE0A0, 0xFFB030
    body, rings = Shape(), []
    for i in range(count * 2 - 1):
        z, radius = i * gap / 2, 0.17 * min(1, (count * 2 - 2 - i) / 9)
        rings.append(
            [(radius * math.cos(j * math.tau / 6), radius * math.sin(j * math.tau / 6), z) for j in range(6)]
        )
        if i % 2:
            body.lathe([(radius * 0.45, 0), (0, radius * 1.1)], 4, spines, (0, radius * 0.8, z))
    body.skin(rings, lambda _, side: belly if side == 5 else skin)

    joints, weights = [], []
    for _, _, z in body.points:
        first = min(int(z / gap), count - 2)
        share = round(min(z / gap - first, 1), 4)
        joints.append((first, first + 1, 0, 0))
        weights.append((1 - share, share, 0, 0))

    serpent, bones, tracks = glb.node("Serpent"), [], {}
    for i in range(count):
        bones.append(glb.node(f"Spine{i}", serpent, place(i * gap, 0), rotation=heading(i * gap, 0)))
        tracks[bones[i], "translation"] = [place(i * gap, time) for time in TIMES]
        tracks[bones[i], "rotation"] = [heading(i * gap, time) for time in TIMES]
    unbind = glb.accessor([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -i * gap, 1) for i in range(count)])
    mesh = glb.mesh(body, GLOSS, JOINTS_0=glb.accessor(joints, "B"), WEIGHTS_0=glb.accessor(weights))
    glb.node("Body", serpent, mesh=mesh, skin=glb.add("skins", joints=bones, inverseBindMatrices=unbind))

    head = Shape().ball((0, 0.04, -0.05), 0.25, skin).ball((0, -0.02, -0.3), 0.18, skin)
    for side in (-1, 1):
        head.ball((side * 0.17, 0.15, -0.16), 0.09, 0xFFFFFF).ball((side * 0.22, 0.16, -0.2), 0.05, 0x181020)
        head.lathe([(0.05, 0), (0, 0.24)], 4, spines, (side * 0.1, 0.22, 0.03))
    glb.node("Head", bones[0], mesh=glb.mesh(head, GLOSS))
    return tracks


if __name__ == "__main__":
    glb.node("Island")
    add_land()
    add_trees_and_rocks()
    add_camp()
    add_harbour()
    glb.animation("Day", TIMES, add_mill() | add_serpent())
    OUTPUT.write_bytes(glb.encode())
