# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Makes Ruby's random numbers follow from the run's seed, and its clocks from a replay.
    module Chance
      # The class by a name that no game takes for its own.
      GENERATOR = Random
      # For the seeds that Ruby would have asked the system for.
      SEEDS = Random.new(Native.seed.to_i + (1 << 64))
      # Of each unit that `clock_gettime` takes, in a millisecond.
      UNITS = { nil => 0.001, float_second: 0.001, float_millisecond: 1.0, float_microsecond: 1000.0,
                second: 1r / 1000, millisecond: 1, microsecond: 1000, nanosecond: 1_000_000 }.freeze

      class << self
        def seed_random_numbers
          srand(Native.seed.to_i)
          GENERATOR.define_singleton_method(:new_seed) { SEEDS.rand(1 << 128) }
          [[Kernel, :srand], [Kernel.singleton_class, :srand], [GENERATOR.singleton_class, :srand],
           [GENERATOR, :initialize]].each do |owner, name|
            Files.adapt(owner, name) { |args| args << GENERATOR.new_seed if args.empty? }
          end
        end

        # Lets a replay say where it first draws other numbers than its recording did.
        def mark_random_numbers
          Files.adapt(Graphics.singleton_class, :update) do
            Native.mark_random((GENERATOR.send(:state) % 4_294_967_291) + GENERATOR.send(:left))
          end
        end

        def take_zone
          own = Time.now.utc_offset
          told = Native.read_zone(own)
          return if told == own

          # POSIX counts westwards.
          ENV['TZ'] = format('LOC%<sign>s%<h>d:%<m>d:%<s>d',
                             sign: told.positive? ? '-' : '+', h: told.abs / 3600, m: told.abs / 60 % 60,
                             s: told.abs % 60)
        end

        def take_time
          at = Time.method(:at)
          now = ->(zone) { at.call(Native.read_time / 1000r, in: zone) }
          Time.define_singleton_method(:now) { |**options| new(**options) }
          Files.adapt(Time, :initialize) do |args, options|
            next unless args.empty?

            time = now.call(options[:in])
            args.push(time.year, time.month, time.day, time.hour, time.min, time.sec + time.subsec)
            # Which of an hour that comes twice, as summer time ends.
            args.push(time.dst? ? :dst : :std) unless options[:in]
          end
        end

        # The processor's time is told as the time that has passed.
        def take_clocks
          Process.define_singleton_method(:clock_gettime) do |clock, unit = nil|
            scale = UNITS.fetch(unit) { raise ArgumentError, "unexpected unit: #{unit}" }
            value = (clock == Process::CLOCK_REALTIME ? Native.read_time : Native.read_clock) * scale
            scale.is_a?(Float) ? value : value.floor
          end
          Process.define_singleton_method(:times) do
            Process::Tms.new(Native.read_clock / 1000.0, 0.0, 0.0, 0.0)
          end
        end
      end

      seed_random_numbers
      if Native.journalled?
        mark_random_numbers
        take_zone
        take_time
        take_clocks
      end
    end
  end
end
