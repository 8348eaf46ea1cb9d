"""What Molt adds to RGSS's drawables: parents, 3D transforms and vectors."""

from rpg import every_version
from scenery import BLUE, GREEN, RED, assert_near, assert_picture, inside, numbered, scene, shots


def test_a_transform_scales_turns_then_moves_a_node_and_its_children(rpg):
    moved, turned, flipped, tilted, nested = shots(
        rpg,
        """
        group = Node.new
        child = sprite(numbered(4, 2), x: 1, parent: group)
        group.position = Vector3.new(3, 2, 50)
        shot
        group.scale.x = 2
        group.quaternion.set(0, 0, 1, 1)
        shot
        set(group, position: Vector3.new(8, 0, 0), scale: Vector3.new(1), quaternion: Vector4.new(0, 1, 0, 0))
        shot
        set(group, position: Vector3.new, quaternion: Vector4.new(0, Math.sin(Math::PI / 6), 0, Math.cos(Math::PI / 6)))
        set(child, x: 0, bitmap: filled(8, 2, RED), position: Vector3.new(0, 0, 4 / Math.sqrt(3)))
        shot
        set(group, quaternion: Vector4.new(0, 0, 0, 1), scale: Vector3.new(2), parent: set(Viewport.new(1, 1, 9, 9)))
        child.position.set(1, 2, 0)
        shot
        """,
    )
    assert_picture(moved, lambda x, y: inside(x, y, 4, 2, 4, 2) and numbered(x - 4, y - 2))
    assert_picture(turned, lambda x, y: inside(x, y, 1, 4, 2, 8) and numbered((y - 4) // 2, 2 - x))
    assert_picture(flipped, lambda x, y: inside(x, y, 3, 0, 4, 2) and numbered(6 - x, y))
    assert_picture(tilted, lambda x, y: inside(x, y, 2, 0, 4, 2) and RED)
    assert_picture(nested, lambda x, y: inside(x, y, 3, 5, 7, 4) and RED)


def test_a_turned_viewport_clips_and_tints_along_its_slant(rpg):
    [image] = shots(
        rpg,
        """
        box(16, 16, BLUE, z: -1)
        port = set(Viewport.new(-4, -4, 8, 8), position: Vector3.new(8, 8, 0), tone: Tone.new(0, 255, 0))
        port.quaternion.set(0, 0, Math.sin(Math::PI / 8), Math.cos(Math::PI / 8))
        box(99, 99, RED, port, x: -50, y: -50)
        shot
        """,
        size=(16, 16),
    )
    assert_picture(image, lambda x, y: (255, 255, 0) if abs(x - 7.5) + abs(y - 7.5) < 32**0.5 else BLUE)


def test_children_are_ordered_among_themselves_just_over_their_parent(rpg):
    ordered, hidden = shots(
        rpg,
        """
        parent = box(4, 1, RED, z: 1)
        box(2, 1, BLUE, z: 999, parent:)
        box(3, 1, GREEN, z: -999, parent:)
        box(1, 1, RED, z: 2)
        shot
        parent.visible = false
        shot
        """,
    )
    assert [ordered.getpixel((x, 0)) for x in range(4)] == [RED, BLUE, GREEN, RED]
    assert hidden.getbbox() == (0, 0, 1, 1)


def test_render_draws_a_subtree_into_a_bitmap(rpg):
    over, cleared, into_itself = shots(
        rpg,
        """
        group = set(Node.new, parent: set(Viewport.new(5, 5, 1, 1), visible: false))
        child = box(1, 1, RED, x: 1, opacity: 128, parent: group)
        target = filled(3, 1, BLUE)
        group.render(target)
        dump(target)
        group.render(target, Color.new(0, 0, 0, 0))
        dump(target)
        set(child, bitmap: target, opacity: 255).render(target)
        dump(target)
        """,
        mode="RGBA",
    )
    assert over.getpixel((0, 0)) == (*BLUE, 255)
    assert_near(over.getpixel((1, 0)), (128, 0, 127, 255))
    assert [cleared.getpixel((x, 0)) for x in range(3)] == [(0, 0, 0, 0), (*RED, 128), (0, 0, 0, 0)]
    assert [into_itself.getpixel((x, 0))[3] for x in range(3)] == [0, 128, 128]


def test_a_tree_has_no_loops_and_a_bounded_depth(rpg):
    script = """
        top = Node.new
        failure { top.parent = Node.new(top) }
        failure { 99.times { top = Node.new(top) } }
        failure { top.parent = 3 }
        failure { Node.allocate.render(Bitmap.new(1, 1)) }
        failure { top.render(Bitmap.new(1, 9000)) }
        box(1, 1, RED, parent: top.parent)
        puts Graphics.snap_to_bitmap.get_pixel(0, 0).red
        """
    lines = rpg.output(scene(script))
    assert lines[:2] == [
        "ArgumentError: a node can't be put inside itself",
        "ArgumentError: nodes can be nested only 48 deep",
    ]
    assert [line.split(":")[0] for line in lines[2:]] == ["TypeError", "RGSSError", "ArgumentError", "255.0"]


def test_a_node_keeps_what_it_needs_from_the_collector_and_goes_when_forgotten(rpg):
    [image] = shots(
        rpg,
        """
        Thread.new do
          child = box(1, 1, GREEN, Viewport.new(1, 0, 4, 4))
          child.position.x = 1
          Sprite.new.bitmap = filled(1, 1, RED)
          nil
        end.join
        GC.start
        GC.compact
        raise unless $kept[0].viewport.rect.x == 1 && $kept[0].position.x == 1
        shot
        """,
    )
    assert_picture(image, lambda x, y: (x, y) == (2, 0) and GREEN)


@every_version
def test_vectors_and_ancestry(rpg, version):
    script = """
        puts [Vector2.new(1, 2), Vector3.new(0.5), Vector4.new].map(&:to_a).inspect
        v = Vector4.new(1, 2, 3, 4)
        copy = v.dup
        v.w = 9
        puts [v.x, v.w, copy.w].inspect
        copy.set(v)
        puts copy.to_a.inspect
        failure { Vector3.new(1, 2) }
        failure { Sprite.new.position = v }
        node = Node.new
        puts [node.position, node.quaternion, node.scale].map(&:to_a).inspect
        puts [Sprite, Plane, Viewport].all? { |each| each < Node && each < Disposable }
        """
    lines = rpg.output(scene(script), version=version)
    assert lines[:3] == [
        "[[1.0, 2.0], [0.5, 0.5, 0.5], [0.0, 0.0, 0.0, 0.0]]",
        "[1.0, 9.0, 4.0]",
        "[1.0, 2.0, 3.0, 9.0]",
    ]
    assert [line.split(":")[0] for line in lines[3:5]] == ["ArgumentError", "TypeError"]
    assert lines[5:] == ["[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [1.0, 1.0, 1.0]]", "true"]


def test_a_game_may_use_the_same_names_for_its_own_ends(rpg):
    [image] = shots(
        rpg,
        """
        class Node < Array; end
        Vector3 = Struct.new(:a)
        class Sprite; attr_accessor :parent, :position, :scale; end
        box(1, 1, RED, x: 1, parent: Node.new, position: Vector3.new(9), scale: :large)
        shot
        """,
    )
    assert_picture(image, lambda x, y: (x, y) == (1, 0) and RED)
