# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Lets strings that aren't valid UTF-8 be searched and edited, as bytes.
    module OldRuby
      EDITS = %i[sub gsub tr tr_s delete squeeze strip lstrip rstrip upcase downcase capitalize
                 swapcase].freeze
      @binary_regexps = ObjectSpace::WeakKeyMap.new

      class << self
        # 1.9 was as strict as today, so a game for Ace pays for this only if its source has such bytes.
        def allow_stray_bytes
          return if @stray_bytes

          @stray_bytes = true
          names = [*EDITS, *EDITS.map { |name| :"#{name}!" }, :match, :scan, :split, :count, :partition]
          divert_own(String, names)
          divert_own(Regexp, %i[match ===])
          return if EIGHTEEN

          divert_own(String, %i[[] []= slice slice! index rindex =~])
          divert_own(Regexp, %i[=~])
        end

        def binary_regexp(regexp)
          @binary_regexps[regexp] ||= begin
            source = regexp.source.b.gsub(/\\u(\h{4})|\\./mn) do |piece|
              Regexp.last_match(1) ? Literals.hex([Regexp.last_match(1).hex].pack('U')) : piece
            end
            flags = regexp.options & (Regexp::IGNORECASE | Regexp::EXTENDED | Regexp::MULTILINE)
            Regexp.new(Literals.escape(source), flags | Regexp::NOENCODING)
          end
        end

        # `Regexp.new`, which also took a letter for the encoding.
        def new_regexp(owner, name, source, options = nil, letter = nil)
          options = 1 if options && !options.is_a?(Integer)
          return modern(owner, name, source) if source.is_a?(Regexp)

          modern(owner, name, source, (options || 0) | (letter.to_s.casecmp?('n') ? Regexp::NOENCODING : 0))
        rescue RegexpError
          mended, bytewise = Literals.mend_regexp(source)
          allow_stray_bytes
          modern(owner, name, mended, (options || 0) | (bytewise ? Regexp::NOENCODING : 0))
        end

        private

        # A method that the game has replaced by now is left to it.
        def divert_own(owner, names)
          built_in = names.select { |name| owner.method_defined?(name) && !Originals.replaced?(owner, name) }
          divert(owner, *built_in, to: :take_stray_bytes)
        end
      end

      divert(Regexp.singleton_class, :new, :compile) { |*given| new_regexp(*given) }
    end
  end
end
