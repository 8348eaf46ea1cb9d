"""Images that load in the background. tests/unit/world has random sequences of the same rules."""

import pytest
from drawing import BLUE, GREEN, RED, box_of, svg
from PIL import Image
from staging import staged, told

FILES = {
    "a.png": Image.new("RGB", (8, 4), RED),
    "b.png": Image.new("RGB", (4, 8), BLUE),
    "bad.png": b"not an image",
}
TOP = "local function of(path, fit) return { source = { image = path, fit = fit }, width = 32, height = 32 } end"


def said(game, main, top=""):
    """What the game prints, and the lines that Molt logs."""
    result = game.run(staged(TOP + "\n" + top, main=main), files=FILES, frames=600)
    assert result.returncode == 0, result.stderr
    return result.stdout.replace("\t", " ").splitlines(), result.stderr.splitlines()


SHIP = """
    local world = molt.world
    local game = { width = 320, height = 240 }
    local view
    function game.init()
      local ship = world.actor()
      ship:add(world.Transform({ x = 160, y = 120 }))
      view = ship:add(world.Renderable({ source = { shape = "triangle" }, width = 32, height = 40, color = 0x65a8ed }))
      ship:add(world.Motion({ x = 10, y = 0 })) -- units a second
    end
    function game.main()
      molt.wait(1)
      view.color = 0xffffff
      view.source = { image = "player.svg", fit = "contain" }
      local ok, err = pcall(world.when_ready)
      print(ok, err, molt.stats().images.references)
    end
    return game
    """


def test_a_moving_triangle_becomes_an_image(game):
    files = {"player.svg": svg('<rect width="8" height="8" fill="lime"/>')}
    lines = game.output(SHIP, "--capture", game.base / "capture.png", files=files, frames=0)
    assert lines == ["true\tnil\t1"]
    assert box_of(game.captured(), GREEN) == pytest.approx((154, 104, 186, 136), abs=1)


def test_it_stays_a_triangle_without_the_image(game):
    result = game.run(SHIP, "--capture", game.base / "capture.png", frames=0)
    ok, message, references = result.stdout.strip().split("\t")
    assert (result.returncode, ok, references) == (0, "false", "0")
    assert "ASSET_LOAD_FAILED: player.svg" in message
    assert result.stderr.count("ASSET_LOAD_FAILED") == 1
    assert game.captured().getpixel((170, 130)) == (255, 255, 255)


def test_the_old_image_stays_with_its_old_fit_and_the_new_size(game):
    source = staged(
        TOP + " local view",
        init='view = show(32, 32, of("a.png"))',
        update='if molt.frame() == 2 then view.source, view.width = { image = "b.png", fit = "stretch" }, 16 end',
    )
    assert box_of(game.capture(source, files=FILES, frames=2), RED) == (24, 28, 40, 36)
    assert box_of(game.capture(source, frames=3), BLUE) == (24, 16, 40, 48)


def test_one_path_however_spelt_is_one_load_shared_with_gfx_image(game):
    assert told(
        game,
        """
        local a, b = show(0, 0, of("a.png")), show(0, 0, of("./x/../a.png"))
        print(counts())
        world.when_ready()
        a.color, a.width, a.source = 0xff00ff, 9, { image = "a.png", fit = "stretch" }
        b.source = b.source
        print(counts())
        a.actor:dispose()
        print(counts())
        b.source = { shape = "box" }
        print(counts())
        local image = gfx.image("b.png")
        b.source = { image = "b.png" }
        print(counts(), b.width)
        """,
        TOP,
        files=FILES,
    ) == ["2 1 1 1", "2 1 0 1", "1 1 0 1", "0 0 0 1", "1 1 0 2 32"]


def test_gfx_image_takes_over_a_load_that_is_under_way(game):
    assert told(
        game,
        """
        local view = show(0, 0, of("a.png"))
        local image = gfx.image("a.png")
        world.when_ready()
        print(counts())
        view.actor:dispose()
        print(counts(), image.width)
        """,
        TOP,
        files=FILES,
    ) == ["1 1 0 1", "0 1 0 1 8"]


def test_a_load_is_cancelled_only_with_its_last_waiter(game):
    assert told(
        game,
        """
        local a, b = show(0, 0, of("bad.png")), show(0, 0, of("bad.png"))
        a.actor:dispose()
        print(counts())
        b.actor:remove(world.Renderable)
        print(counts())
        print(why(world.when_ready))
        molt.wait(0.1)
        """,
        TOP,
        files=FILES,
    ) == ["1 1 1 1", "0 0 0 1", "no error"]


def test_a_failure_is_not_retried_and_another_s_success_does_not_clear_it(game):
    lines, log = said(
        game,
        """
        local view = show(0, 0, of("a.png"))
        world.when_ready()
        view.source = { image = "bad.png" }
        print(why(world.when_ready):match("ASSET_LOAD_FAILED: bad.png"), counts())
        view.source, view.width = { image = "./bad.png" }, 5
        molt.wait(0.1)
        print(counts())
        local other = show(0, 0, of("bad.png"))
        print(counts())
        other.source = { image = "b.png" }
        molt.wait(0.1)
        print(why(world.when_ready):match("ASSET_LOAD_FAILED"))
        view.source = { image = "b.png" }
        print(why(world.when_ready), counts())
        """,
    )
    assert lines == [
        "ASSET_LOAD_FAILED: bad.png 1 1 0 2",
        "1 1 0 2",
        "2 2 1 3",
        "ASSET_LOAD_FAILED",
        "no error 2 1 0 4",
    ]
    assert len(log) == 1
    assert "ASSET_LOAD_FAILED: bad.png" in log[0]


def test_when_ready_follows_a_replaced_request(game):
    assert said(
        game,
        """
        local view = show(0, 0, { source = { image = "bad.png" } })
        molt.task("replace", function() view.source = { image = "b.png" } end)
        print(why(world.when_ready), view.width, view.height)
        """,
    ) == (["no error 4 8"], [])


def test_when_ready_needs_a_task(game):
    assert "task" in game.error(staged(TOP, update='show(0, 0, of("a.png")) world.when_ready()'), files=FILES)


def test_saving_a_failed_file_loads_it_and_saving_a_shown_one_changes_it(game):
    running = game.start(
        staged(
            "local view",
            init='view = show(0, 0, { source = { image = "late.png" } })',
            update='print("state", view.width, counts())',
        )
    )
    running.wait_for("ASSET_LOAD_FAILED")
    assert running.state() == ["0", "0 0 0 1"]
    game.write("late.png", FILES["a.png"])
    running.wait_for("state\t8\t1 1 0 2")
    game.write("late.png", FILES["b.png"])
    running.wait_for("state\t4\t1 1 0")
