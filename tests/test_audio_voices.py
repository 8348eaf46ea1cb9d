"""Voices and buses: what a script reads of them, and what --audio-out hears."""

import math
import random
import subprocess

import pytest
from harness import MOLT, PATIENCE
from sounding import (
    RATE,
    STEP,
    difference,
    encode,
    hertz,
    level,
    listen,
    peak,
    read_wav,
    script,
    sine,
    steepest,
)

# A steady level shows the gain itself, and any click in it.
FILES = {
    "tone.wav": encode(sine(440, 1)),
    "flat.wav": encode([0.5] * (RATE // 2)),
    "ramp.wav": encode([i / RATE for i in range(RATE // 2)]),
}
LSB = 1 / 32768


def hear(game, cues, frames, **options):
    return listen(game, cues, frames, FILES, **options)


@pytest.mark.parametrize("rate", [1, 7, 59.94, 60, 144, 1000])
def test_the_file_keeps_to_game_time_at_any_rate(game, rate):
    frames = math.ceil(rate) + 3
    heard = hear(game, {3: "audio.play('flat.wav')"}, frames, rate=rate)
    start = round(2 * RATE / rate)
    assert len(heard.left) == round(frames * RATE / rate)
    assert heard.left == [0] * start + [0.5] * (RATE // 2) + [0] * (len(heard.left) - start - RATE // 2)
    assert heard.right == heard.left


def test_a_game_with_no_sound_writes_silence(game):
    assert hear(game, {}, 5).left == [0] * 5 * STEP


@pytest.mark.parametrize("pitch", [0.1, 0.5, 1, 1.01, 1.5, 3, 16])
def test_pitch_scales_frequency_and_keeps_level(game, pitch):
    heard = hear(game, {1: f"audio.play('tone.wav', {{ pitch = {pitch}, volume = 0.8, loop = true }})"}, 30)
    assert hertz(heard.left[200:]) == pytest.approx(440 * pitch, rel=1e-4)
    assert difference(heard.left[200:], sine(440 * pitch, 0.5, 0.4)[200:]) < 0.001


@pytest.mark.parametrize(
    ("pan", "left", "right"), [(-1, 0.5, 0), (0, 0.5, 0.5), (0.5, 0.5**1.5, 0.5), (1, 0, 0.5)]
)
def test_pan_lowers_the_far_side(game, pan, left, right):
    heard = hear(game, {1: f"audio.play('flat.wav', {{ pan = {pan} }})"}, 2)
    assert (heard.left[0], heard.right[0]) == pytest.approx((left, right), abs=LSB)


@pytest.mark.parametrize("rate", [60, 1000])
@pytest.mark.parametrize(
    ("change", "after"),
    [
        ("v:stop()", 0),
        ("v:pause()", 0),
        ("v.volume = 0", 0),
        ("v.volume = 2", 1),
        ("v.pan = 1", 0),
        ("v.pitch = 2", 0.5),
        ("v.position = 0.3", 0.5),
        ("v.position = 0", 0.5),
        ("audio.bus('b').muted = true", 0),
        ("audio.bus('b').volume = 0.5", 0.25),
        ("audio.bus('b'):stop()", 0),
        ("audio.bus('master'):pause()", 0),
        ("audio.sound_from_samples('s', { -0.5 })", -0.5),
    ],
)
def test_no_sudden_change_clicks(game, change, after, rate):
    start = "v = audio.play(audio.sound_from_samples('s', flat), { loop = true, bus = 'b' })"
    top = "local flat = {} for i = 1, 24000 do flat[i] = 0.5 end"
    heard = hear(game, {1: start, rate // 10 + 1: change}, rate // 4, top=top, rate=rate)
    assert set(heard.left[: RATE // 10]) == {0.5}
    assert heard.left[-1] == pytest.approx(after, abs=2 * LSB)
    assert steepest(heard.left) < 0.004


def test_fades_are_straight_lines_in_game_time(game):
    cues = {
        1: "v = audio.play('flat.wav', { loop = true, fade_in = 0.1 })",
        7: "v:fade(0.5, 0.2)",
        19: "v:stop(0.1)",
    }
    heard = hear(game, cues, 27, update="print(v.volume, v.playing)")
    lines = [(0, 0.5, 6), (0.5, 0.25, 12), (0.25, 0, 6), (0, 0, 3)]
    wanted = [a + (b - a) * i / (steps * STEP) for a, b, steps in lines for i in range(steps * STEP)]
    assert difference(heard.left, wanted) < 2 * LSB
    assert float(heard.said[12].split()[0]) == pytest.approx(0.75)
    assert heard.said[23:25] == ["0.5\ttrue", "0\tfalse"]


def test_a_paused_voice_goes_on_from_where_it_was(game):
    cues = {1: "v = audio.play('ramp.wav')", 7: "v:pause()", 13: "v:resume()"}
    heard = hear(game, cues, 20, update="print(v.position, v.paused, v.playing)")
    assert heard.said[11] == "0.1\ttrue\ttrue"
    assert peak(heard.left[7 * STEP : 12 * STEP]) == 0
    assert difference(heard.left[13 * STEP :], [i / RATE for i in range(7 * STEP, 14 * STEP)]) <= LSB
    assert steepest(heard.left) < 0.001


@pytest.mark.parametrize("cues", [{31: "v:pause()", 33: "v:resume()"}, {31: "v.loop = false"}])
def test_a_change_just_as_a_loop_turns_does_not_click(game, cues):
    heard = hear(game, {1: "v = audio.play('flat.wav', { loop = true })", **cues}, 36)
    assert heard.left[-1] == 0.5 and steepest(heard.left) < 0.002


def test_a_voice_starts_from_a_position_and_ends_on_time(game):
    cues = {1: "v = audio.play('ramp.wav', { position = 0.3, pitch = 2 })"}
    heard = hear(game, cues, 8, update="print(v.playing, audio.voice_count())")
    assert heard.left[STEP] == pytest.approx(0.3 + 2 / 60, abs=LSB)
    assert heard.said == ["true\t1"] * 6 + ["false\t0"] * 2


def test_an_ended_voice_takes_any_change_and_stays_ended(game):
    late = (
        "v.volume, v.pitch, v.pan, v.loop, v.position = 1, 2, 1, true, 0.1 v:resume() v:fade(1, 1) v:stop(1)"
    )
    show = "print(v.playing, v.volume, v.pitch, v.position, v.loop)"
    heard = hear(game, {1: "v = audio.play('flat.wav') v:stop()", 2: late, 3: show}, 4)
    assert heard.said == ["false\t0\t1\t0\tfalse"] and peak(heard.left) == 0


def test_a_task_can_wait_for_a_voice(game):
    main = "return { main = function() molt.audio.play('flat.wav'):wait() print(molt.frame()) end }"
    assert game.output(main, files=FILES, frames=60) == ["31"]


def test_buses_multiply_and_pause_only_their_own_voices(game):
    cues = {
        1: """v = audio.play('flat.wav', { bus = 'music', volume = 0.5, pan = -1 })
              audio.play('flat.wav', { pan = 1 })
              audio.bus('music').volume, audio.bus('master').volume = 0.5, 0.5""",
        4: "audio.bus('music'):pause()",
        7: "print(v.position) audio.bus('music'):resume() audio.bus('music'):fade(1, 0.05)",
        13: "audio.bus('master'):stop() print(audio.voice_count())",
    }
    heard = hear(game, cues, 15)
    at = [frame * STEP for frame in (2, 5, 11, 14)]
    assert [heard.left[i] for i in at] == [0.0625, 0, 0.125, 0]
    assert [heard.right[i] for i in at] == [0.25, 0.25, 0.25, 0]
    assert heard.said == ["0.05", "0"]


def test_a_mix_that_is_too_loud_is_turned_down_not_clipped_and_then_comes_back(game):
    cues = {1: "for i = 1, 8 do v = audio.play('tone.wav', { bus = i > 1 and 'b' or nil, loop = true }) end"}
    heard = hear(game, {**cues, 31: "audio.bus('b'):stop()"}, 75)
    assert difference(heard.left[STEP : 30 * STEP], sine(440, 0.5, 1)[STEP:]) < 0.001
    assert level(heard.left[-6 * STEP :]) == pytest.approx(0.5, abs=0.001)


def test_past_the_limit_the_voice_nearest_its_end_makes_way_for_a_new_one(game):
    cues = {
        1: "v = { audio.play('tone.wav', { loop = true, volume = 0 }), audio.play('flat.wav') }",
        3: """for i = 1, 5000 do v[3] = audio.play('tone.wav', { volume = 0 }) end
              print(audio.voice_count(), v[1].playing, v[2].playing, v[3].playing)""",
    }
    heard = hear(game, cues, 4)
    assert heard.said == ["128\ttrue\tfalse\ttrue"]
    assert heard.left[-1] == 0 and steepest(heard.left) < 0.002


def test_samples_made_in_code_come_out_as_they_are(game):
    make = "audio.sound_from_samples('s', { 0.5, -0.25, -1, 0.125 }, { channels = 2 })"
    cues = {1: f"audio.play(s) print(s == {make}, s.duration * 48000, s.rate, s.channels)"}
    heard = hear(game, cues, 1, top=f"local s = {make}")
    assert (heard.left[:3], heard.right[:3]) == ([0.5, -1, 0], [-0.25, 0.125, 0])
    assert heard.said == ["true\t2.0\t48000\t2"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("audio.play('tone.wav', { volume = -1 })", "volume must be from 0 to 16, not -1"),
        ("audio.play('tone.wav', { pitch = 0 })", "pitch must be from 0.01 to 16, not 0"),
        ("audio.play('tone.wav').pan = 2", "pan must be from -1 to 1, not 2"),
        ("audio.play('tone.wav'):stop(-1)", "seconds must be 0 or more, not -1"),
        ("audio.play('tone.wav', { position = 0 / 0 })", "NaN"),
        ("audio.play('tone.wav', { looping = true })", 'unknown option "looping"'),
        ("audio.play('Tone.wav')", 'Tone.wav: not found in the game folder, which has "tone.wav"'),
        ("audio.sound_from_samples('s', {})", "at least one sample"),
        ("audio.sound_from_samples('s', { 0, 32767 })", "sample 2 is 32767, but full scale is from -1 to 1"),
        ("audio.sound_from_samples('s', { 0 }, { channels = 2 })", "an even number of samples, not 1"),
        ("audio.sound_from_samples('s', { 0 }, { rate = 0 })", "rate must be from 1 to 768000, not 0"),
        ("for i = 1, 99 do audio.bus('b' .. i) end", 'there can be 64 buses, and "b64" would be one more'),
    ],
)
def test_a_mistake_is_named(game, code, message):
    error = game.error(script({1: code}), files=FILES)
    assert error.startswith("molt: error: main.lua:3: ") and message in error


def test_a_top_level_may_load_a_sound_but_not_play_it(game):
    error = game.error("local tone = molt.audio.sound('tone.wav')\nmolt.audio.play(tone)", files=FILES)
    assert error.startswith("molt: error: main.lua:2: audio.play") and "init" in error


def test_the_file_is_whole_when_the_game_fails(game):
    game.error(
        script({1: "audio.play('flat.wav')", 4: "error('no')"}),
        "--audio-out",
        "a/b.wav",
        files=FILES,
        frames=9,
    )
    assert read_wav(game.base / "a/b.wav")[0] == [0.5] * 3 * STEP


def test_a_file_that_cannot_be_written_is_an_error(game):
    assert f"{game.path}: can't be written: Is a directory" in game.error(
        "return {}", "--audio-out", game.path
    )


def test_the_sound_can_go_down_a_pipe(game):
    hear(game, {1: "audio.play('tone.wav')"}, 3)
    command = [MOLT, "run", game.path, "--headless", "--frames", "3", "--audio-out", "/dev/stdout"]
    piped = subprocess.run(command, env=game.env, capture_output=True, timeout=PATIENCE, check=True).stdout
    assert piped[44:] == (game.base / "out.wav").read_bytes()[44:]


@pytest.mark.parametrize("seed", range(3))
def test_random_play_reads_the_same_whether_or_not_it_is_mixed(game, seed):
    """With extreme values throughout, so it also shows that none crashes or hangs the mixer."""
    pick = random.Random(seed).choice
    sounds = ["'tone.wav'", "'long.flac'", "one", "slow", "fast"]
    pitches, times = [0.01, 0.7, 1, 16], [0, 1e-300, 0.01, 0.99, 1e300]

    def change():
        options = f"{{ pitch = {pick(pitches)}, position = {pick(times)}, loop = {pick(['true', 'false'])} }}"
        return pick(
            [f"v = audio.play({pick(sounds)}, {options})"] * 3
            + [f"v.pitch = {pick(pitches)}", f"v.position = {pick(times)}", "v.loop = not v.loop"]
            + ["v:pause()", "v:resume()", f"v:stop({pick(times)})", f"v:fade(16, {pick(times)})"]
        )

    top = """local one = audio.sound_from_samples('one', { 1 })
             local slow = audio.sound_from_samples('slow', { 1, -1 }, { rate = 1 })
             local fast = audio.sound_from_samples('fast', { 1, -1, 16, 0 }, { rate = 768000, channels = 2 })"""
    cues = {1: "v = audio.play(one)", **{frame: f"{change()} {change()}" for frame in range(2, 90)}}
    files = {**FILES, "long.flac": encode([0.25] * 600_000, "flac", 384_000, tags=["LOOPLENGTH=3"])}
    show = "print(v.playing, v.position, v.volume, audio.voice_count())"
    heard = listen(game, cues, 90, files, top=top, update=show)
    assert peak(heard.left) > 0.9
    assert game.output(frames=90) == heard.said
