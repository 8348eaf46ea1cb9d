"""Recording in a real window, and pausing, rewinding and looping there with real keys."""

import pytest
from drawing import scene
from xserver import XServer, eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with XServer(tmp_path_factory.mktemp("x")) as started:
        yield started


@pytest.fixture
def x(server, game):
    game.env["DISPLAY"] = server.name
    server.do("mousemove 1000 700")
    return server


def play(game, x, top, *flags, draw="gfx.clear(0x2a3a6a)", settings=""):
    running = game.start(scene(draw, (400, 200), top, settings), *flags, headless=False)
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
      if molt.frame() == 1 then io.write("hello\\n") end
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
    running.wait_for(f"state\t{int(jump.split()[1]) + 30}")
    x.tap("j")
    running.wait_for("jump")
    eventually((game.base / "data/molt/game/jumped").read_text, "35")


def test_slowing_and_pausing_show_on_the_screen(game, x):
    running = play(game, x, 'function game.update() print("state", 1) end')
    background = (0x2A, 0x3A, 0x6A)
    eventually(lambda: x.pixel(200, 14), background)
    for keys, shown in [(["F4"], True), (["F4"] * 3, False), (["F2"], True), (["F2"], False)]:
        x.tap(*keys)
        eventually(lambda: x.pixel(200, 14) != background, shown)
    running.state()
