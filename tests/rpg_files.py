"""Writes the files of an RPG Maker game as its editor does."""

import struct
import textwrap
import zlib

DATA = {1: "rxdata", 2: "rvdata", 3: "rvdata2"}
ARCHIVE = {1: "rgssad", 2: "rgss2a", 3: "rgss3a"}


def number(value):
    """Marshal's form of a count, from 0."""
    if value < 123:
        return bytes([value + 5 if value else 0])
    digits = value.to_bytes((value.bit_length() + 7) // 8, "little")
    return bytes([len(digits)]) + digits


def marshal(value):
    """Integers, lists and strings, as Ruby 1.8 dumps them: with no encodings."""

    def body(item):
        if isinstance(item, int):
            return b"i" + number(item)
        if isinstance(item, list):
            return b"[" + number(len(item)) + b"".join(map(body, item))
        data = item.encode() if isinstance(item, str) else item
        return b'"' + number(len(data)) + data

    return b"\4\10" + body(value)


def scripts(**sections):
    """A script archive, from each section's title to its text."""
    texts = {
        title: textwrap.dedent(text).lstrip("\n").replace("\n", "\r\n") for title, text in sections.items()
    }
    return marshal([[7, title, zlib.compress(text.encode())] for title, text in texts.items()])


def keys_from(key):
    while True:
        yield key
        key = (key * 7 + 3) & 0xFFFFFFFF


def masked(data, key):
    words = zip(range(0, len(data), 4), keys_from(key), strict=False)
    return bytes(
        a ^ b for at, k in words for a, b in zip(data[at : at + 4], struct.pack("<I", k), strict=False)
    )


def archive(version, files):
    """An encrypted archive, from each file's name to its bytes."""
    named = [(name.replace("/", "\\").encode(), data) for name, data in files.items()]
    if version < 3:
        keys = keys_from(0xDEADCAFE)
        out, key = b"RGSSAD\0\1", next(keys)
        for name, data in named:
            out += struct.pack("<I", len(name) ^ key)
            out += bytes(byte ^ (next(keys) & 0xFF) for byte in name)
            out += struct.pack("<I", len(data) ^ next(keys))
            key = next(keys)
            out += masked(data, key)
        return out
    seed = 0x1234
    key, index, contents = seed * 9 + 3, b"", b""
    start = 12 + sum(16 + len(name) for name, _ in named) + 16
    for own_key, (name, data) in enumerate(named, 0xABCDEF):
        index += struct.pack(
            "<4I", *(n ^ key for n in (start + len(contents), len(data), own_key, len(name)))
        )
        index += bytes(byte ^ struct.pack("<I", key)[at % 4] for at, byte in enumerate(name))
        contents += masked(data, own_key)
    return b"RGSSAD\0\3" + struct.pack("<I", seed) + index + struct.pack("<4I", key, 0, 0, 0) + contents


def project(version, ini="", **sections):
    """A game's ini and scripts. `ini` goes on from its [Game] section."""
    name = f"Data/Scripts.{DATA[version]}"
    text = "[Game]\nScripts={}\n{}\n".format(name.replace("/", "\\"), ini)
    return {"Game.ini": text.replace("\n", "\r\n").encode(), name: scripts(**sections)}
