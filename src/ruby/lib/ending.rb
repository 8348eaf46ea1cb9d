# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The ways in which a game ends.
    module Ending
      # Blocks for `at_exit`. They are kept here so that their failures are reported like any other.
      HOOKS = [] # rubocop:disable Style/MutableConstant
      # Seconds from one way of ending a game to the next and firmer one.
      PATIENCE = 1

      class << self
        # Runs the game, and gives its exit code or the report of its error.
        def of(&)
          watch_signals
          outcome = attempt(&) || 0
          while (hook = HOOKS.pop)
            later = attempt(&hook)
            outcome = later if later && !outcome.is_a?(Array)
          end
          outcome
        end

        # For a process that is about to end with scripts still running.
        def wind_up
          attempt(&HOOKS.pop) until HOOKS.empty?
          ObjectSpace.each_object(File) { |file| attempt { file.flush } }
        end

        private

        def attempt
          yield
          nil
        rescue SystemExit => e
          e.status
        rescue Exception => e # rubocop:disable Lint/RescueException
          Report.of(e)
        end

        def watch_signals
          @signals = 0
          %w[INT TERM HUP].each do |signal|
            before = trap(signal) { interrupted(signal) }
            before == 'IGNORE' ? trap(signal, before) : Native.overhear(Signal.list[signal])
          end
        end

        # The game is left to reach its next frame, so that a save that is being written is finished.
        # Failing that it is made to exit, and if it rescues that, abandoned.
        def interrupted(signal)
          case @signals += 1
          when 1 then Thread.new { loop { Process.kill(signal, Process.pid) if sleep(PATIENCE) } }
          when 2 then raise SystemExit
          else Native.abandon(0)
          end
        end
      end
    end
  end
end

# Ruby's own ways to end.
module Kernel
  module_function

  def at_exit(&block)
    raise ArgumentError, 'called without a block' unless block

    Molt::Native::Ending::HOOKS << block
    block
  end

  # Ruby's would leave a recording or a WAV file unfinished.
  def exit!(status = false)
    Molt::Native::Ending::HOOKS.clear
    Molt::Native.abandon({ true => 0, false => 1 }.fetch(status, status))
  end
end
