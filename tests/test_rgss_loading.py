"""Starting an RPG Maker game: the programs, their flags, Game.ini, script archives and encrypted archives."""

import io
import random
import subprocess
import wave

import pytest
from harness import PATIENCE
from PIL import Image
from rpg import MOLT_RGSS, every_version
from rpg_files import ARCHIVE, DATA, archive, marshal, project, scripts

TELL_VERSION = "puts defined?(RGSS_VERSION) ? 3 : defined?(RPG::Cache) ? 1 : 2"


def output(game, files, *flags):
    return game.output(None, *flags, files=files, frames=None)


def error(game, files, *flags):
    return game.error(None, *flags, files=files, frames=None)


def png(size, color):
    data = io.BytesIO()
    Image.new("RGB", size, color).save(data, "PNG")
    return data.getvalue()


def beep():
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((b"\0\x40" * 50 + b"\0\xc0" * 50) * 40)
    return data.getvalue()


WALKER = """
class Walker
  def initialize
    @x = File.exist?("SAVE1.dat") ? load_data("save1.dat") : load_data("data\\\\start.dat")[0]
    @sprite = Sprite.new
    @sprite.bitmap = Bitmap.new("graphics/characters/勇者")
  end

  def update
    @x += 16 if Input.trigger?(Input::RIGHT)
    @sprite.x = @x
    return unless Input.trigger?(Input::C)
    Audio.se_play("Audio/SE/Save")
    save_data(@x, "Save1.dat")
  end
end
"""
LOOP = "walker = Walker.new; loop { Input.update; walker.update; Graphics.update }"


@every_version
def test_a_packed_game_is_played_saved_and_loaded(game, version):
    files = project(version, Walker=WALKER, Gap="", Main=f"rgss_main {{ {LOOP} }}" if version == 3 else LOOP)
    loose = {"Game.ini": files.pop("Game.ini"), "Audio/se/SAVE.wav": beep()}
    files |= {"Data/Start.dat": marshal([32]), "Graphics/Characters/勇者.png": png((16, 16), "red")}
    game.write_all(None, {**loose, f"Game.{ARCHIVE[version]}": archive(version, files)})
    (game.base / "keys").write_text("molt-replay 1\n2 key down right\n3 key up right\n5 key down enter\n")

    def walker_at(*flags):
        assert game.output(None, "--capture", "capture.png", *flags, frames=12) == []
        picture = game.captured()
        assert picture.size == ((640, 480) if version == 1 else (544, 416))
        assert picture.getpixel((picture.getbbox()[0], 0)) == (255, 0, 0)
        return picture.getbbox()

    # The flags' files are relative to where the command was given.
    assert walker_at("--replay", "keys", "--record", "again", "--audio-out", "out.wav") == (48, 0, 64, 16)
    assert "2 key down right" in (game.base / "again").read_text()
    with wave.open(str(game.base / "out.wav")) as sound:
        assert any(sound.readframes(sound.getnframes()))
    assert (game.path / "Save1.dat").read_bytes() == marshal(48)
    assert walker_at() == (48, 0, 64, 16)


@pytest.mark.parametrize(
    ("ini", "name", "version"),
    [
        (None, "Data/Scripts.rxdata", 1),
        (None, "data/SCRIPTS.RVDATA", 2),
        ("", "Data/Scripts.rvdata2", 3),
        ("[Game]\nRGSS=0\nScripts=Code\\All.rvdata", "code/all.rvdata", 2),
        ("[ game ]\nrgss = 1 ; XP\nSCRIPTS = 'all.rvdata2'", "all.rvdata2", 1),
        ("[Game]\nLibrary=System\\RGSS301.dll\nScripts=all.bin", "all.bin", 3),
    ],
)
def test_the_version_is_stated_or_told_from_the_files(game, ini, name, version):
    files = {name: scripts(Main=TELL_VERSION)} | ({} if ini is None else {"game.INI": ini})
    assert output(game, files) == [str(version)]


def test_an_archive_alone_is_a_game_and_beats_the_folder(game):
    inner = {
        "Data/Scripts.rvdata": scripts(Main=f"{TELL_VERSION}; puts load_data('a'), load_data('./x/../B')")
    }
    files = {"Game.rgss2a": archive(2, inner | {"a": marshal(1)}), "a": marshal(2), "b": marshal(3)}
    assert output(game, files) == ["2", "1", "3"]
    assert game.molt("run", game.path / "Game.rgss2a", "--headless").stdout == "2\n1\n3\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8-sig", "勇者の冒険"),
        ("utf-16", "용사의 모험"),
        ("cp932", "ソラの表情"),
        ("cp932", "魔王物語"),
        ("gbk", "勇者传说"),
        ("gbk", "黑夜"),
        ("cp949", "용사의 모험"),
        ("cp949", "마왕"),
        ("cp1252", "Pokémon Été"),
    ],
)
def test_the_ini_may_be_in_a_code_page(game, encoding, name):
    ini = f"[Game]\r\nScripts=Data\\{name}.rxdata\r\n".encode(encoding)
    assert output(game, {"Game.ini": ini, f"Data/{name}.rxdata": scripts(Main="puts 1")}) == ["1"]


def test_a_vast_ini_is_refused(game):
    game.write_all(None, project(3, Main="puts 1") | {"Game.ini": b"[Game]".ljust((16 << 20) + 1, b"\n")})
    assert "an ini file can have at most 16 MiB" in game.error(frames=None)


def test_the_ini_sets_the_size_and_the_back_end(game):
    ini = "[Window]\nWidth=320\nHeight=200\n[GFX]\nBackend={}"
    files = project(3, ini.format("Vulkan"), Main="puts Graphics.width, Graphics.height; Graphics.update")
    assert output(game, files, "--capture", "capture.png") == ["320", "200"]
    assert game.captured().size == (320, 200)

    game.env["VK_DRIVER_FILES"] = str(game.base / "none.json")
    game.write_all(None, project(3, ini.format("OpenGL"), Main="Graphics.update"))
    assert game.run(frames=None).returncode == 0
    result = game.run(files=project(3, ini.format("D3D11"), Main=""), frames=None)
    assert result.returncode == 0
    assert '[GFX] Backend can be "vulkan", "gl" or "auto", so "D3D11" is passed over' in result.stderr


def test_the_usual_flags_reach_the_engine(game):
    game.write_all(None, project(2, Main="loop { puts Graphics.frame_count; Graphics.update }"))
    flags = ["--capture", "capture.png", "--capture-frame", 2, "--size", "100x50", "--pixel-ratio", 2]
    assert output(game, {}, *flags, "--profile", "trace.json") == ["0", "1"]
    assert game.captured().size == (200, 100)
    assert '"frame"' in (game.base / "trace.json").read_text()
    assert "the game ended at frame 0" in error(game, project(2, Main=""), *flags)


def test_the_program_plays_the_ini_of_its_own_name(game):
    game.write_all(None, project(1, Main="print 'the first'"))
    game.write("Sequel.ini", "[Game]\nScripts=Data\\Two.rvdata2")
    game.write("Sequel.rgss3a", archive(3, {"Data/Two.rvdata2": scripts(Main="msgbox 'the second'")}))
    for name, said in [
        ("Game", "the first\n"),
        ("sequel", "the second\n"),
        ("Sequel.x86_64", "the second\n"),
    ]:
        (game.path / name).symlink_to(MOLT_RGSS)
        command = [game.path / name, "--headless"]
        assert subprocess.check_output(command, cwd="/", env=game.env, text=True, timeout=PATIENCE) == said


def test_preloads_run_in_order_and_may_edit_the_scripts(game):
    (game.base / "one.rb").write_text(
        "puts $RGSS_SCRIPTS.map { |s| s[1] }; $RGSS_SCRIPTS[0][3].sub!('old', 'new')"
    )
    files = project(3, 起動="puts 'old', $TEST, $BTEST, $DEBUG, ARGV") | {"two.rb": "puts Zlib.crc32('a')"}
    flags = ["--preload", "one.rb", "--preload", "two.rb", "--", "test"]
    assert output(game, files, *flags) == ["起動", "3904355907", "new", "true", "false", "false", "test"]


def test_a_script_stands_in_for_the_games_own(game):
    game.write("mine.rb", TELL_VERSION + "; puts $DEBUG")
    assert output(game, {}, "--script", "game/mine.rb") == ["3", "false"]
    assert output(game, project(2, Main="raise"), "--script", "mine.rb") == ["2", "false"]
    assert output(game, {}, "--script", "mine.rb", "--rgss", 1, "--", "debug") == ["1", "true"]


def test_wrong_flags_and_places_are_named(game):
    def refusal(code, *flags):
        result = game.run(None, *flags)
        assert result.returncode == code
        return result.stderr

    game.write("main.lua", "")
    assert "are for RPG Maker games" in refusal(2, "--placeholders")
    (game.path / "main.lua").unlink()
    game.write_all(None, project(1, Main=""))
    assert "--rgss" in refusal(2, "--rgss", 4)
    assert "gone.rb: there is no such script" in refusal(1, "--preload", "gone.rb")
    assert "gone: there is no such folder" in refusal(1, "--rtp", "gone")
    for command in (["pack", game.path, "-o", "out"], ["test", game.path], ["view", game.path / "Game.ini"]):
        result = game.molt(*command)
        assert result.returncode == 1
        assert "is an RPG Maker game" in result.stderr


GOOD = scripts(Main="puts 1")
WHOLE = archive(1, {"Data/Scripts.rxdata": GOOD})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Game.ini", bytes(range(256)), "Game.ini: is damaged: it has no [Game] section"),
        ("Game.ini", "Scripts=x", "Game.ini: is damaged"),
        ("Game.ini", "[Game]\nRGSS=4", '[Game] RGSS must be a whole number from 0 to 3, not "4"'),
        ("Game.ini", "[Window]\nWidth=wide", "[Window] Width must be a whole number from 0 to 8192"),
        ("Game.ini", "[Game]\nScripts=Gone.rxdata", "Gone.rxdata: the game's scripts are missing"),
        ("Game.rgssad", b"PK\3\4 and so on", "Game.rgssad: is damaged: it doesn't start as an archive does"),
        ("Game.rgssad", b"RGSSAD\0\2", "its format is 2"),
        ("Game.rgssad", WHOLE[:-1], "it ends in the middle of a file"),
        ("Data/Scripts.rxdata", b"", "Scripts.rxdata: is damaged"),
        ("Data/Scripts.rxdata", GOOD[:-3], "Scripts.rxdata: is damaged"),
        ("Data/Scripts.rxdata", marshal(5), "it holds no list of scripts"),
        ("Data/Scripts.rxdata", marshal([[1, 2]]), "its section 0 is not a script"),
        ("Data/Scripts.rxdata", marshal([[1, "Main", "text"]]), 'the section "Main" can\'t be unpacked'),
    ],
    ids=range(13),
)
def test_a_damaged_file_is_named(game, name, content, message):
    said = error(game, project(1, Main="puts 1") | {name: content})
    assert message in said
    assert said.count("\n") == 1


@pytest.mark.parametrize("version", [1, 3])
def test_no_damage_to_an_archive_crashes(game, version):
    whole = archive(version, {"a": b"other", f"Data/Scripts.{DATA[version]}": GOOD})
    chance = random.Random(version)
    for _ in range(10):
        damaged = bytearray(whole)
        damaged[chance.randrange(8, len(whole))] ^= 1 << chance.randrange(8)
        result = game.run(files={f"Game.{ARCHIVE[version]}": bytes(damaged)}, frames=None)
        assert (result.returncode, result.stdout) == (0, "1\n") or (
            result.returncode == 1 and result.stderr.startswith("molt: error: ")
        )
