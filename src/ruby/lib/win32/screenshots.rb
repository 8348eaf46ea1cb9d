# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The libraries that save the screen to a file, which games then load for a menu's or a battle's backdrop.
    module Win32
      # It is a PNG whatever its name, which `Bitmap.new` doesn't mind. Gives whether it could be written.
      def self.save_screen(name, area = nil)
        screen = Native.snapshot
        whole = TktkBitmap::OWN[:to_image].bind_call(screen)
        part = area && Molt::Image.new(area.width, area.height).tap { |image| image.blt(0, 0, whole, area) }
        (part || whole).save_file(read_text(name))
        true
      rescue RGSSError, SystemCallError
        false
      ensure
        [screen, whole, part].compact.each(&:dispose)
      end

      function('rubyscreen/TakeScreenshot') { |name| save_screen(name) }
      function('screenshot/Screenshot') { |*area, name, _window, _format| save_screen(name, Rect.new(*area)) }
    end
  end
end
