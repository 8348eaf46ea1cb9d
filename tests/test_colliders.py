"""Triggers, solids and searches. tests/unit/collision checks the geometry against brute force."""

import pytest
from colliding import play, script


def test_a_trigger_enters_stays_and_exits(game):
    assert play(
        game,
        """
        local _, at, ball = put("ball", 0, 0, { radius = 5 })
        box("zone", 20, 0, 10, 10)
        listen(ball)
        for _, x in ipairs({ 0, 10, 11, 12, 13, 40, 41 }) do
          at.x = x
          say("to", x)
          steps()
        end
    """,
    ) == [
        *["to 0", "to 10", "to 11", "enter ball zone", "to 12", "stay ball zone", "to 13", "stay ball zone"],
        *["to 40", "exit ball zone", "to 41"],
    ]


def test_each_side_gets_the_contact_its_own_way_round(game):
    assert play(
        game,
        """
        local function tell(self, _, c) say(self, c.x, c.y, c.normal_x, c.normal_y, c.depth, c.layer) end
        put("a", 0, 0, { radius = 5, layer = "one", on_enter = tell }, { x = 600 })
        put("b", 10, 0, { radius = 3, offset_x = 5, layer = "two", on_enter = tell })
        steps(2)
    """,
    ) == ["a 12 0 -1 0 3 two", "b 12 0 1 0 3 one"]


def test_a_fast_shot_meets_thin_things_in_the_order_of_its_way(game):
    assert play(
        game,
        """
        box("far", 900, 0, 0.01, 10)
        box("near", 300, 0, 0.01, 10, "wall")
        listen(select(3, put("shot", 0, 0, { radius = 0.5 }, { x = 1e6 })))
        steps()
        say("next")
        steps(2)
    """,
    ) == ["enter shot near", "enter shot far", "next", "exit shot far", "exit shot near"]


def test_a_shot_that_its_first_hit_disposes_makes_no_second(game):
    assert play(
        game,
        """
        put("shot", 0, 0, { radius = 1, on_enter = function(self) self:dispose() end }, { x = 1e5 })
        listen(select(3, box("far", 900, 0, 5, 5)))
        listen(select(3, box("near", 300, 0, 5, 5)))
        steps(3)
    """,
    ) == ["enter near gone", "exit near gone"]


@pytest.mark.parametrize(
    ("change", "heard"),
    [
        ("b:dispose()", ["exit a gone"]),
        ("b:remove(world.Collider)", ["exit a b"]),
        ("b.enabled = false", ["exit a b", "exit b a"]),
        ("b.parent = world.actor({ enabled = false })", ["exit a b", "exit b a"]),
        ("b.space = 'screen'", ["exit a b", "exit b a"]),
        ("collider.meets = {}", ["exit a b", "exit b a"]),
        ("at:teleport(50, 0)", ["exit a b", "exit b a"]),
        ("b:remove(collider) b:add(world.Collider({ radius = 1 }))", ["exit a b", "enter a b"]),
        ("view.visible, view.width, at.scale, at.rotation = false, 1, 0.01, 1", []),
    ],
)
def test_what_ends_a_contact(game, change, heard):
    assert play(
        game,
        f"""
        listen(select(3, put("a", 0, 0, {{ radius = 5 }})), "enter", "exit")
        local b, at, collider = put("b", 4, 0, {{ radius = 5 }})
        local view = b:add(world.Renderable())
        listen(collider, "exit")
        steps(2)
        {change}
        steps(3)
    """,
    ) == ["enter a b", *heard]


def test_a_persistent_actor_hears_its_contacts_end_with_their_scene(game):
    assert play(
        game,
        """
        local hero, _, collider = put("hero", 0, 0, { radius = 5 })
        hero.persistent = true
        listen(collider, "enter", "exit")
        world.scene("room", { init = function(name) put(name, 0, 0, { radius = 5 }) end })
        world.go_to("room", "first")
        steps(3)
        world.go_to("room", "second")
        steps(3)
    """,
    ) == ["enter hero first", "exit hero gone", "enter hero second"]


def test_two_meet_only_if_each_meets_the_other(game):
    assert play(
        game,
        """
        local _, _, shot = put("shot", 0, 0, { radius = 5, layer = "shot", meets = { "enemy", "wall" } })
        listen(shot, "enter")
        put("other shot", 0, 0, { radius = 5, layer = "shot" })
        put("enemy", 0, 0, { radius = 5, layer = "enemy" })
        put("ghost", 0, 0, { radius = 5, layer = "enemy", meets = "wall" })
        steps(2)
        say(shot.layer, table.unpack(shot.meets))
        shot.meets = nil
        steps()
    """,
    ) == ["enter shot enemy", "shot enemy wall", "enter shot other shot"]


def test_a_games_components_hear_after_the_callback(game):
    assert play(
        game,
        """
        local First, Second = world.component("First", {}), world.component("Second", {})
        function First:on_enter(other, contact) say("first", self.actor, other, contact.layer) end
        function Second:on_enter() say("second") end
        function Second:on_exit(other) say("left", other) end
        local a, _, collider = put("a", 0, 0, { radius = 5 })
        a:add(First())
        a:add(Second())
        listen(collider, "enter")
        local b = put("b", 0, 0, { radius = 5 })
        steps(2)
        collider.on_enter = nil
        b:dispose()
        steps()
    """,
    ) == ["enter a b", "first a b default", "second", "left gone"]


def test_teleported_and_reused_actors_meet_nothing_on_the_way(game):
    assert play(
        game,
        """
        listen(select(3, box("wall", 50, 0, 10, 100, "wall")), "enter")
        local actor, at = put("ball", 0, 0, { radius = 1, kind = "solid" }, { x = 60 })
        steps()
        at:teleport(100, 0)
        steps()
        say(at.x)
        actor.enabled = false
        steps()
        actor.enabled = true
        at.x = 0
        steps()
        say(at.x)
        at.x = 100
        steps()
        say(at.x)
    """,
    ) == ["101", "1", "enter wall ball", "44"]


@pytest.mark.parametrize("shape", ["radius = 5", "width = 10, height = 10"])
def test_a_solid_slides_along_a_thin_wall_at_any_speed(game, shape):
    assert play(
        game,
        f"""
        box("wall", 100, 0, 0.02, 1e4, "wall")
        local _, at, collider = put("it", 0, 0, {{ {shape}, kind = "solid" }}, {{ x = 6e5, y = 60 }})
        listen(collider, "enter", "exit")
        steps(10)
        say(at.x, at.y, table.unpack(collider:touching()))
    """,
    ) == ["enter it wall", "94.99 10 wall"]


def test_a_childs_trigger_stops_with_its_parent(game):
    assert play(
        game,
        """
        local sword, _, blade = put("sword", 10, 0, { radius = 2, meets = "target" })
        box("wall", 50, 0, 10, 100, "wall")
        sword.parent = box("hero", 0, 0, 10, 10, "solid", { x = 6e4 })
        put("before", 30, 0, { radius = 2, layer = "target" })
        put("behind", 90, 0, { radius = 2, layer = "target" })
        listen(blade, "enter")
        steps(3)
        say(sword:require(world.Transform):world_position())
    """,
    ) == ["enter sword before", "50 0"]


def test_a_wall_pushes_a_solid_and_then_crushes_it(game):
    assert play(
        game,
        """
        box("end", 45, 0, 10, 100, "wall")
        box("press", -20, 0, 10, 100, "wall", { x = 60 })
        local _, at, crate = box("crate", 0, 0, 10, 10, "solid")
        steps(30)
        say(at.x, at.y, crate.crushed)
        steps(17)
        say(at.x, at.y, crate.crushed)
    """,
    ) == ["20 0 false", "35 0 true"]


def test_a_falling_crate_rests_on_a_lift_and_a_ball_can_be_bounced(game):
    assert play(
        game,
        """
        local _, lift = box("lift", 0, 20, 1000, 10, "wall", { x = 6 })
        local crate, at = box("crate", 0, 0, 10, 10, "solid", { acceleration_y = 1000 })
        local ball, _, skin = put("ball", 100, 0, { radius = 5, kind = "solid" }, { y = 400, acceleration_y = 60 })
        skin.on_enter = function()
          say("bounce at", ball:require(world.Motion).y)
          ball:dispose()
        end
        steps(30)
        local apart = at.x - lift.x
        steps(60)
        say(at.y, at.x - lift.x - apart, crate:require(world.Motion).y)
    """,
    ) == ["bounce at 402", "10 0 0"]


def test_rays_find_the_nearest_surface(game):
    assert play(
        game,
        """
        local eye = put("eye", 0, 0, { radius = 5 })
        put("ball", 50, 3, { radius = 5, layer = "toy" })
        box("wall", 100, 0, 20, 20, "wall")
        box("ledge", 0, 50, 20, 2, "one_way")
        local function look(...)
          local hit = world.raycast(...)
          if not hit then return say("nothing") end
          say(hit.actor, hit.x, hit.y, hit.normal_x, hit.normal_y, hit.distance, hit.layer)
        end
        look(0, 0, 200, 0)
        look(0, 0, 200, 0, { triggers = false })
        look(-20, 0, 200, 0, { layers = "default", ignore = eye })
        look(0, 0, 45, 0)
        look(0, 0, 0, 0)
        look(0, 0, 200, 0, { layers = { "unheard of" } })
        look(0, 0, 0, 99)
        look(0, 99, 0, 20)
    """,
    ) == [
        *["ball 46 0 -0.8 -0.6 46 toy", "wall 90 0 -1 0 90 default", "wall 90 0 -1 0 110 default"],
        *["nothing", "nothing", "nothing", "ledge 0 49 0 -1 49 default", "nothing"],
    ]


def test_searches_agree_with_brute_force_whatever_has_just_changed(game):
    assert play(
        game,
        """
        local random, all, found = math.random, {}, 0
        local function place() return random() * 200 end
        local function make() all[#all + 1] = put("", place(), place(), { radius = 5 }, { x = place() }) end
        local group = world.actor()
        for _ = 1, 60 do make() end
        for _ = 1, 6000 do
          local i = random(#all)
          local actor, change = all[i], random(60)
          local at = actor:require(world.Transform)
          local group_at = group:get(world.Transform)
          if change <= 6 then at.x = place()
          elseif change <= 12 then at:teleport(place(), place())
          elseif change == 13 then actor.enabled = not actor.enabled
          elseif change == 14 then actor:require(world.Collider).radius = random(20)
          elseif change == 15 then actor:require(world.Collider).offset_y = random(20)
          elseif change == 16 then table.remove(all, i):dispose() make()
          elseif change == 17 then actor.parent = not actor.parent and group or nil
          elseif change == 18 and group_at then group_at.rotation = random() / 2
          elseif change == 19 and group_at then group:remove(group_at)
          elseif change == 19 then group:add(world.Transform({ y = 30 }))
          elseif change == 20 then steps() end

          local x, y, wanted = place(), place(), {}
          for _, each in ipairs(all) do
            local collider, ex, ey = each:require(world.Collider), each:require(world.Transform):world_position()
            local near = (ex - x) ^ 2 + (ey + collider.offset_y - y) ^ 2 < (20 + collider.radius) ^ 2
            if near and each.enabled then wanted[#wanted + 1] = each end
          end
          local got = world.overlap_circle(x, y, 20)
          for n = 1, math.max(#got, #wanted) do assert(got[n] == wanted[n]) end
          found = found + #got
        end
        say(found > 5000)
    """,
    ) == ["true"]


def test_points_count_edges_and_areas_do_not(game):
    assert play(
        game,
        """
        box("a", 0, 0, 10, 10)
        put("b", 10, 0, { radius = 5 })
        say(table.unpack(world.overlap_point(5, 0)))
        say(table.unpack(world.overlap_point(5, 5)))
        say(table.unpack(world.overlap_box(10, 0, 10, 2)))
        say(table.unpack(world.overlap_box(10, 0, 11, 2)))
    """,
    ) == ["a b", "a", "b", "a b"]


def test_callbacks_that_change_anything_keep_entries_and_exits_paired(game):
    body = """
        local random, open, all, heard, count = math.random, {}, {}, 0, 0
        local make
        local function meddle()
          local actor, change = all[random(#all)], random(40)
          if actor.disposed then return end
          if change == 1 then actor:dispose() make()
          elseif change <= 3 then actor.enabled = not actor.enabled
          elseif change <= 6 then actor:require(world.Transform):teleport(random(80), random(80))
          elseif change == 7 then actor:require(world.Collider).kind = ({ "solid", "wall", "trigger" })[random(3)] end
        end
        local function hear(before, after)
          return function(self, other, contact)
            assert(open[self][other] == before)
            open[self][other], heard = after, heard + 1
            count = (count * 31 + math.floor(contact.x * 100)) % 1000003
            meddle()
          end
        end
        function make()
          local options = { radius = 6, on_enter = hear(nil, true), on_stay = hear(true, true), on_exit = hear(true, nil) }
          all[#all + 1] = put("", random(80), random(80), options, { x = random(-40, 40), y = random(-40, 40) })
          open[all[#all]] = {}
        end
        for _ = 1, 50 do make() end
        for _ = 1, 200 do
          for _ = 1, 10 do meddle() end
          if molt.args[1] then collectgarbage() world.Collider({ radius = 1 }) world.raycast(0, 0, 9, 9) end
          steps()
        end
        meddle = function() end
        for _, actor in ipairs(world.actors()) do actor.enabled = false end
        steps()
        for _, actor in ipairs(world.actors()) do assert(next(open[actor]) == nil) end
        say(heard > 2000, count)
    """
    (plain,) = play(game, body)
    assert plain.startswith("true")
    disturbed = game.molt("run", game.path, "--headless", "--", "disturb")
    assert disturbed.stdout.splitlines() == [plain]


def test_a_callback_follows_edits_and_an_error_in_it_only_pauses(game):
    running = game.start("""
        local world, game = molt.world, {}
        function game.init()
          for _ = 1, 2 do
            local actor = world.actor()
            actor:add(world.Transform())
            actor:add(world.Collider({ radius = 5, on_stay = function() print("before") end }))
          end
        end
        return game
    """)
    running.wait_for("before")
    running.edit('print("before")', 'error("ouch")')
    running.wait_for("ouch")
    running.edit('error("ouch")', 'print("after")')
    running.until("after")


def test_outlines_show_each_type_over_the_world(game):
    body = """
        world.set_debug_draw(true)
        local actor = put("", 10, 20, { radius = 10, offset_x = 10 })
        actor:add(world.Renderable({ width = 999, height = 999, color = 0, z_index = 1e9 }))
        box("", 50, 20, 20, 10, "solid")
        box("", 80, 20, 20, 10, "wall")
        box("", 110, 20, 20, 10, "one_way")
        box("", 140, 20, 20, 10, "wall").enabled = false
        steps(9)
    """
    image = game.capture(script(body))
    assert [image.getpixel((x, 15)) for x in (50, 80, 110, 140)] == [
        (0, 255, 0),
        (255, 0, 0),
        (0, 255, 255),
        (0, 0, 0),
    ]
    assert image.getpixel((29, 20)) == pytest.approx((255, 255, 0), abs=20)
    assert image.getpixel((20, 20)) == image.getpixel((10, 10)) == image.getpixel((50, 20)) == (0, 0, 0)


def test_a_heap_is_refused_unless_it_ignores_itself(game):
    heap = """
        for _ = 1, 5000 do put("", 0, 0, { radius = 1, layer = "shot", meets = MEETS, on_enter = print }) end
        steps(2)
    """
    assert play(game, heap.replace("MEETS", '"enemy"')) == []
    assert "more than 1000000 pairs" in game.error(script(heap.replace("MEETS", "nil")), frames=5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("world.Collider({})", "either a radius, or a width and a height"),
        ("world.Collider({ radius = 1, width = 2, height = 2 })", "either a radius"),
        ("world.Collider({ radius = 0 })", "radius must be from 0.001 to"),
        ("world.Collider({ radius = 1, layer = '' })", "can't be empty"),
        ("collider.width = 1e300", "width must be from 0.001 to"),
        ("collider.kind = 'static'", '"wall"'),
        ("for i = 1, 64 do collider.meets = 'n' .. i end", 'at most 64 layers, and "n64"'),
        ("world.actor():add(world.Collider({ radius = 1 }))", "needs a Transform"),
        (
            "actor:remove(collider) actor.space = 'screen' actor:add(world.Collider({ radius = 1 }))",
            "screen space",
        ),
        ("world.overlap_circle(0, 0, -1)", "radius must be 0 or more"),
        ("world.raycast(0, 0, 1e300, 0)", "x must be from"),
        ("actor:add(world.Character())", 'kind = "solid"'),
        ("world.Character({ jump_cut = 2 })", "jump_cut must be from 0 to 1"),
        ("world.Character().speed = -1", "speed must be from 0 to"),
    ],
)
def test_bad_input_is_refused(game, call, message):
    assert message in game.error(
        script(f'local actor, _, collider = put("", 0, 0, {{ radius = 1 }})\n{call}')
    )
