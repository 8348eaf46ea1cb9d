"""RGSS's Input and Mouse."""

import random

import pytest
from harness import Running
from rpg import MOLT_RGSS, every_version
from xserver import SCREEN, eventually

NUMBERS = {"DOWN": 2, "LEFT": 4, "RIGHT": 6, "UP": 8, "SHIFT": 21, "CTRL": 22, "ALT": 23}
NUMBERS |= dict(zip("ABCXYZLR", range(11, 19), strict=True)) | {f"F{n}": 20 + n for n in range(5, 10)}


def play(rpg, lines, script, **options):
    replay = "\n".join(["molt-replay 1", *lines, ""])
    return rpg.output(script, "--replay", "game/keys", "--size", "8x8", files={"keys": replay}, **options)


def each_frame(frames, code):
    return f"1.upto({frames}) {{ |frame| Graphics.update; Input.update; {code} }}"


@every_version
def test_each_key_is_its_buttons_by_constant_symbol_and_number(rpg, version):
    xp = version == 1
    keys = {name: name.upper() for name in ("down", "left", "right", "up", "f5", "f6", "f7", "f8", "f9")}
    keys |= {"keypad_2": "DOWN", "right_shift": "A SHIFT", "left_ctrl": "CTRL", "left_alt": "ALT"}
    keys |= {"escape": "B", "x": "B", "keypad_0": "B", "space": "C", "enter": "C", "m": ""}
    keys |= {"z": "A" if xp else "C", "c": "C" if xp else "", "a": "X", "s": "Y", "d": "Z"}
    keys |= {"q": "L", "page_up": "L", "w": "R", "page_down": "R"}
    pad = {"a": "C", "b": "B", "x": "A", "y": "X", "left_shoulder": "L", "right_shoulder": "R", "up": "UP"}
    events = [(f"key down {key}", f"key up {key}") for key in keys]
    events += [(f"pad 2 down {name}", f"pad 2 up {name}") for name in pad]
    events += [("pad move left_stick_left 0.9", "pad move left_stick_left 0.1")]
    lines = [f"{2 * i + 1 + late} {pair[late]}" for i, pair in enumerate(events) for late in (0, 1)]
    script = f"""
        NUMBERS = {{ {", ".join(f"{name}: {number}" for name, number in NUMBERS.items())} }}
        raise 'constants' unless NUMBERS.all? {{ |name, n| Input.const_get(name) == {"name" if version == 3 else "n"} }}
        raise 'strangers' if [:NONE, 0, 99, nil, 'C'].any? {{ |key| Input.press?(key) }}
        def down
          by_name = NUMBERS.keys.select {{ |name| Input.trigger?(name) }}
          raise 'numbers' unless by_name == NUMBERS.keys.select {{ |name| Input.press?(NUMBERS[name]) }}
          by_name.sort.join(' ')
        end
        {each_frame(len(lines), "puts down")}
    """
    said = play(rpg, lines, script, version=version)
    assert said[::2] == [*keys.values(), *pad.values(), "LEFT"]
    assert not any(said[1::2])


@pytest.mark.parametrize(("version", "wanted"), [(1, [1, 16, 20, 24, 28, 32]), (3, [1, 24, 30])])
def test_the_last_button_pressed_repeats(rpg, version, wanted):
    script = each_frame(45, "puts frame if Input.repeat?(Input::DOWN)")
    assert play(rpg, ["1 key down down", "33 key down x"], script, version=version) == [*map(str, wanted)]


def test_directions_follow_any_run_of_arrows(rpg):
    chance, held, lines, wanted = random.Random(7), [], [], []
    for frame in range(1, 151):
        key = chance.choice(["down", "left", "right", "up"])
        lines.append(f"{frame} key {'up' if key in held else 'down'} {key}")
        held.remove(key) if key in held else held.append(key)
        x, y = ("right" in held) - ("left" in held), 3 * (("up" in held) - ("down" in held))
        straight = (x if held[-1] in ("left", "right") else y) if x and y else x + y
        wanted.append(f"{straight and 5 + straight} {(x or y) and 5 + x + y}")
    assert play(rpg, lines, each_frame(150, "puts [Input.dir4, Input.dir8].join(' ')")) == wanted


def test_a_press_is_seen_once_however_often_the_game_looks(rpg):
    script = """
        def look(name) = (Input.update; puts "#{name} #{Input.trigger?(:C)} #{Input.press?(:C)}")
        Graphics.update
        puts Input.press?(:C)
        look 'instant tap'; look 'again'
        Graphics.wait(3); look 'tap between looks'
        Graphics.wait(16); look 'stale tap'
        Graphics.wait(10); look 'long hold'
        Graphics.wait(1); look 'second key'
        Graphics.wait(9); look 'alt and enter'
        Input.update until Input.trigger?(:B)
    """
    lines = ["1 key down z", "1 key up z", "2 key down z", "3 key up z", "5 key down z", "6 key up z"]
    lines += ["21 key down z", "31 key down space", "32 key up z", "32 key up space"]
    lines += ["39 key down left_alt", "40 key down enter", "40 key up left_alt", "42 key down x"]
    assert play(rpg, lines, script) == [
        "false",
        "instant tap true true",
        "again false false",
        "tap between looks true true",
        "stale tap false false",
        "long hold true true",
        "second key false true",
        "alt and enter false false",
    ]


def test_the_mouse_clicks_drags_and_scrolls(rpg):
    script = """
        1.upto(41) do |frame|
          Graphics.update; Mouse.update
          Mouse.set_position(7, 8.5) if frame == 9
          seen = %w[down? up? double? press? move?].product(%w[LEFT RIGHT X2]).select do |ask, button|
            Mouse.send(ask, Mouse.const_get(button))
          end
          raise 'strangers' if [0, 6, -1].any? { |button| Mouse.press?(button) }
          puts [Mouse.x, Mouse.y, Mouse.scroll_x, Mouse.scroll_y, *seen].join(' ') if frame < 11 || frame == 41
        end
    """
    lines = ["1 mouse move 10 20", "1 mouse down left", "2 mouse move 12 20", "3 mouse up left"]
    lines += ["4 mouse down left", "5 mouse up left", "5 mouse down right", "6 mouse up right"]
    lines += ["7 mouse wheel -2 0.5", "8 mouse wheel 0 0.75", "8 mouse down forward", "9 mouse up forward"]
    lines += ["41 mouse move 13 20", "41 mouse down right"]
    assert play(rpg, lines, script) == [
        "10.0 20.0 0 0 down? LEFT press? LEFT move? LEFT",
        "12.0 20.0 0 0 press? LEFT move? LEFT",
        "12.0 20.0 0 0 up? LEFT",
        "12.0 20.0 0 0 down? LEFT double? LEFT press? LEFT",
        "12.0 20.0 0 0 down? RIGHT up? LEFT press? RIGHT",
        "12.0 20.0 0 0 up? RIGHT",
        "12.0 20.0 -2 0",
        "12.0 20.0 0 1 down? X2 press? X2",
        "7.0 8.5 0 0 up? X2",
        "7.0 8.5 0 0",
        "13.0 20.0 0 0 down? RIGHT press? RIGHT move? RIGHT",
    ]


def test_a_relative_mouse_tells_how_far_it_has_moved(rpg):
    script = """
        def look = (Graphics.update; Mouse.update; puts [Mouse.delta_x, Mouse.delta_y, Mouse.x, Mouse.y].join(' '))
        puts [Mouse.relative, Mouse.grab, Mouse.raw, Mouse.speed_scale].join(' ')
        look
        Mouse.relative = true
        look; look
        Mouse.speed_scale = 0.5
        Graphics.update; look
        Graphics.update; Mouse.flush_delta; look
        Mouse.relative = false
        look
    """
    moves = {1: "10 20", 2: "15 18", 4: "1015 18", 5: "2015 0", 6: "2017 0", 8: "3 4"}
    assert play(rpg, [f"{frame} mouse move {place}" for frame, place in moves.items()], script) == [
        "false false true 1.0",
        "0.0 0.0 10.0 20.0",
        "5.0 -2.0 15.0 18.0",
        "0.0 0.0 15.0 18.0",
        "1000.0 -9.0 543.0 9.0",
        "0.0 0.0 543.0 9.0",
        "0.0 0.0 3.0 4.0",
    ]


def test_a_loop_that_looks_and_sleeps_sees_keys(rpg):
    script = """
        sleep 0; Input.update; sleep 0; Graphics.update
        rounds = 0
        (Input.update; sleep 0; rounds += 1) until Input.trigger?(:C)
        puts rounds, Graphics.frame_count
    """
    assert play(rpg, ["5 key down z"], script) == ["5", "1"]


def test_a_game_may_have_a_mouse_of_its_own(rpg):
    script = """
        Mouse.visible = false
        Mouse.set_cursor(Bitmap.new(300, 8), 0, 0) rescue puts $!.message
        module Mouse
          LEFT = :own
        end
        puts Mouse::LEFT, Mouse.respond_to?(:x), Molt::Mouse.visible, Molt::Mouse.capture
    """
    assert rpg.output(script) == [
        "a cursor's sides may be up to 256 pixels, not 300×8",
        *["own", "false", "false", "false"],
    ]


def live(rpg, script):
    """The words that start it, other than headless."""
    rpg.folder.write_all(None, {"script.rb": script, "Game.ini": "[Game]\nTitle=Keys\n"})
    return [str(rpg.folder.path), "--script", str(rpg.folder.path / "script.rb"), "--rgss", "3"]


def test_a_windows_keys_and_mouse_reach_the_game_and_alt_enter_fills_the_screen(rpg, x):
    script = """
        Mouse.set_cursor(Bitmap.new(16, 16), 99, -1)
        Mouse.set_cursor(nil, 0, 0)
        Mouse.visible = false
        Graphics.update
        puts 'ready'
        loop do
          Graphics.update; Input.update; Mouse.update
          %i[UP B C F5].each { |button| puts "saw #{button}" if Input.trigger?(button) }
          puts "saw #{Mouse.x} #{Mouse.y}" if Mouse.down?(Mouse::LEFT)
          Mouse.set_position(200, 100) if Input.trigger?(:X)
        end
    """
    running = Running(rpg.folder, [*live(rpg, script), "--size", "272x308"], program=MOLT_RGSS)
    rpg.folder.started.append(running)
    running.wait_for("ready")
    window = x.focused("Keys")
    for key, button in [("Up", "UP"), ("Return", "C"), ("F5", "F5")]:
        x.tap(key)
        assert running.wait_for("saw") == f"saw {button}"
    x.do("mousemove 30 70 click 1")  # the picture is at half its size, under a bar of 50 pixels
    assert running.wait_for("saw") == "saw 60.0 40.0"
    x.do("key a")
    eventually(lambda: x.do("getmouselocation").split()[:2], ["x:100", "y:100"])
    for size in (SCREEN, (272, 308)):
        x.do("key alt+Return")
        eventually(lambda: x.do(f"getwindowgeometry {window}").split()[-1], "{}x{}".format(*size))
    x.tap("Escape")
    assert running.wait_for("saw") == "saw B"


def test_a_windows_relative_mouse_goes_on_past_its_edge(rpg, x):
    script = """
        Graphics.update
        puts 'ready'
        far = 0
        loop do
          Graphics.update; Input.update; Mouse.update
          far += Mouse.delta_x
          Mouse.relative = true if Input.trigger?(:X)
          (puts "saw #{far}"; far = 0) if Input.trigger?(:C)
        end
    """
    running = Running(rpg.folder, [*live(rpg, script), "--size", "544x416"], program=MOLT_RGSS)
    rpg.folder.started.append(running)
    running.wait_for("ready")
    x.focused("Keys")

    def moved(commands):
        x.do(f"{commands} key Return")
        return running.wait_for("saw")

    assert moved("mousemove 270 208 key a") == "saw 0.0"
    moved("mousemove_relative 2 0")
    for _ in range(4):
        assert moved("mousemove_relative 200 0") == "saw 200.0"


def test_a_terminals_keys_reach_the_game(rpg, tmux):
    script = """
        Graphics.update
        %i[C DOWN B].each_with_index do |button, index|
          File.write('asked', index)
          (Graphics.update; Input.update) until Input.trigger?(button)
        end
        exit 7
    """
    tmux.molt("run", *live(rpg, script), "--terminal")
    asked = rpg.folder.path / "asked"
    for index, key in enumerate(["Enter", "Down", "Escape"]):
        eventually(lambda: asked.exists() and asked.read_text(), str(index))
        tmux.keys(key)
    assert tmux.exit_code() == 7
