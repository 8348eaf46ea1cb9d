"""Sound files: their formats, rates and channels, streaming, loops, damage and reloading."""

import math
import random
import struct

import live
import pytest
from sounding import (
    FORMATS,
    RATE,
    STEP,
    difference,
    encode,
    hertz,
    id3,
    interleave,
    level,
    listen,
    peak,
    read_wav,
    script,
    sine,
    steepest,
)

PLAY = {1: "v = audio.play('a')"}
LOOP = {1: "v = audio.play('a', { loop = true })"}
# In frames. Past 2 ** 19, a sound is streamed.
SHORT, LONG = 60_000, 540_000
# How far from its source a decoded sample may be.
ERRORS = {"flac": 1e-4, "vorbis": 0.03, "opus": 0.03, "mp3": 0.03}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_has_the_right_pitch_level_and_timing(game, kind):
    data = encode(interleave(sine(440, 0.5), sine(660, 0.5, 0.25)), kind, channels=2)
    heard = listen(game, {1: "print(audio.sound('a').duration)", 7: "audio.play('a')"}, 40, {"a": data})
    assert heard.said == ["0.5"]
    assert peak(heard.left[: 6 * STEP]) == peak(heard.left[36 * STEP :]) == 0
    middle = slice(9 * STEP, 33 * STEP)
    assert (hertz(heard.left[middle]), hertz(heard.right[middle])) == pytest.approx((440, 660), abs=0.1)
    assert (level(heard.left[middle]), level(heard.right[middle])) == pytest.approx((0.5, 0.25), abs=0.01)
    # One sample late would be out by 0.029.
    assert difference(heard.left[middle], sine(440, 0.45)[3 * STEP :]) < 0.025


@pytest.mark.parametrize("rate", [4000, 8000, 11025, 22050, 44100, 48001, 96000, 192000, 384000])
def test_any_rate_is_resampled_cleanly(game, rate):
    frequency = 0.3 * min(rate, RATE)
    heard = listen(game, PLAY, 12, {"a": encode(sine(frequency, 0.25, rate=rate), rate=rate)})
    assert difference(heard.left[STEP:], sine(frequency, 0.2)[STEP:]) < 0.0005  # 60 dB down


def test_what_is_too_high_for_the_mix_is_removed_rather_than_folded_down(game):
    heard = listen(game, PLAY, 6, {"a": encode(sine(40_000, 0.25, rate=96_000), rate=96_000)})
    assert peak(heard.left[STEP:]) < 0.0005


@pytest.mark.parametrize(
    ("kind", "channels", "sounding", "left", "right"),
    [
        ("wav", 4, 3, 0, 0.354),
        ("wav", 6, 1, 0, 0.5),
        ("flac", 6, 2, 0.354, 0.354),
        ("vorbis", 6, 1, 0.354, 0.354),
        ("opus", 6, 2, 0, 0.5),
        ("flac", 8, 6, 0.354, 0),
        ("wav", 20, 19, 0.025, 0.025),
    ],
)
def test_more_channels_are_mixed_down_by_their_places(game, kind, channels, sounding, left, right):
    samples = interleave(*(sine(440, 0.25, 0.5 * (i == sounding)) for i in range(channels)))
    heard = listen(game, PLAY, 12, {"a": encode(samples, kind, channels=channels)})
    assert (level(heard.left[3 * STEP :]), level(heard.right[3 * STEP :])) == pytest.approx(
        (left, right), abs=0.01
    )


@pytest.mark.parametrize(
    ("mask", "sounding", "left", "right"),
    [(0x00B, 2, 0, 0), (0x107, 2, 0.354, 0.354), (0x603, 3, 0, 0.354), (0x00F, 1, 0, 0.5)],
    ids=["2.1", "4.0", "side quad", "3.1"],
)
def test_a_wav_may_name_the_places_of_its_channels(game, mask, sounding, left, right):
    channels = mask.bit_count()
    data = encode([0.5 * (i == sounding) for i in range(channels)] * STEP, 0x130002, channels=channels)
    heard = listen(game, PLAY, 1, {"a": patched(data, 40, struct.pack("<I", mask))})
    assert (heard.left[9], heard.right[9]) == pytest.approx((left, right), abs=0.001)


def swelling(frames):
    """400 Hz, so 120 frames a wave, at a level that tells one second from the next."""
    return [
        (0.3 + 0.1 * math.sin(math.tau * i / 36_000)) * math.sin(math.tau * i / 120) for i in range(frames)
    ]


SWELLING = swelling(LONG)


@pytest.mark.parametrize("frames", [SHORT, LONG])
@pytest.mark.parametrize("kind", ERRORS)
def test_a_loop_follows_its_tags_to_the_sample(game, kind, frames):
    start = frames - 50_030
    source = SWELLING[: start + 36_000] + [0.0] * 14_030
    source[start + 36_000 : start + 39_000] = SWELLING[
        start : start + 3000
    ]  # or a codec would ring at the cut
    data = encode(source, kind, tags=[f"LOOPSTART={start}", "LOOPLENGTH=36000"])
    cues = {
        1: f"v = audio.play('a', {{ loop = true, position = {(start - 4800) / RATE} }})",
        150: "print(v.position)",
    }
    heard = listen(game, cues, 150, {"a": data})
    wanted = source[start - 4800 : start] + source[start : start + 36_000] * 4
    assert difference(heard.left[STEP:], wanted[STEP : 150 * STEP]) < ERRORS[kind]
    assert steepest(heard.left) < 0.021 + ERRORS[kind]  # the wave's own, and the codec's
    assert float(heard.said[0]) * RATE == pytest.approx(start + (149 * STEP - 4800) % 36_000)
    # Every pass is the first again, so no sample is lost or gained.
    assert difference(heard.left[4800:40_800], heard.left[76_800:112_800]) < ERRORS[kind] / 3


@pytest.mark.parametrize("kind", ["wav", *ERRORS])
def test_a_whole_stream_loops_without_a_gap(game, kind):
    cues = {1: "audio.play('a', { loop = true, position = 11 })"}
    heard = listen(game, cues, 30, {"a": encode(SWELLING, kind)})
    assert difference(heard.left[STEP:], (SWELLING[11 * RATE :] + SWELLING)[STEP : 30 * STEP]) < ERRORS.get(
        kind, 1e-4
    )


def test_a_stream_that_cannot_seek_loops_all_the_same(game):
    gsm = encode(SWELLING, 0x010020)
    heard = listen(game, {1: "audio.play('a', { loop = true, position = 11 })"}, 60, {"a": gsm})
    assert level(heard.left[-STEP * 6 :]) > 0.2 and hertz(heard.left[-STEP * 6 :]) == pytest.approx(
        400, abs=5
    )


def test_a_stream_is_whole_from_end_to_end(game):
    heard = listen(game, PLAY, 12, {"a": encode(SWELLING, "flac")}, rate=1)
    assert difference(heard.left, SWELLING + [0] * 36_000) < 1e-4


def test_a_resampled_loop_has_no_seam(game):
    heard = listen(game, LOOP, 30, {"a": encode(sine(441, 1 / 441, rate=44_100), rate=44_100)})
    assert difference(heard.left[STEP:], sine(441, 0.5)[STEP:]) < 0.0005


@pytest.mark.parametrize("frames", [SHORT, LONG])
@pytest.mark.parametrize("length", [1630, 2000, 40_000])
def test_a_loop_that_is_turned_off_plays_on_to_the_end(game, frames, length):
    source = [i % 1000 / 2000 for i in range(frames)]
    data = encode(source, "flac", tags=["LOOPSTART=0", f"LOOPEND={length}"])
    heard = listen(game, {**LOOP, 3: "v.loop = false"}, 60, {"a": data})
    assert difference(heard.left[3 * STEP :], source[3 * STEP : 60 * STEP]) < 1e-4


@pytest.mark.parametrize(
    ("tags", "again"),
    [
        (["loopstart=300"], range(300, 800)),
        (["LOOPSTART=300", "LOOPLENGTH=0"], range(300, 800)),
        (["LOOPSTART=300", "LOOPLENGTH=9999"], range(300, 800)),
        (["LOOPLENGTH=500", "LOOPSTART=300\r\n"], range(300, 800)),
    ],
)
def test_tags_that_are_partial_or_untidy_still_give_a_loop(game, tags, again):
    heard = listen(game, LOOP, 2, {"a": encode([i / 1000 for i in range(800)], "flac", tags=tags)})
    assert [round(sample * 1000) for sample in heard.left] == [*range(800), *again, *again][:1600]


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def with_chunk(wav, name, body):
    wav += name + struct.pack("<I", len(body)) + body
    return patched(wav, 4, struct.pack("<I", len(wav) - 8))


RAMP = [i / 1000 for i in range(800)]


@pytest.mark.parametrize(
    "data",
    [
        encode(RAMP, "flac", tags=["C=LOOPSTART=100 LOOPLENGTH=400"]),
        with_chunk(encode(RAMP, "wav"), b"id3 ", id3(["LOOPSTART=100", "LOOPLENGTH=400"])),
        with_chunk(encode(RAMP, "wav"), b"smpl", struct.pack("<15I", *[0] * 7, 1, 0, 0, 0, 100, 499, 0, 0)),
    ],
    ids=["within a comment", "a WAV's tags", "a WAV's sampler chunk"],
)
def test_a_loop_is_found_wherever_an_editor_marks_it(game, data):
    heard = listen(game, LOOP, 1, {"a": data})
    assert [round(sample * 1000) for sample in heard.left] == [*range(500), *range(100, 400)]


def warned(game, cues, data, frames=1, **options):
    """The one warning about the file, what the game printed, and the left of what was heard."""
    result = game.run(script(cues, **options), "--audio-out", "out.wav", files={"a": data}, frames=frames)
    [warning] = result.stderr.splitlines()
    assert result.returncode == 0 and warning.startswith("molt: warning: a: ")
    return warning, result.stdout, read_wav(game.base / "out.wav")[0]


@pytest.mark.parametrize(
    ("tag", "message"),
    [
        ("LOOPSTART=900", "its loop would start at sample 900 and end at 800"),
        ("LOOPSTART=0:01.5", "no whole number of samples"),
        ("LOOPSTART=99999999999999999999", "no whole number of samples"),
    ],
)
def test_an_absurd_tag_gets_a_warning_and_the_whole_sound_loops(game, tag, message):
    warning, _, left = warned(game, LOOP, encode(RAMP, "flac", tags=[tag]), 2)
    assert message in warning and difference(left, RAMP * 2) < 1e-4


def test_samples_that_are_not_numbers_do_not_spoil_the_mix(game):
    heard = listen(game, PLAY, 60, {"a": encode([math.nan, math.inf, -math.inf] + [0.5] * RATE)})
    assert heard.left[:3] == pytest.approx([0, 1, -1], abs=1e-4) and heard.left[-1] == 0.5


WAV, FLAC = encode(sine(440, 1), "wav"), encode(sine(440, 1), "flac")
BAD = {
    "the file is empty": b"",
    "not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file": b"MThd" + bytes(99),
    "the sound is damaged, or of a kind that can't be read": b"OggS" + bytes(99),
    "the sound is damaged, or of a kind that can't be read: it starts as an MP3": id3(["A=B"])
    + b"\xff\xfb"
    + bytes(99),
    "the file holds no samples": encode([], "wav"),
    "its sample rate is 2000000000 Hz": patched(WAV, 24, struct.pack("<I", 2_000_000_000)),
    "it is over 6 hours long": patched(WAV, 24, struct.pack("<I", 1)),
    "the sound is damaged or cut short: only 0.4": FLAC[: len(FLAC) // 2],
    "the sound is damaged or cut short: only 1.00 of its 20000.00": patched(
        FLAC, 22, struct.pack(">I", 960_000_000)
    ),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_reason(game, message):
    assert f"main.lua:3: audio.play: a: {message}" in game.error(script(PLAY), files={"a": BAD[message]})


DURATION = {1: "print(audio.sound('a').duration) audio.play('a')"}


def uncounted_mp3(rate, channels):
    """Two seconds, with no Xing header. Noise makes its first frames much larger than the rest."""
    chance = random.Random(1)
    samples = [chance.uniform(-0.5, 0.5) for _ in range(rate // 5)] + sine(440, 1.8, rate=rate)
    data = encode(interleave(*[samples] * channels), "mp3", rate, channels)
    assert b"Xing" in data[:50]
    return data[data.index(data[:2], 180) :]


@pytest.mark.parametrize(
    ("rate", "channels", "before", "after"),
    [
        (48_000, 2, b"", b""),
        (44_100, 1, bytes(400), b"TAG" + bytes(125)),
        (22_050, 2, id3(["A=B"]) + b"junk", b""),
        (8000, 1, b"", b""),
    ],
    ids=["bare", "padded", "tagged", "MPEG 2.5"],
)
def test_an_mp3_that_states_no_length_plays_to_its_end(game, rate, channels, before, after):
    heard = listen(game, DURATION, 2, {"a": before + uncounted_mp3(rate, channels) + after}, rate=1)
    assert 2 <= float(heard.said[0]) < 2.2
    assert level(heard.left[-4800:]) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("kind", ["wav", "vorbis", "opus", "mp3"])
def test_a_file_that_is_cut_short_plays_as_far_as_it_goes_with_a_warning(game, kind):
    chance = random.Random(1)
    data = encode([sample + chance.uniform(-0.02, 0.02) for sample in sine(440, 4)], kind)
    warning, said, left = warned(game, DURATION, data[: len(data) * 3 // 4], rate=1)
    assert "is cut short" in warning and 1.5 < float(said) < 3.1
    assert level(left) == pytest.approx(0.5, abs=0.02)


def test_a_wav_from_a_pipe_is_not_taken_to_be_cut_short(game):
    assert listen(game, DURATION, 1, {"a": patched(WAV, 40, b"\xff" * 4)}).said == ["1"]


def test_ogg_files_that_are_joined_get_a_warning(game):
    data = encode(sine(440, 0.5), "vorbis") + encode(sine(440, 0.25), "vorbis")
    assert "several files joined" in warned(game, PLAY, data)[0]


def test_an_mp3_goes_on_after_a_hole(game):
    data = encode(sine(440, 4), "mp3")
    result = game.run(script(DURATION), files={"a": patched(data, len(data) // 2, bytes(1500))})
    assert "a: the sound is damaged in the middle" in result.stderr and float(result.stdout) > 3


def test_damage_inside_a_stream_is_reported_once_and_the_rest_plays(game):
    data = encode(SWELLING, "flac")
    files = {"a": patched(data, len(data) // 2, bytes(20_000))}
    result = game.run(script(PLAY, rate=1), "--audio-out", "out.wav", files=files, frames=11)
    assert (result.returncode, result.stderr.count("a: a part of it is damaged")) == (0, 1)
    assert difference(read_wav(game.base / "out.wav")[0][10 * RATE :], SWELLING[10 * RATE : 11 * RATE]) < 1e-4


def test_no_damage_crashes_or_hangs_a_decoder(game):
    chance, files = random.Random(1), {}
    for kind in FORMATS:
        whole = encode(sine(440, 0.2), kind, tags=["LOOPSTART=5"] if kind in ERRORS else ())
        for _ in range(25):
            data = bytearray(whole[: chance.choice([None, chance.randrange(len(whole))])])
            for _ in range(3 if data else 0):
                data[chance.randrange(min(len(data), chance.choice([60, 300, 9999])))] = chance.randrange(256)
            files[str(len(files))] = bytes(data)
    update = "print((pcall(audio.play, tostring(molt.frame() - 1), { loop = true }))) audio.bus('master'):stop(0.1)"
    result = game.run(script({}, update=update), "--audio-out", "out.wav", files=files, frames=len(files))
    assert result.returncode == 0 and set(result.stdout.split()) == {"true", "false"}


def test_a_saved_file_takes_over_its_voices_and_a_broken_one_does_not(game):
    top = "local sound, v = molt.audio.sound('a'), nil"
    game.write_all(
        live.source(top, "v = molt.audio.play(sound, { loop = true })", "sound.duration, v.playing"), {}
    )
    running = game.start(None, "--audio-out", game.base / "out.wav", files={"a": encode([0.25] * RATE)})
    assert running.state() == running.state() == ["1", "true"]
    game.write("a", encode([0.5] * 2 * RATE, "flac"))
    running.applied("a")
    assert running.state() == ["2", "true"]
    game.write("a", b"RIFF and no more")
    assert "a: the sound is damaged" in running.refused()
    game.write("a", WAV[:5000])
    assert "a: the sound is cut short" in running.refused()
    assert running.state() == running.state() == ["2", "true"]
    running.stop()
    left, _ = read_wav(game.base / "out.wav")
    assert (left[0], left[-1]) == pytest.approx((0.25, 0.5), abs=1e-4) and steepest(left) < 0.002


def test_an_edit_changes_a_sound_made_in_code_unless_the_save_fails(game):
    top = "local sound = molt.audio.sound_from_samples('s', { 0 }, { rate = 100 }) -- end"
    running = live.start(game, top, show="sound.rate")
    running.reload("100", "200")
    assert running.state() == ["200"]
    running.edit("200 }) -- end", "300 }) error('no')")
    running.refused()
    assert running.state() == ["200"]
