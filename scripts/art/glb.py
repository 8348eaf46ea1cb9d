"""Builds flat-shaded meshes and writes them as binary glTF."""

import io
import json
import math
import struct
from itertools import pairwise

KINDS = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENTS = {"B": 5121, "f": 5126}


def linear(color):
    """0xRRGGBB as the linear numbers that glTF wants."""
    parts = [(color >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [round(c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 4) for c in parts]


def turn(yaw=0.0, pitch=0.0, roll=0.0):
    """The quaternion that rolls, then pitches, then yaws."""
    (sy, cy), (sp, cp), (sr, cr) = ((math.sin(a / 2), math.cos(a / 2)) for a in (yaw, pitch, roll))
    x, y = cy * sp * cr + sy * cp * sr, sy * cp * cr - cy * sp * sr
    return [round(n, 5) for n in (x, y, cy * cp * sr - sy * sp * cr, cy * cp * cr + sy * sp * sr)]


class Shape:
    """Triangles with a colour each. They have no normals, which in glTF means flat shading."""

    def __init__(self):
        self.points, self.colors = [], []

    def face(self, points, color):
        """A convex polygon, anticlockwise from its front."""
        for b, c in pairwise(points[1:]):
            if min(math.dist(*edge) for edge in ((points[0], b), (b, c), (c, points[0]))) > 1e-6:
                self.points += [points[0], b, c]
                self.colors += [[round(255 * n) for n in linear(color)] + [255]] * 3
        return self

    def skin(self, rings, color):
        """Joins rings of points. `color` may be a function of the ring and the side."""
        for i, (low, high) in enumerate(pairwise(rings)):
            for j in range(len(low)):
                self.face(
                    [low[j - 1], low[j], high[j], high[j - 1]], color(i, j) if callable(color) else color
                )
        return self

    def lathe(self, profile, sides, color, at=(0, 0, 0)):
        """Spins (radius, height) pairs, listed from the bottom, about y."""
        angles = [math.tau * i / sides for i in range(sides)]
        x, y, z = at
        rings = [[(x + r * math.sin(a), y + h, z + r * math.cos(a)) for a in angles] for r, h in profile]
        return self.skin(rings, color)

    def ball(self, at, radius, color):
        profile = [
            (radius * math.sin(i * math.pi / 4), -radius * math.cos(i * math.pi / 4)) for i in range(5)
        ]
        return self.lathe(profile, 7, color, at)

    def box(self, at, size, color):
        (x, y, z), (w, h, d) = at, (n / 2 for n in size)
        corners = ((-w, d), (w, d), (w, -d), (-w, -d))
        low, high = ([(x + a, level, z + b) for a, b in corners] for level in (y - h, y + h))
        return self.skin([low, high], color).face(high, color).face(low[::-1], color)


class Glb:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]}
        self.data = b""

    def add(self, kind, **item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data):
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data))
        self.data += data + bytes(-len(data) % 4)
        return index

    def accessor(self, rows, code="f", **extra):
        # Rounding hides the last bits of sin and cos, which differ between systems.
        rows = [[round(n, 4) + 0 for n in row] for row in rows]
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        if len(rows[0]) in (1, 3):
            columns = list(zip(*layout.iter_unpack(data), strict=True))
            extra |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
        extra |= {"componentType": COMPONENTS[code], "count": len(rows), "type": KINDS[len(rows[0])]}
        return self.add("accessors", bufferView=self.view(data), **extra)

    def texture(self, image):
        png = io.BytesIO()
        image.save(png, "PNG")
        source = self.add("images", bufferView=self.view(png.getvalue()), mimeType="image/png")
        return {"index": self.add("textures", source=source)}

    def material(self, name, roughness, metallic=0, alpha=1, texture=None, **extra):
        surface = {
            "baseColorFactor": [1, 1, 1, alpha],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        }
        if texture:
            surface["baseColorTexture"] = texture
        return self.add("materials", name=name, pbrMetallicRoughness=surface, **extra)

    def mesh(self, shape, material, morphs=None, **attributes):
        """`morphs` gives each target's name a function from a point to how far it moves."""
        attributes["POSITION"] = self.accessor(shape.points)
        attributes["COLOR_0"] = self.accessor(shape.colors, "B", normalized=True)
        primitive, extra = {"attributes": attributes, "material": material}, {}
        if morphs:
            moves = [[move(*point) for point in shape.points] for move in morphs.values()]
            primitive["targets"] = [{"POSITION": self.accessor(rows)} for rows in moves]
            extra = {"weights": [0] * len(morphs), "extras": {"targetNames": list(morphs)}}
        return self.add("meshes", primitives=[primitive], **extra)

    def node(self, name, parent=0, at=(0, 0, 0), **fields):
        """The first node is the root."""
        index = self.add("nodes", name=name, translation=[round(n, 4) + 0 for n in at], **fields)
        if index:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def animation(self, name, times, tracks):
        """`tracks` gives each (node, property) a value for each time."""
        clock = self.accessor([[time] for time in times])
        samplers = [{"input": clock, "output": self.accessor(values)} for values in tracks.values()]
        channels = [{"sampler": i, "target": {"node": n, "path": path}} for i, (n, path) in enumerate(tracks)]
        self.add("animations", name=name, samplers=samplers, channels=channels)

    def encode(self):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":"))
        chunks = ((b"JSON", (text + " " * (-len(text) % 4)).encode()), (b"BIN\0", self.data))
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body
