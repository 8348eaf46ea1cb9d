"""Sprite sheets, and the clips that play on them."""

import pytest
from drawing import BLUE, GREEN, RED, WHITE, YELLOW, box_of, colors, quarters
from PIL import Image
from staging import staged, told

# Frames 1 to 4 are red, green, blue and yellow.
FILES = {"four.png": quarters((16, 8))}
TOP = """
    local function animate(options)
      options.frame_width, options.frame_height = 8, 4
      options.clips = options.clips or {
        walk = { from = 1, to = 3, rate = 30 },
        back = { from = 4, to = 3, rate = 60 },
        hit = { frames = { 4, 2, 2, 1 }, rate = 60, loop = false },
      }
      return show(32, 32, { source = { image = "four.png" } }).actor:add(world.Animation(options))
    end
    -- The frames that the next steps show.
    local function film(animation, steps, each)
      local frames = ""
      for _ = 1, steps do
        if each then each() end
        molt.next_frame()
        frames = frames .. animation.frame
      end
      print(frames)
    end
"""


def says(game, main):
    return told(game, main, TOP, files=FILES)


@pytest.mark.parametrize(("frames", "color"), [(2, RED), (3, GREEN), (6, BLUE), (7, RED)])
def test_the_renderable_shows_one_frame_at_its_own_size(game, frames, color):
    image = game.capture(staged(TOP, init="animate({ play = 'walk' })"), files=FILES, frames=frames)
    assert box_of(image, color) == image.getbbox() == (28, 30, 36, 34)


def test_frames_follow_margin_and_spacing_and_never_bleed(game):
    sheet = Image.new("RGB", (20, 12), WHITE)
    sheet.paste(YELLOW, (11, 7, 19, 11))
    init = """
        local animation = animate({ margin = 1, spacing = 2 })
        animation.frame = 4
        animation.actor:require(world.Transform).scale = 16
    """
    source = staged(TOP, init=init).replace('"nearest"', '"linear"')
    assert colors(game.capture(source, files={"four.png": sheet})) == {YELLOW}


def test_a_new_image_is_cut_by_its_own_width(game):
    main = """
        local animation = animate({})
        animation.frame = 2
        molt.next_frame()
        animation.actor:require(world.Renderable).source = { image = "tall.png" }
        molt.wait(9)
    """
    files = {**FILES, "tall.png": quarters((16, 8)).crop((0, 0, 8, 8))}
    assert box_of(game.capture(staged(TOP, main=main), files=files, frames=4), BLUE) == (28, 30, 36, 34)


def test_without_its_animation_the_whole_image_is_back(game):
    init = "animate({ play = 'walk' }).actor:remove(world.Animation)"
    assert game.capture(staged(TOP, init=init), files=FILES).getbbox() == (24, 28, 40, 36)


def test_each_frame_lasts_as_long_and_a_clip_loops_or_stays(game):
    main = """
        film(animate({ play = "walk" }), 14)
        film(animate({ play = "back" }), 5)
        film(animate({ play = "hit" }), 7)
        film(animate({ play = "walk", speed = 0.5 }), 13)
        film(animate({ play = "tenths", clips = { tenths = { from = 1, to = 2 } } }), 120)
    """
    assert says(game, main) == ["11223311223311", "43434", "4221111", "1111222233331", "111111222222" * 10]


def test_asking_for_the_running_clip_does_not_restart_it(game):
    main = """
        local animation = animate({})
        film(animation, 7, function() animation:play("walk") end)
        film(animation, 3, function() animation:play("walk", { time = 0.07 }) end)
        film(animation:play("hit"), 6)
        film(animation:play("hit"), 2)
    """
    assert says(game, main) == ["1122331", "333", "422111", "42"]


def test_time_stops_while_paused_or_disabled_and_a_set_frame_stays(game):
    main = """
        local animation = animate({ play = "walk" })
        film(animation, 3)
        animation.paused = true
        film(animation, 3)
        animation.paused, animation.actor.enabled = false, false
        film(animation, 3)
        animation.actor.enabled = true
        film(animation, 3)
        print(animation.clip, animation.playing)
        animation.frame = 4
        film(animation, 3)
        print(animation.clip, animation.playing)
    """
    assert says(game, main) == ["112", "222", "222", "233", "walk true", "444", "nil false"]


def test_a_clip_finishes_once_and_a_task_can_wait_for_that(game):
    main = """
        local start = molt.frame()
        local animation = animate({ on_finish = function(clip) print(clip, molt.frame() - start) end })
        animation:play("hit"):wait()
        print(molt.frame() - start, animation.playing)
        molt.wait(0.2)
        animation.on_finish = function() animation:play("walk") end
        print(animation:play("hit"):wait().clip)
        animation.on_finish = function() animation.actor:dispose() end
        animation:play("hit"):wait()
        print(#world.actors())
    """
    assert says(game, main) == ["hit 4", "5 false", "walk", "0"]


def test_the_oldest_actor_hears_first_and_may_dispose_the_others(game):
    main = """
        local spare = { animate({}), animate({}), animate({}) }
        for _, animation in ipairs(spare) do animation.actor:dispose() end -- so the slots are out of order
        local all = {}
        for i = 1, 3 do
          all[i] = animate({ play = "hit", on_finish = function()
            print(i)
            if i == 1 then all[2].actor:dispose() end
          end })
        end
        molt.wait(0.2)
    """
    assert says(game, main) == ["1", "3"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("animation:play('wlak')", 'there is no clip "wlak"; did you mean "walk"?'),
        ("animation:play('hit', { time = -1 })", "time must be 0 or more"),
        ("animation.speed = -1", "speed must be 0 or more"),
        ("animation.frame = 0", "frame must be from 1 to 65535, not 0"),
        ("world.Animation({})", "it needs a frame_width"),
        (
            "animate({ clips = { a = { from = 1 } } })",
            'the clip "a" needs either `frames`, or `from` and `to`',
        ),
        ("animate({ clips = { a = { frames = { 1 }, rate = 0 } } })", 'the rate of the clip "a" must be'),
        ("animate({ clips = { a = { lop = true } } })", '"clips.a.lop"; did you mean "loop"?'),
        ("world.actor():add(world.Animation({ frame_width = 8 }))", "Animation needs a Renderable"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, call, message):
    main = (
        f"local animation = animate({{ play = 'walk' }}) print(why(function() {call} end)) film(animation, 4)"
    )
    error, frames = says(game, main)
    assert message in error and frames == "1122"


def test_a_frame_that_the_image_lacks_is_reported_once(game):
    result = game.run(staged(TOP, init="animate({}).frame = 5"), files=FILES, frames=3)
    assert result.returncode == 0
    assert result.stderr.count("has the frame 5, but its image of 16×8 has only 4 frames of 8×4") == 1
