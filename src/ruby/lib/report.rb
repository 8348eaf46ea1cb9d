# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Words an exception for the player, with each section under its title.
    module Report
      MOST_FRAMES = 24
      PLACE = /\A(.+?):(\d+)(?::|\z)/

      class << self
        # Its message, the line at fault, and its backtrace.
        def of(error)
          message = message_of(error)
          return [message, '', ''] if error.is_a?(Scripts::Unplayable)

          frames = Array(error.backtrace).map { |frame| text(OldRuby::NEW_FRAMES[frame] || frame) }
          frames = frames.grep_v(OldRuby::OWN_FRAME)
          # A syntax error starts with its own place.
          placed = error.is_a?(SyntaxError) && place_of(message)
          name, line = placed || frames.filter_map { |frame| place_of(frame) }.first
          message = "#{name}:#{line}: #{message}" if name && !placed
          first, rest = message.split("\n", 2)
          [titled(["#{first} (#{error.class})", *rest].join("\n").chomp), placed ? '' : excerpt(name, line),
           titled(backtrace(frames))]
        end

        def text(value)
          value.to_s.dup.force_encoding('UTF-8').scrub
        end

        private

        def message_of(error)
          text(error.message)
        rescue Exception # rubocop:disable Lint/RescueException
          'its message raised an error too'
        end

        def place_of(frame)
          name, line = PLACE.match(frame)&.captures
          [name, line.to_i] if Scripts::SOURCES.key?(name)
        end

        def titled(words)
          return words if Scripts::SOURCES.empty?

          names = Regexp.union(Scripts::SOURCES.keys)
          words.gsub(/#{names}(?=:\d)/) { |name| Scripts::SOURCES.fetch(name, [name])[0] }
        end

        def excerpt(name, number)
          return '' unless name && number.positive?

          line = text(Scripts::SOURCES[name][1]).lines[number - 1].to_s.strip
          line.empty? ? '' : "#{number} | #{line[0, 200]}"
        end

        def backtrace(frames)
          lines = frames.map { |frame| "    from #{frame}" }
          half = MOST_FRAMES / 2
          lines[half...-half] = "    ... #{lines.size - MOST_FRAMES} more" if lines.size > MOST_FRAMES + 1
          lines.join("\n")
        end
      end
    end
  end
end
