"""examples/barrage, played through its keys."""

import shutil

from harness import ROOT
from xserver import XServer

# `keys` runs before each step, and says what is pressed and held in it.
PLAYER = """
local run, pressed, held = require("run"), {}, {}
input.pressed = function(name) return pressed[name] or false end
input.down = function(name) return held[name] or false end
input.axis = function(less, more) return (held[more] and 1 or 0) - (held[less] and 1 or 0) end
local scene, age = "", 0
local function ship() return world.actors("Ship")[1]:require(world.Transform) end
local function bullets(reach) return #world.overlap_circle(ship().x, ship().y, reach, { layers = "bullet" }) end
function game.update()
  local name = world.current_scene().name
  scene, age, pressed, held = name, name == scene and age + 1 or 1, {}, {}
  %s
end
return game
"""
SMALL = ("--pixel-ratio", 0.1)


def played(game, keys, **tuning):
    shutil.copytree(ROOT / "examples" / "barrage", game.path, dirs_exist_ok=True)
    changes = "".join(f"require('tuning').{name} = {value}\n" for name, value in tuning.items())
    return (game.path / "main.lua").read_text().removesuffix("return game\n") + changes + PLAYER % keys


def test_a_player_who_never_dodges_loses_and_can_start_again(game):
    keys = """
      if age == 1 then print(scene, run.lives, run.score > 0, molt.stats().world.actors < 250) end
      pressed.confirm = scene == "title" and run.best == 0 or scene == "result"
      pressed.back = run.best > 0 and scene ~= "result" and age == 5 and again
      again = again or scene == "result"
      if again and scene == "title" then molt.quit() end
    """
    assert game.output(played(game, keys, lives=2), *SMALL, frames=3000) == [
        "title\t0\tfalse\ttrue",
        "play\t2\tfalse\ttrue",
        "result\t0\ttrue\ttrue",
        "play\t2\tfalse\ttrue",
        "title\t2\tfalse\ttrue",
    ]


def test_every_phase_can_be_won(game):
    keys = """
      pressed.confirm = scene == "title"
      if scene == "play" and run.phase ~= seen then seen = run.phase print(seen) end
      if scene == "play" then run.health = math.min(run.health, 40) end
      if scene == "result" and age == 40 then print(run.score > 25000 + 10000 * run.lives) molt.quit() end
    """
    assert game.output(played(game, keys), *SMALL, frames=3000) == [*"123456", "true"]


def test_the_keys_fly_creep_and_bomb_among_a_thousand_bullets(game):
    keys = """
      pressed.confirm = scene == "title"
      if scene ~= "play" then return end
      held.fly_right, held.creep = age <= 60, age > 30
      held.fly_down = age > 60 and age < 200
      if age == 61 then print(math.floor(ship().x + 0.1), ship().y) end
      if age == 200 then print(math.floor(math.sqrt(ship().x ^ 2 + ship().y ^ 2) + 0.5)) end
      pressed.bomb = age == 370
      if age == 370 then print(bullets(9999) > 1000, bullets(300) > 100) end
      if age == 420 then print(bullets(300), run.bombs) molt.quit() end
    """
    said = game.output(played(game, keys, arena_radius=400), *SMALL, frames=500)
    # Half a second at 230, and half at 95.
    assert said == ["162\t240", "400", "true\ttrue", "0\t2"]


def test_an_edit_to_a_pattern_shows_in_the_next_volley(game):
    keys = "print('state', #world.overlap_circle(5000, 0, 99), molt.frame())"
    running = game.start(played(game, keys), *SMALL)
    count, frame = running.state()
    assert count == "0"
    old = 'bullets.fire({ x = x, y = y, color = "violet" }, arm * TURN / 5'
    running.reload(old, old.replace("x = x", "x = 5000"), "patterns.lua")
    while count == "0":
        count, later = running.state()
    assert count == "5" and int(later) > int(frame)


def test_real_keys_start_fly_bomb_and_leave(game, tmp_path):
    played(game, "")
    spy = """
      function game.update()
        local ship = world.actors("Ship")[1]
        print(world.current_scene().name, ship and ship:get("Transform").x < 0, require("run").bombs)
      end
      return game
    """
    source = (game.path / "main.lua").read_text().removesuffix("return game\n") + spy
    with XServer(tmp_path) as x:
        game.env["DISPLAY"] = x.name
        running = game.start(source, "--size", "192x108", headless=False)
        running.wait_for("title")
        x.focused("Barrage")
        for key, outcome in [
            ("Return", "play\tfalse"),
            ("Left", "play\ttrue\t3"),
            ("space", "\t2"),
            ("Escape", "title"),
        ]:
            x.do(f"key {key}")
            running.wait_for(outcome)
        running.stop()
