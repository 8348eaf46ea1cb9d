"""Color, Tone, Rect and Table, and what Marshal makes of them."""

import struct

from bitmaps import check
from rpg import every_version


def marshalled(name, payload):
    """As the editor and the original runtime write it. The payload is under 123 bytes."""
    return b"\x04\x08u:" + bytes([len(name) + 5]) + name.encode() + bytes([len(payload) + 5]) + payload


def load(name, payload):
    return f"Marshal.load(['{marshalled(name, payload).hex()}'].pack('H*'))"


@every_version
def test_values_are_clamped_copied_and_compared(rpg, version):
    expected = {
        "Color.new(300, -300, 1.5)": "(255.000000, -255.000000, 1.500000, 255.000000)",
        "Color.new(1, 2, 3, -4).alpha": "0.0",
        "Tone.new(300, -300, 1.5)": "(255.000000, -255.000000, 1.500000, 0.000000)",
        "Tone.new(0, 0, 0).tap { |t| t.gray = 999 }.gray": "255.0",
        "Rect.new(1.9, -2, 3, 4)": "(1, -2, 3, 4)",
        "Rect.new(1, 2, 3, 4).empty": "(0, 0, 0, 0)",
        "a = Rect.new(1, 2, 3, 4); b = a.dup; b.x = 9; [a.x, b.x]": "[1, 9]",
        "Color.new(1, 2, 3) == Color.new(1, 2, 3, 255)": "true",
        "Tone.new(1, 2, 3) == Tone.new(1, 2, 4)": "false",
        "Color.new(1, 2, 3) == nil": "false",
        "Color.allocate": "(0.000000, 0.000000, 0.000000, 0.000000)",
    }
    if version == 3:
        expected |= {
            "Color.new.set(Color.new(1, 2, 3)).blue": "3.0",
            "Rect.new": "(0, 0, 0, 0)",
            "Rect.new == 1": "false",
        }
    else:
        expected |= {
            "Color.new": "ArgumentError: wrong number of arguments (given 0, expected 3..4)",
            "Rect.new(0, 0, 0, 0) == 1": "TypeError: can't convert Integer into Rect",
        }
    check(rpg, expected, version=version)


def test_a_table_keeps_16_bits_and_ignores_what_is_outside(rpg):
    expected = {
        "[t.xsize, t.ysize, t.zsize]": "[3, 2, 1]",
        "t[2, 1] = 0x18001; t[2, 1]": "-32767",
        "t[3, 0] = t[-1, 0] = 5; [t[3, 0], t[-1, 0], t[0, 1], t[2, 0]]": "[nil, nil, 0, 0]",
        "t[0]": "ArgumentError: wrong number of indices (given 1, expected 2)",
        "copy = t.dup; copy[2, 1] = 1; t[2, 1]": "-32767",
        "t[1, 1] = 7; t.resize(2, 3, 2); [t[1, 1, 0], t[1, 2, 0], t[1, 1, 1], t[2, 1, 0]]": "[7, 0, 0, nil]",
        "Table.new(-5).xsize": "0",
        "Table.allocate[0]": "nil",
        "Table.new(65536, 65536, 65536)": "ArgumentError: a table of 65536x65536x65536 is too large; "
        "the most is 268435456 items",
    }
    check(rpg, expected, before="t = Table.new(3, 2)")


@every_version
def test_marshal_has_the_bytes_of_the_original(rpg, version):
    values = {
        "Color.new(1, 2.5, 3, 4)": ("Color", struct.pack("<4d", 1, 2.5, 3, 4)),
        "Tone.new(-1, 2.5, 3, 4)": ("Tone", struct.pack("<4d", -1, 2.5, 3, 4)),
        "Rect.new(-1, 2, 3, 4)": ("Rect", struct.pack("<4i", -1, 2, 3, 4)),
        "Table.new(2, 3).tap { |t| t[1, 0] = 7; t[0, 2] = -1 }": (
            "Table",
            struct.pack("<5i6h", 2, 2, 3, 1, 6, 0, 7, 0, 0, -1, 0),
        ),
    }
    expected = {}
    for code, dump in values.items():
        for source in (code, load(*dump)):
            expected[f"Marshal.dump({source}).unpack1('H*')"] = f'"{marshalled(*dump).hex()}"'
    check(rpg, expected, version=version)


def test_damaged_marshal_data_is_refused_with_its_cause(rpg):
    cases = [
        ("Color", bytes(31), "it has 31 bytes, and should have 32"),
        ("Tone", bytes(33), "it has 33 bytes, and should have 32"),
        ("Rect", bytes(1), "it has 1 bytes, and should have 16"),
        ("Table", bytes(19), "it has 19 bytes, and should have 20"),
        ("Table", struct.pack("<5i", 4, 0, 0, 0, 0), "it has 4 dimensions"),
        ("Table", struct.pack("<5ih", 2, -1, -1, 1, 1, 0), "it is -1x-1x1, but has 1 items"),
        ("Table", struct.pack("<5i", 2, 65536, 65536, 1, 0), "it is 65536x65536x1, but has 0 items"),
        ("Table", struct.pack("<5ih", 1, 2**30, 1, 1, 2**30, 0), f"it has 2 bytes for {2**30} items"),
    ]
    check(rpg, {load(n, b): f"ArgumentError: damaged {n} in Marshal data: {cause}" for n, b, cause in cases})
