# frozen_string_literal: true

using Molt::Native::Originals

# The part of Ruby 1.9's DL in which Ace's keyboard scripts keep their buffers.
module DL
  @last_address = 0x6000_0000

  def self.malloc(size)
    raise ArgumentError, "DL.malloc takes up to 256 MB, not #{size.inspect}" unless size in 0..0x1000_0000

    Molt::Native::Win32::BLOCKS[@last_address += 16] = "\0".b * size
    @last_address
  end

  def self.free(address)
    Molt::Native::Win32::BLOCKS.delete(address)
    nil
  end

  # An address. One that `DL.malloc` didn't give holds only zeros.
  class CPtr
    attr_accessor :size

    def self.malloc(size, _free = nil) = new(DL.malloc(size), size)

    def initialize(address, size = 0, _free = nil)
      @address = Integer(address)
      @size = size
    end

    def to_i = @address
    alias to_int to_i
    def null? = @address.zero?

    def [](start, count = nil)
      count ? block.byteslice(start, count).to_s.ljust(count, "\0") : self[start, 1].unpack1('c')
    end

    def []=(start, count = 1, value) # rubocop:disable Style/OptionalArguments
      bytes = (value.is_a?(String) ? value.b : [value].pack('c'))[0, count]
      block[start, bytes.bytesize] = bytes if start.between?(0, block.bytesize - bytes.bytesize)
    end

    def to_s(count = nil) = count ? self[0, count] : block[/\A[^\0]*/n]

    private

    def block
      Molt::Native::Win32::BLOCKS.fetch(@address) do
        Molt::Native.warn_once("DL::CPtr: an address that DL.malloc didn't give holds only zeros")
        ''.b
      end
    end
  end
end
