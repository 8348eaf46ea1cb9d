# frozen_string_literal: true

# Lends its scope, and is then removed.
class Object
  def object_scope = binding
end

# Only from here, or the scripts that borrow that scope would be using it too.
using Molt::Native::Originals

module Molt
  module Native
    module OldRuby
      # A class variable outside any class was Object's, and is now an error. A script that has one is run
      # as if within Object. That changes where constants are looked for first, so no other script is.
      class ObjectScope
        MAKER = TOPLEVEL_BINDING.receiver.method(:object_scope)
        Object.remove_method(:object_scope)

        USE = /\A[^#"']*@@\w/n
        BLOCK_COMMENT = /^=begin\b.*?^=end\b/mn

        def self.needed?(source, code)
          bytes = source.b
          return false unless bytes.include?('@@')

          classes = class_lines(code)
          lines = bytes.gsub(BLOCK_COMMENT) { |comment| "\n" * comment.count("\n") }.each_line
          lines.with_index(1).any? do |line, number|
            line.match?(USE) && classes.none? { |range| range.cover?(number) }
          end
        end

        def self.class_lines(code, found = [])
          code.each_child do |child|
            next class_lines(child, found) unless child.label.start_with?('<class:', '<module:')

            found << (child.first_lineno..child.trace_points.map(&:first).max)
          end
          found
        end

        def initialize(source, name)
          @source = source
          @name = name
        end

        def eval = MAKER.call.eval(@source, @name, 1)
      end
    end
  end
end
