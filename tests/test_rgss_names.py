"""A game keeps its own meaning for each name that Molt adds to RGSS."""

from rpg import every_version


@every_version
def test_a_game_may_define_the_added_classes_in_any_way(rpg, version):
    script = """
        class Effect < Sprite; end
        module Mouse; end
        Image = 5
        Vector2 ||= Struct.new(:a)
        class Animation; def own() :own end; end unless defined?(Animation)
        class Module
          alias earlier_const_missing const_missing
          def const_missing(name) name == :Geometry ? :lazy : earlier_const_missing(name) end
        end
        puts [Effect.new.x, Mouse.respond_to?(:x), Image, Vector2.new(1).a, Animation.new.own, Geometry].inspect
        puts [Node, (Nothing rescue $!.class)].inspect
        """
    assert rpg.output(script, version=version) == ["[0, false, 5, 1, :own, :lazy]", "[Molt::Node, NameError]"]


@every_version
def test_a_node_s_methods_give_way_to_global_functions(rpg, version):
    script = """
        def position() :global end
        def visible() :global end
        def to_image() :global end
        module Kernel; private; def scale(by) yield(by) end; end
        module Effects; def effect() :included end; end
        include Effects
        class Card < Sprite
          def all() [position, scale(2) { |by| by * 3 }, effect, visible, parent] end
        end
        puts Card.new.all.inspect, Window.new.position, Bitmap.new(1, 1).to_image, Node.new.position.to_a.inspect
        """
    assert rpg.output(script, version=version) == [
        "[:global, 6, :included, true, nil]",
        "global",
        "global",
        "[0.0, 0.0, 0.0]",
    ]


@every_version
def test_rgss_s_classes_can_be_opened_as_if_straight_from_object(rpg, version):
    script = """
        module Placed; attr_accessor :z; def dispose() :mixed_in end; end
        class Sprite < Object; include Placed; end
        class Bitmap<Object; include Placed; end
        sprite, bitmap = Sprite.new, Bitmap.new(1, 1)
        sprite.z = 2.5
        puts [sprite.z, sprite.dispose, sprite.disposed?, bitmap.dispose, bitmap.disposed?].inspect
        class Plane; remove_method :visible=; end
        """
    assert rpg.output(script, version=version) == ["[2, nil, true, nil, true]"]
