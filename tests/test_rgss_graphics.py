"""Graphics: frames, fades, transitions, and the picture in each host."""

import pytest
from harness import Running
from PIL import Image
from rpg import MOLT_RGSS, every_version
from scenery import BLACK, BLUE, GREEN, RED, assert_near, assert_picture, numbered, scene, shots
from xserver import eventually

# A red screen is frozen, and a blue one is behind it.
FROZEN = """
Graphics.resize_screen(16, 4)
old = box(16, 4, RED)
Graphics.freeze
old.bitmap.fill_rect(old.bitmap.rect, Color.new(*BLUE))
"""

HALVES = """
Graphics.resize_screen(40, 30)
box(20, 30, RED)
box(20, 30, GREEN, x: 20)
"""


@every_version
def test_each_version_has_its_own_functions_and_defaults(rpg, version):
    script = """
        puts %i[update freeze transition frame_reset wait fadein fadeout brightness snap_to_bitmap width height
                resize_screen play_movie].count { |name| Graphics.singleton_methods.include?(name) }
        puts Graphics.frame_rate, [0, 75, 999].map { |rate| Graphics.frame_rate = rate; Graphics.frame_rate }
        Graphics.transition
        Graphics.update
        puts Graphics.frame_count
        Graphics.frame_count = 100
        Graphics.freeze
        Graphics.transition
        puts Graphics.frame_count
        """
    count, rate, frames = {1: (4, 40, 108), 2: (12, 60, 110), 3: (13, 60, 110)}[version]
    assert list(map(int, rpg.output(script, version=version))) == [count, rate, 10, 75, 120, 1, frames]


def test_frames_counts_every_frame_shown(rpg):
    script = """
        Graphics.wait(2)
        Graphics.fadeout(2)
        Graphics.frame_count = 50
        loop { puts Graphics.frame_count; Graphics.update }
        """
    assert rpg.output(script, "--frames", 7) == ["50", "51", "52"]


def test_headless_frames_keep_to_no_clock(rpg):
    """At its rate, this would take over a quarter of an hour."""
    script = scene(
        "box(9, 9, RED); Graphics.frame_rate = 10; Graphics.wait(10_000); puts Graphics.frame_count"
    )
    assert rpg.output(script) == ["10000"]


def test_a_capture_is_the_last_frame_shown_whatever_follows(rpg):
    script = """
        bitmap = box(1, 1, RED).bitmap
        Graphics.update
        bitmap.fill_rect(bitmap.rect, Color.new(*BLUE))
        puts Graphics.snap_to_bitmap.get_pixel(0, 0).blue
        """
    assert rpg.capture(scene(script)).getpixel((0, 0)) == RED


def test_brightness_dims_a_snapshot(rpg):
    script = """
        box(1, 1, WHITE)
        [51, -9, 999].each { |level| Graphics.brightness = level; shot }
        Graphics.fadeout(0); shot
        Graphics.fadein(3); shot
        """
    assert [image.getpixel((0, 0))[0] for image in shots(rpg, script)] == [51, 0, 255, 0, 255]


@pytest.mark.parametrize(
    ("script", "frame", "color"),
    [
        ("Graphics.freeze; Graphics.update", 1, RED),
        ("Graphics.transition(5)", 1, (204, 0, 51)),
        ("Graphics.transition(5, nil)", 5, BLUE),
        ("Graphics.fadeout(5)", 2, (153, 0, 0)),
        ("Graphics.brightness = 0; Graphics.transition(0); Graphics.update", 1, BLUE),
        ("Graphics.transition(0); Graphics.fadeout(1); Graphics.fadein(5)", 3, (0, 0, 102)),
    ],
)
def test_freezes_fades_and_transitions(rpg, script, frame, color):
    assert_near(rpg.capture(scene(FROZEN + script), "--capture-frame", frame).getpixel((3, 2)), color)


@pytest.mark.parametrize("vague", [0, 64])
def test_a_mask_lets_the_new_picture_in_where_it_is_darkest(rpg, vague):
    mask = Image.frombytes("L", (16, 1), bytes(range(0, 256, 16)))
    script = scene(f"{FROZEN}Graphics.transition(5, 'Graphics/Wipe', {vague})")
    image = rpg.capture(script, "--capture-frame", 2, files={"Graphics/wipe.png": mask})
    old = [min(max((x * 16 / 255 - 0.4) / (max(vague, 1) / 256), 0), 1) for x in range(16)]
    assert_picture(image, lambda x, _: (255 * old[x], 0, 255 * (1 - old[x])), 1)


def test_bad_requests_are_errors_and_a_movie_is_a_warning(rpg):
    script = """
        failure { Graphics.resize_screen(0, 5) }
        failure { Graphics.resize_screen(5, 100_000) }
        Graphics.freeze
        failure { Graphics.transition(5, 'missing') }
        Graphics.play_movie('Movies/intro')
        puts Graphics.width, Graphics.frame_count
        """
    result = rpg.run(scene(script))
    kinds = [line.split(": ")[0] for line in result.stdout.splitlines() if not line.startswith(" ")]
    assert kinds == ["ArgumentError", "ArgumentError", "Errno::ENOENT", "544", "0"]
    assert result.returncode == 0
    assert "Movies/intro: Molt doesn't play movies" in result.stderr


def test_no_ractor_reaches_the_engine(rpg):
    script = "puts Ractor.new { Graphics.update rescue $!.class }.take, Graphics.frame_count"
    assert rpg.output(script) == ["Ractor::UnsafeError", "0"]


def test_the_first_frame_may_come_from_a_fiber_or_a_thread(rpg):
    script = """
        box(1, 1, RED)
        Fiber.new { Graphics.freeze; Graphics.transition(2) }.resume
        Thread.new { box(1, 1, GREEN, angle: 360); Graphics.update }.join
        """
    assert rpg.capture(scene(script), "--backend", "gl").getpixel((0, 0)) == GREEN


def test_f12_starts_the_main_block_again_on_a_clean_screen(rpg):
    rpg.folder.write("keys.replay", "molt-replay 1\n3 key down f12\n9 key up f12\n")
    script = """
        rgss_main do
          puts "#{Graphics.frame_count} #{Graphics.brightness} #{$kept.map(&:disposed?)}"
          box(1, 1, RED, Viewport.new, x: $kept.size)
          Graphics.wait(20) if $kept.size == 2
          Graphics.freeze
          Graphics.fadeout(20) if $kept.size == 1
        end
        """
    flags = ["--replay", rpg.folder.path / "keys.replay"]
    assert rpg.output(scene(script), *flags) == ["0 255 []", "3 255 [true]"]
    assert rpg.capture(scene(script), *flags).getbbox() == (1, 0, 2, 1)


def test_whole_multiples_keep_pixels_square(rpg):
    script = scene("Graphics.resize_screen(8, 6); sprite(numbered(8, 6)); Graphics.update")
    image = rpg.capture(script, "--size", "20x12", "--pixel-ratio", 2)
    assert image.size == (40, 24)
    assert_picture(image, lambda x, y: 4 <= x < 36 and numbered((x - 4) // 4, y // 4))


@pytest.mark.parametrize("width", [20, 4, 2])
def test_other_sizes_show_the_mean_of_what_each_pixel_covers(rpg, width):
    script = "Graphics.resize_screen(8, 8); 4.times { |i| box(1, 8, WHITE, x: i * 2) }; Graphics.update"
    image = rpg.capture(scene(script), "--size", f"{width}x{width}")
    lit = [sum((x * 8 + i) // width % 2 == 0 for i in range(8)) / 8 for x in range(width)]
    assert_picture(image, lambda x, _: [255 * lit[x]] * 3, 2)


def command(rpg, script):
    rpg.folder.write("script.rb", scene(script))
    return [rpg.folder.path, "--script", rpg.folder.path / "script.rb", "--rgss", "3"]


def start(rpg, script, *flags):
    rpg.folder.started.append(Running(rpg.folder, [*command(rpg, script), *flags], MOLT_RGSS))
    return rpg.folder.started[-1]


def test_a_window_follows_the_screen_and_the_picture_follows_the_window(rpg, x):
    start(rpg, HALVES.replace("40, 30", "400, 300") + "box(400, 300, BLUE, z: -1); loop { Graphics.update }")
    eventually(lambda: x.grab((600, 600)).getbbox(), (0, 0, 400, 300))
    window = x.do("getwindowfocus")
    x.do(f"windowsize {window} 1000 600")
    row = lambda: [x.pixel(at, 59) for at in (99, 100, 139, 140, 179, 180, 899, 900)]  # noqa: E731
    eventually(row, [BLACK, RED, RED, GREEN, GREEN, BLUE, BLUE, BLACK])
    x.do("key alt+Return")
    eventually(lambda: x.grab((1024, 768)).getbbox(), (0, 0, 1024, 768))


def test_frames_in_real_time_never_come_early(rpg):
    script = """
        clock = -> { File.write('mark', ''); File.mtime('mark') }
        Graphics.frame_rate = 20
        Graphics.update
        before = clock.call
        Graphics.frame_reset
        Graphics.wait(8)
        puts clock.call - before > 0.25
        """
    assert rpg.output(script, "--watch") == ["true"]


def test_a_terminal_shows_the_picture(rpg, tmux):
    words = " ".join(map(str, [MOLT_RGSS, *command(rpg, HALVES + "loop { Graphics.update }"), "--terminal"]))
    tmux.shell(f"COLORTERM=truecolor {words}")
    tmux.wait_until(lambda screen: -1 < screen.find("2;255;0;0") < screen.find("2;0;255;0"), colors=True)
    tmux.keys("C-c")
    assert tmux.exit_code() == 0
