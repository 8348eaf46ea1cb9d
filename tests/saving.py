"""The save format as docs/saves.md describes it, written apart from the engine's code."""

import struct
import zlib

FALSE, TRUE, INTEGER, FLOAT, STRING, TABLE, AGAIN, VECTOR = (bytes([tag]) for tag in range(8))


def count(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + count(number >> 7)


def integer(number):
    return INTEGER + count(2 * number if number >= 0 else -2 * number - 1)


def real(number):
    return FLOAT + struct.pack("<d", number)


def string(text):
    return STRING + count(len(text)) + text


def again(number):
    return AGAIN + count(number)


def vector(kind, *parts):
    return VECTOR + count(kind) + struct.pack(f"<{len(parts)}f", *parts)


def table(items=(), fields=()):
    return TABLE + count(len(items)) + count(len(fields)) + b"".join([*items, *(k + v for k, v in fields)])


def wrap(body, version=1):
    checked = b"molt-save %d\n" % version + body
    return checked + struct.pack("<I", zlib.crc32(checked))
