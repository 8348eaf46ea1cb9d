"""A real window, driven by real key presses."""

import random
import subprocess

import pytest
from drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    YELLOW,
    backend_flags,
    both_backends,
    corners,
    near,
    quarters,
    scene,
)
from goldens import check_golden
from harness import MOLT, PATIENCE
from PIL import Image
from xserver import SCREEN, XServer, eventually


def play(game, x, update="", *flags, draw="gfx.clear(0x0000ff)", size=(200, 100), top="", settings=""):
    """Starts a game that is ready for input. Its window's id is `window`."""
    top = f"{top} function game.update() if molt.frame() == 2 then print('ready') end {update} end"
    running = game.start(scene(draw, size, top, settings), *flags, headless=False)
    running.wait_for("ready")
    running.window = x.focused("Molt")
    return running


def said_so_far(x, running):
    """Marks the end with a click, since a key would overtake clicks that the window manager is holding."""
    x.tap(2)
    return running.until("the end")[:-1]


END = "if input.pressed('mouse:middle') then print('the end') end"
SIZES = "print('size', table.concat({ molt.window.size() }, 'x'), molt.window.fullscreen())"


def test_keys_go_by_their_names(game, x):
    keys = {
        "left": "Left",
        "enter": "Return",
        "space": "space",
        "a": "a",
        "0": "0",
        "f1": "F1",
        "page_down": "Next",
    }
    keys |= {"left_shift": "Shift_L", "slash": "slash", "keypad_enter": "KP_Enter", "backspace": "BackSpace"}
    update = "".join(f"if input.pressed('{name}') then print('{name}') end " for name in keys) + END
    running = play(game, x, update)
    x.do("key --delay 0", *keys.values())
    assert said_so_far(x, running) == list(keys)


def test_a_held_key_is_pressed_once_and_down_until_released(game, x):
    update = """
        print("state", input.pressed("go"), input.down("go"), input.released("go"), input.axis("left", "go"))
    """
    running = play(game, x, update, top="input.bind('go', { 'right', 'mouse:right' })")
    for press, release in (("keydown Right", "keyup Right"), ("mousemove 9 9 mousedown 3", "mouseup 3")):
        x.do(press)
        assert running.wait_for("state\ttrue") == "state\ttrue\ttrue\tfalse\t1"
        assert [running.state() for _ in range(5)] == [["false", "true", "false", "1"]] * 5
        x.do(release)
        assert running.wait_for("\ttrue\t0") == "state\tfalse\tfalse\ttrue\t0"
        assert running.state() == ["false", "false", "false", "0"]


@pytest.mark.parametrize(("rate", "taps", "split"), [(60, 40, False), (10, 10, False), (10, 10, True)])
def test_the_shortest_taps_are_never_lost_or_doubled(game, x, rate, taps, split):
    """A step may `split` the first, and then the next step has its release and the second's press."""
    update = """
        for _, name in ipairs({ "a", "mouse:left" }) do
          local pressed, released, was_held = input.pressed(name), input.released(name), held[name]
          if released and was_held then print("released", name) end
          if pressed then print("pressed", name, input.down(name)) end
          if released and not was_held then print("released", name) end
          if pressed ~= released then held[name] = pressed end
        end
    """
    running = play(game, x, update + END, top="local held = {}", settings=f"rate = {rate}")
    said = []
    if split:
        x.do("keydown a")
        said = running.until("pressed")
    x.tap(*["a"] * taps, *[1] * taps)
    said += said_so_far(x, running)
    for name in ("a", "mouse:left"):
        assert [line for line in said if f"\t{name}" in line] == [
            f"pressed\t{name}\ttrue",
            f"released\t{name}",
        ] * taps


def test_text_and_the_wheel(game, x):
    update = """
        local right, up = input.wheel()
        typed, across, along = typed .. input.text(), across + right, along + up
        if input.pressed("mouse:middle") then print("state", typed, across, along) end
    """
    running = play(game, x, update, top="local typed, across, along = '', 0, 0")
    x.do("type", "Hi, box 42!")
    x.tap(4, 4, 4, 5, 7, 2)
    assert running.state() == ["Hi, box 42!", "1", "2"]


CLICKS = "if input.pressed('mouse:left') then print('state', input.mouse()) end"


@pytest.mark.parametrize(
    ("aspect", "ratio", "expected"),
    [("fit", 1, [50, -20]), ("fit", 2, [50, -20]), ("fill", 1.5, [75, 15]), ("adaptive", 2, [100, 60])],
)
def test_a_click_is_where_it_was_made_in_game_units(game, x, aspect, ratio, expected):
    flags = ("--size", "400x400", "--pixel-ratio", ratio)
    running = play(game, x, CLICKS, *flags, settings=f"aspect = '{aspect}', rate = 10")
    x.do("mousemove 100 60 mousedown 1 mouseup 1 mousemove 300 300")
    assert [float(word) for word in running.state()] == expected


@both_backends
def test_the_screen_shows_exactly_what_is_captured(game, x, backend):
    draw = """
        for i = 0, 255 do gfx.rect(i, 0, 1, 50, i << 16 | (255 - i) << 8 | i * 7 % 256) end
        gfx.circle(30, 70, 20, 0xff8040, 0.5) gfx.text("Molt", 70, 60)
    """
    flags = ("--size", "301x133", *backend_flags(backend))
    expected = game.capture(scene(draw, (256, 100)), *flags).tobytes()
    running = play(game, x, "", *flags, "--capture", game.base / "capture.png", draw=draw, size=(256, 100))
    eventually(lambda: x.grab((301, 133)).tobytes(), expected)
    assert running.stop() == 0 and game.captured().tobytes() == expected


@both_backends
def test_rapid_resizing_from_one_pixel_to_more_than_a_texture_holds(game, x, backend):
    running = play(game, x, SIZES, *backend_flags(backend))
    sizes = random.Random(1)
    for _ in range(40):
        width, height = sizes.choice([1, 2, 17, 333, 900]), sizes.choice([1, 3, 240, 700])
        x.do(f"windowsize {running.window} {width} {height}")
    for width, height in ((1, 1), (20000, 9)):
        x.do(f"windowsize {running.window} {width} {height}")
        running.wait_for(f"\t{width}x{height}")
    x.do(f"windowsize {running.window} 300 300")
    running.wait_for("300x300")
    eventually(lambda: x.grab((300, 300)).getbbox(), (0, 75, 300, 225))
    assert running.stop() == 0 and all(line.startswith(("size", "ready")) for line in running.seen)


@both_backends
def test_a_minimised_game_updates_without_drawing_and_comes_back(game, x, backend):
    update = "undrawn = undrawn + 1 if undrawn == 30 then color = 0x00ff00 print('unseen') end"
    draw = "undrawn = 0 gfx.clear(color)"
    running = play(
        game, x, update, *backend_flags(backend), draw=draw, top="local undrawn, color = 0, 0xff0000"
    )
    eventually(lambda: x.pixel(50, 50), RED)
    x.do(f"windowminimize {running.window}")
    running.wait_for("unseen")
    x.do(f"windowactivate {running.window}")
    eventually(lambda: x.pixel(50, 50), GREEN)


def test_fullscreen_by_key_and_by_call(game, x):
    update = (
        f"{SIZES} if input.pressed('f') then molt.window.set_fullscreen(not molt.window.fullscreen()) end"
    )
    running = play(game, x, update)
    for key in ("F11", "f"):
        x.do("key", key)
        running.wait_for("{}x{}\ttrue".format(*SCREEN))
        eventually(lambda: x.grab(SCREEN).getbbox(), (0, 128, 1024, 640))
        x.do("key", key)
        running.wait_for("200x100\tfalse")


@pytest.mark.parametrize(("scale", "ratio"), [(1.5, 1.5), (3, 2)])
def test_a_dense_display_changes_only_the_pixel_ratio_and_caps_it(game, x, scale, ratio):
    game.env["SDL_VIDEO_X11_SCALING_FACTOR"] = str(scale)
    update = f"""
        {CLICKS}
        if input.pressed('a') then print('state', molt.window.pixel_ratio(), molt.window.size()) end
    """
    running = play(game, x, update, "--capture", game.base / "capture.png", settings="aspect = 'adaptive'")
    x.do("key a")
    assert running.state() == [str(ratio), "200", "100"]
    x.do(f"mousemove {40 * scale:.0f} {20 * scale:.0f} click 1")
    assert running.state() == ["40", "20"]
    eventually(lambda: x.grab(SCREEN).getbbox(), (0, 0, 200 * scale, 100 * scale))
    assert running.stop() == 0 and game.captured().size == (200 * ratio, 100 * ratio)


def test_an_edit_retitles_and_resizes_the_window(game, x):
    running = play(game, x, SIZES)
    running.reload("width = 200", "title = 'Zoë', width = 320")
    running.wait_for("320x100")
    assert x.focused("Zoë") == running.window


def test_a_window_that_an_edit_enlarges_stays_on_the_screen(game, x):
    running = play(game, x, SIZES)
    x.do(f"windowmove --sync {running.window} 800 0")
    running.reload("width = 200", "width = 600")
    eventually(lambda: x.pixel(SCREEN[0] - 590, 50), BLUE)


def test_f5_starts_the_game_again(game, x):
    update = "if input.pressed('a') then score = score + 1 print('state', score) end"
    running = play(game, x, update, top="local score = 0")
    x.tap("a", "a")
    assert [running.state(), running.state()] == [["1"], ["2"]]
    x.do("key F5")
    running.wait_for("ready")
    x.do("key a")
    assert running.state() == ["1"]


def test_f6_restarts_a_task_that_is_inside_an_edited_function(game, x):
    top = "\nfunction game.main()\n while true do print('state', 'old') molt.next_frame() end\nend\n"
    running = play(game, x, top=top, size=(640, 360))
    running.reload("'old'", "'new'")
    assert running.state() == ["old"]
    eventually(lambda: x.pixel(320, 344) == BLUE, False)
    check_golden(x.grab((640, 360)), "notice_stale_task")
    x.do("key F6")
    running.wait_for("state\tnew")
    eventually(lambda: x.pixel(320, 344), BLUE)


def test_closing_the_window_ends_the_game_properly(game, x):
    running = play(game, x, top="function game.quit() print('goodbye') end")
    x.do("key alt+F4")
    running.wait_for("goodbye")
    assert running.process.wait(PATIENCE) == 0


def test_losing_the_display_is_a_failure_and_no_crash(game, tmp_path):
    """Not on GL: Mesa 22's software driver spins for ever if the server goes in the middle of a frame."""
    with XServer(tmp_path) as x:
        game.env["DISPLAY"] = x.name
        running = play(game, x)
        x.unplug()
        assert running.process.wait(PATIENCE) == 1


def test_with_no_display_the_error_points_to_headless(game):
    game.write("main.lua", "return {}")
    result = game.molt("run", game.path)
    assert result.returncode == 1 and "--headless" in result.stderr


def test_the_error_screen_lies_over_the_last_good_frame_until_a_fix(game, x):
    draw = """
        gfx.clear(0x0000ff) if broken then gfx.clear(0xff0000) error('broken') end
        gfx.rect(0, 0, 8, 400, 0x00ff00)
    """
    update = "broken = broken or input.pressed('a')"
    running = play(game, x, update, draw=draw, top="local broken", size=(400, 300))
    x.do("key a")
    running.wait_for("molt: error: ")

    def veiled(color):
        return near(
            [(level * 105 + veil * 150) / 255 for level, veil in zip(color, (13, 15, 23), strict=True)]
        )

    eventually(lambda: [x.pixel(4, 4), x.pixel(390, 4)], [veiled(GREEN), veiled(BLUE)])
    x.do(f"windowsize {running.window} 800 700")
    eventually(
        lambda: [x.pixel(12, 4), x.pixel(12, 60), x.pixel(790, 60)],
        [veiled(BLACK), veiled(GREEN), veiled(BLUE)],
    )
    running.reload("if broken then", "if false then")
    eventually(lambda: x.pixel(400, 300), BLUE)


BROKEN = """
    local gfx, game, enemies = molt.gfx, {}, { { name = "wasp" } }
    local function chase(enemy)
      enemy.x = enemy.x + 1
    end
    function game.update()
      if molt.frame() > 30 then chase(enemies[1]) end
    end
    function game.draw()
      gfx.clear(0x24406a)
      for i = 0, 9 do gfx.circle(i * 71, 180 + 150 * math.sin(i), 40, 0x73e3c0) end
      gfx.text("SCORE 1200", 16, 8, { size = 32 })
    end
    return game
"""


@pytest.mark.parametrize("size", ["640x360", "240x160"])
def test_the_look_of_the_error_screen_and_a_refused_save(game, size):
    running = game.start(BROKEN, "--size", size, "--capture", game.base / "capture.png")
    running.wait_for("molt: error: ")
    if size != "240x160":
        running.edit("enemy.x + 1", "(enemy.x or 0 + 1")
        running.refused()
    running.stop()
    check_golden(game.captured(), f"error_{size}")


def test_the_viewer_follows_saves_zooms_pans_and_closes(game, x):
    game.write("a.png", quarters((8, 8)))
    with subprocess.Popen(
        [MOLT, "view", game.path / "a.png"], env=game.env, stderr=subprocess.DEVNULL
    ) as viewer:
        try:
            x.focused("a.png (8×8)")
            eventually(lambda: corners(x.grab((480, 480))), [RED, GREEN, BLUE, YELLOW])
            game.write("a.png", Image.new("RGB", (4, 2), RED))
            x.focused("a.png (4×2)")
            eventually(lambda: x.grab((480, 480)).getbbox(), (0, 120, 480, 360))
            x.do("mousemove 0 120 click 5")
            eventually(lambda: x.grab((480, 480)).getbbox(), (0, 120, 384, 312))
            x.do("mousedown 1 mousemove 20 150 mouseup 1")
            eventually(lambda: x.grab((480, 480)).getbbox(), (20, 150, 404, 342))
            x.do("key space")
            eventually(lambda: x.grab((480, 480)).getbbox(), (0, 120, 480, 360))
            x.do("key Escape")
            assert viewer.wait(PATIENCE) == 0
        finally:
            viewer.kill()
