"""Small RGSS scenes, many to a process, whose snapshots come back as images."""

import textwrap

from bitmaps import parse

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)

HELPERS = """
RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
$kept = []

def filled(width, height, color)
  Bitmap.new(width, height).tap { |bitmap| bitmap.fill_rect(bitmap.rect, Color.new(*color)) }
end

# Each pixel says where it is from.
def numbered(width, height)
  bitmap = Bitmap.new(width, height)
  height.times { |y| width.times { |x| bitmap.set_pixel(x, y, Color.new(x * 10, y * 10, 255)) } }
  bitmap
end

def set(node, **values)
  values.each { |name, value| node.send("#{name}=", value) }
  $kept << node
  node
end

def sprite(bitmap, viewport = nil, **values) = set(Sprite.new(viewport), bitmap:, **values)
def box(width, height, color, viewport = nil, **values) = sprite(filled(width, height, color), viewport, **values)

def dump(bitmap)
  colors = (0...bitmap.height).flat_map { |y| (0...bitmap.width).map { |x| bitmap.get_pixel(x, y) } }
  bytes = colors.flat_map { |c| [c.red, c.green, c.blue, c.alpha].map(&:to_i) }.pack('C*')
  puts "#{bitmap.width} #{bitmap.height} #{bytes.unpack1('H*')}"
end

def shot = dump(Graphics.snap_to_bitmap)

# A shot, then an empty screen.
def take
  shot
  $kept.each(&:dispose).clear
end

def failure
  yield
  puts 'none'
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end
"""


def scene(script):
    return HELPERS + textwrap.dedent(script)


def shots(rpg, script, *flags, size=(16, 12), mode="RGB", **options):
    """What the script shoots, on a screen of that size."""
    lines = rpg.output(f"Graphics.resize_screen({size[0]}, {size[1]})" + scene(script), *flags, **options)
    return [parse(line).convert(mode) for line in lines]


def numbered(x, y):
    return (x * 10, y * 10, 255)


def assert_near(found, wanted, tolerance=1):
    assert all(abs(a - b) <= tolerance for a, b in zip(found, wanted, strict=True)), (found, wanted)


def assert_picture(image, color_at, tolerance=0):
    """`color_at` gives None for black."""
    for y in range(image.height):
        for x in range(image.width):
            found, wanted = image.getpixel((x, y)), color_at(x, y) or BLACK
            close = all(abs(a - b) <= tolerance for a, b in zip(found, wanted, strict=True))
            assert close, f"at {x}, {y}: {found}, not {wanted}"


def inside(x, y, left, top, width, height):
    return left <= x < left + width and top <= y < top + height
