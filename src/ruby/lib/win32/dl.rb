# frozen_string_literal: true

using Molt::Native::Originals

# The part of Ruby 1.9's DL with which Ace's scripts keep buffers, and call what `Win32API` can.
module DL
  %w[VOID VOIDP CHAR SHORT INT LONG LONG_LONG FLOAT DOUBLE].each_with_index do |type, number|
    const_set("TYPE_#{type}", number)
  end
  { VOIDP: 4, CHAR: 1, SHORT: 2, INT: 4, LONG: 4, LONG_LONG: 8, FLOAT: 4, DOUBLE: 8 }.each do |type, bytes|
    const_set("SIZEOF_#{type}", bytes)
  end

  class DLError < StandardError; end

  def self.dlopen(library) = Handle.new(library)

  SIZES = (0..0x1000_0000)
  private_constant :SIZES

  def self.malloc(size)
    raise ArgumentError, "DL.malloc takes up to 256 MB, not #{size.inspect}" unless size in SIZES

    Molt::Native::Win32.new_address.tap { |address| Molt::Native::Win32::BLOCKS[address] = "\0".b * size }
  end

  def self.free(address)
    Molt::Native::Win32::BLOCKS.delete(address)
    nil
  end

  # A library. None is loaded.
  class Handle
    def initialize(library)
      @library = library
    end

    def [](name)
      Molt::Native::Win32.new_address.tap do |address|
        Molt::Native::Win32::PROCEDURES[address] = Win32API.new(@library, name)
      end
    end
    alias sym []
    def close = 0
  end

  # A function, by the address that a `Handle` gave.
  class CFunc
    def initialize(address, type = TYPE_VOID, _name = nil, _convention = nil)
      @function = Molt::Native::Win32::PROCEDURES.fetch(address) { Win32API.new('DL', "address #{address}") }
      @void = type == TYPE_VOID
    end

    def call(arguments) = @function.call(*arguments).then { |result| result unless @void }
  end

  # An address. One that `DL.malloc` didn't give holds only zeros.
  class CPtr
    attr_accessor :size

    def self.malloc(size, _free = nil) = new(DL.malloc(size), size)

    def self.[](value)
      return new(value) unless value.is_a?(String)

      new(Molt::Native::Win32.new_address, value.bytesize).tap do |pointer|
        Molt::Native::Win32::LENT[pointer.to_i] = value
      end
    end
    singleton_class.alias_method :to_ptr, :[]

    def initialize(address, size = 0, _free = nil)
      @address = Integer(address)
      @size = size
    end

    def to_i = @address
    alias to_int to_i
    def null? = @address.zero?
    def +(other) = CPtr.new(@address + other)
    def -(other) = CPtr.new(@address - other)
    def ptr = CPtr.new(self[0, 4].unpack1('V'))

    def [](start, count = nil)
      return self[start, 1].unpack1('c') unless count
      raise ArgumentError, "DL::CPtr reads up to 256 MB, not #{count}" if count > SIZES.end

      block.byteslice(start, count).to_s.b.ljust(count, "\0")
    end

    def []=(start, count = 1, value) # rubocop:disable Style/OptionalArguments
      bytes = (value.is_a?(String) ? value.b : [value].pack('c'))[0, count]
      return unless start.between?(0, block.bytesize - bytes.bytesize)

      Molt::Native::Win32.write(block, block.b[0, start] + bytes)
    end

    def to_s(count = nil) = count ? self[0, count] : block.b[/\A[^\0]*/n]

    private

    def block
      Molt::Native::Win32.block_at(@address) do
        Molt::Native.warn_once("DL::CPtr: an address that DL.malloc didn't give holds only zeros")
        ''.b
      end
    end
  end
end
