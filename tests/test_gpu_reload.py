"""Editing shaders, buffers and textures in a running game."""

from drawing import quarters
from PIL import Image
from shading import GPU, fragment, kernel, storage

# Prints the colour in the middle of the screen, and the pipelines and shader modules that wgpu holds.
WATCHED = (
    GPU
    + """local game = { width = 4, height = 4, rate = 1000 }
    local function draw() gpu.draw(gpu.shader("a.wgsl"), { bind = {} }) end
    function game.draw() draw() end
    function game.main()
      while true do
        molt.next_frame()
        local frame, r, g, b = molt.frame(), gpu.read():wait():pixel(2, 2)
        local stats = molt.stats().gpu
        print("state", ("%.0f,%.0f,%.0f"):format(r * 255, g * 255, b * 255), stats.pipelines, stats.shaders)
      end
    end
    return game
    """
)


def painting(red):
    return fragment(f"return vec4f({red} / 255.0, 0, 0, 1);")


def start(game, shader=None, files=None, source=WATCHED):
    return game.start(source, files={"a.wgsl": shader or painting(10), **(files or {})})


def test_a_bad_shader_keeps_the_last_good_one_and_names_its_line(game):
    running = start(game)
    running.wait_for("state\t10,0,0")
    for broken, line in ((painting("nonsense"), 1), ("// fine\n\nfn (", 3), (kernel(""), None)):
        game.write("a.wgsl", broken)
        error = running.refused()
        assert (f"a.wgsl:{line}:" if line else "a.wgsl has no vertex or fragment entry point") in error
        assert {running.state()[0] for _ in range(5)} == {"10,0,0"}
    game.write("a.wgsl", painting(20))
    running.applied("a.wgsl")
    running.wait_for("state\t20,0,0")


def test_an_include_is_watched(game):
    running = start(game, '#include "lib/red.wgsl"\n' + painting("RED"), {"lib/red.wgsl": "const RED = 30;"})
    running.wait_for("state\t30,0,0")
    running.reload("30", "40", "lib/red.wgsl")
    running.wait_for("state\t40,0,0")


def test_a_new_uniform_pauses_the_game_until_the_script_binds_it(game):
    running = start(game)
    running.wait_for("state\t10,0,0")
    game.write("a.wgsl", "@group(0) @binding(0) var<uniform> red: f32;" + painting("red"))
    assert '"red" is a uniform f32, and is missing' in running.wait_for("molt: error: main.lua:2:")
    running.reload("bind = {}", "bind = { red = 50 }")
    running.wait_for("state\t50,0,0")


def test_a_shader_that_is_broken_from_the_start_runs_once_it_is_fixed(game):
    for source in (WATCHED, WATCHED.replace("local game =", 'gpu.shader("a.wgsl") local game =')):
        running = start(game, painting("nonsense"), source=source)
        assert "a.wgsl:1:" in running.wait_for("molt: error:")
        game.write("a.wgsl", painting(60))
        running.wait_for("state\t60,0,0")
        running.stop()


def test_a_texture_file_reloads_in_place(game):
    shader = fragment(
        "return textureSampleLevel(picture, picker, uv, 9);",
        "@group(0) @binding(0) var picture: texture_2d<f32>; @group(0) @binding(1) var picker: sampler;",
    )
    source = WATCHED.replace("bind = {}", 'bind = { picture = gpu.texture("a.png") }')
    running = start(game, shader, {"a.png": Image.new("RGB", (4, 4), (1, 2, 3))}, source)
    running.wait_for("state\t1,2,3")
    game.write("a.png", b"not a picture")
    assert "a.png" in running.refused()
    game.write("a.png", quarters().point(lambda level: level * 200 // 255))
    running.wait_for("state\t100,100,50")


def test_a_thousand_reloads_leak_no_pipeline(game):
    """Twenty saves of an include that fifty shaders share, each of which is drawn with after each save."""
    files = {f"{i}.wgsl": f'#include "a.wgsl"\n// {i}' for i in range(50)}
    source = WATCHED.replace(
        'gpu.draw(gpu.shader("a.wgsl"), { bind = {} })',
        'for i = 0, 49 do gpu.draw(gpu.shader(i .. ".wgsl")) end',
    )
    running = start(game, painting(0), files, source)
    counts = []
    for red in range(21):
        game.write("a.wgsl", painting(red))
        running.wait_for(f"state\t{red},0,0")
        counts.append(running.state()[1:])
    assert counts == [["50", "101"]] * 21


def test_a_top_level_buffer_keeps_what_was_computed_unless_its_data_is_edited(game):
    running = game.start(
        """
        local gpu, game = molt.gpu, {}
        local values = gpu.buffer("values", { 100 })
        local MARK = 1
        molt.once("bake", function() gpu.dispatch(gpu.shader("add.wgsl"), { bind = { values = values } }) end)
        function game.main()
          while true do
            local mark = MARK
            print("state", mark, gpu.read(values):wait():numbers()[1])
          end
        end
        return game
        """,
        files={"add.wgsl": kernel("values[0] += 1;", storage("values", "array<f32>"))},
    )
    assert running.state() == ["1", "101.0"]
    running.edit("{ 100 })", "{ 500 }) error('no')")
    running.refused()
    running.edit("{ 500 }) error('no')\nlocal MARK = 1", "{ 100 })\nlocal MARK = 2")
    assert running.wait_for("state\t2").endswith("\t101.0")
    running.edit("{ 100 })\nlocal MARK = 2", "{ 200, 0 })\nlocal MARK = 3")
    assert running.wait_for("state\t3").endswith("\t200.0")


def test_a_failed_draw_leaves_the_last_good_frame(game):
    source = """
        local gpu, game = molt.gpu, { width = 400, height = 300 }
        function game.draw()
          gpu.pass({ clear = molt.frame() < 3 and 0xffffff or 0xff0000 }, function() assert(molt.frame() < 3) end)
        end
        return game
    """
    running = game.start(source, "--capture", game.base / "capture.png", "--frames", 3)
    running.wait_for("assertion failed")
    running.process.wait()
    red, green, _ = game.captured().getpixel((399, 299))
    assert red > 20 and abs(red - green) < 12  # white, dimmed by the error screen


def test_a_choice_of_entry_point_that_the_script_has_left_behind_is_no_error(game):
    running = start(game)
    running.wait_for("state\t10,0,0")
    game.write("a.wgsl", painting(10) + painting(70).replace("fn main", "fn other"))
    running.edit('"a.wgsl"', '"a.wgsl", { fragment = "other" }')
    running.wait_for("state\t70,0,0")
    game.write("a.wgsl", painting(10) + painting(80).replace("fn main", "fn other"))
    assert "molt: error" not in "".join(running.until("state\t80,0,0"))
