# frozen_string_literal: true

# What Ruby 1.9 changed, put back for XP and VX.

require 'zlib'

using Molt::Native::Originals

$KCODE = 'UTF8'
alias $defout $stdout
alias $deferr $stderr
VERSION = RUBY_VERSION
PLATFORM = RUBY_PLATFORM
RELEASE_DATE = RUBY_RELEASE_DATE
MatchingData = MatchData

# A class's own methods of these names come first, and so does its `method_missing`.
module Kernel
  def id = Molt::Native::OldRuby.forward(self, :id) { nil? ? 4 : __id__ }
  def type = Molt::Native::OldRuby.forward(self, :type) { self.class }

  # A splat and `Array()` call this, and get what they would have made without it.
  def to_a = Array.try_convert(Molt::Native::OldRuby.forward(self, :to_a) { nil }) || [self]
end

# A string was a list of its lines.
class String
  def each(...) = each_line(...)

  %i[all? any? collect detect each_with_index entries find find_all grep inject map max member? min reject
     select sort sort_by zip].each do |name|
    define_method(name) { |*given, &block| lines.public_send(name, *given, &block) }
  end
end

# A symbol had a number.
class Symbol
  def to_i = Molt::Native::OldRuby::SYMBOLS.then { |known| known[self] ||= (known.size * 8) + 10_001 }
end

# There were no rationals.
class Integer
  def to_sym = Molt::Native::OldRuby::SYMBOLS.key(self)
  def id2name = to_sym&.to_s

  remove_method :**
  def **(other) = other.is_a?(Integer) && other.negative? ? to_f**other : pow(other)
end

module Molt
  module Native
    # Methods that differ for games only, since Molt's own Ruby and the standard library expect today's.
    module OldRuby
      SYMBOLS = {} # rubocop:disable Style/MutableConstant
      METHOD = Kernel.instance_method(:method)

      # A list of names, which are strings, but can be searched for a symbol too.
      module Names
        def include?(name) = super(name.is_a?(Symbol) ? name.to_s : name)
      end

      def self.forward(object, name)
        return yield if METHOD.bind_call(object, :method_missing).owner == BasicObject

        object.__send__(:method_missing, name)
      rescue NameError => e
        e.name == name ? yield : raise
      end

      def self.text(bytes) = bytes.force_encoding(Encoding::UTF_8)

      # This costs `==` on strings its fast path, and so it waits for a script that needs it.
      def self.compare_bytes = @compare_bytes ||= divert(String, :==, :===, to: :equal_to_byte)

      divert(String, :force_encoding) do |string, name, encoding|
        modern(string, name, encoding).tap { compare_bytes if string.encoding == Encoding::BINARY }
      end

      # Strings are bytes.
      allow_stray_bytes
      divert(String, :size, :length, to: :byte_count)
      divert(String, :[], :slice, :slice!, to: :read_bytes)
      divert(String, :[]=, :insert, to: :write_bytes)
      divert(String, :<<, :concat, to: :append_bytes)
      divert(String, :index, :rindex, :=~, to: :find_bytes)
      divert(Regexp, :=~, to: :find_bytes)
      divert(MatchData, :begin, :end, :offset) { |match, name, group| match.send(:"byte#{name}", group) }
      divert(String, :include?) do |string, _, part|
        modern(string.b, :include?, part.is_a?(Integer) ? (part & 0xff).chr : String.new(part).b)
      end
      divert(String, :ljust, :rjust, :center) do |string, name, width, padding = ' '|
        text(modern(string.b, name, width, padding.b))
      end
      divert(String, :to_a) { |string, _name| string.lines }
      divert(IO, :getc) { |io, _name| io.getbyte }
      divert(IO, :readchar) { |io, _name| io.readbyte }

      # Whatever would make a binary string.
      divert(Integer, :chr, to: :give_text)
      divert(Marshal.singleton_class, :dump, to: :give_text)
      divert(Zlib::Deflate.singleton_class, :deflate, to: :give_text)
      divert(Zlib::Inflate.singleton_class, :inflate, to: :give_text)
      divert(IO, :read, :sysread, :gets, :readline, :readlines, :each, :each_line, to: :give_text)

      divert(Array, :to_s) { |array, _name| array.join }
      divert(Hash, :to_s) { |hash| hash.to_a.join }
      divert(Hash, :select) { |hash, _, &block| hash.to_a.select(&block) }
      divert(Hash, :each, :each_pair, to: :walk_pairs)
      divert(Hash, :each_key, to: :walk_keys)
      divert(Hash, :each_value, to: :walk_values)

      divert(Float, :to_s, :inspect) do |number, name|
        number.finite? ? format('%.15g', number).sub(/\A-?\d+(?=e|\z)/, '\0.0') : modern(number, name)
      end
      divert(Time, :to_s) { |time| time.strftime('%a %b %d %H:%M:%S %Z %Y') }
      divert_global(:Integer, to: :old_if_refused) { |_, _, value, *base| Integer(value || 0, *base) }

      names = proc { |object, name, *given| modern(object, name, *given).map(&:to_s).extend(Names) }
      divert(Struct, :members, &names)
      divert(Kernel, :methods, :public_methods, :protected_methods, :private_methods, :singleton_methods,
             :instance_variables, :global_variables, &names)
      divert(Module, :instance_methods, :public_instance_methods, :protected_instance_methods,
             :private_instance_methods, :constants, :class_variables, &names)

      # It looked in the one module only.
      divert(Module, :const_defined?) do |owner, name, constant, all = false|
        modern(owner, name, constant, all)
      end
    end
  end
end
