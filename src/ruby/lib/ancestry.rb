# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # RGSS's classes come straight from Object. This keeps Node and Disposable, which lie between, out of a
    # game's way.
    module Ancestry
      DRAWABLES = [Sprite, Plane, Viewport, Window, Tilemap].freeze
      IN_RGSS = %i[dispose disposed? visible visible= z z=].freeze
      REOPENING = /^([ \t]*class[ \t]+(?:Bitmap|#{DRAWABLES.join('|')}))[ \t]*<[ \t]*Object(?![\w:.])/n

      # `class Sprite < Object` opens RGSS's Sprite, and would be a mismatch here.
      def self.without_object(source) = source.b.gsub(REOPENING, '\1').force_encoding(source.encoding)

      # As a class's own, these come before those of a module that a game mixes in.
      [Bitmap, *DRAWABLES].product(IN_RGSS) do |owner, name|
        owner.define_method(name, owner.instance_method(name)) if owner.method_defined?(name)
      end

      # What Molt adds to them gives way to a game's global function of the same name.
      added = { Node => Node.instance_methods(false) - IN_RGSS,
                Bitmap => Bitmap.instance_methods(false).grep(/image|texture|sampler|stencil/) }
      added.each do |owner, names|
        names.each do |name|
          native = owner.instance_method(name)
          owner.remove_method(name)
          owner.define_method(name) do |*given, &block|
            case defined?(super) && self
            when Bitmap, *DRAWABLES then super(*given, &block)
            else native.bind_call(self, *given)
            end
          end
        end
      end
    end
  end
end
