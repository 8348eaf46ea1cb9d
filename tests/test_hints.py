"""What Molt says about the slips that people make while writing a game."""

import pytest
from live import start
from PIL import Image


def in_draw(code):
    return f"local gfx, input = molt.gfx, molt.input\nreturn {{ draw = function()\n{code}\nend }}"


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("gfx.cirlce(1, 2, 3)", "(field 'cirlce'); did you mean molt.gfx.circle?"),
        ("molt.gfx.rectangle(1, 2, 3, 4)", "(field 'rectangle'); did you mean molt.gfx.rect?"),
        ("molt.audoi.play('a.wav')", "(field 'audoi'); did you mean molt.audio?"),
        ("input.quit()", "(field 'quit'); did you mean molt.quit?"),
        ("math.clamp(1, 2, 3)", "(field 'clamp'); did you mean molt.math.clamp?"),
        ("audio.play('a.wav')", "(global 'audio'); this file needs `local audio = molt.audio`"),
        ("gfx:circle(1, 2, 3)", "not a table; call it with a dot, not a colon"),
        ("gfx.sprite('art/ship.png', 1, 2)", 'not "art/ship.png"; load it with gfx.image'),
        ("gfx.text('a', 1, 2, { font = 'a.ttf' })", 'not "a.ttf"; load it with gfx.font'),
        ("gfx.screen_effect('a.wgsl')", 'not "a.wgsl"; load it with gpu.shader'),
        ("gfx.image('ship.png')", 'not found in the game folder, which has "art/ship.png"'),
        ("gfx.image('art/big/ship.png')", 'not found in the game folder, which has "art/ship.png"'),
        ("local ship = require('ship') ship.fly()", "returns nothing, so end it with `return ship`"),
        # Nothing is guessed of what is the game's own, or Lua's.
        ("local ship = {} ship.circle()", "(field 'circle')"),
        ("local world = {} print(world.size + 1)", "(field 'size')"),
        ("math.clamb(1)", "(field 'clamb')"),
        ("local ship = true ship.fly()", "(local 'ship')"),
        ("ship.fly()", "(global 'ship')"),
    ],
)
def test_an_error_says_what_was_probably_meant(game, code, ending):
    files = {"art/ship.png": Image.new("RGB", (1, 1)), "ship.lua": "local ship = {}"}
    first = game.error(in_draw(code), files=files).splitlines()[0]
    assert first.startswith("molt: error: main.lua:3: ") and first.endswith(ending)


def test_a_module_is_named_without_its_ending(game):
    assert 'leaves out ".lua"' in game.error("require('ship.lua')", files={"ship.lua": "return {}"})


@pytest.mark.parametrize(
    ("main", "warning"),
    [
        ("local game = {}\nfunction game.draw() end", "game.draw is never called; end the file with"),
        ("local x = 0\nfunction update(dt) end", "Molt doesn't call a global update; make it game.update"),
        ("local g = {}\nfunction g:update(dt) end return g", "a callback gets no self, so dt will be nil"),
    ],
)
def test_a_callback_that_cant_work_gets_a_warning(game, main, warning):
    result = game.run(main)
    assert result.returncode == 0 and result.stderr.startswith(f"molt: warning: main.lua:2: {warning}")


def test_a_games_own_update_gets_none(game):
    own = "local Ship = {} function Ship:update(dt) end local function draw() end "
    assert game.output(own) == []
    assert (
        game.output(own + "local game = {} function game:draw() end function update() end return game") == []
    )


@pytest.mark.parametrize(
    "main",
    [
        "function draw(deck) return deck[1] end local card = draw({ 1 })",
        "local update function update() end",
        "local game = {} function game:update() end game:update()",
        "function update() end molt.task('loop', function() _G['update']() end)",
    ],
)
def test_a_program_that_calls_them_itself_gets_none(game, main):
    assert game.output(main) == []


def test_only_an_edit_to_init_says_that_it_needs_a_restart(game):
    running = start(game, "local lives = 3", play="lives = lives + 10", show="lives")
    assert "F5" not in running.reload("local lives", "\n\nlocal unused = 1\nlocal lives")
    assert "init runs only at the start; F5 restarts" in running.reload("+ 10", "+ 20")
    assert running.state() == ["13"]
    assert "F5" not in running.reload("unused = 1", "unused = 2")
