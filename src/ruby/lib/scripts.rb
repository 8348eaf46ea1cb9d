# frozen_string_literal: true

module Molt
  module Native
    # Runs a game's scripts.
    module Scripts
      # Returns the exit code, or an error's message, excerpt and backtrace.
      def self.run
        Native.script_paths.each { |path| evaluate(File.binread(path).force_encoding('UTF-8'), File.basename(path)) }
        0
      rescue SystemExit => e
        e.status
      rescue Exception => e # rubocop:disable Lint/RescueException
        ["#{e.backtrace.first}: #{e.message} (#{e.class})", '', e.backtrace.join("\n")]
      end

      def self.evaluate(source, name)
        RubyVM::InstructionSequence.compile(source, name).eval
      end
    end
  end
end
