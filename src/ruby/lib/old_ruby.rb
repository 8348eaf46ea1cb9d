# frozen_string_literal: true

module Molt
  module Native
    # Runs what was written for Ruby 1.8 (XP and VX) and 1.9 (VX Ace).
    module OldRuby
      # Gives an instruction sequence, which `eval` runs at the top level.
      def self.compile(source, name)
        RubyVM::InstructionSequence.compile(source, name)
      end
    end
  end
end
