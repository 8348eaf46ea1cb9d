"""Actors, their engine components, and the components that games define."""

import pytest
from drawing import WHITE, box_of
from staging import staged, told


def test_motion_is_in_units_a_second(game):
    assert told(
        game,
        """
        local actor = world.actor()
        local at = actor:add(world.Transform({ x = 160, y = 120 }))
        actor:add(world.Motion({ x = 30, y = -60, spin = 1 }))
        molt.wait(1)
        print(("%.3f %.3f %.3f"):format(at.x, at.y, at.rotation))
        """,
    ) == ["190.000 60.000 1.000"]


@pytest.mark.parametrize("rate", [30, 240])
def test_acceleration_and_drag_hardly_depend_on_the_rate(game, rate):
    source = staged(
        f"game.rate = {rate}",
        main="""
        local falling, slowing = world.actor(), world.actor()
        local at = falling:add(world.Transform())
        falling:add(world.Motion({ acceleration_y = 100 }))
        slowing:add(world.Transform())
        local motion = slowing:add(world.Motion({ x = 100, drag = 1 }))
        molt.wait(1)
        print(at.y, motion.x)
        """,
    )
    fallen, speed = map(float, game.output(source, frames=600)[0].split())
    assert fallen == pytest.approx(50, abs=2)
    assert speed == pytest.approx(36.79, abs=0.01)


def test_get_require_and_remove(game):
    assert told(
        game,
        """
        local actor = world.actor()
        print(actor:get(world.Transform), why(actor.require, actor, world.Transform))
        local at = actor:add(world.Transform())
        print(actor:get(world.Transform) == at, actor:require("Transform") == at, at.actor == actor)
        print(actor:remove(world.Transform), actor:remove(world.Transform), actor:get(world.Transform))
        print(why(function() return at.x end))
        """,
    ) == [
        "nil Actor:require: the actor has no Transform",
        "true true true",
        "true false nil",
        "Transform: the object has been freed, so it has no x",
    ]


def test_dependencies_hold_both_ways(game):
    missing, twice, shared, needed = told(
        game,
        """
        local actor, other = world.actor(), world.actor()
        print(why(actor.add, actor, world.Renderable()))
        local at = actor:add(world.Transform())
        print(why(actor.add, actor, world.Transform()))
        print(why(other.add, other, at))
        actor:add(world.Renderable())
        print(why(actor.remove, actor, world.Transform))
        """,
    )
    assert "Renderable needs a Transform" in missing
    assert "has a Transform already" in twice
    assert "is on an actor already" in shared
    assert "Renderable needs" in needed


def test_disposing_takes_children_and_components_and_can_be_repeated(game):
    assert told(
        game,
        """
        local parent = world.actor()
        local view = show(0, 0, nil, { parent = parent })
        local child = view.actor
        parent:dispose()
        parent:dispose()
        local newer = world.actor()
        print(parent.disposed, child.disposed, newer.disposed, molt.stats().world.actors)
        print(why(function() view.width = 3 end))
        print(why(parent.add, parent, world.Transform()))
        """,
    ) == [
        "true true false 1",
        "Renderable: the object has been freed, so it has no width",
        "Actor:add: the object has been freed",
    ]


def test_a_child_follows_its_parent(game):
    image = game.capture(
        staged(
            init="""
            local parent = world.actor()
            parent:add(world.Transform({ x = 32, y = 16, rotation = math.pi / 2, scale = 2 }))
            local between = world.actor({ parent = parent })
            show(10, 0, { width = 8, height = 4, color = 0xffffff }, { parent = between })
            """
        )
    )
    assert box_of(image, WHITE) == (28, 28, 36, 44)


def test_a_tree_can_have_no_circle(game):
    (refusal, unchanged) = told(
        game,
        """
        local a = world.actor()
        local b = world.actor({ parent = a })
        print(why(function() a.parent = b end))
        print(a.parent, b.parent == a, #a:children())
        """,
    )
    assert "own" in refusal
    assert unchanged == "nil true 1"


def test_disabling_stops_the_updates_of_a_whole_tree(game):
    assert told(
        game,
        """
        local parent = world.actor()
        local child = world.actor({ parent = parent })
        local at = child:add(world.Transform())
        child:add(world.Motion({ x = 60 }))
        local counter = child:add(Counter())
        for _, enabled in ipairs({ true, false, true }) do
          parent.enabled = enabled
          molt.wait(0.5)
          print(child.enabled, math.floor(at.x + 0.5), counter.steps)
        end
        """,
        """
        local Counter = world.component("Counter", { steps = 0 })
        function Counter:update() self.steps = self.steps + 1 end
        """,
    ) == ["true 30 30", "true 30 30", "true 60 60"]


def test_a_game_s_component_has_defaults_dependencies_and_callbacks(game):
    lines = told(
        game,
        """
        local actor = world.actor({ name = "hero" })
        print(why(actor.add, actor, Health()))
        actor:add(world.Transform({ x = 5 }))
        local health = actor:add(Health({ most = 7 }))
        print(health.now, health.most, world.find("hero"):get(Health) == health, #world.actors(Health))
        print(why(actor.remove, actor, world.Transform))
        actor:dispose()
        """,
        """
        local Health = world.component("Health", { needs = { world.Transform }, now = 1, most = 3 })
        function Health:init() print("init", self.actor:require(world.Transform).x) end
        function Health:removed() print("removed", self.actor:require(world.Transform).x) end
        """,
    )
    assert "Health needs a Transform" in lines[0]
    assert lines[1:3] == ["init 5", "1 7 true 1"]
    assert "Health needs" in lines[3]
    assert lines[4:] == ["removed 5"]


def test_a_failed_init_leaves_the_actor_without_the_component(game):
    assert told(
        game,
        """
        local actor = world.actor()
        print(why(actor.add, actor, Broken()):match("no good"), actor:get(Broken))
        """,
        """
        local Broken = world.component("Broken")
        function Broken:init() error("no good") end
        """,
    ) == ["no good nil"]


def test_every_component_hears_that_it_is_removed_though_one_fails(game):
    assert told(
        game,
        """
        local parent = world.actor()
        for i = 1, 2 do world.actor({ parent = parent }):add(Fragile({ number = i })) end
        print(why(parent.dispose, parent):match("broke %d"), parent.disposed)
        """,
        """
        local Fragile = world.component("Fragile")
        function Fragile:removed() print(self.number) error("broke " .. self.number) end
        """,
    ) == ["1", "2", "broke 1 true"]


def test_updates_may_dispose_and_add_in_mid_step(game):
    assert told(
        game,
        """
        local first, second = world.actor(), world.actor()
        first:add(Talker({ says = "first", victim = second }))
        second:add(Talker({ says = "second" }))
        molt.wait(0)
        molt.wait(0)
        """,
        """
        local Talker = world.component("Talker")
        function Talker:update()
          print(molt.frame(), self.says)
          if not self.victim then return end
          self.victim:dispose()
          self.actor:dispose()
          world.actor():add(Talker({ says = "third" }))
        end
        """,
    )[:2] == ["1 first", "2 third"]


def test_a_component_s_update_and_defaults_reload_and_its_state_stays(game):
    running = game.start(
        staged(
            """
            local Walker = world.component("Walker", { speed = 1, steps = 0 })
            function Walker:update()
              self.steps = self.steps + 1
              print("state", "walks", self.speed, self.steps == molt.frame())
            end
            """,
            init="world.actor():add(Walker())",
        )
    )
    assert running.state() == ["walks", "1", "true"]
    running.reload('"walks"', '"runs"')
    assert running.state() == ["runs", "1", "true"]
    running.reload("speed = 1", "speed = 2")
    assert running.state() == ["runs", "2", "true"]


def test_an_error_in_a_component_pauses_until_it_is_mended(game):
    running = game.start(
        staged(
            """
            local Walker = world.component("Walker")
            function Walker:update() print("state", self.missing.field) end
            """,
            init="world.actor():add(Walker())",
        )
    )
    assert "main.lua:3:" in running.wait_for("molt: error")
    running.reload("self.missing.field", '"mended"')
    assert running.state() == ["mended"]


def test_making_an_actor_at_the_top_level_points_to_init(game):
    message = game.error(staged("world.actor()"))
    assert "init" in message
    assert "molt.once" in message


def test_actors_are_compact_and_their_memory_is_used_again(game):
    first, second = told(
        game,
        """
        for _ = 1, 2 do
          for i = 1, 20000 do show(-100, i).actor:add(world.Motion({ x = 1 })) end
          molt.wait(0)
          print(molt.stats().world.bytes)
          for _, actor in ipairs(world.actors()) do actor:dispose() end
          molt.wait(0.1)
        end
        """,
    )
    assert int(first) / 20000 < 300
    assert int(second) < int(first) * 1.15
