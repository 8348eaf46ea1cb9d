"""world.set_paused."""

from staging import told

BUSY = """
    local at, ball, box, sparks, timer, fade, updates
    local Counter = world.component("Counter")
    function Counter:update() updates = updates + 1 end

    local function build()
      local actor, falling = world.actor(), world.actor()
      at, updates, fade = actor:add(world.Transform()), 0, { value = 0 }
      actor:add(world.Motion({ x = 60 }))
      actor:add(Counter())
      sparks = actor:add(world.Particles({ rate = 60, life = 9 }))
      box = actor:add(world.Lifetime({ seconds = 9 }))
      ball = falling:add(world.Transform())
      falling:add(world.Body({ shape = "circle", radius = 9 }))
      timer = world.after(9, print)
      world.tween(fade, 9, { value = 1 })
      world.camera():follow(actor, { responsiveness = 2 })
    end
    local function report()
      print(at.x, ball.y, box.seconds, sparks.count, timer.remaining, fade.value, updates, world.camera().x)
    end
    """


def test_a_pause_holds_everything_and_leaves_no_trace(game):
    script = "build() molt.wait(0.2) report() %s molt.wait(0.2) report()"
    before, after = told(game, script % "", BUSY)
    assert all(a != b for a, b in zip(before.split(), after.split(), strict=True))
    pause = "world.set_paused(true) molt.wait(1) report() world.set_paused(false)"
    assert told(game, script % pause, BUSY) == [before, before, after]


def test_a_scenes_update_goes_on_and_the_next_scene_starts_unpaused(game):
    scenes = """
        local updates = 0
        world.scene("level", { update = function() updates = updates + 1 end })
        world.scene("title", {})
        """
    main = """
        world.go_to("level"):wait()
        world.set_paused(true)
        molt.wait(0.5)
        print(world.paused(), updates)
        world.go_to("title"):wait()
        print(world.paused())
        """
    assert told(game, main, scenes) == ["true 30", "false"]
