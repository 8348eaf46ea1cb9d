"""Makes sound files, and listens to what a game writes with --audio-out."""

import ctypes
import math
import struct
import sys
import tempfile
import wave
from array import array
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

RATE = 48000
STEP = RATE // 60

# libsndfile's numbers for a container and its encoding.
FORMATS = {
    "wav": 0x010002,
    "wav8": 0x010005,
    "wav24": 0x010003,
    "float": 0x010006,
    "flac": 0x170002,
    "vorbis": 0x200060,
    "opus": 0x200064,
    "mp3": 0x230082,
}


def sine(hertz, seconds, level=0.5, rate=RATE):
    return [level * math.sin(math.tau * hertz * i / rate) for i in range(round(seconds * rate))]


def interleave(*channels):
    return [sample for frame in zip(*channels, strict=True) for sample in frame]


class Info(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64)] + [
        (name, ctypes.c_int) for name in ("rate", "channels", "format", "sections", "seekable")
    ]


def encode(samples, kind="float", rate=RATE, channels=1, tags=()):
    """A file's bytes. `kind` is one of FORMATS, or libsndfile's number. `tags` are like "LOOPSTART=0"."""
    library = ctypes.CDLL(str(Path(sys.prefix) / "lib" / "libsndfile.so"))
    library.sf_open.restype = ctypes.c_void_p
    with tempfile.NamedTemporaryFile() as file:
        info = Info(0, rate, channels, FORMATS.get(kind, kind))
        sound = ctypes.c_void_p(library.sf_open(file.name.encode(), 0x20, ctypes.byref(info)))
        assert sound, (kind, rate, channels)
        # libsndfile writes only the tags that it knows, so these are written over its title, copyright and artist.
        marks = [f"{name}={'#' * (30 - len(name))}".encode() for name in ("title", "copyright", "artist")]
        for number, mark in enumerate(marks[: 0 if kind == "mp3" else len(tags)], 1):
            library.sf_set_string(sound, number, mark.partition(b"=")[2])
        for at in range(0, len(samples), 4096 * channels):
            block = array("f", samples[at : at + 4096 * channels])
            library.sf_write_float(sound, block.tobytes(), ctypes.c_int64(len(block)))
        library.sf_close(sound)
        data = Path(file.name).read_bytes()
    if kind == "mp3":
        return id3(tags) + data if tags else data
    for mark, tag in zip(marks, tags, strict=False):
        at = data.lower().index(mark)
        name, value = tag.split("=", 1)
        data = data[:at] + f"{name}={value:0>{30 - len(name)}}".encode() + data[at + len(mark) :]
    return mend_ogg(data) if tags and data.startswith(b"OggS") else data


def id3(tags):
    """The first is in Latin-1, and the rest in UTF-16."""
    frames = b""
    for i, tag in enumerate(tags):
        coding, end = ("utf-16", b"\0\0") if i else ("latin-1", b"\0")
        text = bytes([i > 0]) + end.join(part.encode(coding) for part in tag.split("="))
        frames += b"TXXX" + struct.pack(">IH", len(text), 0) + text
    return b"ID3\3\0\0\0\0" + bytes(divmod(len(frames), 128)) + frames


def mend_ogg(data):
    """Gives the second page, which holds the tags, its right checksum."""
    start = data.index(b"OggS", 4)
    page = bytearray(data[start : data.index(b"OggS", start + 4)])
    page[22:26], crc = bytes(4), 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)
    return data[: start + 22] + struct.pack("<I", crc) + data[start + 26 :]


@dataclass
class Heard:
    left: list[float]
    right: list[float]
    said: list[str]


def read_wav(path):
    """Its left and right."""
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (2, 2, RATE)
        samples = [value / 32768 for value in array("h", file.readframes(file.getnframes()))]
        assert len(samples) == 2 * file.getnframes()
    return samples[::2], samples[1::2]


def script(cues, top="", update="", rate=60):
    """A game that runs `cues[n]` in frame n. `v` is there to hold a voice."""
    lines = "\n".join(f"if molt.frame() == {frame} then {code} end" for frame, code in cues.items())
    return f"""local audio, v = molt.audio, nil
{top}
return {{ rate = {rate}, width = 8, height = 8, update = function() {lines} {update} end }}"""


def listen(game, cues, frames, files=None, **options):
    said = game.output(script(cues, **options), "--audio-out", "out.wav", files=files, frames=frames)
    return Heard(*read_wav(game.base / "out.wav"), said)


def peak(samples):
    return max(map(abs, samples))


def level(samples):
    """The peak of a sine wave with the same power."""
    return math.sqrt(2 * sum(sample * sample for sample in samples) / len(samples))


def hertz(samples):
    rises = [i + a / (a - b) for i, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]
    return RATE * (len(rises) - 1) / (rises[-1] - rises[0])


def steepest(samples):
    """The largest step from one sample to the next, which is where a click would be."""
    return max(abs(b - a) for a, b in pairwise(samples))


def difference(samples, wanted):
    return max(abs(a - b) for a, b in zip(samples, wanted, strict=True))
