# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module Win32
      # The text of TRGSSX.dll, through which KGC's bitmap extension may send all of a game's.
      module Trgssx
        # That script puts calls to the library in place of these.
        OWN = %i[draw_text text_size].to_h { |name| [name, Bitmap.instance_method(name)] }.freeze
        FLAGS = { bold: 0x01, italic: 0x02, shadow: 0x10, outline: 0x20 }.freeze

        class << self
          # `info` starts with a bitmap's `object_id`. The block is given the bitmap, with that font for now.
          def with_font(info, name, size, flags)
            bitmap = TktkBitmap.bitmap(Win32.read(info).unpack1('l'))
            font = bitmap.font
            style = FLAGS.transform_values { |bit| flags.anybits?(bit) }
            # Only Ace has outlines.
            style[:shadow] |= style.delete(:outline) unless font.respond_to?(:outline)
            style.update(name: name.is_a?(String) ? text(name) : font.name, size: size)
            before = style.to_h { |key, _| [key, font.respond_to?(key) ? font.send(key) : nil] }
            restyle(font, style)
            yield bitmap
          ensure
            restyle(font, before) if before
          end

          def text(buffer) = Win32.read_text(buffer)

          private

          def restyle(font, style)
            style.each { |key, value| font.send(:"#{key}=", value) if font.respond_to?(key) }
          end
        end

        %w[NA Fast].each do |kind|
          # The colours that are passed are those of the bitmap's font, and of a gradient, which is left out.
          Win32.function("trgssx/DrawText#{kind}") do |info, *box, words, name, size, _colors, align, flags|
            with_font(info, name, size, flags) { OWN[:draw_text].bind_call(_1, *box, text(words), align) }
            0
          end
          Win32.function("trgssx/GetTextSize#{kind}") do |info, words, name, size, flags, answer|
            room = with_font(info, name, size, flags) { OWN[:text_size].bind_call(_1, text(words)) }
            Win32.write_numbers(answer, room.width, room.height)
            0
          end
        end
      end
    end
  end
end
