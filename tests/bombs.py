"""Makes small files that would unpack, expand or take time out of all proportion."""

import base64
import struct
import zlib

MIB = 1 << 20


def deflated_zeros(mebibytes):
    """A raw deflate stream. After a full flush each mebibyte packs the same, so one is packed and repeated."""
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)) * mebibytes + packer.flush()


def zip_of(entries, count=None):
    """A game whose main.lua reads a.bin. Each entry is a name, a stated size and deflated data, or None
    to share the data of the last. `count` is how many entries it claims to have."""
    main = b"return { init = function() molt.files.read('a.bin') end }"
    body, index, start = b"", [], 0
    for name, size, data in [("main.lua", len(main), zlib.compress(main, wbits=-15)), *entries]:
        if data is not None:
            crc = zlib.crc32(main) if name == "main.lua" else 0
            start, packed = len(body), len(data)
        header = struct.pack("<3HI3I2H", 20, 0, 8, 0, crc, packed, size, len(name), 0)
        if data is not None:
            body += b"PK\3\4" + header + name.encode() + data
        index.append(b"PK\1\2\24\0" + header + struct.pack("<10xI", start) + name.encode())
    listed, count = b"".join(index), count or len(index)
    end = b"PK\6\6" + struct.pack("<Q2H8x4Q", 44, 45, 45, count, count, len(listed), len(body))
    end += b"PK\6\7" + struct.pack("<4xQI", len(body) + len(listed), 1)
    return body + listed + end + b"PK\5\6" + bytes(4) + b"\xff" * 12 + bytes(2)


def zip_of_empty_files(mebibytes):
    """Its list of them is that long, at 256 bytes each."""
    names = [f"{i:0210}" for i in range(mebibytes * MIB // 256)]
    return zip_of([("a.bin", 0, zlib.compress(b"", wbits=-15)), *((name, 0, None) for name in names)])


def png(side, data, *chunks):
    """One bit a pixel. `data` is the zlib stream of its rows, and `chunks` come before that."""
    header = b"IHDR" + struct.pack(">2I5B", side, side, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
        for body in [header, *chunks, b"IDAT" + data, b"IEND"]
    )


def black_png(side, *chunks):
    return png(side, zlib.compress(bytes((1 + (side + 7) // 8) * side), 1), *chunks)


def jpeg_of_scans(count):
    """Progressive and grey. Each scan states again that its one block is flat."""

    def segment(kind, body):
        return bytes([0xFF, kind]) + struct.pack(">H", len(body) + 2) + body

    tables = segment(0xDB, b"\0" + b"\1" * 64) + segment(0xC4, b"\0\1" + bytes(16))
    scan = segment(0xDA, b"\1\1\0\0\0\0") + b"\x7f"
    return b"\xff\xd8" + tables + segment(0xC2, b"\10\0\10\0\10\1\1\x11\0") + scan * count + b"\xff\xd9"


def svg(body, side=64, prolog=""):
    return f'{prolog}<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>'


def svg_of_entities():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    return svg("<text>&e12;</text>", prolog=f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>')


def svg_of_uses(shape, side):
    groups = "".join(f'<g id="g{i + 1}">{f'<use href="#g{i}"/>' * 10}</g>' for i in range(12))
    return svg(f'<defs><g id="g0">{shape}</g>{groups}</defs><use href="#g12"/>', side)


def svg_of_filters(count):
    floods = "".join(f'<feFlood flood-color="red" result="r{i}"/>' for i in range(count))
    return svg(f'<filter id="f">{floods}</filter><rect width="100%" height="100%" filter="url(#f)"/>', 1000)


def svg_of_tangle():
    points = " ".join(str(i * i * i % 99991 % 999) for i in range(60_000))
    return svg(f'<path stroke="red" stroke-width="500" d="M0 0C{points}"/>', 999)


def svg_holding(image):
    return svg(
        f'<image width="9" height="9" href="data:image/png;base64,{base64.b64encode(image).decode()}"/>'
    )


def woff(mebibytes):
    table = b"\x78\x9c" + deflated_zeros(mebibytes) + bytes(4)
    header = struct.pack(">4s2I2HI24x", b"wOFF", 0x10000, 64 + len(table), 1, 0, 28 + mebibytes * MIB)
    return header + struct.pack(">4s4I", b"glyf", 64, len(table), mebibytes * MIB, 0) + table


def crc(data, polynomial, bits):
    value = 0
    for byte in data:
        value ^= byte << (bits - 8)
        for _ in range(8):
            value = (value << 1 ^ (polynomial if value >> (bits - 1) else 0)) & ((1 << bits) - 1)
    return value


def silent_flac(blocks, stated_blocks):
    """Eight channels at 8 kHz, in blocks of 32,768 samples. A stated length of 0 means that it isn't known."""
    facts = 8000 << 44 | 7 << 41 | 15 << 36 | stated_blocks * 32768
    out = [b"fLaC\x80\0\0\x22" + struct.pack(">2H6xQ16x", 32768, 32768, facts)]
    for number in range(blocks):
        frame = b"\xff\xf8\xf0\x78" + chr(number).encode()
        frame += bytes([crc(frame, 0x07, 8)]) + bytes(3 * 8)
        out.append(frame + struct.pack(">H", crc(frame, 0x8005, 16)))
    return b"".join(out)


def doubling(first, pattern, count):
    """`first`, and then `pattern` for each level, with {0} its number and {1} that of the last."""
    return first + "".join(pattern.format(level + 1, level) for level in range(count))


def save(body):
    whole = b"molt-save 1\n" + body
    return whole + struct.pack("<I", zlib.crc32(whole))
