"""Gets pixels and outcomes out of RGSS scripts."""

import random
import textwrap

from harness import Running
from PIL import Image
from rpg import MOLT_RGSS

# Ruby that the scripts below can call.
HELPERS = """
def show(bitmap)
  pixels = (0...bitmap.height).flat_map { |y| (0...bitmap.width).map { |x| bitmap.get_pixel(x, y) } }
  bytes = pixels.flat_map { |c| [c.red, c.green, c.blue, c.alpha] }.pack('C*')
  $stdout.puts "#{bitmap.width} #{bitmap.height} #{bytes.unpack1('H*')}"
end

def tell
  $stdout.puts yield.inspect
rescue StandardError => e
  $stdout.puts "#{e.class}: #{e.message}"
end
"""


def parse(line):
    width, height, pixels = line.split()
    return Image.frombytes("RGBA", (int(width), int(height)), bytes.fromhex(pixels))


def shown(rpg, script, *flags, **options):
    """What the script passes to `show`."""
    return [parse(line) for line in rpg.output(HELPERS + textwrap.dedent(script), *flags, **options)]


def check(rpg, expected, *flags, before="", **options):
    """Each key is Ruby, and its value is what that gives, as `inspect` has it, or the error that it raises."""
    script = HELPERS + textwrap.dedent(before) + "".join(f"\ntell {{ {code} }}" for code in expected)
    assert dict(zip(expected, rpg.output(script, *flags, **options), strict=True)) == expected


def watch(rpg, script, files):
    """Starts the script watching, in real time."""
    rpg.folder.write_all(None, {**files, "script.rb": script})
    flags = [".", "--headless", "--watch", "--script", "script.rb", "--rgss", "3"]
    rpg.folder.started.append(Running(rpg.folder, flags, MOLT_RGSS))
    return rpg.folder.started[-1]


def rows(image):
    return [[image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height)]


def noise(size, seed, opaque=False):
    image = Image.frombytes("RGBA", size, random.Random(seed).randbytes(size[0] * size[1] * 4))
    if opaque:
        image.putalpha(255)
    return image
