"""Sound in a real window, on SDL's stand-ins for a device, on a sound server, and under time travel."""

import signal
import subprocess
import tempfile
from array import array

import pytest
from drawing import scene
from harness import require_tool
from sounding import RATE, difference, encode, read_wav, sine, steepest
from xserver import eventually

# Each sample of the music is its own position in seconds, over 20.
MUSIC = encode([i / RATE / 20 for i in range(15 * RATE)])
PLAYER = """
    local v
    function game.init() v = molt.audio.play("a", { loop = true, position = %s }) end
    function game.update()
      print("state", molt.frame(), v.position)
      if input.pressed("e") then error("asked to") end
    end
    """


@pytest.fixture
def x(server, game):
    game.env |= {
        "DISPLAY": server.name,
        "SDL_AUDIO_DRIVER": "disk",
        "SDL_AUDIO_DISK_OUTPUT_FILE": str(game.base / "device.raw"),
    }
    return server


def play(game, x, *flags, position=0, sound=MUSIC, settings=""):
    running = game.start(
        scene("", (64, 64), PLAYER % position, settings), *flags, files={"a": sound}, headless=False
    )
    running.state()
    x.focused("Molt")
    return running


def device(game):
    """The left of what it has been sent so far, with a leading 0."""
    data = (game.base / "device.raw").read_bytes()
    return [0, *array("f", data[: len(data) // 8 * 8])[::2]]


def until_sounding(game, sounding):
    eventually(lambda: device(game)[-1] > 0.01 if sounding else not any(device(game)[-2000:]), True)


def test_a_device_gets_the_sound_whole(game, x):
    tone = [0.25 + sample for sample in sine(440, 0.3, 0.2)]
    main = "return { main = function() molt.audio.play('a') molt.wait(1e9) end }"
    running = game.start(main, files={"a": encode(tone)}, headless=False)
    eventually(lambda: (game.base / "device.raw").exists() and any(device(game)), True)
    until_sounding(game, False)
    assert running.stop() == 0
    assert difference([sample for sample in device(game) if sample], tone) < 1e-6


def test_sound_stops_for_a_pause_an_error_a_restart_and_the_end_without_a_click(game, x):
    running = play(game, x, position=10)
    for stop, go_on in [("F2", "F2"), ("e", "F5")]:
        until_sounding(game, True)
        x.tap(stop)
        until_sounding(game, False)
        x.tap(go_on)
    until_sounding(game, True)
    x.tap("F5")
    running.wait_for("asked to")
    running.wait_for("state\t1\t")
    running.wait_for("state\t1\t")
    running.wait_for("state\t9\t")
    until_sounding(game, True)
    assert running.stop() == 0
    assert device(game)[-1] == 0 and steepest(device(game)) < 0.003


def test_after_a_rewind_music_goes_on_from_where_it_was_then(game, x):
    running = play(game, x, "--audio-out", game.base / "out.wav", position=5, settings="rate = 2")
    x.tap("F2", *["F3"] * 12)
    running.wait_for("state\t13\t")
    x.tap("F7")
    frame = int(running.wait_for("went back").split()[5])
    x.tap("F3")
    assert running.state() == [str(frame + 1), f"{5 + frame / 2:g}"]
    running.stop()
    left, _ = read_wav(game.base / "out.wav")
    assert len(left) == (frame + 10 + 1) * RATE // 2, "nothing is written while the past is simulated"
    assert (
        left[-1] * 20 == pytest.approx(5 + (frame + 1) / 2, abs=0.001)
        and steepest(left[: -RATE // 4]) < 0.003
    )


@pytest.mark.parametrize(
    ("variable", "value", "warns"),
    [
        ("SDL_AUDIO_DRIVER", "dummy", False),
        ("SDL_AUDIO_DRIVER", "none-such", True),
        ("SDL_AUDIO_DISK_OUTPUT_FILE", ".", True),  # it can't be opened
        ("SDL_AUDIO_DISK_OUTPUT_FILE", "/dev/full", False),  # it fails in use, which SDL takes for unplugging
    ],
)
def test_a_game_reads_the_same_with_a_device_without_one_and_when_it_goes(game, x, variable, value, warns):
    headless = game.output(scene("", (64, 64), PLAYER % 14.8), files={"a": MUSIC}, frames=30)
    result = game.molt("run", game.path, "--frames", 30, env={**game.env, variable: value})
    assert (result.returncode, result.stdout.splitlines()) == (0, headless)
    assert result.stderr.count("there is no audio device") == warns


def test_the_device_and_the_decoder_wait_until_they_are_needed(game, x):
    def uses(main, *flags):
        game.write_all(main, {"a": MUSIC})
        result = game.molt("run", game.path, "--frames", 2, *flags, env={**game.env, "LD_DEBUG": "libs"})
        assert result.returncode == 0
        return (game.base / "device.raw").exists(), "molt_sound" in result.stderr

    playing = "return { init = function() molt.audio.play(%s) end }"
    assert uses("return {}") == (False, False)
    assert uses(playing % "'a'", "--headless", "--watch") == (False, True)
    assert uses(playing % "molt.audio.sound_from_samples('s', { 1 })") == (True, False)


class SoundServer:
    """A PulseAudio of the test's own. Its first module is a device, and like a desktop's it never has none."""

    def __init__(self, folder):
        self.socket, self.process = f"{folder}/socket", None
        self.env = {"PULSE_SERVER": f"unix:{self.socket}", "HOME": folder, "XDG_RUNTIME_DIR": folder}

    def start(self):
        modules = [
            "null-sink norewinds=1",
            "always-sink",
            f"native-protocol-unix socket={self.socket} auth-anonymous=1",
        ]
        flags = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"-Lmodule-{name}" for name in modules)]
        self.process = subprocess.Popen(["pulseaudio", *flags], env=self.env, stderr=subprocess.DEVNULL)
        eventually(lambda: bool(self.ask("info")), True)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def ask(self, *words):
        return subprocess.run(["pactl", *words], env=self.env, capture_output=True, text=True).stdout

    def wait_for_sound_on(self, sink):
        eventually(lambda: self.ask("list", "short", "sink-inputs").split()[1:2], [str(sink)])


@pytest.fixture
def pulse(game, x):
    require_tool("pulseaudio")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        sound = SoundServer(folder)
        game.env |= {**sound.env, "SDL_AUDIO_DRIVER": "pulseaudio"}
        yield sound
        sound.kill()


def test_sound_follows_a_server_that_comes_late_loses_its_device_and_restarts(game, x, pulse):
    running = game.start(scene("", (64, 64), PLAYER % 0), files={"a": MUSIC}, headless=False)
    running.wait_for("there is no audio device")
    pulse.start()
    pulse.wait_for_sound_on(0)
    pulse.ask("unload-module", "0")
    pulse.wait_for_sound_on(1)
    pulse.kill()
    pulse.start()
    pulse.wait_for_sound_on(0)
    assert running.stop() == 0


def test_a_game_goes_on_and_can_end_while_the_server_hangs(game, x, pulse):
    pulse.start()
    running = play(game, x)
    pulse.wait_for_sound_on(0)
    pulse.process.send_signal(signal.SIGSTOP)
    x.tap("F5")
    running.wait_for("state\t1\t")
    running.wait_for("state\t30\t")
    assert running.stop() == 0
