"""RGSS's Audio, as --audio-out has it."""

import random

import pytest
from harness import PATIENCE, Running
from midi import LOOP_MARK, chunk, midi, note, program, soundfont, tempo
from rpg import MOLT_RGSS, every_version
from sounding import RATE, encode, hertz, level, peak, read_wav, sine

# A frame takes a tenth of a second, so that there are few to draw.
START = """
Graphics.frame_rate = 10
def pass(seconds) = (seconds * 10).round.times { Graphics.update }
"""


def tones(*parts, **options):
    """A file of each pitch for so many seconds, in turn."""
    return encode([sample for part in parts for sample in sine(*part)], **options)


class Tape:
    def __init__(self, rpg, script, *flags, quiet=True, **options):
        result = rpg.run(START + script, "--audio-out", "out.wav", "--size", "8x8", *flags, **options)
        assert result.returncode == 0, result.stderr
        assert not (quiet and result.stderr), result.stderr
        self.said, self.warnings = result.stdout.splitlines(), result.stderr.splitlines()
        self.samples = read_wav(rpg.folder.base / "out.wav")[0]

    def at(self, start, seconds=0.1):
        """That stretch, less its edges."""
        return self.samples[round((start + 0.03) * RATE) : round((start + seconds - 0.01) * RATE)]

    def pitches(self, seconds=0.1):
        """Of each stretch of that length, to the nearest 10 Hz; 0 for silence."""
        stretches = [self.at(i * seconds, seconds) for i in range(round(len(self.samples) / RATE / seconds))]
        return [round(hertz(part), -1) if peak(part) > 0.002 else 0 for part in stretches]


@every_version
def test_a_sound_starts_with_the_next_frame_at_the_versions_own_rate(rpg, version):
    script = "6.times { Graphics.update }; Audio.se_play('audio\\\\se\\\\BEEP'); 6.times { Graphics.update }"
    files = {"Audio/SE/Beep.wav": tones((1000, 0.05))}
    rpg.output(script, "--audio-out", "out.wav", "--size", "8x8", version=version, files=files)
    samples, step = read_wav(rpg.folder.base / "out.wav")[0], RATE // (40 if version == 1 else 60)
    assert len(samples) == 12 * step
    heard = [i for i, sample in enumerate(samples) if abs(sample) > 0.01]
    assert (heard[0], heard[-1]) == pytest.approx((6 * step, 6 * step + 0.05 * RATE), abs=8)


@pytest.mark.parametrize("channel", ["bgm", "bgs", "me", "se"])
def test_volume_and_pitch_keep_to_rgsss_scales(rpg, channel):
    script = f"""
        [[], [80, 150], [50, 50], [0], [999, 999], [100, -5]].each do |given|
          Audio.{channel}_play('a', *given); pass 0.1; Audio.{channel}_stop
        end
        pass 0.1
    """
    tape = Tape(rpg, script, files={"a.wav": tones((1000, 1))})
    assert tape.pitches() == [1000, 1500, 500, 0, 1500, 500, 0]
    decibels = [0, -7, -17.5, -200, 0, 0]
    assert [level(tape.at(i / 10)) for i in range(6)] == pytest.approx(
        [0.5 * 10 ** (each / 20) for each in decibels], abs=0.004
    )


def test_music_and_background_loop_and_the_others_play_once(rpg):
    script = "%w[bgm bgs me se].each { |c| Audio.send(c + '_play', 'a'); pass 0.3; Audio.send(c + '_stop') }"
    tape = Tape(rpg, script, files={"a.wav": tones((500, 0.1), (1000, 0.1))})
    assert tape.pitches() == [500, 1000, 500] * 2 + [500, 1000, 0] * 2


def test_the_same_music_again_plays_on_unless_it_is_fading(rpg):
    script = """
        Audio.bgm_play('a'); pass 0.1
        Audio.bgm_play('A.WAV', 80); pass 0.1
        Audio.bgm_fade(5000); Audio.bgm_play('a'); pass 0.1
        Audio.bgm_play('b'); pass 0.1
    """
    files = {"a.wav": tones((500, 0.1), (1000, 0.1), (1500, 0.1)), "b.wav": tones((2000, 0.1))}
    tape = Tape(rpg, script, files=files)
    assert tape.pitches() == [500, 1000, 500, 2000]
    assert [level(tape.at(i / 10)) for i in range(3)] == pytest.approx([0.5, 0.223, 0.5], abs=0.004)


@pytest.mark.parametrize("channel", ["bgm", "bgs", "me"])
def test_a_fade_takes_its_milliseconds(rpg, channel):
    script = f"Audio.{channel}_play('a'); pass 0.1; Audio.{channel}_fade(400); pass 0.5"
    tape = Tape(rpg, script, files={"a.wav": tones((1000, 1))})
    assert [level(tape.at(i / 10)) for i in range(6)] == pytest.approx(
        [0.5, 0.425, 0.3, 0.175, 0.055, 0], abs=0.01
    )


def test_music_waits_for_an_me(rpg):
    script = """
        Audio.bgm_play('a'); pass 0.2
        Audio.me_play('me'); pass 0.4
        Audio.me_play('me'); pass 0.1; Audio.bgm_play('b'); pass 0.2
        Audio.me_play('me'); pass 0.1; Audio.me_stop; pass 0.1
        Audio.me_play('me'); Audio.bgm_stop; pass 0.3
    """
    files = {"a.wav": tones((500, 0.2), (700, 0.4)), "b.wav": tones((900, 1)), "me.wav": tones((2000, 0.2))}
    tape = Tape(rpg, script, files=files)
    assert tape.pitches() == [500, 500, 2000, 2000, 700, 700, 2000, 2000, 900, 2000, 900, 2000, 2000, 0]
    assert level(tape.at(0.4)) < level(tape.at(0.5)) < 0.1  # what was interrupted fades in
    assert level(tape.at(0.8)) == pytest.approx(0.5, abs=0.004)
    assert level(tape.at(0.7)) == pytest.approx(0.5, abs=0.004)


def test_a_position_resumes_music(rpg):
    script = """
        [RPG::BGM, RPG::BGS].each do |kind|
          kind.new('a').play; pass 0.2
          kept = kind.last
          kind.stop; pass 0.1
          puts kept.pos, kind.last.pos
          kept.replay; pass 0.2; kind.stop
        end
        Audio.bgm_play('Audio/BGM/a', 100, 100, 9600 * 5); pass 0.1; Audio.bgm_stop
        Audio.bgm_play('Audio/BGM/a', 100, 100, nil); pass 0.1
    """
    file = tones((500, 0.1), (1000, 0.1), (1500, 0.1), (2000, 0.1))
    tape = Tape(rpg, script, files={"Audio/BGM/a.wav": file, "Audio/BGS/a.wav": file})
    assert tape.said == ["19200", "0"] * 2
    assert tape.pitches() == [500, 1000, 0, 1500, 2000] * 2 + [1000, 500]


def test_loop_tags_are_followed(rpg):
    parts = (500, 0.1), (1000, 0.1), (1500, 0.1), (2000, 0.1)
    file = tones(*parts, kind="vorbis", tags=["LOOPSTART=4800", "LOOPLENGTH=9600"])
    tape = Tape(rpg, "Audio.bgm_play('a'); pass 0.6; puts Audio.bgm_pos", files={"a.ogg": file})
    assert tape.pitches() == [500, 1000, 1500, 1000, 1500, 1000]
    assert tape.said == ["19200"]


def test_effects_overlap_but_one_started_twice_at_once_is_no_louder(rpg):
    script = """
        3.times { Audio.se_play('a') }; pass 0.1
        Audio.se_play('a'); pass 0.1
        Audio.se_stop; pass 0.1
        Audio.bgm_play('a'); 500.times { |i| Audio.se_play('a', 0, 50 + i % 100) }; pass 0.1
    """
    tape = Tape(rpg, script, files={"a.wav": encode(sine(1000, 1, 0.2))})
    assert [level(tape.at(i / 10)) for i in range(4)] == pytest.approx([0.2, 0.4, 0, 0.2], abs=0.004)


def test_f12_stops_everything(rpg):
    script = """
        %w[bgm bgs se].each { |channel| Audio.send(channel + '_play', 'a', 80) } unless $again
        $again = true
        pass 0.2
    """
    files = {"a.wav": tones((1000, 1)), "keys": "molt-replay 1\n2 key down f12\n"}
    assert Tape(rpg, script, "--replay", "game/keys", files=files).pitches() == [1000, 1000, 0, 0]


def test_a_missing_sound_raises_unless_placeholders_stand_in(rpg):
    script = """
        Audio.bgm_play('a')
        %w[se se bgm].each do |channel|
          Audio.send(channel + '_play', 'Audio/gone')
        rescue Errno::ENOENT => e
          puts e.message[/Audio.gone/]
        end
        pass 0.1
    """
    tape = Tape(rpg, script, files={"a.wav": tones((1000, 1))})
    assert (tape.said, tape.pitches()) == (["Audio/gone"] * 3, [1000])
    tape = Tape(rpg, script, "--placeholders", quiet=False)
    assert (tape.said, tape.pitches()) == ([], [0])
    assert len(tape.warnings) == 1 and "Audio/gone" in tape.warnings[0]


def test_what_cannot_be_decoded_warns_once_and_is_silent(rpg):
    files = {
        "a.wma": bytes.fromhex("3026b2758e66cf11") + bytes(99),
        "b.ogg": b"OggS" + bytes(99),
        "c.wav": b"",
        "d.mid": b"MThd\0",
    }
    tape = Tape(rpg, "%w[a b c d a b c d].each { Audio.bgm_play(_1) }; pass 0.1", files=files, quiet=False)
    assert [name in warning for name, warning in zip(files, tape.warnings, strict=True)] == [True] * 4
    assert "WMA" in tape.warnings[0]
    assert tape.pitches() == [0]


def test_a_sound_that_is_saved_while_watching_changes_as_it_plays(rpg):
    script = """
        Audio.bgm_play('audio/a'); pass 0.1; puts 'ready'
        pass 0.1 until File.exist?('done')
        pass 0.2
    """
    rpg.folder.write_all(None, {"script.rb": START + script, "Audio/A.wav": tones((500, 0.1))})
    flags = "--headless --watch --size 8x8 --rgss 3 --script script.rb --audio-out ../out.wav ."
    running = Running(rpg.folder, flags.split(), program=MOLT_RGSS)
    rpg.folder.started.append(running)
    running.wait_for("ready")
    rpg.folder.write("Audio/A.wav", tones((1000, 0.1)))
    running.applied("Audio/A.wav")
    rpg.folder.write("done", "")
    assert running.process.wait(PATIENCE) == 0
    samples = read_wav(rpg.folder.base / "out.wav")[0]
    assert [hertz(samples[:4000]), hertz(samples[-4000:])] == pytest.approx([500, 1000], abs=5)


@pytest.fixture
def no_system_soundfont(rpg):
    """The folder that stands for the system's."""
    rpg.folder.env["XDG_DATA_DIRS"] = str(rpg.folder.path / "share")


@pytest.mark.usefixtures("no_system_soundfont")
class TestMidi:
    A = 69  # the key of 440 Hz

    def test_it_loops_from_its_mark_with_its_instruments_and_tempo(self, rpg):
        plain = midi(note(self.A, 20) + note(self.A - 12, 20))
        files = {
            "Fonts/Default.sf2": soundfont(),
            "marked.mid": midi(
                tempo(1, after=20),
                note(self.A - 12, 20)
                + LOOP_MARK
                + program(0)
                + note(self.A, 10)
                + program(1)
                + note(self.A, 10),
            ),
            "plain.mid": plain,
            "wrapped.mid": chunk(b"RIFF", b"RMID" + chunk(b"data", plain)),
        }
        script = """
            Audio.bgm_play('marked'); pass 1.2
            Audio.bgm_play('plain'); pass 0.6
            Audio.bgm_play('marked', 100, 100, 192_000 * 0.4); pass 0.2; Audio.bgm_stop
            Audio.me_play('wrapped', 100, 50); pass 1
        """
        assert Tape(rpg, script, files=files).pitches(0.2) == [
            *[220, 440, 880, 440, 880, 440],
            *[440, 220, 440],
            880,
            *[220, 220, 110, 110, 0],
        ]

    def test_the_soundfont_is_the_inis_then_the_games_then_the_systems(self, rpg):
        def heard(files):
            tape = Tape(rpg, "Audio.bgm_play('a'); pass 0.2", files=files, quiet=False)
            return tape.pitches(0.2)[0], "\n".join(tape.warnings)

        pitch, warnings = heard({"a.mid": midi(note(self.A, 50))})
        assert pitch == 0 and "for want of a soundfont" in warnings
        assert heard({"share/sounds/sf2/any.sf2": soundfont(-12)}) == (220, "")
        assert heard({"fonts/default.SF2": soundfont()}) == (440, "")
        ini = "[Audio]\nSoundfont=Music\\Own.sf2\n"
        assert heard({"Game.ini": ini, "music/own.sf2": soundfont(12)}) == (880, "")
        pitch, warnings = heard({"music/own.sf2": soundfont(12)[:200]})
        assert pitch == 440 and "Own.sf2: the soundfont is damaged" in warnings

    def test_the_synthesiser_is_loaded_only_for_it(self, rpg):
        script = """
            def loaded = puts(File.binread('/proc/self/maps').include?('libfluidsynth'))
            Audio.se_play('a'); pass 0.1; loaded
            Audio.setup_midi; loaded
        """
        files = {"a.wav": tones((1000, 0.1)), "Fonts/Default.sf2": soundfont()}
        assert Tape(rpg, script, files=files).said == ["false", "true"]

    def test_no_damage_to_a_file_ends_the_game(self, rpg):
        whole = midi(
            tempo(0.4), program(1) + note(60, 5) + LOOP_MARK + [(0, b"\xf0\3\x7e\1\xf7")] + note(64, 5)
        )
        chance, files = random.Random(1), {"Fonts/Default.sf2": soundfont()}
        for number in range(100):
            damaged = bytearray(whole if number % 4 else whole[: chance.randrange(4, len(whole))])
            for _ in range(chance.randint(1, 3)):
                damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            files[f"{number}.mid"] = bytes(damaged)
        tape = Tape(rpg, "100.times { Audio.bgm_play(_1.to_s); pass 0.1 }", files=files, quiet=False)
        assert 0 < len(tape.warnings) < 100
        assert peak(tape.samples) > 0.05
