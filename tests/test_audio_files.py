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
        (["LOOPSTART=800", "LOOPLENGTH=10"], range(800)),
        (["LOOPSTART=soon"], range(800)),
        (["LOOPSTART=99999999999999999999"], range(800)),
    ],
)
def test_tags_that_are_partial_or_absurd_still_give_a_loop(game, tags, again):
    heard = listen(game, LOOP, 2, {"a": encode([i / 1000 for i in range(800)], "flac", tags=tags)})
    assert [round(sample * 1000) for sample in heard.left] == [*range(800), *again, *again][:1600]


def test_a_wav_loops_as_its_sampler_chunk_says(game):
    data = encode([i / 1000 for i in range(800)], "wav")
    data += b"smpl" + struct.pack("<16I", 60, *[0] * 7, 1, 0, 0, 0, 100, 499, 0, 0)
    heard = listen(game, LOOP, 1, {"a": data[:4] + struct.pack("<I", len(data) - 8) + data[8:]})
    assert [round(sample * 1000) for sample in heard.left] == [*range(500), *range(100, 400)]


def test_samples_that_are_not_numbers_do_not_spoil_the_mix(game):
    heard = listen(game, PLAY, 60, {"a": encode([math.nan, math.inf, -math.inf] + [0.5] * RATE)})
    assert heard.left[:3] == pytest.approx([0, 1, -1], abs=1e-4) and heard.left[-1] == 0.5


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


WAV, FLAC = encode(sine(440, 1), "wav"), encode(sine(440, 1), "flac")
BAD = {
    "the file is empty": b"",
    "not a WAV, Ogg Vorbis, Opus, FLAC or MP3 file": b"MThd" + bytes(99),
    "the sound is damaged, or of a kind that can't be read": b"OggS" + bytes(99),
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
