# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Games pick backtraces apart, and expect only their own lines, such as "Section012:3:in `update'".
    module OldRuby
      OWN_FRAME = /\A(<molt>|<internal:)|\.exe:in /
      NEW_LABEL = /:in '((?:.* in )?)(?:[^ ]*?[#.](?=.))?(.+)'\z/n
      # Of each line that has been made old, for the report of an error.
      NEW_FRAMES = ObjectSpace::WeakKeyMap.new

      # In place, since games edit the list and ask for it again.
      def self.make_old(frames)
        return frames if frames.nil? || frames.frozen?

        frames.reject! { |frame| OWN_FRAME.match?(frame.b) }
        frames.map! do |frame|
          next frame unless NEW_LABEL.match?(frame.b)

          old = frame.b.sub(NEW_LABEL, ":in `\\1\\2'").sub("<compiled>'", "<main>'")
          # 1.8 names neither blocks nor the top level.
          old = old.sub(/:in `(?:.* in )?<.*>'\z/n, '').sub(/:in `.* in /n, ':in `') if EIGHTEEN
          NEW_FRAMES[old.force_encoding(frame.encoding)] = frame
          old
        end
      end

      divert(Exception, :backtrace) { |error, name| make_old(modern(error, name)) }

      [Kernel, Kernel.singleton_class].each do |owner|
        Files.replace(owner, :caller) do |original|
          proc do |start = 1, count = nil|
            frames = OldRuby.make_old(original.bind_call(self, 0))
            start.is_a?(Range) ? frames[start] : frames[start, count || frames.size]
          end
        end
      end
    end
  end
end
