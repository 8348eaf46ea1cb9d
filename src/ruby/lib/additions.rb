# frozen_string_literal: true

# What Molt adds to RGSS lives in the module Molt. A game also finds each class by its bare name, for as long as it has
# defined nothing by that name itself.
module Molt
  # Raised by F12.
  Reset = Class.new(Exception) # rubocop:disable Lint/InheritException

  module Native
    # Answers for the constants that a game lacks.
    module BareNames
      def const_missing(name)
        return super if %i[Native Reset].include?(name) || !Molt.const_defined?(name, false)

        Molt.const_get(name, false)
      end
    end
    Module.prepend(BareNames)
  end
end
