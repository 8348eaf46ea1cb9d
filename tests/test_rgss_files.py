"""How an RPG Maker game's files are found, read and saved."""

import os
import resource
import signal
import unicodedata

import pytest
from PIL import Image
from rpg import every_version
from rpg_files import marshal, project

SHOW = "def show(*values) = values.each { |value| STDOUT.puts value.inspect }\n"


def image(width):
    """One that is known by its width."""
    return Image.new("RGB", (width, 1), "red")


def put(file, width):
    file.parent.mkdir(parents=True, exist_ok=True)
    image(width).save(file, "PNG")


def widths(*names):
    return "".join(f"puts Bitmap.new('{name}').width\n" for name in names)


def test_an_image_is_found_by_any_of_its_windows_names(rpg):
    files = {
        "Graphics/Pictures/Hero.PNG": image(1),
        "Graphics/Pictures/Hero.txt": "notes",
        "graphics/pictures/Other.png": image(2),
        "Graphics/Pictures/ÉTÉ Привет.png": image(3),
        unicodedata.normalize("NFD", "Graphics/Pictures/ガイド.png"): image(4),
        os.fsdecode("Graphics/Pictures/勇者の表.png".encode("cp932")): image(5),
        "Graphics/Pictures/v1.5.png": image(6),
        "Graphics/Pictures/Twin.png": image(7),
        "Graphics/Pictures/twin.png": image(8),
    }
    names = {
        "Graphics/Pictures/Hero": 1,
        "GRAPHICS\\pictures\\hero.png": 1,
        "./Graphics//Pictures/../pictures/HERO": 1,
        "Graphics/Pictures/Other": 2,
        "Graphics/Pictures/été привет": 3,
        "Graphics/Pictures/ガイド": 4,
        "Graphics/Pictures/勇者の表": 5,
        "Graphics/Pictures/V1.5": 6,
        "Graphics/Pictures/Twin": 7,
        "Graphics/Pictures/twin": 8,
        f"{rpg.folder.path}/graphics/PICTURES/hero": 1,
    }
    assert rpg.output(widths(*names), files=files) == [str(width) for width in names.values()]


def test_the_game_beats_its_rtps_and_each_place_the_next(rpg):
    base, env = rpg.folder.base, rpg.folder.env
    places = [
        rpg.folder.path,
        base / "flag",
        base / "several" / "rpgvxace",
        base / "data" / "molt" / "rtp" / "RPGVXAce",
        base
        / "wine"
        / "drive_c"
        / "Program Files (x86)"
        / "Common Files"
        / "Enterbrain"
        / "RGSS3"
        / "RPGVXAce",
    ]
    for rank, place in enumerate(places, 1):
        for number in range(1, rank + 1):
            put(place / (f"GRAPHICS/IMAGE{number}.JPG" if rank == 1 else f"Graphics/Image{number}.png"), rank)
    env |= {"MOLT_RTP": f"{base}/gone:several", "WINEPREFIX": str(base / "wine")}
    files = {"Game.ini": "[Game]\nRTP=RPGVXAce", "Graphics/Image2.txt": "notes"}
    script = widths(*(f"Graphics/Image{number}" for number in range(1, 6)))
    assert rpg.output(script, "--rtp", "flag", files=files) == ["1", "2", "3", "4", "5"]


def test_xps_three_rtps_are_found_where_wines_registry_has_them(rpg):
    home = rpg.folder.base / "home"
    put(home / ".wine/drive_c/Kits/One/a.png", 1)
    put(home / ".wine/drive_c/Kits/Three/a.png", 2)
    put(home / ".wine/drive_c/Kits/Three/b.png", 3)
    (home / ".wine/system.reg").write_text(
        "WINE REGISTRY Version 2\n\n[Software\\\\Wow6432Node\\\\Enterbrain\\\\RGSS\\\\RTP] 1700000000\n#time=1\n"
        '"Extra"="C:\\\\Kits\\\\Three"\n"Standard"="C:\\\\kits\\\\one"\n\n[Software\\\\Other] 1\n'
    )
    rpg.folder.env.pop("WINEPREFIX", None)
    rpg.folder.env["HOME"] = str(home)
    files = {"Game.ini": "[Game]\nRTP1=Standard\nRTP2=\nRTP3=Extra"}
    assert rpg.output(widths("a", "b"), version=1, files=files) == ["1", "3"]


def test_a_missing_file_names_the_rtp_or_gets_a_placeholder(rpg):
    files = {"Game.ini": "[Game]\nRTP=RPGVX", "Graphics/Hero.txt": "notes"}
    script = (
        "2.times { Bitmap.new('Graphics/Hero'); Audio.se_play('Audio/SE/Hit') }; load_data('Data/Map.rvdata')"
    )
    said = rpg.error(script, version=2, files=files)
    assert "script.rb:1: No such file or directory - Graphics/Hero" in said
    assert "Errno::ENOENT" in said
    assert 'The game wants RPG Maker VX\'s RTP "RPGVX": give its folder with --rtp DIR or MOLT_RTP' in said
    assert f"put it in {rpg.folder.base}/data/molt/rtp/RPGVX" in said

    assert rpg.error(script, "--placeholders", version=2).splitlines()[:3] == [
        "molt: warning: Graphics/Hero: not found, so a placeholder stands in for it",
        "molt: warning: Audio/SE/Hit: not found, so it is silent",
        "molt: error: script.rb:1: No such file or directory - Data/Map.rvdata (Errno::ENOENT)",
    ]


@pytest.mark.parametrize("version", [1, 3])
def test_rubys_own_calls_find_files_as_on_windows(rpg, version):
    files = {
        "Data/Notes.TXT": b"a\r\nb\r\n",
        "Data/apple.txt": "",
        "Data/Été/Zoo.txt": "z",
        "Save1.dat": "old",
    }
    checks = {
        r"File.exist?('DATA\notes.txt')": "true",
        "FileTest.directory?('data/ÉTÉ/')": "true",
        "Object.new.extend(FileTest).send(:file?, 'save1.DAT')": "true",
        "File.exist?('Data/Notes')": "false",
        "File.exist?('')": "false",
        "File.size('data/notes.txt')": "6",
        "File.mtime('data/notes.txt').class": "Time",
        "File.read('data/notes.txt')": r'"a\nb\n"',
        "IO.readlines('data/notes.txt')": r'["a\n", "b\n"]',
        "open('data/notes.txt') { |f| f.gets }": r'"a\n"',
        "File.open('data/notes.txt', 'rb') { |f| f.read }": r'"a\r\nb\r\n"',
        "File.open('data/notes.txt', { :mode => 'rb' }) { |f| f.gets }": r'"a\r\n"',
        r"save_data(%(\r\n), 'm') || File.open('M') { |f| Marshal.load(f) }": r'"\r\n"',
        r"File.write('m', Marshal.dump([8, %(\r\n)])) && Marshal.load(File.read('M'))": r'[8, "\r\n"]',
        r"File.write('m', %(a\rb)) && File.open('M') { |f| f.read }": r'"a\rb"',
        r"Zlib::GzipWriter.open('.\M') { |z| z.write('z') } && Zlib::GzipReader.open('M', &:read)": '"z"',
        r"File.basename('Data\Notes.txt', '.txt')": '"Notes"',
        r"File.dirname('Data\Notes.txt')": '"Data"',
        "Dir.entries('DATA')": '[".", "..", "apple.txt", "Été", "Notes.TXT"]',
        "Dir.foreach('DATA').to_a.size": "5",
        "Dir.open('DATA') { |d| d.to_a }": '[".", "..", "apple.txt", "Été", "Notes.TXT"]',
        "Dir.open('DATA') { |d| Array.new(6) { d.read }[2, 4] << d.rewind.read }": '["apple.txt", "Été", "Notes.TXT", nil, "."]',
        "File.rename('M', 'M') && Dir['m*']": '["M"]',
        "File.basename($0) + ' ' + (File.dirname($0) == Dir.pwd).to_s": '"Game.exe true"',
        r"Dir.glob('data\*.txt')": '["data/apple.txt", "data/Notes.TXT"]',
        "Dir['**/zoo.*', 'SAVE[0-9].{dat,x}', 'data/[m-o]*']": '["Data/Été/Zoo.txt", "Save1.dat", "data/Notes.TXT"]',
        "Dir['data/notes.txt'] + Dir['gone/*'] + Dir['gone']": '["data/notes.txt"]',
        "Dir.chdir('data') { File.file?('APPLE.txt') }": "true",
        "File.open('SAVE1.DAT', 'wb') { |f| f.write('new') }": "3",
        r"Dir.mkdir('data\New') && File.rename('data/APPLE.txt', 'DATA/new/Pear.txt')": "0",
        "File.delete('data/été/zoo.TXT')": "1",
        "(File.open('gone.txt') rescue $!.class)": "Errno::ENOENT",
        '(File.open("a\\0b") rescue $!.class)': "ArgumentError",
        "(File.exist?(nil) rescue $!.class)": "TypeError",
        "ENV['APPDATA']": f'"{rpg.folder.base}/data"',
    }
    script = SHOW + "".join(f"show({code})\n" for code in checks)
    assert dict(zip(checks, rpg.output(script, version=version, files=files), strict=True)) == checks
    left = {str(file.relative_to(rpg.folder.path)) for file in rpg.folder.path.rglob("*.*")}
    assert left == {"script.rb", "Save1.dat", "Data/Notes.TXT", "Data/New/Pear.txt"}
    assert (rpg.folder.path / "Save1.dat").read_text() == "new"


@pytest.mark.parametrize("name", ["ゲーム [v2] {x}", os.fsdecode(b"caf\xe9")], ids=["brackets", "latin"])
def test_the_games_folder_may_have_any_name(rpg, name):
    rpg.folder.path = rpg.folder.base / name
    rpg.folder.env["LC_ALL"] = "C"
    script = "save_data(7, Dir.pwd + '/É.dat'); raise load_data(Dir.glob(Dir.pwd + '/*.DAT')[0]).to_s"
    assert rpg.error(script, version=1).startswith("molt: error: script.rb:1: 7 (RuntimeError)")


def test_load_and_require_find_a_games_files(rpg):
    files = {
        "Lib/One.RB": "puts 1; require_relative 'TWO'",
        "Lib/Two.rb": "puts 2",
        "Bad.rb": "#\nraise 'no'",
    }
    script = r"""
        puts require('lib\one'), require('./LIB/ONE.rb'), require('Win32API'), require('Zlib')
        $LOAD_PATH << 'lib'
        load 'two.rb'
        begin; require 'gone'; rescue LoadError; puts 'missing'; end
        require 'bad'
    """
    result = rpg.run(script, files=files)
    assert result.stdout.split() == ["1", "2", "true", "false", "false", "false", "2", "missing"]
    assert result.stderr.startswith("molt: error: Bad.rb:2: no (RuntimeError)\n  2 | raise 'no'\n")


def test_a_saved_image_reaches_the_bitmap_that_named_it_otherwise(game):
    main = r"""
        bitmap = Bitmap.new('GRAPHICS\pictures\héro')
        puts 'loaded'
        Graphics.update while bitmap.width == 1
        puts "now #{bitmap.width}"
    """
    running = game.start(files=project(3, Main=main) | {"Graphics/Pictures/HÉRO.png": image(1)})
    running.wait_for("loaded")
    game.write("Graphics/Pictures/HÉRO.png", image(2))
    running.wait_for("reloaded Graphics/Pictures/HÉRO.png")
    assert running.wait_for("now") == "now 2"


NAME = "勇者".encode()
# What Ruby 1.8 dumps, byte for byte, and what to say of it as `it`.
OLD_DUMPS = [
    (b'"\x0b' + NAME, "it + 'は' == '勇者は'"),
    (b'"\x07\xff\xfe', r"""it == "\xff\xfe" && (it + 'は').bytesize == 5"""),
    (b'{\x06"\x0b' + NAME + b"i\x06", "it['勇者'] == 1"),
    (b'[\x09:\x06a"\x06x;\x00@\x06', "it == [:a, 'x', :a, 'x'] && it[1].equal?(it[3])"),
    (b'[\x08"\x06x:\x0b' + NAME + b";\x00", "it == ['x', :勇者, :勇者]"),
    (b'o:\x09Hero\x06:\x0a@name"\x0b' + NAME, "it.instance_variable_get(:@name) == '勇者'"),
    (b'I"\x0b' + NAME + b"\x06:\x07@ai\x07", "it == '勇者' && it.instance_variable_get(:@a) == 2"),
    (b'C:\x09Name"\x0b' + NAME, "it.class == Name && it == '勇者'"),
    (b"/\x0b" + NAME + b"\x40", "'勇者は' =~ it"),
    (b"f\x1b0.80000000000000004\x00\x99\x9a", "it == 0.8"),
    (b"l+\x07\x00\x00\x00\x40", "it == 2**30"),
    (b"u:\x09Time\x0d\x20\x00\x19\x80\x00\x00\x00\x00", "it == Time.utc(2000, 1, 1)"),
]


@pytest.mark.parametrize("version", [1, 2])
def test_a_save_made_by_ruby_1_8_loads(rpg, version):
    script = "class Hero; end; class Name < String; end; file = File.open('Save1.rxdata', 'rb')\n"
    script += "".join(
        f"it = Marshal.load(file); puts(({check}) ? 'ok' : it.inspect)\n" for _, check in OLD_DUMPS
    )
    script += """
        puts((Marshal.load(file) rescue $!.class))
        Zlib::GzipWriter.open('z') { |z| Marshal.dump(1, z); Marshal.dump('二', z) }
        Zlib::GzipReader.open('z') { |z| puts Marshal.load(z), Marshal.load(z) }
    """
    files = {"Save1.rxdata": b"".join(b"\4\10" + dump for dump, _ in OLD_DUMPS)}
    assert rpg.output(script, version=version, files=files) == ["ok"] * len(OLD_DUMPS) + [
        "EOFError",
        "1",
        "二",
    ]


def test_any_value_comes_back_from_a_save_and_no_damage_crashes(rpg):
    script = r"""
        Pair = Struct.new(:a, :b)
        def any(depth)
          case rand(depth > 3 ? 5 : 8)
          when 0 then [nil, true, 1.5, 2**70, -rand(70_000), /語/, String, 1..2].sample
          when 1 then [:a, :E, :語, :b].sample
          when 2 then 'é' * rand(200)
          when 3 then 'ソ'.encode('Shift_JIS')
          when 4 then Color.new(1, 2, 3)
          when 5 then Array.new(rand(5)) { any(depth + 1) } * 2
          when 6 then Hash.new(0).update(any(9).to_s => any(depth + 1))
          else Pair.new(any(depth + 1), any(depth + 1))
          end
        end
        srand(1)
        values = Array.new(500) { any(0) }
        save_data(values, 'all')
        puts load_data('all') == values, values.all? { |value| Marshal.load(Marshal.dump(value)) == value }
        File.open('each', 'wb') { |file| (values + [values]).each { |value| Marshal.dump(value, file) } }
        File.open('each', 'rb') { |file| puts (values + [values]).all? { |v| Marshal.load(file) == v } }
        refused = values.count do |value|
          dump = Marshal.dump(value)
          (Marshal.load(dump.byteslice(0, rand(dump.bytesize))); false) rescue ArgumentError === $!
        end
        puts refused
    """
    assert rpg.output(script, version=1) == ["true", "true", "true", "500"]


@every_version
def test_save_data_replaces_the_file_that_windows_would(rpg, version):
    script = r"""
        save_data(7, 'SAVES\slot1.DAT')
        puts((save_data(proc {}, 'Saves/Slot1.dat') rescue $!.class))
        puts((save_data(1, 'Gone/Slot1.dat') rescue $!.class))
        puts((load_data('Bad.dat') rescue $!.message))
    """
    files = {"Saves/Slot1.dat": marshal(1), "Bad.dat": marshal([1, 2])[:-2]}
    said = rpg.output(script, version=version, files=files)
    assert said == ["TypeError", "Errno::ENOENT", "Bad.dat: marshal data too short"]
    assert {f.name: f.read_bytes() for f in (rpg.folder.path / "Saves").iterdir()} == {
        "Slot1.dat": marshal(7)
    }


def test_a_save_that_fails_half_way_leaves_the_old_one(game):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    game.write_all(None, project(3, Main="save_data('x' * 2_000_000, 'Save.dat')") | {"Save.dat": marshal(1)})
    result = game.molt("run", game.path, "--headless", preexec_fn=limit)
    assert result.returncode == 1
    assert "Main:1: Save.dat: can't be written: File too large" in result.stderr
    assert (game.path / "Save.dat").read_bytes() == marshal(1)
    assert sorted(file.name for file in game.path.iterdir()) == ["Data", "Game.ini", "Save.dat"]


@every_version
def test_load_data_needs_no_extension_and_goes_through_a_games_marshal_load(rpg, version):
    script = f"""
        save_data(7, 'Seven.{["rxdata", "rvdata", "rvdata2"][version - 1]}')
        puts load_data('seven')
        class << Marshal
          alias strict_load load
          def load(port, proc = nil)
            strict_load(port, proc)
          rescue TypeError
            port.rewind
            port.read
          end
        end
        puts load_data('seven'), eval(load_data('more/SUM.rb'))
    """
    assert rpg.output(script, version=version, files={"More/Sum.rb": "1 + 2"}) == ["7", "7", "3"]


def test_the_console_is_the_standard_streams_and_no_file(rpg):
    script = """
        Win32API.new('kernel32', 'AllocConsole', 'v', 'l').call
        $stdout.reopen('CONOUT$'); $stdin.reopen('conin$')
        puts 'one'
        File.open('CONOUT$', 'w') { |console| console.puts 'two' }
        puts 'three'
        $stdout.reopen('NUL')
        puts 'lost'
    """
    assert rpg.output(script) == ["one", "two", "three"]
    assert [file.name for file in rpg.folder.path.iterdir()] == ["script.rb"]
