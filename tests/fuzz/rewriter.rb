# frozen_string_literal: true

# Loads the rewriter of old Ruby without the engine, for rewriter.cpp. Scripts are parsed, and never run.

require 'coverage'

module Molt
  module Native
    # What the rewriter needs of old_ruby.rb.
    module OldRuby
      EIGHTEEN = true
      LIBRARY = $LOAD_PATH.dup.freeze
      def self.allow_stray_bytes = nil
    end
  end
end

library = File.expand_path('../../src/ruby/lib', __dir__)
%w[originals old_ruby/source].each { |name| load "#{library}/#{name}.rb" }
Molt::Native::OldRuby::Source.prism # before the counting starts, which would slow it
Coverage.start(lines: true, branches: true)
%w[source repairs literals].each { |name| load "#{library}/old_ruby/#{name}.rb" }

# The target.
module Fuzz
  # Gives a byte for each line and branch of the rewriter: how often it ran.
  def self.rewrite(source)
    repaired = Molt::Native::OldRuby::Repairs.apply(source.freeze, nil)
    raise "lines have moved, in #{repaired.inspect}" unless repaired.b.count("\n") == source.b.count("\n")

    counts = Coverage.result(stop: false, clear: true).values.flat_map do |file|
      file[:lines].compact + file[:branches].values.flat_map(&:values)
    end
    counts.map { |count| [count, 255].min }.pack('C*')
  end
end
