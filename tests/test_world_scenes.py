"""Scenes: what they own, and how one takes the place of another."""

from drawing import BLUE, GREEN, RED
from PIL import Image
from staging import staged, told

FILES = {"a.png": Image.new("RGB", (64, 64), RED), "b.png": Image.new("RGB", (64, 64), BLUE)}
SCENES = """
    local function picture(path) return show(32, 32, { source = { image = path } }) end
    world.scene("red", { init = function() picture("a.png") end })
    world.scene("blue", { init = function() picture("a.png") picture("b.png") end })
    world.scene("missing", { init = function() picture("b.png") picture("nowhere.png") end })
    world.scene("broken", { init = function() picture("b.png") error("no good") end })
    """


def test_the_current_scene_is_shown_until_the_next_is_ready(game):
    source = staged(
        SCENES, init='world.go_to("red")', update='if molt.frame() == 3 then world.go_to("blue") end'
    )
    assert game.capture(source, files=FILES, frames=3).getpixel((32, 32)) == RED
    assert game.capture(source, frames=4).getpixel((32, 32)) == BLUE


def test_two_scenes_share_their_images_across_the_swap(game):
    assert told(
        game,
        """
        local red = world.go_to("red"):wait()
        print(counts())
        local blue = world.go_to("blue")
        print(counts(), red.state, blue.state, #world.actors())
        blue:wait()
        print(counts(), red.state, blue.state, #world.actors(), world.current_scene() == blue)
        world.go_to("red"):wait()
        print(counts())
        """,
        SCENES,
        files=FILES,
    ) == ["1 1 0 1", "3 2 1 2 current loading 1", "2 2 0 2 ended current 2 true", "1 1 0 2"]


def test_on_failure_the_current_scene_stays(game):
    source = staged(
        SCENES,
        main="""
        world.go_to("red"):wait()
        print(why(world.go_to, "broken"):match("no good"))
        local scene = world.go_to("missing")
        print(why(scene.wait, scene):match("ASSET_LOAD_FAILED: nowhere.png"), scene.state)
        print(why(world.go_to, "bleu"):match("did you mean.*"))
        print(world.current_scene().name, molt.stats().world.actors, counts():sub(1, 5), why(world.when_ready))
        """,
    )
    result = game.run(source, "--capture", game.base / "capture.png", files=FILES, frames=0)
    assert result.stdout.replace("\t", " ").splitlines() == [
        "no good",
        "ASSET_LOAD_FAILED: nowhere.png failed",
        'did you mean "blue"?',
        "red 1 1 1 0 no error",
    ]
    assert "the current one stays" in result.stderr
    assert game.captured().getpixel((32, 32)) == RED


def test_the_latest_go_to_wins(game):
    assert told(
        game,
        """
        local first, second = world.go_to("blue"), world.go_to("red")
        print(why(first.wait, first):match("GAME_DISPOSED"), second:wait().name, counts())
        """,
        SCENES,
        files=FILES,
    ) == ["GAME_DISPOSED red 1 1 0 2"]


def test_a_scene_s_tasks_start_and_end_with_it_and_the_game_s_go_on(game):
    assert told(
        game,
        """
        world.go_to("talking", "hello")
        molt.wait(3 / 60)
        world.go_to("quiet")
        molt.wait(3 / 60)
        print("still here")
        """,
        """
        world.scene("quiet", {})
        world.scene("talking", {
          init = function(word)
            molt.task("talk", function() while true do print(molt.frame(), word) molt.wait(0) end end)
          end,
          leave = function() print(molt.frame(), "leaving") end,
        })
        """,
    ) == ["2 hello", "3 hello", "4 hello", "5 leaving", "still here"]


def test_an_ended_scene_s_tasks_let_go_of_what_they_held(game):
    assert told(
        game,
        """
        world.go_to("level"):wait()
        molt.wait(0.1)
        world.go_to("quiet"):wait()
        molt.wait(0.1)
        collectgarbage()
        print(next(held))
        """,
        """
        local held = setmetatable({}, { __mode = "k" })
        world.scene("quiet", {})
        world.scene("level", {
          init = function()
            local level = {}
            held[level] = true
            molt.task("short", function() return level end)
            molt.task("long", function() while level do molt.wait(0) end end)
          end,
        })
        """,
    ) == ["nil"]


def test_a_persistent_actor_outlasts_scenes(game):
    assert told(
        game,
        """
        local kept, lost = world.actor({ persistent = true }), world.actor()
        local child = world.actor({ parent = kept })
        world.go_to("red"):wait()
        print(kept.disposed, child.disposed, lost.disposed)
        kept.persistent = false
        world.go_to("red"):wait()
        print(kept.disposed, child.disposed)
        """,
        SCENES,
        files=FILES,
    ) == ["false false true", "true true"]


def test_enter_sees_the_new_scene_and_may_move_on(game):
    refusal, *rest = told(
        game,
        """
        world.go_to("walled")
        molt.wait(0.1)
        print(world.current_scene().name)
        """,
        """
        world.scene("last", {})
        world.scene("walled", {
          init = function()
            show(0, 0).actor:add(world.Collider({ radius = 5, kind = "wall" }))
            print(why(world.overlap_point, 0, 0))
          end,
          enter = function()
            print(#world.overlap_point(0, 0))
            world.go_to("last")
          end,
        })
        """,
    )
    assert "do it in its enter" in refusal
    assert rest == ["1", "last"]


def test_a_scene_that_is_ending_can_t_choose_another(game):
    assert (
        told(
            game,
            """
        world.actor():add(Hero())
        print(world.go_to("title"):wait().name)
        molt.wait(0.1)
        print(world.current_scene().name)
        """,
            """
        world.scene("title", {})
        world.scene("over", {})
        local Hero = world.component("Hero")
        function Hero:removed() print(world.go_to("over").name) end
        """,
        )
        == ["title"] * 3
    )


def test_the_callbacks_of_a_persistent_actor_start_tasks_that_outlast_the_scene(game):
    lines = told(
        game,
        """
        local function starter(name)
          return function() molt.task(name, function() molt.wait(0.3) print(name) end) end
        end
        local actor = show(0, 0, { source = { image = "a.png" } }, { persistent = true }).actor
        actor:add(world.Body({ on_enter = starter("body") }))
        actor:add(world.Collider({ radius = 5, on_enter = starter("collider") }))
        local clips = { a = { frames = { 1 }, rate = 60, loop = false } }
        actor:add(world.Animation({ frame_width = 8, clips = clips, play = "a", on_finish = starter("animation") }))
        local other = show(0, 5).actor
        other:add(world.Body({ kind = "static" }))
        other:add(world.Collider({ radius = 5 }))
        molt.wait(0.1)
        world.go_to("red")
        molt.wait(0.5)
        """,
        SCENES,
        files=FILES,
    )
    assert sorted(lines) == ["animation", "body", "collider"]


def test_a_scene_can_name_images_to_have_from_its_first_step(game):
    assert told(
        game,
        """
        world.go_to("stocked"):wait()
        print(show(0, 0, { source = { image = "b.png" } }).width)
        """,
        'world.scene("stocked", { images = { "b.png" } })',
        files=FILES,
    ) == ["64"]


def test_a_scene_draws_over_the_game_and_the_world(game):
    source = staged(
        """
        world.scene("titled", {
          init = function() show(32, 32, { width = 64, color = 0xff0000 }) end,
          draw = function() gfx.rect(40, 0, 24, 64, 0x00ff00) end,
        })
        """,
        init='world.go_to("titled")',
        draw="gfx.translate(20, 0) gfx.rect(0, 0, 44, 64, 0x0000ff)",
    )
    assert [game.capture(source).getpixel((x, 32)) for x in (10, 30, 50)] == [RED, BLUE, GREEN]


def test_a_running_scene_takes_up_an_edit_without_starting_again(game):
    running = game.start(
        staged(
            """
            local starts = 0
            world.scene("level", {
              init = function() starts = starts + 1 end,
              update = function() print("state", "old", starts) end,
            })
            """,
            init='world.go_to("level")',
        )
    )
    assert running.state() == ["old", "1"]
    running.reload('"old"', '"new"')
    assert running.state() == ["new", "1"]
    running.edit('"new", starts) end,\n})', '"newer", starts) end,\n}) error("half way")')
    running.refused()
    assert running.state() == ["new", "1"]
