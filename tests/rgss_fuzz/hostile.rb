# frozen_string_literal: true

CHANCE = Random.new(ARGV[0].to_i)

def pick(list) = list.sample(random: CHANCE)
def one_in?(count) = CHANCE.rand(count).zero?
def some(range) = CHANCE.rand(range)

# Values that a call doesn't expect. Any string may be taken for a path to write or for code to run, so none
# starts with a slash, has ".." in it, or is made of random letters.
module Hostile
  INTEGERS = [0, 1, 2, 7, 47, 255, 256, 384, 2048, 8192, 8193, 32_767, 65_536, 1_000_000, 1 << 24, 1 << 28,
              1 << 30, (1 << 31) - 1, (1 << 31) - 1, (1 << 31) - 9, 1 << 31, (1 << 32) - 1, 1 << 32, 1 << 62,
              (1 << 63) - 1, (1 << 64) - 1, 1 << 200].flat_map { |number| [number, -number] }.freeze
  REALS = [0.0, 0.5, 5e-324, 1e-40, 1e-9, 1e-3, 1e4, 1e9, 3e38, 1e39, Float::MAX, Float::INFINITY,
           Float::NAN].flat_map { |number| [number, -number] }.freeze
  TEXTS = ['', "\0", "a\0b", "\r\n", '%s%n{}', "\xff\xfe", "\xe3\x81".b, 'W' * 5000, 'あ😀́' * 40, 'Data',
           "\u202e\ufeff", *%w[UTF-16LE UTF-32BE Shift_JIS UTF-7].map do |name|
                             (+"a\x81b").force_encoding(name)
                           end,
           'Data/Damaged', 'Data/Empty'].freeze
  WRONG = [nil, true, false, :a, :"\0", 1r / 3, 2i, [], [nil], [[[1]]], [].tap { |list| list << list },
           { a: 1 }, 0.., Object, Object.new, BasicObject.new, -> {}].freeze

  # Turns into a valid value, after doing harm to the objects of the call.
  class Sly
    def initialize(value, victims)
      @value = value
      @victims = victims
    end

    %i[to_int to_f to_str to_s to_path].each { |name| define_method(name) { harm && @value } }
    def inspect = "sly #{@value.class}"

    def harm
      case some(12)
      when 0 then throw :away
      when 1 then raise IOError
      when 2 then one_in?(8) ? GC.compact : GC.start(full_mark: false)
      when 3 then Graphics.update
      else @victims.each { |victim| Hostile.spoil(victim) }
      end
      true
    end
  end

  # Numbers with no `to_f` are refused before they are asked.
  class SlyNumber < Numeric
    def initialize(sly)
      super()
      @sly = sly
    end

    def to_f = @sly.to_f.to_f
    def to_int = @sly.to_int.to_i
    def inspect = @sly.inspect
  end

  class << self
    def integer = pick(INTEGERS)
    def int32 = integer.clamp(-(1 << 31), (1 << 31) - 1)
    def real = pick(REALS)
    def anything = pick([pick(WRONG), Pool.any, integer, real, pick(TEXTS)])

    # In place of `valid`. `victims` are the call's receiver and arguments.
    def instead_of(valid, victims)
      return anything if one_in?(6)

      case valid
      when Numeric, String then one_in?(6) ? sly(valid, victims) : plain(valid)
      when Array then list(valid, victims)
      when nil, true, false, Symbol then anything
      else object(valid)
      end
    end

    def spoil(victim)
      case victim
      when Table then victim.resize(some(3))
      when Bitmap, Molt::Image then one_in?(2) ? victim.dispose : victim.send(:initialize, 1, 1)
      when Molt::Disposable, RPG_WEATHER then victim.dispose
      when Molt::GPUBuffer, Molt::GPUTexture, Molt::GPUQuerySet then victim.destroy
      when Molt::GPURenderPassEncoder, Molt::GPUComputePassEncoder then victim.end
      when Molt::GPUCommandEncoder then victim.finish
      when Array, String, Hash then victim.clear
      end
      victim
    rescue RGSSError, FrozenError
      victim
    end

    # Of the same class.
    def object(valid)
      extreme = extreme(valid)
      return extreme if extreme && !one_in?(4)

      case some(6)
      when 0 then valid.class.allocate
      when 1 then Class.new(valid.class).allocate.tap { |copy| copy.send(:initialize_copy, valid) }
      when 2 then valid.clone(freeze: true)
      when 3 then Pool.used(valid.class) || valid
      else spoil(valid)
      end
    rescue TypeError, RGSSError
      valid
    end

    private

    def sly(valid, victims)
      sly = Sly.new(valid, victims)
      valid.is_a?(Numeric) && one_in?(2) ? SlyNumber.new(sly) : sly
    end

    def plain(valid)
      return one_in?(2) ? pick(TEXTS).dup : damaged(valid) if valid.is_a?(String)

      valid.is_a?(Float) || one_in?(8) ? real : pick([integer, int32])
    end

    def damaged(text)
      bytes = text.b
      return text.dup.freeze if bytes.empty? || one_in?(5)
      return bytes.byteslice(0, some(bytes.bytesize)) if one_in?(3)

      some(1..3).times do
        bytes.setbyte(some([bytes.bytesize, pick([24, 999])].min), pick([0, 1, 127, 128, 255]))
      end
      bytes
    end

    def list(valid, victims)
      return valid * pick([0, 2, 5000]) if valid.empty? || one_in?(3)

      place = some(valid.length)
      valid.dup.tap { |copy| copy[place] = instead_of(copy[place], [copy, *victims]) }
    end

    def extreme(valid)
      case valid
      when Rect then Rect.new(*Array.new(4) { one_in?(2) ? int32 : some(-4..40) })
      when Color, Tone then valid.class._load(Array.new(4) { real }.pack('E*'))
      when Molt::Vector2, Molt::Vector3, Molt::Vector4
        valid.class.new(*valid.to_a.map { |part| one_in?(2) ? real : part })
      when Table then Pool.table(Array.new(some(1..3)) { pick([0, 1, 5, 17]) }) { some(-32_768..32_767) }
      end
    end
  end

  RPG_WEATHER = RPG.const_defined?(:Weather) ? RPG::Weather : Molt::Disposable
end
