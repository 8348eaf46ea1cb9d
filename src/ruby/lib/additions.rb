# frozen_string_literal: true

using Molt::Native::Originals

# What Molt adds to RGSS lives in the module Molt. A game also finds each class by its bare name, for as
# long as it has defined nothing by that name itself.
module Molt
  # What only Molt's own Ruby calls.
  module Native
    # Answers for the constants that a game lacks.
    module BareNames
      def const_missing(name)
        return Native.reset_class if name == :Reset && Native.version < 3
        return super if name == :Native || !Molt.const_defined?(name, false)

        Molt.const_get(name, false)
      end
    end
    Module.prepend(BareNames)
  end
end
