# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Text in buffers, and code pages.
    module Win32
      # Text in one encoding, which ends at a null character.
      class Text
        UTF8 = 65_001
        NAMES = { UTF8 => 'UTF-8', 20_932 => 'EUC-JP', 28_591 => 'ISO-8859-1' }.freeze

        # The system's own code page is taken to be that of the game's ini.
        def self.system_page = @system_page ||= Native.code_page[/\ACP(\d+)/, 1]&.to_i || UTF8

        # Nil for a code page that isn't known.
        def self.of_page(page)
          page = system_page if page.between?(0, 3)
          new(Encoding.find(NAMES[page] || "CP#{page}"))
        rescue ArgumentError
          nil
        end

        # With no encoding, it writes the system's code page, and reads that or UTF-8.
        def initialize(encoding = nil)
          @encoding = encoding
        end

        # The bytes in a unit of length.
        def unit = @encoding == Encoding::UTF_16LE ? 2 : 1

        # As UTF-8; nil for a null pointer.
        def read(buffer) = (decode(units(buffer)) unless buffer.eql?(0))

        # So many units. A negative count takes all before the null.
        def units(buffer, count = -1)
          bytes = Win32.read(buffer)
          return bytes[0, count * unit] unless count.negative?

          bytes[unit == 1 ? /\A[^\0]*/n : /\A(?:(?!\0\0)..)*/mn]
        end

        def decode(bytes)
          text = bytes.dup.force_encoding(@encoding || Encoding::UTF_8)
          return text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub if @encoding
          return text if text.valid_encoding?

          Text.system_page == UTF8 ? Native.legible(bytes) : Text.of_page(0).decode(bytes)
        end

        def encode(text)
          return Text.of_page(0).encode(text) unless @encoding

          text.encode(@encoding, invalid: :replace, undef: :replace, replace: '?').b
        end

        # Cuts it short to fit in `room` units with its nulls. Gives its length, without them.
        def write(buffer, room, text, nulls: 1)
          return 0 if room < nulls

          bytes = encode(text)[0, (room - nulls) * unit]
          Win32.write(buffer, bytes + ("\0" * unit * nulls))
          bytes.bytesize / unit
        end

        NARROW = new
        WIDE = new(Encoding::UTF_16LE)
      end

      # With no room, it only measures.
      def self.convert(from, to, source, count, target, room)
        return 0 if !from || !to || count.zero?

        bytes = to.encode(from.decode(from.units(source, count)) + (count.negative? ? "\0" : ''))
        length = bytes.bytesize / to.unit
        return length if room.zero?

        write(target, bytes[0, [room, 0].max * to.unit])
        length <= room ? length : 0
      end

      function(:MultiByteToWideChar) do |page, _flags, *rest|
        convert(page.between?(0, 3) && Text.system_page == Text::UTF8 ? Text::NARROW : Text.of_page(page),
                Text::WIDE, *rest[0, 4])
      end
      function(:WideCharToMultiByte) do |page, _flags, *rest|
        convert(Text::WIDE, Text.of_page(page), *rest[0, 4])
      end
      function(:GetACP, :GetOEMCP) { Text.system_page }
      text_function(:lstrlen) { |text, buffer| buffer.eql?(0) ? 0 : text.units(buffer).bytesize / text.unit }

      function(:RtlMoveMemory, :RtlCopyMemory, :memcpy, :memmove) do |target, source, count|
        write(target, read(source)[0, [count, 0].max])
      end
      function(:RtlZeroMemory) { |target, count| write(target, "\0" * count.clamp(0, read(target).bytesize)) }
    end
  end
end
