# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    module Win32
      # tktk_bitmap.dll. Its functions take a bitmap's `object_id`, and give 0 for success.
      module TktkBitmap
        # The library's own script puts calls to it in place of some of these.
        OWN = %i[initialize blt to_image].to_h { |name| [name, Bitmap.instance_method(name)] }.freeze
        MOST_BLURS = 16

        class << self
          def function(name, bitmaps: [0])
            Win32.function("tktk_bitmap/#{name}") do |*given|
              bitmaps.each { |place| given[place] = bitmap(given[place]) }
              yield(*given)
              0
            end
          end

          # An id is looked up among Ruby's objects, and is no address.
          def bitmap(id)
            found = ObjectSpace._id2ref(id)
            found.is_a?(Bitmap) && !found.disposed? ? found : raise(TypeError)
          rescue RangeError
            raise TypeError
          end
        end

        function(:InvertColor) { |bitmap| Native.tktk_invert(bitmap) }
        function(:Blur) do |bitmap, radius|
          radius.clamp(0, MOST_BLURS).times { Native.tktk_blur(bitmap) }
        end
        function(:ChangeSize) { |bitmap, width, height| OWN[:initialize].bind_call(bitmap, width, height) }
        function(:GetPixelData) { |bitmap, buffer| Win32.write(buffer, Native.tktk_bytes(bitmap)) }
        function(:SetPixelData) { |bitmap, buffer| Native.tktk_take_bytes(bitmap, Win32.read(buffer)) }

        function(:PngSave, bitmaps: [1]) do |name, bitmap|
          OWN[:to_image].bind_call(bitmap).save_file(Win32.read_text(name))
        end

        function(:BlendBlt, bitmaps: [0, 3]) do |target, x, y, source, *area, how, opacity|
          case how
          when 0 then OWN[:blt].bind_call(target, x, y, source, Rect.new(*area), opacity)
          when 1..3 then Native.tktk_blend(target, x, y, source, *area, how, opacity)
          else raise ArgumentError
          end
        end
      end
    end
  end
end
