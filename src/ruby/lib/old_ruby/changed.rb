# frozen_string_literal: true

# The methods that have changed since both 1.8 and 1.9.2.

using Molt::Native::Originals

# Scripts add to these strings, which are now shared and frozen.
{ NilClass => '', TrueClass => 'true', FalseClass => 'false' }.each do |owner, text|
  owner.remove_method(:to_s)
  owner.define_method(:to_s) { text.dup }
end

# Before 2.3, what couldn't be compared was just unequal.
module Comparable
  remove_method :==
  def ==(other)
    equal?(other) || (self <=> other)&.zero? || false
  rescue StandardError
    false
  end
end

# Before 2.0, a string's `chars`, `bytes` and `lines` were enumerators.
class Array
  def with_index(...) = each.with_index(...)
  def with_object(...) = each.with_object(...)
end

# Ruby now asks `method_missing` whether a number is a range, unless this is defined. Some games have one that
# answers everything.
class Numeric
  private

  def respond_to_missing?(*) = false
end

module Molt
  module Native
    # These differ for games only.
    module OldRuby
      # 1.8 took nil for zero where a format wants a whole number.
      module Nothing
        def self.to_int = 0
        def self.to_s = ''
        def self.inspect = 'nil'
      end

      # A % that ends a line stood for itself.
      def self.old_format(pattern, *values)
        text = String.new(pattern)
        format(text.b.gsub(/%%|%(?=[\n\0]|\z)/, '%%').force_encoding(text.encoding),
               *values.map { |value| EIGHTEEN && value.nil? ? Nothing : value })
      end

      divert_global(:sprintf, :format, to: :old_if_refused) { |_, _, *given| old_format(*given) }
      divert(String, :%, to: :old_if_refused) do |pattern, _, values|
        old_format(pattern, *(Array.try_convert(values) || [values]))
      end

      # Before 3.3, `pack` and `unpack` skipped what they didn't know. In 1.8 they make no binary strings.
      # Windows' native long has 4 bytes.
      DIRECTIVE = /#.*\n?|(?:[sSiIlLqQ][_!<>]*|[aAZbBhHcCUwdDfFeEgGnNvVxX@umMpP])(?:\*|\d+)?/n
      { Array => :pack, String => :unpack }.each do |owner, method|
        divert(owner, method, to: EIGHTEEN ? :packing_text : :packing) do |object, name, template|
          known = String.new(template).b.scan(DIRECTIVE).join
          result = modern(object, name, known.gsub(/(?<=[lL])[_!]/n, ''))
          [result].flatten.grep(String) { |part| text(part) } if EIGHTEEN
          result
        end
      end

      # Before 2.2, the result kept the hash's class and default.
      divert(Hash, :reject) { |hash, _, &block| hash.dup.delete_if(&block) }

      # Since 3.2, `Point.new(:x => 1)` would be taken for keywords.
      divert(Struct.singleton_class, :new) do |struct, name, *members, &block|
        options = members.last.is_a?(Hash) ? members.pop : { keyword_init: false }
        modern(struct, name, *members, **options, &block)
      end

      # And so would `Hash.new(:x => 1)`, since 3.4.
      divert(Hash, :initialize, to: :old_if_refused) { |hash, name, *given| modern(hash, name, *given) }

      # In 1.9.2 alone, `super` could pass anything up to Object.
      divert(BasicObject, :initialize, to: :ignore_arguments) unless EIGHTEEN
    end
  end
end
