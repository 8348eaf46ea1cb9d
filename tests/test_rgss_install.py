"""RPG Maker games played by an installation, on a machine with no Ruby."""

import os
import re
import shutil
import subprocess

from harness import PATIENCE
from isolation import ABSENT, can_isolate, elsewhere
from midi import midi, note, soundfont
from rpg_files import project
from sounding import RATE, hertz, read_wav

# It uses an extension, a transcoder, a file of the standard library, the parser that repairs old Ruby, and MIDI.
MAIN = """
    require 'ostruct'
    puts Zlib.crc32('a'), '日'.encode('Shift_JIS').bytes.inspect, OpenStruct.new(a: 1).a, RubyVM::YJIT.enabled?
    case 1 when 1: puts 'repaired' end
    Audio.bgm_play('a')
    sprite = Sprite.new
    sprite.bitmap = Bitmap.new(8, 8)
    sprite.bitmap.fill_rect(0, 0, 8, 8, Color.new(255, 0, 0))
    loop { Graphics.update }
"""


def check_play(game, *command, ini="Game.ini"):
    files = project(3, Main=MAIN) | {"a.mid": midi(note(69, 100)), "Fonts/Default.sf2": soundfont()}
    files[ini] = files.pop("Game.ini") + b"[Window]\r\nWidth=32\r\nHeight=16\r\n"
    game.write_all(None, files)
    flags = ["--headless", "--frames", "30", "--capture", "capture.png", "--audio-out", "out.wav"]
    traced = ["env", "LD_DEBUG=libs", f"LD_DEBUG_OUTPUT={game.base}/loader", *command, *flags]
    result = subprocess.run(
        elsewhere(*traced) if can_isolate() else traced,
        cwd=game.base,
        env={"PATH": os.defpath, "HOME": str(game.base), "VK_DRIVER_FILES": "/no/driver.json"},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == ["3904355907", "[147, 250]", "1", "true", "repaired"]
    frame = game.captured()
    assert (frame.size, frame.getpixel((4, 4)), frame.getpixel((12, 4))) == ((32, 16), (255, 0, 0), (0, 0, 0))
    assert round(hertz(read_wav(game.base / "out.wav")[0][RATE // 10 : RATE // 3]), -1) == 440

    trace = "".join(file.read_text() for file in game.base.glob("loader.*"))
    assert [folder for folder in ABSENT if f"{folder}/" in trace] == []
    [ruby] = re.findall(r"calling init: (.+ruby\.so.*)", trace)
    return os.path.dirname(os.path.normpath(ruby))


def test_molt_run_plays_with_the_bundled_ruby_and_synthesiser(tree, game):
    assert check_play(game, tree / "bin/molt", "run", game.path) == str(tree / "lib/molt")


def test_the_program_plays_from_a_games_folder_under_its_name(tree, game):
    shutil.copy(tree / "bin/molt-rgss", game.path / "Quest")
    shutil.copytree(tree / "lib/molt", game.path / "lib/molt", copy_function=os.link)
    assert check_play(game, game.path / "Quest", ini="Quest.ini") == str(game.path / "lib/molt")
