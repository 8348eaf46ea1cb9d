"""Makes MIDI files, and a soundfont of sine waves to play them with."""

import math
import struct

# With no tempo given, a beat is half a second, so that a tick is a hundredth of one.
TICKS = 50


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body


def soundfont(semitones=0):
    """Program 0 is a sine wave, that far out of tune, and program 1 the same an octave up. Both are dry."""
    period, length = 100, 400
    wave = [round(30000 * math.sin(math.tau * i / period)) for i in range(length)] + [0] * 46
    # Each zone: its coarse tuning, that it loops, and its sample.
    zones = [[(51, semitones + 12 * program), (54, 1), (53, 0)] for program in (0, 1)]
    names = [b"low", b"high", b"end"]
    tables = {
        b"phdr": [struct.pack("<20s3H12x", name, i, 0, i) for i, name in enumerate(names)],
        b"pbag": [struct.pack("<2H", i, 0) for i in range(3)],
        b"pmod": [bytes(10)],
        b"pgen": [struct.pack("<2H", 41, 0), struct.pack("<2H", 41, 1), bytes(4)],
        b"inst": [struct.pack("<20sH", name, i) for i, name in enumerate(names)],
        b"ibag": [struct.pack("<2H", 3 * i, 0) for i in range(3)],
        b"imod": [bytes(10)],
        b"igen": [struct.pack("<Hh", *generator) for zone in zones for generator in zone] + [bytes(4)],
        b"shdr": [
            struct.pack("<20s5IBbHH", b"sine", 0, length, 100, 300, 440 * period, 69, 0, 0, 1),
            bytes(46),
        ],
    }
    lists = [
        b"INFO" + chunk(b"ifil", b"\2\0\1\0") + chunk(b"isng", b"EMU8000\0") + chunk(b"INAM", b"Sines\0"),
        b"sdta" + chunk(b"smpl", struct.pack(f"<{len(wave)}h", *wave)),
        b"pdta" + b"".join(chunk(name, b"".join(rows)) for name, rows in tables.items()),
    ]
    return chunk(b"RIFF", b"sfbk" + b"".join(chunk(b"LIST", body) for body in lists))


def note(key, ticks):
    return [(0, bytes([0x90, key, 127])), (ticks, bytes([0x80, key, 0]))]


def program(number):
    return [(0, bytes([0xC0, number]))]


def tempo(beat_seconds, after=0):
    return [(after, b"\xff\x51\3" + round(beat_seconds * 1e6).to_bytes(3, "big"))]


LOOP_MARK = [(0, bytes([0xB0, 111, 0]))]


def midi(*tracks):
    """A track is a list of messages, each with the ticks since the last, which must be under 128."""
    bodies = [
        b"".join(bytes([wait]) + message for wait, message in track) + b"\0\xff\x2f\0" for track in tracks
    ]
    header = b"MThd" + struct.pack(">I3H", 6, 1, len(tracks), TICKS)
    return header + b"".join(b"MTrk" + struct.pack(">I", len(body)) + body for body in bodies)
