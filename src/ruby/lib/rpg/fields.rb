# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Declares a data class's attributes with their defaults. It is a refinement so that games don't see it.
    module Fields
      @defaults = Hash.new { |all, owner| all[owner] = {} }

      def self.of(owner) = @defaults[owner]

      # A class stands for a new one of it, a lambda for what it gives when the object runs it, and anything
      # else for a copy.
      def self.make(default, object)
        case default
        when Class then default.new
        when Proc then object.instance_exec(&default)
        else default.dup
        end
      end

      def self.define_initialize(owner, required)
        owner.define_method(:initialize) do |*given|
          unless given.size == required.size
            raise ArgumentError, "wrong number of arguments (given #{given.size}, expected #{required.size})"
          end

          super()
          required.zip(given) { |name, value| instance_variable_set(:"@#{name}", value) }
          Fields.of(owner).each { |name, usual| instance_variable_set(:"@#{name}", Fields.make(usual, self)) }
        end
      end

      refine Class do
        # `required` are the parameters of `new`. A later call adds to the first, and a superclass's field
        # only gets another default.
        def fields(*required, **defaults)
          Fields.define_initialize(self, required) if Fields.of(self).empty?
          attr_accessor(*required, *(defaults.keys - ancestors.flat_map { |owner| Fields.of(owner).keys }))

          Fields.of(self).update(defaults)
        end

        # Several fields with one default.
        def alike(names, default) = fields(**names.to_h { |name| [name, default] })

        # The optional parameters of `new`, in order.
        def parameters_of_new(**defaults)
          attr_accessor(*defaults.keys)

          list = defaults.map { |name, default| "#{name} = #{default.inspect}" }.join(', ')
          body = defaults.keys.map { |name| "@#{name} = #{name}" }.join('; ')
          class_eval("def initialize(#{list}); #{body}; end", __FILE__, __LINE__)
        end

        # Predicates, each true while a field has one of the values listed for it.
        def predicates(field, **values)
          variable = :"@#{field}"
          values.each { |name, list| define_method(name) { list.include?(instance_variable_get(variable)) } }
        end

        def xp? = Native.version == 1
        def vx? = Native.version == 2
        def ace? = Native.version == 3

        # The defaults of a piece of music, a quieter sound, a list that counts from 1, empty strings and
        # features.
        def music(name) = xp? ? ::RPG::AudioFile : ::RPG.const_get(name)
        def sound(name = :SE) = music(name).then { |kind| -> { kind.new(+'', 80) } }
        def names = -> { [nil, +''] }
        def blanks(count) = -> { Array.new(count) { +'' } }
        def features(*rows) = -> { rows.map { |row| ::RPG::BaseItem::Feature.new(*row) } }

        # The default of a table of statistics by level, from each one's value at level 0 and gain a level.
        def growth(*curves)
          lambda do
            table = Table.new(curves.size, 100)
            curves.each_with_index do |(base, gain), row|
              (1..99).each { |level| table[row, level] = (base + (gain * level)).to_i }
            end
            table
          end
        end
      end
    end
  end
end
