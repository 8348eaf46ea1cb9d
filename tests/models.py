"""Writes small glTF and GLB files for tests.

    model = Gltf()
    red = model.material(color=[1, 0, 0, 1], unlit=True)
    node = model.node("card", mesh=model.mesh(**quad(), material=red), translation=[0, 1, 0])
    model.animation("slide", (node, "translation", [0, 1], [[0, 0, 0], [2, 0, 0]]))
    files = {"card.glb": model.glb()}

Each method that adds a thing returns its index. A keyword that it doesn't name goes into the thing's JSON.
"""

import base64
import io
import json
import struct

from PIL import Image

NEAREST, CLAMP, MIRROR = 9728, 33071, 33648
COMPONENT_TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
ATTRIBUTES = {
    "positions": "POSITION",
    "normals": "NORMAL",
    "tangents": "TANGENT",
    "uvs": "TEXCOORD_0",
    "uvs1": "TEXCOORD_1",
    "colors": "COLOR_0",
    "joints": "JOINTS_0",
    "weights": "WEIGHTS_0",
}


def quad(width=1.0, height=1.0) -> dict:
    """A rectangle about the origin that faces +z, with an image upright on it."""
    x, y = width / 2, height / 2
    return {
        "positions": [[-x, -y, 0], [x, -y, 0], [x, y, 0], [-x, y, 0]],
        "normals": [[0, 0, 1]] * 4,
        "uvs": [[0, 1], [1, 1], [1, 0], [0, 0]],
        "indices": [0, 1, 2, 0, 2, 3],
    }


def png(rows) -> bytes:
    """From rows of (r, g, b) or (r, g, b, a), the top one first."""
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([(*pixel, 255)[:4] for row in rows for pixel in row])
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class Gltf:
    """A model in the making. `json` is its document, for what the methods don't cover."""

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}}
        self.buffer = bytearray()

    def add(self, kind: str, thing: dict) -> int:
        self.json.setdefault(kind, []).append(thing)
        return len(self.json[kind]) - 1

    def view(self, data: bytes) -> int:
        index = self.add(
            "bufferViews", {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        )
        self.buffer += data + bytes(-len(data) % 4)
        return index

    def accessor(self, values, code="f", **more) -> int:
        """`values` are numbers or lists of them, stored as `struct`'s type `code`."""
        rows = [value if isinstance(value, list | tuple) else [value] for value in values]
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        columns = list(zip(*rows, strict=True))
        accessor = {"bufferView": self.view(data), "componentType": COMPONENT_TYPES[code], "count": len(rows)}
        accessor |= {"type": TYPES[len(columns)], "min": [*map(min, columns)], "max": [*map(max, columns)]}
        return self.add("accessors", accessor | more)

    def texture(self, image: bytes | str, **sampler) -> dict:
        """From a PNG's bytes or a URI. Returns what a material holds, such as `{"index": 0}`."""
        outside = isinstance(image, str)
        source = {"uri": image} if outside else {"bufferView": self.view(image), "mimeType": "image/png"}
        texture = {"source": self.add("images", source), "sampler": self.add("samplers", sampler)}
        return {"index": self.add("textures", texture)}

    def material(self, color=(1, 1, 1, 1), metallic=0, roughness=1, texture=None, unlit=False, **more) -> int:
        surface = {"baseColorFactor": color, "metallicFactor": metallic, "roughnessFactor": roughness}
        if texture:
            surface["baseColorTexture"] = texture
        if unlit:
            more["extensions"] = {"KHR_materials_unlit": {}, **more.get("extensions", {})}
        surface |= more.pop("pbrMetallicRoughness", {})
        return self.add("materials", {"pbrMetallicRoughness": surface, **more})

    def mesh(self, indices=None, targets=(), target_weights=None, **more) -> int:
        """Of one primitive, whose attributes are named as in ATTRIBUTES. `targets` maps names to deltas."""
        attributes = {
            name: self.accessor(more.pop(key), "H" if key == "joints" else "f")
            for key, name in ATTRIBUTES.items()
            if key in more
        }
        primitive = {"attributes": attributes, **more}
        mesh = {"primitives": [primitive]}
        if indices:
            primitive["indices"] = self.accessor(indices, "I")
        if targets:
            primitive["targets"] = [{"POSITION": self.accessor(deltas)} for deltas in targets.values()]
            mesh |= {
                "weights": target_weights or [0] * len(targets),
                "extras": {"targetNames": list(targets)},
            }
        return self.add("meshes", mesh)

    def node(self, name="", parent=None, **more) -> int:
        index = self.add("nodes", {"name": name, **more})
        if parent is not None:
            self.json["nodes"][parent].setdefault("children", []).append(index)
        return index

    def skin(self, joints, bound_at) -> int:
        """`bound_at` is each joint's position in the bind pose."""
        matrices = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in bound_at]
        return self.add("skins", {"joints": joints, "inverseBindMatrices": self.accessor(matrices)})

    def animation(self, name, *channels, interpolation="LINEAR") -> int:
        """A channel is (node, path, times, values). Morph weights are one flat list."""
        animation = {"name": name, "channels": [], "samplers": []}
        for index, (node, path, times, values) in enumerate(channels):
            keys = {"input": self.accessor(times), "output": self.accessor(values)}
            animation["samplers"].append(keys | {"interpolation": interpolation})
            animation["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
        return self.add("animations", animation)

    def gltf(self, buffer_uri=None) -> str:
        """With its buffer inside, unless the caller will write `buffer` to `buffer_uri`."""
        inside = "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        return self._document({"uri": buffer_uri or inside})

    def glb(self) -> bytes:
        text = self._document({}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _document(self, buffer: dict) -> str:
        nodes = self.json.get("nodes", [])
        children = {child for node in nodes for child in node.get("children", [])}
        made = {"scene": 0, "scenes": [{"nodes": [i for i in range(len(nodes)) if i not in children]}]}
        if self.buffer:
            made["buffers"] = [{"byteLength": len(self.buffer), **buffer}]
        if used := sorted(set(_extensions(self.json))):
            made["extensionsUsed"] = used
        return json.dumps(made | self.json)


def _extensions(value):
    if isinstance(value, dict):
        yield from value.get("extensions", ())
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _extensions(each)
