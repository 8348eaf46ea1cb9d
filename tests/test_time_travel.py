"""Recording in a real window, and pausing, rewinding and looping there with real keys."""

from drawing import colors, scene
from PIL import Image
from xserver import eventually


def play(game, x, top, *flags, draw="gfx.clear(0x2a3a6a)", settings="", files=None):
    running = game.start(scene(draw, (400, 200), top, settings), *flags, files=files, headless=False)
    running.first = running.state()
    running.window = x.focused("Molt")
    return running


UNEVEN = """
    local sum = 0
    function game.update()
      local mouse_x, mouse_y = input.mouse()
      for i, name in ipairs({ "a", "left", "mouse:left" }) do
        if input.pressed(name) then sum = sum + math.random(100) * i end
        if input.down(name) then sum = sum + 1 end
      end
      print("state", molt.frame(), sum, mouse_x, mouse_y, input.text(), os.clock(), gfx.size())
      if input.pressed("escape") then molt.quit() end
    end
    """


def test_a_game_recorded_at_an_uneven_rate_replays_headless_to_the_same_state(game, x):
    stutter = "local stop = os.clock() + math.random() ^ 3 * 0.08 while os.clock() < stop do end"
    running = play(game, x, UNEVEN, "--record", game.base / "r", draw=stutter, settings='aspect = "adaptive"')
    x.tap("a", "a", "Left", 1, "a")
    x.do(f"keydown Left windowsize {running.window} 333 222")
    running.wait_for("333")
    x.do("mousemove 50 60 keyup Left")
    running.wait_for("\t50\t60\t")
    x.tap("Escape")
    assert running.process.wait(60) == 0
    running.reader.join()
    recorded = running.seen + [line for line in running.lines.queue if line]
    assert int(recorded[-1].split("\t")[2]) > 5
    assert game.output(None, "--replay", game.base / "r", frames=0) == recorded


def test_live_input_takes_over_when_the_lines_run_out(game, x):
    (game.base / "r").write_text("molt-replay 1\n2 text typed\n3 key down a\n")
    top = 'function game.update() print("state", input.text(), input.down("a"), input.down("b")) end'
    running = play(game, x, top, "--replay", game.base / "r")
    running.wait_for("typed")
    running.wait_for("true\tfalse")  # the last line
    running.state()  # the frame after it, from which the player is heard
    x.tap("b")
    running.wait_for("b\ttrue\ttrue")


# Five seconds are ten frames. `trail` has a mark for each: the speed, or a letter if that key was pressed.
WALKER = """
    local SPEED = 1
    local trail, luck = "", 0
    function game.update()
      trail, luck = trail .. (input.pressed("j") and "j" or SPEED), math.random(1000000)
      local file = assert(io.open("steps", "a+"))
      file:write("."):seek("set")
      print("state", molt.frame(), trail, luck, #file:read("a"))
      file:close()
      if molt.frame() == 1 then io.write("hello\\n") io.stdout:write("a\\n") io.stderr:write("b\\n") end
    end
    """


class Stepper:
    """A game that is paused, and goes on only by F3."""

    def __init__(self, game, x, *flags, top=WALKER, **options):
        self.x = x
        self.running = play(game, x, top, *flags, settings="rate = 2", **options)
        x.tap("F2")
        x.do("keydown j")
        x.tap("F3")
        while not (state := self.running.state())[1].endswith("j"):
            pass
        x.do("keyup j")
        self.frame = int(state[0])

    def step(self, count=1):
        self.x.tap(*["F3"] * count)
        states = [self.running.state() for _ in range(count)]
        assert [int(state[0]) for state in states] == [self.frame + 1 + i for i in range(count)]
        self.frame += count
        return states

    def rewind(self):
        self.x.tap("F7")
        self.frame = max(self.frame - 10, 1)
        said = self.running.until("went back")
        assert f"went back to frame {self.frame} in" in said[-1]
        assert len(said) == 1, "the past is simulated in silence"


def test_a_rewind_goes_back_five_seconds_and_the_same_follows(game, x):
    stepper = Stepper(game, x)
    first = stepper.step(14)
    saved = game.base / "data/molt/game/steps"
    before = saved.read_text()
    stepper.rewind()
    assert saved.read_text() == before
    assert stepper.step(2) == first[4:6]
    assert len(saved.read_text()) == stepper.frame


def test_a_rewind_replays_the_sources_as_they_were_and_then_applies_the_newest(game, x):
    stepper = Stepper(game, x, "--record", game.base / "r")
    start = stepper.step(2)[-1][1]
    for speed, steps in [(2, 3), (3, 8), (4, 4)]:
        stepper.running.reload(f"SPEED = {speed - 1}", f"SPEED = {speed}")
        stepper.step(steps)
    stepper.running.edit("SPEED = 4", "SPEED = = 5")
    stepper.running.refused()
    stepper.rewind()
    assert stepper.step()[0][1] == start + "22233" + "4"
    stepper.running.reload("SPEED = = 5", "SPEED = 5")
    assert stepper.step()[0][1] == start + "22233" + "45"
    stepper.rewind()
    stepper.rewind()
    assert stepper.step()[0][1][1:] == "5"
    stepper.running.stop()
    assert (game.base / "r").read_text().count(" random ") == 3


def test_a_rewind_leads_out_of_an_error_and_through_a_mended_one(game, x):
    top = WALKER.replace("local file", 'assert(not input.pressed("k"), "ouch") local file')
    stepper = Stepper(game, x, top=top)

    def fail():
        x.do("keydown k")
        x.tap("F3")
        stepper.running.wait_for("stack traceback")
        x.do("keyup k")
        stepper.frame += 1

    fail()
    stepper.running.reload("SPEED = 1", "SPEED = 2")
    states = stepper.step(12)
    fail()
    x.tap("F7")
    stepper.running.wait_for("went back")
    stepper.frame -= 10
    assert stepper.step() == [states[3]]


def test_a_rewind_keeps_a_save_that_was_made_while_another_file_was_broken(game, x):
    top = 'local other = require("other") local picture = gfx.image("a.png")' + WALKER.replace(
        "or SPEED", "or SPEED .. other.mark"
    )
    files = {"other.lua": 'return { mark = "a" }', "a.png": Image.new("L", (1, 1))}
    stepper = Stepper(game, x, top=top, files=files)
    running = stepper.running
    stepper.step(11)
    running.reload('"a"', '"b"', "other.lua")
    running.edit('"b"', '"b" ?', "other.lua")
    running.refused()
    running.edit("SPEED = 1", "SPEED = 2")
    running.wait_for("reloaded main.lua")
    game.write("a.png", b"broken")
    running.wait_for("stays in use")
    stepper.rewind()
    assert stepper.step()[0][1].endswith("1a2b")


def test_a_target_that_only_draw_asks_for_keeps_its_picture_through_a_rewind(game, x):
    target = 'gfx.target("floor", 400, 200)'
    top = WALKER + f"function game.init() gfx.draw_to({target}, function() gfx.clear(0xff0000) end) end"
    draw = f"gfx.clear(0) gfx.sprite({target}, 200, 100) gfx.rect(0, 190, molt.frame(), 10, 0x00ff00)"
    stepper = Stepper(game, x, top=top, draw=draw)
    for _ in range(30):  # one at a time, so that draw asks in between
        stepper.step()
    eventually(lambda: x.pixel(stepper.frame - 1, 195), (0, 255, 0))
    stepper.rewind()
    eventually(lambda: x.pixel(stepper.frame + 1, 195), (255, 0, 0))


LISTER = """
    local trail = ""
    function game.update()
      local names = molt.files.list("levels")
      local note = molt.files.exists("note") and molt.files.read("note") or "-"
      if molt.frame() == 1 then trail = #molt.files.read("large") end
      trail = trail .. " " .. #names .. note .. (input.pressed("j") and "j" or "")
      print("state", molt.frame(), trail)
    end
    """


def test_a_rewind_finds_files_as_they_were_before_they_came_and_went(game, x):
    files = {"levels/1": "x", "note": "a", "large": bytes(1 << 20)}
    stepper = Stepper(game, x, top=LISTER, files=files)
    stepper.running.reload('trail = ""', 'trail = "" ')
    stepper.step()
    game.write("levels/2", "x")
    stepper.step()
    for name in ("note", "large"):
        (game.path / name).unlink()
    stepper.step()
    (game.path / "levels/1").unlink()
    game.write("note", "b")
    stepper.running.wait_for("reloaded note")
    states = stepper.step(11)
    assert states[1][1].endswith("1a 2a 2- 1b 1b")
    stepper.rewind()
    assert stepper.step() == [states[1]]


SAVER = """
    local count = 0
    function game.update()
      count = (molt.save.read("count") or { 0 })[1] + 1
      molt.save.write("count", { count })
      print("state", molt.frame(), count .. (input.pressed("j") and "j" or ""))
    end
    function game.quit() molt.save.write("count", { -count }) end
    """


def test_a_rewind_writes_no_save_and_the_game_finds_it_as_it_was(game, x):
    stepper = Stepper(game, x, top=SAVER)
    states = stepper.step(12)
    saved = game.base / "data/molt/game/saves/count.save"
    before = saved.read_bytes()
    stepper.rewind()
    assert saved.read_bytes() == before
    assert stepper.step(10) == states[2:]
    assert saved.read_bytes() == before
    stepper.step()
    assert saved.read_bytes() != before


def test_closing_the_game_on_its_way_back_loses_neither_save_nor_recording(game, x):
    # A frame is slow only when it is played again, since nothing is drawn then.
    slow = "for _ = 1, (drawn or molt.frame() == 1) and 0 or 3e7 do end count ="
    top = SAVER.replace("count = (", slow + " (")
    stepper = Stepper(game, x, "--record", game.base / "r", top=top, draw="drawn = true gfx.clear(0x2a3a6a)")
    stepper.step(110)
    kept = [game.base / "r", game.base / "data/molt/game/saves/count.save"]
    before = [path.read_bytes() for path in kept]
    x.tap("F7")
    eventually(lambda: (0xFF, 0xC8, 0x57) in colors(x.grab((400, 50))), True)  # the progress bar
    assert stepper.running.stop() == 0
    assert [path.read_bytes() for path in kept] == before
    assert list(stepper.running.lines.queue) == [None]


def test_the_keys_that_travel_do_not_reach_the_game(game, x):
    top = """
        function game.update()
          for i = 1, 9 do
            if input.pressed("f" .. i) then print("pressed", i) end
          end
          print("state", 0)
        end
        """
    running = play(game, x, top)
    x.do("keydown F3 keydown F4 keydown F8 keydown F2 keydown F9")
    first = running.wait_for("pressed")
    x.do("keyup F9 keyup F2 keyup F3 keyup F4 keyup F8")
    assert first == "pressed\t9"


def test_a_past_that_can_t_be_repeated_is_reported(game, x):
    stepper = Stepper(
        game,
        x,
        top=WALKER.replace("local file", "if drawn then math.random() end local file"),
        draw="drawn = true",
    )
    stepper.step(12)
    x.tap("F7")
    stepper.running.wait_for("played again, the game diverges on frame 2")


JUMPER = """
    local HEIGHT = 10
    local top = 0
    function game.update()
      if input.pressed("j") then
        top = top + HEIGHT
        io.open("jumped", "w"):write(HEIGHT):close()
        print("jump", molt.frame(), top)
      end
      print("state", molt.frame())
    end
    """


def test_a_marked_stretch_loops_with_its_input_and_takes_each_save(game, x):
    running = play(game, x, JUMPER, settings="rate = 30")
    x.tap("j")
    running.wait_for("jump")
    x.tap("F8")
    running.state()
    x.tap("j")
    jump = running.wait_for("jump")
    assert jump.endswith("\t20")
    x.tap("F8")
    assert [running.wait_for("jump") for _ in range(2)] == [jump] * 2

    running.reload("HEIGHT = 10", "HEIGHT = 35")
    higher = jump.replace("\t20", "\t45")
    assert [running.wait_for("jump") for _ in range(2)] == [higher] * 2
    assert (game.base / "data/molt/game/jumped").read_text() == "10"

    x.tap("F8")
    looped = max(int(line.split()[1]) for line in running.seen if line.startswith("state"))
    running.wait_for(f"state\t{looped + 30}")
    x.tap("j")
    running.wait_for("jump")
    eventually((game.base / "data/molt/game/jumped").read_text, "35")


def test_a_loop_goes_on_through_edits_that_add_break_and_delete_files(game, x):
    top = JUMPER.replace("HEIGHT = 10", 'HEIGHT = require("old")')
    running = play(game, x, top, settings="rate = 30", files={"old.lua": "return 10"})
    x.tap("F8")
    running.state()
    x.tap("j")
    running.wait_for("jump")
    x.tap("F8")

    def heights():
        return [running.wait_for("jump").split()[2] for _ in range(2)]

    running.edit('"old"', '"new"')
    running.refused()
    assert heights() == ["10"] * 2
    game.write("new.lua", "return 20")
    running.wait_for("reloaded new.lua")
    (game.path / "old.lua").unlink()
    assert heights() == ["20"] * 2
    running.reload("top + HEIGHT", "top + nil + HEIGHT")
    running.wait_for("stack traceback")
    running.reload("nil + HEIGHT", "1 + HEIGHT")
    assert heights() == ["21"] * 2


def test_slowing_and_pausing_show_on_the_screen(game, x):
    running = play(game, x, 'function game.update() print("state", 1) end')
    background = (0x2A, 0x3A, 0x6A)
    eventually(lambda: x.pixel(200, 14), background)
    for keys, shown in [(["F4"], True), (["F4"] * 3, False), (["F2"], True), (["F2"], False)]:
        x.tap(*keys)
        eventually(lambda: x.pixel(200, 14) != background, shown)
    running.state()
