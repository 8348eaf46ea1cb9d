"""Timers and the Lifetime component."""

import math
from fractions import Fraction

import pytest


def source(init, update="", top="", rate=60):
    return f"""local world, game, timer, actor, life = molt.world, {{ rate = {rate} }} {top}
local function say(word) return function() print(molt.frame() .. word) end end
function game.init() {init} end
function game.update() local frame = molt.frame() {update} end
return game
"""


def test_a_timer_takes_as_many_steps_as_a_wait(game):
    top = (
        "function game.main() molt.next_frame() molt.wait(0.1) print(molt.frame() .. 'wait') molt.wait(9) end"
    )
    update = "if frame == 2 then world.after(0.1, say('update')) world.after(0, say('zero')) end"
    said = game.output(source("world.after(0.1, say('init'))", update, top), frames=20)
    assert said == ["3zero", "6init", "8wait", "8update"]


@pytest.mark.parametrize(("period", "rate"), [("0.1", 60), ("0.07", 60), ("0.007", 60), ("0.3", 144)])
def test_a_repeating_timer_never_drifts(game, period, rate):
    said = game.output(source(f"world.every({period}, say(''))", rate=rate), frames=3000)
    steps = Fraction(period) * rate
    assert said == [str(math.ceil(n * steps)) for n in range(1, math.floor(3000 / steps) + 1)]


def test_calls_in_one_step_come_by_time_and_then_by_age(game):
    init = "world.every(0.1, say('a')) world.after(0.3, say('b')) world.after(0.15, say('c'))"
    assert game.output(source(init, rate=2)) == ["1a", "1c", "1a", "1a", "1b", "1a", "1a"]


def test_a_callback_may_cancel_itself_or_another_and_start_more(game):
    init = """
      local other
      timer = world.every(0.001, function()
        timer:cancel() other:cancel()
        world.after(0, say("next"))
        print(timer.active, timer.remaining)
      end)
      other = world.after(0.002, error)
    """
    assert game.output(source(init), frames=5) == ["false\t0", "2next"]


def test_remaining_counts_down_to_the_next_call(game):
    said = game.output(
        source("timer = world.every(0.75, os.time)", "print(timer.remaining)", rate=4), frames=4
    )
    assert said == ["0.75", "0.5", "0.25", "0.75"]


def test_a_scene_starts_and_ends_its_timers(game):
    top = """world.scene("next", { init = function()
      world.after(0.5, function() print(molt.frame() .. world.current_scene().name) end)
    end })"""
    init = "world.every(0.25, say('own')) world.every(0.75, say('kept'), { persistent = true })"
    said = game.output(source(init, "if frame == 2 then world.go_to('next') end", top, rate=4), frames=6)
    assert said == ["1own", "2own", "3kept", "4next", "6kept"]


def test_a_scene_that_is_given_up_takes_its_timers(game):
    top = "world.scene('a', { init = function() timer = world.after(0, error) end }) world.scene('b', {})"
    assert game.output(source("world.go_to('a') world.go_to('b') print(timer.active)", top=top)) == ["false"]


def test_an_edit_reaches_a_timer_and_mends_one_that_failed(game):
    running = game.start(source("world.every(0.02, function() print('state', 'old') end)"))
    assert running.state() == ["old"]
    running.reload("'old'", "error('broken')")
    running.wait_for("broken")
    running.reload("error('broken')", "'new'")
    assert running.state() == ["new"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("world.every(0, print)", "seconds must be at least 0.001"),
        ("world.after(-1, print)", "seconds must be 0 or more"),
        ("world.after(1)", "argument 2 (fn) must be a function"),
        ("for _ = 0, 1e6 do world.after(1, print) end", "at most 1000000 timers"),
        ("world.Lifetime({})", "needs seconds, bounds or both"),
        ("world.Lifetime({ seconds = -1 })", "seconds must be 0 or more"),
        ("world.Lifetime({ bounds = { x = 1 } })", "bounds.width must be more than 0"),
    ],
)
def test_a_mistake_is_named(game, code, message):
    assert message in game.error(source(code))


def last_step(game, options, update=""):
    """The step in which an actor goes that moves right by 1 in each, at 4 a second."""
    top = "local Mourner = world.component('Mourner', { removed = function() print(molt.frame()) end })"
    init = f"""
      actor = world.actor()
      actor:add(world.Transform()) actor:add(world.Motion({{ x = 4 }})) actor:add(Mourner())
      life = actor:add(world.Lifetime({{ {options} }}))
    """
    return [int(line) for line in game.output(source(init, update, top, rate=4), frames=20)]


BOUNDS = "bounds = { x = -1, y = -1, width = 6.5, height = 2 }"


@pytest.mark.parametrize(
    ("options", "update", "expected"),
    [
        ("seconds = 1", "", [4]),
        ("seconds = 1", "if frame < 5 then actor.enabled = frame > 3 end", [7]),
        ("seconds = 1", "if frame == 3 then assert(life.seconds == 0.5) life.seconds = 2 end", [10]),
        ("seconds = 1", "if frame == 3 then life.seconds = nil end", []),
        ("seconds = 1", "if frame == 3 then actor:remove(world.Lifetime) end", []),
        (BOUNDS, "", [7]),
        (BOUNDS + ", seconds = 0.5", "", [2]),
    ],
)
def test_a_lifetime_disposes_its_actor(game, options, update, expected):
    assert last_step(game, options, update) == expected


def test_a_stream_of_short_lives_keeps_a_steady_count(game):
    update = """
      for _ = 1, 100 do world.actor({ parent = world.actor() }).parent:add(world.Lifetime({ seconds = 0.1 })) end
      if frame % 50 == 0 then print(molt.stats().world.actors) end
    """
    assert game.output(source("", update), frames=100) == ["1400"] * 2
