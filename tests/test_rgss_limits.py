"""An RPG Maker game that passes a limit is refused, before it has taken much memory."""

import gzip
import struct
import zlib

import pytest
from peaks import run_measured
from PIL import Image
from rpg import every_version
from rpg_files import DATA, archive, marshal, number, project

# `refusal` prints what its block raises, and how many MiB that has added to the process's peak, less files.
KIT = r"""
def peak = File.read('/proc/self/status').scan(/(?:VmHWM|RssFile):\s*(\d+)/).flatten.map(&:to_i).reduce(:-) / 1024
def refusal
  before = peak
  yield
  STDOUT.puts 'accepted', 0
rescue StandardError => e
  STDOUT.puts "#{e.class}: #{e.message}", [peak - before, 0].max
end
"""
SMALL = {"Game.ini": "[Game]\n[Memory]\nLimit=64\n"}
HUGE = (1 << 30) - 1


def refusals(rpg, cases, most_mib, **options):
    lines = rpg.output(KIT + "\n".join(f"refusal {{ {case} }}" for case in cases), **options)
    assert sum(map(int, lines[1::2])) <= most_mib, lines
    return lines[::2]


def png_header(width, height, padding):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 1, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(padding), 0))


def test_one_object_over_a_limit_is_refused_before_it_is_made(rpg):
    files = {**SMALL, "short.png": png_header(16384, 16384, 9), "long.png": png_header(16384, 16384, 40_000)}
    no_room = (
        "MiB more: bitmaps, tables and the like take 0 of the 64 MiB that [Memory] Limit in Game.ini allows"
    )
    cases = {
        "Bitmap.new(16384, 16384)": f"RGSSError: there is no room for 1024 {no_room}",
        "Image.new(1_000_000, 17)": f"RGSSError: there is no room for 65 {no_room}",
        "Table.new(1 << 28)": f"RGSSError: there is no room for 512 {no_room}",
        "Bitmap.new('long')": f"RGSSError: long.png: there is no room for 1024 {no_room}",
        "Bitmap.new('short')": "RGSSError: short.png: truncated PNG: 65 bytes can't hold 16384x16384 pixels",
        "Table.new(1 << 28, 2)": "ArgumentError: a table of 268435456x2x1 is too large; the most is 268435456 items",
    }
    assert refusals(rpg, cases, 16, files=files) == list(cases.values())


def test_the_usual_limit_is_all_that_a_32_bit_player_could_hold(rpg):
    assert rpg.output("puts Molt::Native.memory") == ["0", str(1 << 32)]


# Each makes something of 4 MiB, or just under.
MAKERS = [
    "Bitmap.new(1024, 1024)",
    "Bitmap.new('square')",
    "($bitmap ||= Bitmap.new(1024, 1024)).dup",
    "Image.new(1024, 1024)",
    "Animation.new('square')",
    "Table.new(1024, 2048)",
    "Table.new(1).resize(1024, 2048)",
    "($table ||= Table.new(1024, 2048)).dup",
    "Table._load($dump ||= Table.new(1024, 2048)._dump(0))",
    "Geometry.new.tap { |it| it.capacity = 34_900 }",
    "GPU.create_buffer(GPUBufferDescriptor.new.tap { |it| it.size = (4 << 20) - 8192; it.usage = GPU::VERTEX })",
    """GPU.create_texture(GPUTextureDescriptor.new.tap do |it|
         it.width, it.height, it.usage, it.format = 1024, 1022, GPU::TEXTURE_BINDING, GPU::TEXTURE_FORMAT_RGBA8_UNORM
       end)""",
]


def test_many_objects_are_refused_at_the_limit_and_garbage_makes_room(rpg):
    # Each kind finds the memory full of the last one's garbage. A thread leaves none of that on the stack.
    cases = [
        f"""$bitmap = $table = nil
            Thread.new do
              Thread.current.report_on_exception = false
              kept = []
              1000.times {{ kept << ({maker}) }}
            rescue RGSSError => e
              raise e, "#{{kept.size + [$bitmap, $table].compact.size}} #{{e.message[/no room/]}}"
            ensure
              kept.clear
            end.join"""
        for maker in MAKERS
    ]
    files = {**SMALL, "square.png": Image.new("RGB", (1024, 1024))}
    assert refusals(rpg, cases, 300, files=files) == ["RGSSError: 16 no room"] * len(cases)


def test_disposing_shrinking_and_a_refusal_leave_the_count_right(rpg):
    script = """
        def taken = Molt::Native.memory[0]
        bitmap, table, geometry = Bitmap.new(10, 10), Table.new(50), Geometry.new
        geometry.capacity = 1
        table[3] = 7
        puts taken
        bitmap.send(:initialize, 9000, 9000) rescue table.resize(1 << 27) rescue puts taken, bitmap.width, table[3]
        buffer = GPU.create_buffer(GPUBufferDescriptor.new.tap { |it| it.size = 64; it.usage = GPU::VERTEX })
        [bitmap, geometry].each(&:dispose)
        buffer.destroy
        table.resize(4)
        puts taken
    """
    assert rpg.output(script, files=SMALL) == ["620", "620", "10", "7", "8"]


@every_version
def test_marshal_data_that_lies_or_is_too_deep_is_refused_however_it_is_read(rpg, version):
    short, deep = "marshal data too short", "marshal data is nested more than 50000 deep"
    dumps = {
        b"\4\10{" + number(HUGE): short,
        b"\4\7{" + number(HUGE): short,
        b"\4\10" + (b"{" + number(50_000)) * 5000 + b"0" * 50_000: short,
        b"\4\10[" + number(HUGE): short,
        b'\4\10"' + number(HUGE): short,
        b"\4\10l+" + number(HUGE): short,
        b"\4\10{" + number(HUGE) + b"?": "dump format error",
        b"\4\10{\xfa": "dump format error",
        b"\4\10" + b"o" * 100_000: "dump format error",
        b"\4\10" + b"[\6" * 100_000 + b"0": deep,
    }
    files, cases = {}, []
    for name, dump in enumerate(dumps):
        files |= {f"{name}": dump, f"{name}.gz": gzip.compress(dump)}
        cases += [
            f"load_data('{name}')",
            f"Marshal.load(File.binread('{name}'))",
            f"File.open('{name}', 'rb') {{ |file| Marshal.load(file) }}",
            f"Zlib::GzipReader.open('{name}.gz') {{ |file| Marshal.load(file) }}",
        ]
    said = refusals(rpg, cases, 48, version=version, files=files)
    assert [(line.split(": ")[0], line.split(": ")[-1]) for line in said] == [
        ("EOFError", "end of file reached")
        if stream and (version, cause) == (3, short)
        else ("ArgumentError", cause)
        for cause in dumps.values()
        for stream in (False, False, True, True)
    ]


@every_version
def test_a_save_of_cells_that_each_hold_their_neighbours_loads(rpg, version):
    """Marshal goes from each to the next, so a grid of 100 by 100 is nested 20,000 deep."""
    script = """
        Cell = Struct.new(:near)
        cells = Array.new(10_000) { Cell.new }
        cells.each_with_index { |cell, i| cell.near = [1, -1, 100, -100].map { |step| cells[i + step] } }
        save_data(cells, 'Save')
        puts load_data('Save').length
    """
    assert rpg.output(script, version=version) == ["10000"]


def test_ace_reads_objects_until_a_file_ends_and_through_a_script_s_own_cipher(rpg):
    script = """
        class Cipher < File
          def key = @key = @key.to_i + 1
          def getbyte = super&.^(key)
          def read(count) = super&.bytes&.map { |byte| byte ^ key }&.pack('C*')
        end
        [File.open('plain', 'rb'), Cipher.open('secret', 'rb')].each do |file|
          loop { puts Marshal.load(file) }
        rescue EOFError
          puts 'end'
        end
    """
    plain = marshal(1) + marshal(2) + b"\n"
    files = {"plain": plain, "secret": bytes(byte ^ key for key, byte in enumerate(plain, 1))}
    assert rpg.output(script, files=files) == ["1", "2", "end"] * 2


@pytest.mark.sanitized
@every_version
def test_deep_data_loads_and_a_stream_is_left_after_its_object(rpg, version):
    script = """
        File.open('two', 'rb') { |file| puts Marshal.load(file).flatten.length, Marshal.load(file), file.eof? }
        puts((Marshal.load('no dump') rescue $!.class))
    """
    files = {"two": b"\4\10" + b"[\6" * 9999 + b"0" + marshal(5)}
    assert rpg.output(script, version=version, files=files) == ["1", "5", "true", "TypeError"]


def endless_zeros(start, mebibytes):
    """Deflate's blocks for `start` and then so many zeros, with no end. Each block stands alone."""
    packer = zlib.compressobj(9, wbits=-15)
    first, block = (
        packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH) for data in (start, bytes(1 << 20))
    )
    return first + block * mebibytes


def test_a_gzipped_save_that_is_a_bomb_is_refused(rpg):
    header = gzip.compress(b"")[:10]
    files = {
        "noise": header + endless_zeros(b"\4\10", 4096),
        "string": header + endless_zeros(b'\4\10"' + number(HUGE), 4096),
    }
    cases = [f"Marshal.load(Zlib::GzipReader.open('{name}'))" for name in files]
    assert refusals(rpg, cases, 600, files=files) == [
        "ArgumentError: dump format error",
        "ArgumentError: marshal data unpacks to more than 128 MiB",
    ]


def repeated(section, count):
    """A list in which all but the first are links to that."""
    return b"\4\10[" + number(count) + marshal(section)[2:] + b"@\6" * (count - 1)


@pytest.mark.parametrize(
    "scripts",
    [
        lambda: marshal([[1, "Bomb", b"\x78\x9c" + endless_zeros(b"#", 4096)]]),
        lambda: repeated([1, "Often", zlib.compress(b"#" * (1 << 20))], 100_000),
    ],
    ids=["one section", "one section many times"],
)
def test_scripts_that_are_a_bomb_are_refused(game, scripts):
    game.write_all(None, {**project(3), f"Data/Scripts.{DATA[3]}": scripts()})
    code, said, peak = run_measured(game.env, game.path)
    assert "Scripts.rvdata2: is damaged: its scripts unpack to more than 128 MiB" in said
    assert code == 1 and peak < 400


@pytest.mark.parametrize("version", [1, 3])
def test_an_archive_that_claims_gigabytes_is_refused(game, version):
    whole = bytearray(archive(version, {"a": b"1234"}))
    whole[16 if version == 1 else 19] ^= 0x7F  # the top byte of the file's size
    game.write_all(None, {**project(version, Main=""), "Game.rgssad": bytes(whole)})
    code, said, peak = run_measured(game.env, game.path)
    assert "Game.rgssad: is damaged: it ends in the middle of a file" in said
    assert code == 1 and peak < 100


def test_an_archive_of_too_many_files_is_refused(game):
    # With a seed that makes the key 0, nothing is masked.
    seed = -3 * pow(9, -1, 1 << 32) % (1 << 32)
    entries = (struct.pack("<4I", 1, 0, 0, 112) + b"%0112d" % i for i in range((32 << 20) // 128 + 1))
    whole = b"RGSSAD\0\3" + struct.pack("<I", seed) + b"".join(entries) + bytes(4)
    game.write_all(None, {**project(3, Main=""), "Game.rgss3a": whole})
    code, said, peak = run_measured(game.env, game.path)
    assert "Game.rgss3a: its list of files is over the limit of 32 MiB" in said
    assert code == 1 and peak < 150


def test_garbage_is_collected_when_the_system_has_less_memory_than_the_limit(rpg):
    script = """
        mapped = File.read('/proc/self/status')[/VmSize:\\s*(\\d+)/, 1].to_i * 1024
        Process.setrlimit(:AS, mapped + (300 << 20))
        tables = []
        begin
          loop { tables << Table.new(16 << 20) }
        rescue RGSSError => e
          STDOUT.puts e.message[/out of memory/]
        end
        tables.clear
        STDOUT.puts Table.new(16 << 20).xsize
    """
    assert rpg.output(script) == ["out of memory", str(16 << 20)]
