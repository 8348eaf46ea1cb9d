# frozen_string_literal: true

# The methods that Ruby has dropped since 1.8 or 1.9.2, and that do no harm to a game of any version.

using Molt::Native::Originals

# Taint and trust are remembered by nothing.
module Kernel
  def taint = self
  def tainted? = false
  alias untaint taint
  alias trust taint
  alias untrust taint
  alias untrusted? tainted?

  def =~(_other) = nil

  private

  # The library replaces this method.
  def callcc(&)
    require 'continuation'
    callcc(&)
  end
end

# As before 1.9.
class Array
  def nitems = count { |item| block_given? ? yield(item) : !item.nil? }
  alias choice sample
  alias indexes values_at
  alias indices values_at
end

# As before 3.0.
class Hash
  alias index key
  alias indexes values_at
  alias indices values_at
end

# As before 3.0.
class IO
  def lines(...) = each_line(...)
  def bytes(...) = each_byte(...)
  def chars(...) = each_char(...)
  def codepoints(...) = each_codepoint(...)
end

# As before 3.0.
class Time
  def succ = self + 1
end

class << File
  def exists?(path) = exist?(path)
end

class << Dir
  def exists?(path) = exist?(path)
end

# Its functions can be included, too.
module FileTest
  module_function

  def exists?(path) = FileTest.exist?(path)
end

class << ENV
  alias index key
end

# `critical` is only a flag: other threads go on running.
class << Thread
  attr_writer :critical

  def critical = @critical ? true : false

  def exclusive(&)
    lock = (@exclusive ||= Thread::Mutex.new)
    lock.owned? ? yield : lock.synchronize(&)
  end
end

$SAFE = 0
