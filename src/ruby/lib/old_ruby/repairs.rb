# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The calls that repaired scripts make.
    module OldRuby
      # Starts a loop again.
      class Retry < Exception; end # rubocop:disable Lint/InheritException

      # Stands for a jump with nowhere to go, which old Ruby noticed only on getting there.
      def self.stray_jump(*) = raise(LocalJumpError, 'there is no loop, block or rescue to jump out of')

      # Rewrites old syntax, at the places where today's parser objects. Each rule is given an error and the
      # index of its token, and gives edits if it knows the cause.
      class Repairs
        RULES = %i[jump stray_else colon block_parameters parameter_name listed_hash spaced_call
                   ternary].freeze
        JUMPS = %i[invalid_block_exit invalid_yield return_invalid invalid_retry_without_rescue
                   invalid_retry_after_else invalid_retry_after_ensure].freeze
        CONDITIONS = %i[KEYWORD_WHEN KEYWORD_IF KEYWORD_ELSIF KEYWORD_UNLESS KEYWORD_WHILE KEYWORD_UNTIL
                        KEYWORD_FOR KEYWORD_RESCUE].freeze
        CALLS = %i[IDENTIFIER METHOD_NAME CONSTANT KEYWORD_SUPER KEYWORD_YIELD].freeze
        STATEMENT_STARTS = %i[NEWLINE IGNORED_NEWLINE COMMENT EMBDOC_END SEMICOLON KEYWORD_DO KEYWORD_THEN
                              KEYWORD_ELSE KEYWORD_BEGIN PIPE BRACE_LEFT EMBEXPR_BEGIN PARENTHESIS_LEFT
                              PARENTHESIS_LEFT_PARENTHESES].freeze
        MOST_ROUNDS = 200

        # What is still wrong with the text that this gives is the script's own mistake.
        def self.apply(text, locals)
          source = Source.new(text, locals)
          MOST_ROUNDS.times do
            better = new(source).improved
            break if !better || better.text == source.text

            source = better
          end
          source = new(source).with_brackets_bound if EIGHTEEN && source.text != text
          source.text
        end

        def initialize(source)
          @source = source
        end

        # An error may be only the echo of an earlier one. So all are tried together only if that leaves none
        # that the rules can't explain, which saves parsing a long script once for each.
        def improved
          literals = Literals.new(@source).edits
          return @source.edit(literals) unless literals.empty?

          first, *others = @source.errors
          return unless first && (edits = edits_for(first))

          rest = others.flat_map { |error| edits_for(error) || [] }
          together = @source.edit(edits + rest)
          return together if together.errors.empty?

          alike = same_kind(first, others)
          alike == rest ? together : @source.edit(edits + alike)
        end

        # To 1.8, `a.is_a? (B) ? 1 : 2` was `a.is_a?(B) ? 1 : 2`. Only after a statement's first word could
        # such a bracket be the start of a longer argument.
        def with_brackets_bound
          brackets = @source.tokens.each_index.select do |index|
            type(index) == :PARENTHESIS_LEFT_PARENTHESES && spaced?(index) &&
              !STATEMENT_STARTS.include?(type(index - 2) || :NEWLINE)
          end
          bound = @source.edit(brackets.map { |index| close_gap(index) }) unless brackets.empty?
          bound&.errors&.empty? ? bound : @source
        end

        private

        def same_kind(first, others)
          others.select { |error| error.type == first.type }.flat_map { |error| edits_for(error) || [] }
        end

        def edits_for(error)
          index = @source.token_at(error.location.start_offset)
          RULES.each do |rule|
            edits = send(rule, error, index)
            return edits if edits
          end
          nil
        end

        def type(index) = @source.type(index)
        def location(index) = @source.tokens[index].location

        # The indexes from a token back to the start of its statement.
        def statement_before(index)
          (index - 1).downto(0).take_while { |before| !%i[NEWLINE SEMICOLON].include?(type(before)) }
        end

        # `break`, `next`, `redo`, `retry`, `yield` or `return`, where it has no meaning.
        def jump(error, index)
          return unless JUMPS.include?(error.type)

          loop = loop_around(error) if type(index) == :KEYWORD_RETRY
          return [Edit.replace(location(index), '::Molt::Native::OldRuby.stray_jump')] unless loop

          signal = '::Molt::Native::OldRuby::Retry'
          [Edit.before(loop.location, 'begin; '), Edit.replace(location(index), "::Kernel.raise(#{signal})"),
           Edit.after(loop.location, "; rescue #{signal}; retry; end")]
        end

        def loop_around(error)
          nodes = @source.nodes_at(error.location.start_offset).take_while { |node| node.type != :def_node }
          inner, outer = nodes.each_cons(2).find { |node, _| %i[for_node block_node].include?(node.type) }
          inner&.type == :block_node ? outer : inner
        end

        # An `else` with no `rescue`, whose code simply ran after the rest.
        def stray_else(error, index)
          return unless type(index) == :KEYWORD_ELSE

          owner = @source.nodes_at(error.location.start_offset).find do |node|
            !%i[statements_node missing_node].include?(node.type)
          end
          kinds = @source.errors.select { |other| other.location.start_offset == error.location.start_offset }
          stray = kinds.map(&:type).intersect?(%i[begin_lonely_else class_term module_term]) ||
                  %i[def_node class_node module_node singleton_class_node].include?(owner&.type)
          [Edit.replace(location(index), ';   ')] if stray
        end

        # `when x:` and `if x:`. Before a word, the colon is taken for the start of a symbol.
        def colon(_error, index)
          return unless %i[COLON SYMBOL_BEGIN].include?(type(index))
          return unless statement_before(index).any? { |before| CONDITIONS.include?(type(before)) }

          [Edit.new(location(index).start_offset, 1, ';')]
        end

        # `|@a, $b, c.d, e[0]|`: anything that could be assigned to.
        def block_parameters(error, index)
          return unless error.type.start_with?('argument_formal_', 'block_param_pipe')

          open = statement_before(index).find { |before| type(before) == :PIPE }
          close = (index...@source.tokens.size).find { |after| type(after) == :PIPE }
          return unless open && close && %i[BRACE_LEFT KEYWORD_DO].include?(type(open - 1))

          assign_parameters([open, *commas(open, close), close])
        end

        def assign_parameters(bounds)
          assignments = +''
          edits = bounds.each_cons(2).filter_map do |before, after|
            first = before + (location(before + 1).slice.b.match?(/\A[*&]/) ? 2 : 1)
            next if first >= after || (first == after - 1 && type(first) == :IDENTIFIER)

            target = location(first).join(location(after - 1))
            assignments << " #{target.slice} = __given#{first};"
            Edit.replace(target, "__given#{first}")
          end
          edits << Edit.after(location(bounds.last), assignments) unless edits.empty?
        end

        # `|a, a|`, where the last one counted, and variables called `_1`.
        def parameter_name(error, index)
          name = location(index).slice
          same = ->(other) { type(other) == :IDENTIFIER && location(other).slice == name }
          case error.type
          when :parameter_name_duplicated
            first = (index - 1).downto(0).find(&same)
            [Edit.before(location(first), "__unused#{first}")] if first
          when :parameter_numbered_reserved
            @source.tokens.each_index.select(&same).map { |other| Edit.before(location(other), '_') }
          end
        end

        # `{1, 2}`
        def listed_hash(error, index)
          return unless error.type == :hash_rocket && type(index) == :COMMA

          open = @source.opener_of(index)
          close = open && @source.closer_of(open)
          return if !close || @source.between(open, close).any? { |inner| type(inner) == :EQUAL_GREATER }

          found = commas(open, close)
          found.pop if found.any? && found.size.even? && (found.last + 1...close).all? { |rest| blank?(rest) }
          found.each_slice(2).map { |comma, _| Edit.replace(location(comma), ' =>') } if found.size.odd?
        end

        # `f (a, b)`. The error is at the bracket, within it or just after it.
        def spaced_call(_error, index)
          brackets = [index, index + 1].select { |near| spaced?(near) }
          while brackets.empty? && (index = @source.opener_of(index))
            brackets << index if spaced?(index) && lists_arguments?(index)
          end
          [close_gap(brackets.first)] unless brackets.empty?
        end

        # Moves the spaces before a call's bracket to behind it.
        def close_gap(index)
          start = location(index - 1).end_offset
          gap = location(index).start_offset - start
          Edit.new(start, gap + 1, "(#{@source.text.byteslice(start, gap).b.delete('\\')}")
        end

        def spaced?(index)
          %i[PARENTHESIS_LEFT_PARENTHESES PARENTHESIS_LEFT].include?(type(index)) &&
            CALLS.include?(type(index - 1)) && location(index - 1).end_offset < location(index).start_offset
        end

        def lists_arguments?(open)
          inside = @source.between(open, @source.closer_of(open) || open).map { |index| type(index) }
          inside.intersect?(%i[COMMA EQUAL_GREATER USTAR UAMPERSAND])
        end

        # `x.y ? A:B` and `x.y ?a:b`, where the colon is now taken for part of a label or a symbol.
        def ternary(error, index)
          return unless error.type == :ternary_colon

          before = [index, *statement_before(index)].take_while { |other| type(other) != :QUESTION_MARK }
          label = before.reverse.find { |other| %i[LABEL LABEL_END SYMBOL_BEGIN].include?(type(other)) }
          return unless label && location(label).slice.end_with?(':')

          [Edit.new(location(label).end_offset - 1, 1, ' : ')]
        end

        def commas(open, close) = @source.between(open, close).select { |index| type(index) == :COMMA }
        def blank?(index) = %i[NEWLINE IGNORED_NEWLINE COMMENT].include?(type(index))
      end
    end
  end
end
