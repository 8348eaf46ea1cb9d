# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The procs and lambdas of old Ruby.
    module OldRuby
      # In 1.8 a lambda with no parameters takes any arguments, and one with a single parameter only warns.
      class LooseLambda < Proc
        def class = Proc

        def call(*given, &)
          return super(&) if arity.zero?

          super(given.size > 1 ? given : given.first, &)
        end

        def [](...) = call(...)
      end

      # The kind of `throw` instruction that `return` compiles to.
      RETURN = 1
      @returning = ObjectSpace::WeakKeyMap.new

      class << self
        def loosen(lambda)
          loose = EIGHTEEN && lambda.lambda? && lambda.arity.between?(0, 1)
          loose ? LooseLambda.new(&lambda) : lambda
        end

        # In 1.8 `proc` made a lambda. That shows only if the block has a `return`, which ends just the block.
        def old_proc(block)
          code = RubyVM::InstructionSequence.of(block)
          return block if !code || block.lambda?

          @returning[code] = returns?(code.to_a) unless @returning.key?(code)
          return block unless @returning[code]

          holder = Module.new { define_method(:call, &block) }
          loosen(holder.instance_method(:call).bind(block.binding.receiver).to_proc)
        end

        private

        def returns?(code)
          code == [:throw, RETURN] || (code.is_a?(Array) && code.any? { |part| returns?(part) })
        end
      end

      divert_global(:lambda, to: :make_lambda)
      divert_global(:proc) { |*, &block| old_proc(block || Proc.new(&block)) } if EIGHTEEN
    end
  end
end
