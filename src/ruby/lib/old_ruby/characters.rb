# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module OldRuby
      # In 1.8 `?a` was a number, like the "a"[0] that it is compared with. Now it is a string, so a string
      # of one byte is made to stand for that number. This costs `==` on strings its fast path, and so it
      # waits for a script that needs it.
      module Characters
        # Spares nearly every script from being parsed twice.
        LIKELY = /(?:[=<>+-]|\bwhen)[ (]*\?(?:\\\S+|[^\s\\])(?:[\s),;.]|\z)|[\s(]\?\S *(?:==|!=|\.\.)/n

        class << self
          def notice(text)
            return if @allowed || text.b.each_line.none? { |line| line.include?('?') && line.match?(LIKELY) }

            Source.new(text, nil).each_node { |node, outer| allow if !@allowed && as_number?(node, outer) }
          end

          def byte(string) = (string.getbyte(0) if string.bytesize == 1)

          private

          # The methods of String that took such a number take a string as well.
          def as_number?(node, outer)
            return false unless node.type == :string_node && node.opening_loc&.slice == '?'

            call, list = outer[-2, 2]
            list.type != :arguments_node || call.type != :call_node || !call.name.match?(/\w|<</)
          end

          def allow
            @allowed = true
            OldRuby.compare_bytes
            String.define_method(:coerce) do |number|
              [number, Characters.byte(self) || raise(TypeError, "String can't be coerced into a number")]
            end
            String.define_method(:-) { |other| coerce(0).last - other } unless String.method_defined?(:-)
          end
        end
      end
    end
  end
end
