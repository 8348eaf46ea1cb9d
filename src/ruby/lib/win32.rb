# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Stands in for the functions of Windows that games commonly call. No DLL is ever loaded.
    #
    # A function's arguments are strings and numbers, and a null pointer is 0. Only a string is memory: a
    # number that is given as an address is never followed.
    module Win32
      # Raised for an argument that should have been a string.
      class BadAddress < StandardError; end

      SYSTEM_LIBRARIES = %w[kernel32 user32 gdi32 advapi32 shell32 winmm ntdll msvcrt].freeze
      # What `DL.malloc` has given out: strings, by addresses that are only keys.
      BLOCKS = {} # rubocop:disable Style/MutableConstant
      # The same for a game's own strings, for as long as it keeps them.
      LENT = ObjectSpace::WeakMap.new
      # And for functions.
      PROCEDURES = {} # rubocop:disable Style/MutableConstant
      @functions = {}
      @last_address = 0x6000_0000

      class << self
        # The block takes the arguments. A name is also found with an A at its end. One that isn't the
        # system's is like "library/Name".
        def function(*names, &body) = names.each { |name| @functions[name.to_s] = body }

        # The same for one that has a W form too, whose text is UTF-16. The block takes a `Text` first.
        def text_function(*names, &body)
          names.each do |name|
            function(name) { |*given| body.call(Text::NARROW, *given) }
            function("#{name}W") { |*given| body.call(Text::WIDE, *given) }
          end
        end

        # For one that has nothing to do here.
        def constant(result, *names) = function(*names) { result }

        def find(library, name)
          library = library.b.downcase[%r{([^/\\]*?)(?:\.dll)?\z}n, 1]
          make_font_folder if name.start_with?('AddFontResource')
          # Games ship that library under other names too.
          library = 'tktk_bitmap' if library.include?('bitmap')
          name = "#{library}/#{name.b}" unless SYSTEM_LIBRARIES.include?(library)
          @functions[name] || @functions[name.b.delete_suffix('A')]
        end

        def argument(value)
          case value
          when String then value
          when nil, false then 0
          when true then 1
          else ((Integer(value) + 0x8000_0000) & 0xffff_ffff) - 0x8000_0000
          end
        end

        def new_address = @last_address += 16
        def block_at(address) = BLOCKS[address] || LENT[address] || yield

        # The bytes of a buffer.
        def read(buffer) = string_of(buffer).b

        # Those before its first null, as UTF-8.
        def read_text(buffer) = Native.legible(read(buffer)[/[^\0]*/n])

        # Writes over the start of a buffer, as far as it has room. Gives true.
        def write(buffer, bytes)
          buffer = string_of(buffer)
          raise BadAddress if buffer.frozen?

          encoding = buffer.encoding == Encoding::US_ASCII ? Encoding::UTF_8 : buffer.encoding
          count = [bytes.bytesize, buffer.bytesize].min
          buffer.force_encoding(Encoding::BINARY).bytesplice(0, count, bytes.b, 0, count)
          buffer.force_encoding(encoding)
          true
        end

        def write_numbers(buffer, *numbers) = write(buffer, numbers.pack('l*'))

        private

        def string_of(buffer) = buffer.is_a?(String) ? buffer : block_at(buffer) { raise BadAddress }
      end
    end
  end
end

# A function of a DLL.
class Win32API
  def initialize(library, name, _imports = nil, export = nil, _convention = nil)
    @library = String(library).dup
    @name = String(name).dup
    @body = Molt::Native::Win32.find(@library, @name)
    @void = export.to_s.casecmp?('v')
  end

  def call(*arguments)
    return give_up('is not available') unless @body

    result = @body.call(*arguments.map { |value| Molt::Native::Win32.argument(value) })
    @void ? 0 : Molt::Native::Win32.argument(result)
  rescue Molt::Native::Win32::BadAddress
    give_up('was given an address in place of a string')
  rescue ArgumentError, TypeError, RangeError, NoMethodError
    give_up('was given the wrong arguments')
  end
  alias Call call

  private

  def give_up(why)
    name, library = [@name, @library].map { |text| Molt::Native.legible(text) }
    Molt::Native.warn_once("Win32API: #{name} (#{library}) #{why}, so it does nothing and returns 0")
    0
  end
end

%w[text profile keyboard window system tktk_bitmap trgssx screenshots].each do |part|
  Molt::Native.library("win32/#{part}")
end
Molt::Native.library('win32/dl') if Molt::Native.version == 3
