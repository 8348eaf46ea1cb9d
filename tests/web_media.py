"""Writes the files that web/tests/media.spec.ts loads: `python web_media.py KIND FOLDER`."""

import base64
import gzip
import io
import random
import struct
import sys
from pathlib import Path

from models import NEAREST, Gltf, png, quad
from PIL import Image
from sounding import RATE, encode, id3, interleave, sine

# libsndfile's numbers for more kinds of WAV.
WAVS = {
    "32": 0x010004,
    "double": 0x010007,
    "ulaw": 0x010010,
    "alaw": 0x010011,
    "ima": 0x010012,
    "ms": 0x010013,
}
WAVS |= {"gsm": 0x010020, "extensible": 0x130003, "rf64": 0x220002, "rifx": 0x20010002}
CODECS = ("wav", "flac", "vorbis", "opus", "mp3")
LONG = 530_000  # frames, which is enough to be streamed


def saved(image: Image.Image, kind: str, **options) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def images() -> dict:
    """Their names have no endings, since only content counts."""
    chance = random.Random(1)
    clear, other = (Image.frombytes("RGBA", (19, 11), chance.randbytes(19 * 11 * 4)) for _ in range(2))
    solid = clear.convert("RGB")
    turned = Image.Exif()
    turned[0x0112] = 6
    files = {
        "png": saved(clear, "PNG"),
        "bmp": saved(solid, "BMP"),
        "gif": saved(solid, "GIF", save_all=True, append_images=[other.convert("RGB")]),
        "jpeg": saved(solid, "JPEG"),
        "jpeg-progressive": saved(solid, "JPEG", progressive=True),
        "jpeg-cmyk": saved(solid.convert("CMYK"), "JPEG"),
        "jpeg-turned": saved(solid, "JPEG", exif=turned),
        "webp": saved(clear, "WEBP"),
        "webp-lossless": saved(clear, "WEBP", lossless=True),
        "webp-animated": saved(clear, "WEBP", save_all=True, append_images=[other]),
    }
    cut = {f"{name}-cut": files[name][:-150] for name in ("png", "bmp", "jpeg", "webp")}
    return files | cut | {"gif-cut": files["gif"][:400]}


def svgs() -> dict:
    def svg(attributes: str, body="<rect x='2' y='1' width='2' height='3' fill='red'/>") -> bytes:
        return f"<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{body}</svg>".encode()

    plain = svg("width='4' height='4'")
    inside = base64.b64encode(png([[(0, 255, 0)] * 4] * 4)).decode()
    return {
        "plain": plain,
        "gzipped": gzip.compress(plain),
        "utf-16": plain.decode().encode("utf-16"),
        "latin-1": b"<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 -->" + plain,
        "entity": b"<!DOCTYPE svg [<!ENTITY e 'blue'>]>" + plain.replace(b"red", b"&e;"),
        "no-namespace": plain.replace(b"xmlns=", b"id="),
        "units": svg("width='0.125in' height='6pt'"),
        "box": svg("viewBox='1 1 6 3'"),
        "percent": svg("width='100%' height='100%' viewBox='0 0 8 4'"),
        "one-side": svg("height='8' viewBox='0 0 8 4'"),
        "other-shape": svg("width='16' height='8' viewBox='0 0 4 4'"),
        "no-size": svg("", "<rect x='400' y='2' width='10' height='5'/>"),
        "faint": svg("width='1' height='1'", "<rect width='1' height='1' fill='#ff5500' opacity='0.2'/>"),
        "image-inside": svg(
            "width='4' height='4'", f"<image width='4' height='4' href='data:image/png;base64,{inside}'/>"
        ),
        "mismatched": svg("", "\n<g>\n</a>"),
        "empty": svg("width='0' height='4'"),
        "huge": svg("width='9000' height='4'"),
        "gzipped-cut": gzip.compress(plain)[:-9],
    }


def tune(frames: int, rate=RATE, channels=1) -> list[float]:
    """No two places in it are alike, so a decoder that is a sample out is found out."""
    seconds = frames / rate
    tones = [
        zip(sine(331 + 90 * i, seconds, 0.3, rate), sine(0.37, seconds, 1, rate), strict=True)
        for i in range(channels)
    ]
    return interleave(*([tone * (1 + swell / 2) for tone, swell in each] for each in tones))


def sounds() -> dict:
    """Each has a length that is no multiple of any codec's block."""
    files = {}
    stereo, mono, long = tune(20_011, channels=2), tune(9001), tune(LONG)
    for kind in CODECS:
        files[f"{kind}-stereo"] = encode(stereo, kind, channels=2)
        files[f"{kind}-slow"] = encode(mono, kind, rate=16_000)
        tags = ["LOOPSTART=300001", "LOOPLENGTH=200002"] if kind != "wav" else []
        files[f"{kind}-long"] = encode(long, kind, tags=tags)
    for kind in ("wav", "flac", "vorbis", "opus"):
        files[f"{kind}-surround"] = encode(tune(5003, channels=6), kind, channels=6)
    for name, kind in {"8": "wav8", "24": "wav24", "float": "float", **WAVS}.items():
        files[f"wav-{name}"] = encode(mono, kind)
    for name in ("ima", "ms"):
        files[f"wav-{name}-stereo"] = encode(stereo, WAVS[name], channels=2)
    looped = files["wav-long"] + struct.pack(
        "<4s16I", b"smpl", 60, *[0] * 7, 1, 0, 0, 0, 300_001, 500_002, 0, 0
    )
    files["wav-long"] = b"RIFF" + struct.pack("<I", len(looped) - 8) + looped[8:]
    mp3 = files["mp3-stereo"]
    files["mp3-uncounted"] = id3(["A=B"]) + mp3[mp3.index(mp3[:2], 180) :] + b"TAG" + bytes(125)
    return files


def damaged_sounds() -> dict:
    chance = random.Random(1)
    samples = [sample + chance.uniform(-0.1, 0.1) for sample in tune(120_007)]
    files = {"midi": b"MThd" + bytes(99)}
    for kind in (*CODECS, "ima", "ms"):
        data = encode(samples, WAVS.get(kind, kind))
        for i in range(4):
            files[f"cut-{kind}-{i}"] = data[: chance.randrange(len(data))]
        for i in range(12):
            changed = bytearray(data)
            for _ in range(3):
                changed[chance.randrange(60 if i % 2 else len(data))] = chance.randrange(256)
            files[f"changed-{kind}-{i}"] = bytes(changed)
    return files


def models() -> dict:
    """Each is a square of side 2 with a colour of its own."""

    def card(texture: bytes | str) -> Gltf:
        model = Gltf()
        material = model.material(texture=model.texture(texture, magFilter=NEAREST), unlit=True)
        node = model.node("card", mesh=model.mesh(**quad(2, 2), material=material))
        model.animation("turn", (node, "scale", [0, 2.5], [[1, 1, 1], [2, 2, 2]]))
        return model

    outside = card("green.png")
    return {
        "jpeg.glb": card(saved(Image.new("RGB", (8, 8), (254, 0, 0)), "JPEG", quality=100)).glb(),
        "svg.glb": card(b"<svg width='2' height='2'><rect width='2' height='2' fill='blue'/></svg>").glb(),
        "art/sides.gltf": outside.gltf("sides.bin").encode(),
        "art/sides.bin": bytes(outside.buffer),
        "art/green.png": png([[(0, 255, 0)]]),
        "old.obj": b"mtllib old.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n",
        "old.mtl": b"newmtl a\nKd 0 0 0\nKe 1 1 1\n",
        "broken.glb": outside.glb()[:200],
    }


def main() -> None:
    kinds = {each.__name__: each for each in (images, svgs, sounds, damaged_sounds, models)}
    for name, content in kinds[sys.argv[1]]().items():
        file = Path(sys.argv[2], name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


if __name__ == "__main__":
    main()
