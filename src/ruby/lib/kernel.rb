# frozen_string_literal: true

# RGSS's global functions, variables and constants.

using Molt::Native::Originals

module Molt
  # The workings of those functions.
  module Native
    HOME = Dir.pwd

    class << self
      # What F12 raises. XP and VX make theirs when it is first needed, unless the game has.
      def reset_class
        return RGSSReset if version == 3

        Object.const_set(:Reset, Class.new(Exception)) unless Object.const_defined?(:Reset) # rubocop:disable Lint/InheritException
        Object::Reset
      end

      def reset?(error)
        (version == 3 || Object.const_defined?(:Reset)) && error.instance_of?(reset_class)
      end

      # On stdout even with a dialog, whose fonts may lack the characters.
      def say(text)
        STDOUT.puts(text) # rubocop:disable Style/GlobalStdStream
        show_message(text)
        nil
      end

      # Strings may be in any mixture of encodings.
      def joined(values, separator = '')
        values.map { |value| yield(value).b }.join(separator).force_encoding('UTF-8')
      end
    end
  end
end

if Molt::Native.version == 3
  RGSS_VERSION = '3.0.1'
  class RGSSReset < Exception; end # rubocop:disable Lint/InheritException
end
# XP raised it when a script ran for long without a frame, and games rescue it.
class Hangup < Exception; end if Molt::Native.version == 1 # rubocop:disable Lint/InheritException
Exception.singleton_class.undef_method(:to_tty?) # RGSS's exceptions have no such method

ARGV.replace(Molt::Native.arguments)
$BTEST = ARGV.include?('btest')
testing = $BTEST || ARGV.intersect?(%w[test debug])
$DEBUG = testing && Molt::Native.version == 1
$TEST = testing && Molt::Native.version > 1
$stdout.sync = true

[Kernel, Kernel.singleton_class].each do |owner|
  Molt::Native::Files.adapt(owner, :sleep) { Molt::Native.note_sleep if Thread.current == Thread.main }
end

# RGSS's functions.
module Kernel
  module_function

  def load_data(path)
    path = File.path(path)
    path = File.expand_path(path) if Dir.pwd != Molt::Native::HOME && File.file?(path)
    begin
      Molt::Native.unmarshal_file(path)
    rescue ArgumentError, TypeError => e
      raise e, "#{Molt::Native.legible(path)}: #{e.message}", e.backtrace, cause: nil
    end
  end

  def save_data(object, path)
    Molt::Native.write_data(File.path(path), Marshal.dump(object))
  end

  if Molt::Native.version == 3
    def rgss_main
      yield
      nil
    rescue RGSSReset
      Molt::Native.reset
      retry
    end

    def rgss_stop
      loop { Graphics.update }
    end

    def msgbox(*values)
      Molt::Native.say(Molt::Native.joined(values, &:to_s))
    end

    def msgbox_p(*values)
      Molt::Native.say(Molt::Native.joined(values, "\n", &:inspect))
    end
  else
    def print(*values)
      Molt::Native.say(Molt::Native.joined(values) { |value| value.nil? ? 'nil' : value.to_s })
    end

    def p(*values)
      Molt::Native.say(Molt::Native.joined(values, "\n", &:inspect))
    end
  end
end
