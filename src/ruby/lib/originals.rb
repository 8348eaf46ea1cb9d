# frozen_string_literal: true

module Molt
  module Native
    # Games add their own `clamp`, `sum` or `format` to Ruby's classes, with other meanings. A file that is
    # `using` this module goes on calling Ruby's. Refining a method slows every call of it, so none is refined
    # until a game replaces it.
    module Originals
      OWNERS = [Object, Kernel, Module, Class, Comparable, Enumerable, Array, Hash, Range, String, Symbol,
                Regexp, MatchData, Numeric, Integer, Float, NilClass, Proc, IO, File, Time].freeze
      # Where it is the replacement that is wanted.
      LEFT_TO_GAMES = %i[initialize to_s inspect method_missing const_missing callcc].freeze
      REFINEMENTS = OWNERS.to_h { |owner| [owner, refine(owner) { nil }] }.freeze

      class << self
        # Takes the methods as they now stand for the originals.
        def keep = OWNERS.each { |owner| watch(owner, REFINEMENTS[owner].method(:define_method)) }

        def replaced?(owner, name) = REFINEMENTS[owner].method_defined?(name, false)

        private

        # The hook runs after the change, so it calls only methods that were looked up before.
        def watch(owner, define)
          names = owner.instance_methods + owner.private_instance_methods - LEFT_TO_GAMES
          take = names.to_h { |name| [name, owner.instance_method(name)] }.method(:delete)
          owner.define_singleton_method(:method_added) do |name|
            original = take.call(name) if equal?(owner)
            define.call(name, original) if original
            super(name)
          end
          owner.private_class_method(:method_added)
        end
      end
    end
  end
end
