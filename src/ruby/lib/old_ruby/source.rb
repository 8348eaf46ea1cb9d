# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module OldRuby
      # Puts `text` in place of `bytes` bytes from `start`. It never adds or removes a line.
      Edit = Struct.new(:start, :bytes, :text) do
        def self.replace(location, text) = new(location.start_offset, location.length, text)
        def self.before(location, text) = new(location.start_offset, 0, text)
        def self.after(location, text) = new(location.end_offset, 0, text)
      end

      # A script as Ruby's parser sees it, mistakes and all.
      class Source
        OPENERS = %i[PARENTHESIS_LEFT PARENTHESIS_LEFT_PARENTHESES BRACKET_LEFT BRACKET_LEFT_ARRAY BRACE_LEFT
                     LAMBDA_BEGIN EMBEXPR_BEGIN].freeze
        CLOSERS = %i[PARENTHESIS_RIGHT BRACKET_RIGHT BRACE_RIGHT EMBEXPR_END].freeze

        # Loaded at first need, and kept from games, which may have a `Prism` of their own.
        def self.prism
          @prism ||= begin
            own = Object.send(:remove_const, :Prism) if Object.const_defined?(:Prism, false)
            load_path = $LOAD_PATH.dup
            $LOAD_PATH.replace(LIBRARY)
            require 'prism'
            Object.send(:remove_const, :Prism).tap { |prism| prism.const_set(:Prism, prism) }
          ensure
            $LOAD_PATH.replace(load_path)
            Object.const_set(:Prism, own) if own
          end
        end

        attr_reader :text, :tree, :tokens, :errors

        # `locals` are those of an eval's binding, which change how some things are read.
        def initialize(text, locals)
          @text = text
          @locals = locals
          scopes = locals ? [locals.grep_v(/\A_\d\z/)] : []
          result = Source.prism.parse_lex(text, scopes: scopes, encoding: false)
          @tree, lexed = result.value
          @tokens = lexed.map(&:first).sort_by { |token| token.location.start_offset }
          @errors = result.errors
        end

        # Of edits that overlap, the first is made.
        def edit(edits)
          bytes = text.b
          result = ''.b
          done = 0
          edits.uniq.sort_by.with_index { |edit, index| [edit.start, edit.bytes, index] }.each do |edit|
            next if edit.start < done

            result << bytes[done...edit.start] << edit.text.b
            done = edit.start + edit.bytes
          end
          Source.new((result << bytes[done..]).force_encoding(Encoding::UTF_8), @locals)
        end

        def type(index) = (tokens[index]&.type if index >= 0)

        # The index of the token at an offset, or else of the next.
        def token_at(offset)
          tokens.bsearch_index { |token| token.location.end_offset > offset } || (tokens.size - 1)
        end

        # The index of the bracket that a token is in.
        def opener_of(index) = unmatched((index - 1).downto(0), OPENERS, CLOSERS)

        def closer_of(index) = unmatched((index + 1)...tokens.size, CLOSERS, OPENERS)

        # The indexes of the tokens between two, less those in further brackets.
        def between(first, last)
          depth = 0
          ((first + 1)...last).select do |index|
            depth += 1 if OPENERS.include?(type(index))
            depth -= 1 if CLOSERS.include?(type(index))
            depth.zero?
          end
        end

        # Yields each node with those that it is in, outermost first.
        def each_node(node = tree, outer = [], &block)
          yield node, outer
          outer.push(node)
          node.compact_child_nodes.each { |child| each_node(child, outer, &block) }
          outer.pop
        end

        # The nodes that cover an offset, innermost first.
        def nodes_at(offset)
          covers = ->(node) { offset >= node.location.start_offset && offset < node.location.end_offset }
          nodes = [tree]
          while (child = nodes.first.compact_child_nodes.find(&covers))
            nodes.unshift(child)
          end
          nodes
        end

        private

        def unmatched(indexes, wanted, others)
          depth = 0
          indexes.find do |index|
            depth += 1 if others.include?(type(index))
            wanted.include?(type(index)) && (depth -= 1).negative?
          end
        end
      end
    end
  end
end
