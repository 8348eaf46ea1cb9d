# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module OldRuby
      # In 1.8.1, a class that was opened with another superclass was replaced by a new one. Now that is an
      # error, so the old class is taken away just before such a line runs.
      module Superclasses
        HEADING = /^[ \t]*class[ \t]+([A-Z][\w:]*)(?:[ \t]*<[ \t]*([A-Z:][\w:]*)[ \t]*(?=[;#\r\n]))?/n
        # As the scripts so far have spelled them, by the last part of a class's name.
        @parents = {}

        class << self
          def watch(source, code, first_line = 1)
            bytes = source.b
            bytes.scan(HEADING) do |name, parent|
              start = Regexp.last_match.begin(0)
              known = @parents[name[/\w*\z/]] ||= [built_in_parent(name) || parent || 'Object']
              next if !parent || known == [parent]

              known << parent
              line = first_line + bytes[0, start].count("\n")
              on_line(code, line) { |scope| make_way(scope, name, parent) }
            end
          end

          private

          def built_in_parent(name)
            found = Object.const_get(name) if Object.const_defined?(name)
            found.superclass.to_s if found.is_a?(Class)
          rescue NameError, TypeError
            nil
          end

          # Only that one script is traced, and only until then.
          def on_line(code, line)
            trace = TracePoint.new(:line) do
              scope = trace.binding
              trace.disable
              yield scope
            end
            trace.enable(target: code, target_line: line)
          rescue ArgumentError
            nil # it is in a comment or a string
          end

          def make_way(scope, path, parent)
            outer, _, name = path.rpartition('::')
            owner = scope.eval(outer.empty? ? '::Module.nesting.first || ::Object' : outer)
            old = owner.const_get(name, false) if owner.const_defined?(name, false)
            return unless old.is_a?(Class) && old != Integer && old.superclass != scope.eval(parent)

            owner.send(:remove_const, name)
          rescue NameError
            nil # the line itself will say so
          end
        end

        # Games keep their scripts in files, and `eval` them.
        TracePoint.new(:script_compiled) do |compiled|
          source = compiled.eval_script
          next unless source&.b&.include?('class')

          watch(source, compiled.instruction_sequence, compiled.instruction_sequence.first_lineno)
        end.enable
      end
    end
  end
end
