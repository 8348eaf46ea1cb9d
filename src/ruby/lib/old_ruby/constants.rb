# frozen_string_literal: true

using Molt::Native::Originals

Fixnum = Integer
Bignum = Integer
TRUE = true
FALSE = false
NIL = nil
Random::DEFAULT = Random

module Molt
  module Native
    # Names that Ruby has taken since are free for a game's own classes. Until then, they find Ruby's.
    module OldRuby
      newer = %i[Data Queue SizedQueue ConditionVariable Warning Ractor Refinement]
      newer += %i[Random Mutex] if EIGHTEEN
      NEWER_CONSTANTS = newer.to_h { |name| [name, Object.send(:remove_const, name)] }.freeze
      Object.send(:remove_const, :Set) if Object.autoload?(:Set)

      # Answers for those names. Before 2.5, `Some::Name` found a name of the top level too.
      module MissingConstants
        def const_missing(name)
          return Object.const_get(name) if is_a?(Class) && self < Object && Object.const_defined?(name)
          return Object.const_get(:Set) if name == :Set && require('set') # rubocop:disable Lint/RedundantRequireStatement

          NEWER_CONSTANTS.fetch(name) { super(name) }
        end
      end
      Module.include(MissingConstants)
    end
  end
end
