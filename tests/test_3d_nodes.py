"""The node tree, live declarations, and what molt.gfx3d refuses."""

import pytest
from scenes import stage

# Prints the colour at the stage's centre and to the right of it, in each frame.
WATCH = """
molt.task("watch", function()
  molt.wait(0.05)
  while true do
    local shot = gpu.read():wait()
    local function at(x) local r, g, b = shot:pixel(x, 16) return ("%.0f%.0f%.0f"):format(r, g, b) end
    print("state", at(16), at(26))
  end
end)
"""


def test_transforms_compose_down_the_tree(game):
    init = """
        a = add({ name = "arm", position = { 1, 0, 0 }, scale = 2 })
        a:set_rotation(0, math.pi / 2, 0)
        b = add({ parent = a, name = "hand", mesh = gfx3d.box() })
        b:set_position(1, 2, 0)
        print(show(b.world_position), show(b.world_matrix:transform_point({ 0, 0, 1 })))
        local low, high = root:bounds()
        print(show(low), show(high))
        b:look_at({ 1, 4, 9 })
        print(show(b.world_matrix:transform_point({ 0, 0, -1 })))
        print(root:find("hand") == b, b.parent == a, root:find("foot"), #root:children(), b.mesh == gfx3d.box())
        b.parent = root
        print(show(b.world_position), root:children()[2] == b, #a:children())
    """
    assert game.output(stage(init)) == [
        "1.00 4.00 -2.00\t3.00 4.00 -2.00",
        "0.00 3.00 -3.00\t2.00 5.00 -1.00",
        "1.00 4.00 0.00",
        "true\ttrue\tnil\t1\ttrue",
        "1.00 2.00 0.00\ttrue\t0",
    ]


def test_a_tree_lives_while_any_of_it_is_held(game):
    init = """
        a = gfx3d.node({ parent = gfx3d.node({ position = { 5, 0, 0 } }) })
        add({ name = "kept" })
        for _ = 1, 100 do gfx3d.node({ parent = gfx3d.node() }) end
    """
    update = """
        collectgarbage()
        if molt.frame() == 62 then print(gfx3d.stats().nodes, show(a.world_position), root:find("kept").name) end
    """
    assert game.output(stage(init, update=update, draw=""), frames=62) == ["4\t5.00 0.00 0.00\tkept"]


def test_a_very_deep_tree_is_drawn_and_freed(game):
    init = """
        a = root
        for _ = 1, 200000 do a = gfx3d.node({ parent = a }) end
        a.mesh, a.name = square, "tip"
    """
    draw = """
        gfx3d.draw(root, view)
        print(gfx3d.stats().drawn, root:find("tip") == a)
        root:dispose()
        print(gfx3d.stats().nodes)
    """
    assert game.output(stage(init, draw=draw)) == ["1\ttrue", "0"]


def test_random_edits_keep_the_tree_whole(game):
    init = """
        local nodes, above = {}, {}
        local function under(node, other)
          while node and node ~= other do node = above[node] end
          return node ~= nil
        end
        for step = 1, 3000 do
          local one, other = nodes[math.random(#nodes + 1)], nodes[math.random(#nodes + 1)]
          if not one or step % 3 == 0 then
            nodes[#nodes + 1] = gfx3d.node({ parent = other })
            above[nodes[#nodes]] = other
          elseif step % 20 == 1 then
            one:dispose()
            for i = #nodes, 1, -1 do if under(nodes[i], one) then table.remove(nodes, i) end end
          else
            assert(pcall(function() one.parent = other end) == not under(other, one))
            if not under(other, one) then above[one] = other end
          end
        end
        local linked = 0
        for _, node in ipairs(nodes) do
          assert(node.parent == above[node])
          for _, child in ipairs(node:children()) do assert(above[child] == node) end
          linked = linked + #node:children() + (node.parent and 0 or 1)
        end
        print(linked == #nodes, gfx3d.stats().nodes == #nodes + 1)
    """
    assert game.output(stage(init, draw="")) == ["true\ttrue"]


def settled(running):
    """What is shown once the readbacks from before a save have arrived."""
    return [running.state() for _ in range(3)][-1]


def test_declarations_change_in_place_and_a_failed_reload_undoes_them(game):
    top = """
        local paint = gfx3d.material("paint", { color = 0xff0000, unlit = true })
        local crate = gfx3d.box("crate", { size = 2 }) -- last
    """
    running = game.start(stage("add({ mesh = crate, material = paint })", top=top + WATCH))
    assert settled(running) == ["100", "000"]
    running.reload("0xff0000", "0x00ff00")
    running.reload("size = 2", "size = 6")
    assert settled(running) == ["010", "010"]
    running.edit("-- last", 'gfx3d.material("paint") gfx3d.box("crate") error("no")')
    running.refused()
    assert settled(running) == ["010", "010"]


REFUSED = {
    "root.parent = add({})": "can't be itself, or a node below it",
    "root.parent = root": "can't be itself",
    "a = add({}) b = add({ parent = a }) a:dispose() b:set_position(0, 0, 0)": "has been freed",
    "add({ colour = 1 })": 'did you mean "color"',
    "add({ position = { 0, 0 / 0, 0 } })": "finite",
    "add({ light = { range = 0 } })": "range must be above 0",
    "add({ model = 'gone.glb' })": "gone.glb",
    "root:play(1)": 'made with a "model"',
    "gfx3d.sphere({ segments = 2 })": "segments must be from 3 to 512",
    "gfx3d.box({ size = { 1, 0, 1 } })": "size must be above 0",
    "gfx3d.mesh('m', {})": 'needs "positions"',
    "gfx3d.mesh('m', { positions = { 1, 2, 3, 4 } })": "3 numbers for each vertex",
    "gfx3d.mesh('m', { positions = { 1, 2, 3 }, indices = { 0, 0, 1 } })": "there is no vertex 1",
    "gfx3d.mesh('m', { positions = { 1, 2, 3 }, uvs = { 1, 2, 3, 4 } })": "1 positions, and 2 uvs",
    "gfx3d.material('m', { metallic = 2 })": "metallic must be from 0 to 1",
    "gfx3d.material('m', { texture = gpu.target('t', { format = 'depth' }) })": "must be 2D",
    "gfx3d.draw(root, { camera = { fov = 60 } })": "fov is in radians",
    "gfx3d.draw(root, { camera = { near = 5, far = 1 } })": "far must be beyond near",
    "gfx3d.draw(root, { camera = { position = { 0, 0, 0 } } })": "must differ",
    "gfx3d.draw(root, { sun = { direction = { 0, 0, 0 } } })": "can't be zero",
    "gfx3d.draw(root, { sun = { shadow_size = 1 } })": "shadow_size must be from 64",
    "gfx3d.draw(root, { samples = 2 })": "samples must be 1 or 4",
}


def test_bad_input_gets_a_clear_error(game):
    draw = "\n".join(f"print(select(2, pcall(function() {code} end)))" for code in REFUSED)
    for line, words in zip(game.output(stage(draw=draw)), REFUSED.values(), strict=True):
        assert words in line


@pytest.mark.parametrize(
    ("where", "words"),
    [({"top": "gfx3d.node()"}, "init"), ({"update": "gfx3d.draw(root)"}, "nothing to draw on")],
)
def test_calls_at_the_wrong_time_say_when_is_right(game, where, words):
    assert words in game.error(stage(**where))


def test_extreme_numbers_draw_without_harm(game):
    draw = """
        local values = { 0, 1e-40, 1e-20, 1, -1, 1e20, 3e38, -3e38 }
        local function any() return values[math.random(#values)] end
        local function three() return { any(), any(), any() } end
        local drawn = 0
        for i = 1, 150 do
          a.position, a.scale, b.position, b.scale = three(), three(), three(), three()
          b.color = i % 2 == 0 and "#ffffff80" or 0xffffff
          local lens = { position = three(), far = math.abs(any()) + 1, area = i % 3 == 0 and { any(), 0, 3e38, 9 } or nil }
          local sun = { direction = three(), shadow_size = 64, shadow_distance = math.abs(any()) + 1e-9 }
          if pcall(gfx3d.draw, root, { camera = lens, sun = sun, samples = 1 }) then drawn = drawn + 1 end
        end
        print(drawn > 100)
    """
    init = "card(0, 0, 0) a = add({ mesh = square }) b = add({ parent = a, mesh = square, light = {} })"
    assert game.output(stage(init, draw=draw)) == ["true"]


def test_dropped_trees_are_freed_even_beside_a_large_heap(game):
    top = "local heap, most = {}, 0 for i = 1, 300000 do heap[i] = {} end"
    update = """
        local tree = gfx3d.node()
        for _ = 1, 99 do gfx3d.node({ parent = tree }) end
        most = math.max(most, gfx3d.stats().nodes)
        if molt.frame() == 1200 then print(most, #heap) end
    """
    most, _ = game.output(stage(top=top, update=update, draw=""), frames=1200)[0].split()
    assert int(most) < 30_000  # of 120,000


def test_looking_from_a_parent_of_no_size_changes_nothing(game):
    init = "a = add({ parent = add({ scale = 0 }) }) a:look_at({ 1, 0, 0 }) print(a.rotation == m.quat())"
    assert game.output(stage(init)) == ["true"]
