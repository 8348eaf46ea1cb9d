# frozen_string_literal: true

using Molt::Native::Originals

# What Molt adds to RGSS lives in the module Molt. A game also finds each class by its bare name, for as
# long as it has defined nothing by that name itself.
module Molt
  # What only Molt's own Ruby calls.
  module Native
    # Answers for the constants that a game lacks.
    module BareNames
      RUBYS = Module.instance_method(:const_missing)

      def const_missing(name)
        return Native.reset_class if name == :Reset && Native.version < 3
        return RUBYS.bind_call(self, name) if name == :Native || !Molt.const_defined?(name, false)

        Molt.const_get(name, false)
      end
    end
    # A game's alias of a prepended method would call the game's replacement for ever.
    Module.remove_method(:const_missing)
    Module.include(BareNames)
  end
end
