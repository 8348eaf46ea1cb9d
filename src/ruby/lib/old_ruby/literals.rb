# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module OldRuby
      # Repairs the strings, regexps and names that today's Ruby refuses for their bytes or escapes.
      class Literals
        HIGH_BYTE = /(?<!\\)(?:\\\\)*\\(?:x[89a-f]\h|[23][0-7]{2}|M-)/i
        CLASS_PIECE = /\[:\^?[a-z]+:\]|\\[wds]-|\\.|-(?=\\[wds])|[\[\]&]/imn

        # Gives a regexp's source as today's Ruby reads what 1.8 meant, and whether it must match bytes.
        def self.mend_regexp(source)
          mended = source.b.gsub(/\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]/mn) do |piece|
            piece.start_with?('[') ? mend_class(piece) : piece.sub(/\\(?=[upPkg])/, '')
          end
          mended.force_encoding(Encoding::UTF_8)
          bytewise = !mended.valid_encoding? || mended.match?(HIGH_BYTE)
          [bytewise ? escape(mended.b).force_encoding(Encoding::UTF_8) : mended, bytewise]
        end

        # Within a class, 1.8 took brackets, `&&`, and a dash beside the likes of `\w` for plain characters.
        def self.mend_class(text)
          opening = text[/\A\[\^?/n]
          inside = text[opening.size...-1].gsub(CLASS_PIECE) do |piece|
            next piece[1] if piece.match?(/\\[upPkg]/)

            piece.size == 1 || piece.match?(/\\.-/) ? piece.insert(-2, '\\') : piece
          end
          "#{opening}#{inside}]"
        end

        def self.escape(bytes)
          bytes.gsub(/\\?[\x80-\xff]|\\./mn) { |piece| piece.ascii_only? ? piece : hex(piece[-1]) }
        end

        def self.hex(bytes) = bytes.each_byte.map { |byte| format('\x%02X', byte) }.join

        def initialize(source)
          @source = source
        end

        def edits
          @edits = []
          @strays = @source.errors.select { |error| error.type.start_with?('invalid_multibyte_char') }
          @source.errors.each { |error| mend_escape(error) }
          @source.each_node { |node, outer| mend_node(node, outer.last) }
          @strays.each { |error| mend_name(error.location) }
          OldRuby.allow_stray_bytes unless @edits.empty?
          @edits
        end

        private

        def mend_escape(error)
          start = error.location.start_offset
          if error.type == :invalid_encoding_magic_comment
            @edits << Edit.replace(error.location, 'utf-8')
          elsif error.type.start_with?('escape_invalid_unicode')
            slash = @source.text.b.rindex('\u', start + 1)
            @edits << Edit.new(slash, 1, '') if slash
          end
        end

        def mend_node(node, parent)
          case node.type
          when :regular_expression_node, :match_last_line_node
            mend_regexp(node, [node.content_loc]) unless compiles?(node.slice)
          when :interpolated_regular_expression_node, :interpolated_match_last_line_node
            parts = node.parts.select { |part| part.type == :string_node }.map(&:content_loc)
            mend_regexp(node, parts) if refused?(node, parts)
          when :string_node then mend_string(node, parent) unless parent.type.end_with?('expression_node')
          end
        end

        def compiles?(code)
          RubyVM::InstructionSequence.compile(code)
        rescue SyntaxError, ArgumentError # the second, if the message would quote a zero byte
          false
        end

        def refused?(node, parts)
          flags = node.closing_loc.slice.b[1..]
          parts.any? do |part|
            !compiles?("/\#{}#{part.slice.b.gsub(%r{\\.|/}mn) { |found| found.sub(%r{\A/}, '\/') }}/#{flags}"
                         .force_encoding(Encoding::UTF_8))
          end
        end

        def mend_regexp(node, parts)
          mended = parts.map { |part| Literals.mend_regexp(part.slice) }
          bytewise = mended.any?(&:last)
          closing = node.closing_loc.slice.b.sub(/(?<=.)\w*\z/m) { |flags| flags.delete('nesu') }
          texts = mended.map { |text, _| bytewise ? Literals.escape(text.b) : text }
          [*parts, node.closing_loc].zip([*texts, bytewise ? "#{closing}n" : closing]) do |location, text|
            claim(location)
            @edits << Edit.replace(location, text) unless text.b == location.slice.b
          end
        end

        # Only a double-quoted string can spell a stray byte, so another kind is made into one.
        def mend_string(node, parent)
          return unless claim(node.content_loc)

          opening = node.opening_loc || (parent.opening_loc if parent.respond_to?(:opening_loc))
          content = node.content_loc.slice.b
          return @edits << Edit.replace(node.content_loc, Literals.escape(content)) unless raw?(opening)
          return quote(node, content) if opening.slice.b.start_with?("'", '%q')

          @edits << Edit.replace(opening, opening.slice.b.sub('%w', '%W').sub(/\A(<<.?)'(.*)'\z/m, '\1"\2"'))
          siblings = node.opening_loc ? [node] : parent.compact_child_nodes
          siblings.each { |part| @edits << Edit.replace(part.content_loc, spell(part.content_loc.slice.b)) }
        end

        def raw?(opening) = opening && opening.slice.b.match?(/\A(?:'|%[qw]|<<[-~]?')/)

        # One that never ends, or that a line's end closes, is left as it is.
        def quote(node, content)
          closing = node.closing_loc&.slice&.b
          return unless closing&.match?(/\A[!-~]\z/)

          plain = content.gsub(/\\([\\#{Regexp.escape(closing)}])/n, '\1')
          @edits << Edit.replace(node.opening_loc, '"') << Edit.replace(node.content_loc, spell(plain))
          @edits << Edit.replace(node.closing_loc, '"')
        end

        def spell(bytes) = bytes.gsub(/[\\"#\x80-\xff]/n) { |byte| Literals.hex(byte) }

        # Takes the stray bytes within a literal off the list. Gives nil if there were none.
        def claim(location)
          range = location.start_offset...location.end_offset
          @strays.reject! { |error| range.cover?(error.location.start_offset) }
        end

        def mend_name(location)
          @edits << Edit.replace(location, "_#{location.slice.unpack1('H*')}")
        end
      end
    end
  end
end
