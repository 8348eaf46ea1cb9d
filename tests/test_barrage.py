"""examples/barrage, edited while it runs, and played in a window."""

from test_3d_examples import with_code
from xserver import XServer


def test_an_edit_to_a_pattern_shows_in_the_next_volley(game):
    spy = "function game.update() print('state', #world.overlap_circle(5000, 0, 99), molt.frame()) end\n"
    running = game.start(with_code(game, "barrage", spy), "--pixel-ratio", 0.1)
    count, frame = running.state()
    assert count == "0"
    old = 'bullets.fire({ x = x, y = y, color = "violet" }, arm * TURN / 5'
    running.reload(old, old.replace("x = x", "x = 5000"), "patterns.lua")
    while count == "0":
        count, later = running.state()
    assert count == "5" and int(later) > int(frame)


def test_real_keys_start_fly_bomb_and_leave(game, tmp_path):
    spy = """
      function game.update()
        local ship = world.actors("Ship")[1]
        print(world.current_scene().name, ship and ship:get("Transform").x < 0, require("run").bombs)
      end
    """
    source = with_code(game, "barrage", spy)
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
