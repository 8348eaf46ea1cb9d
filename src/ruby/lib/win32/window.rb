# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The game's window, which is the only one on a desktop of a fixed size. The real window is the player's
    # to move and stretch, and a game that saw it would not replay the same.
    module Win32
      WINDOW = 0x10010
      DESKTOP = 0x10020
      THREAD = 0x100
      PROCESS = 0x200
      DESKTOP_SIZE = [1920, 1080].freeze
      # Games have these figures written into them.
      BORDER = 3
      CAPTION = 23

      # Where the game believes its window to be.
      module Frame
        USUAL_STYLE = 0x14ca0000
        HAS_CAPTION = 0x00c00000
        LARGEST_SIDE = 4096
        @style = USUAL_STYLE

        class << self
          attr_accessor :style

          # How far each side of the frame is from that of the picture: left, top, right and bottom.
          def margins(style = @style)
            style.allbits?(HAS_CAPTION) ? [-BORDER, -BORDER - CAPTION, BORDER, BORDER] : [0, 0, 0, 0]
          end

          # A size that the game has set holds until it resizes its screen.
          def client_size = @stretched_from == Native.screen_size ? @stretched_to : Native.screen_size

          def origin
            return DESKTOP_SIZE.zip(client_size).map { |whole, part| (whole - part) / 2 } unless @corner

            @corner.zip(margins).map { |side, margin| side - margin }
          end

          def rect = [*origin, *origin.zip(client_size).map(&:sum)].zip(margins).map(&:sum)

          def cursor
            [Mouse.x, Mouse.y].zip(client_size, Native.screen_size, origin).map do |at, client, screen, start|
              (at * client / screen).floor + start
            end
          end

          def move_cursor(*point)
            place = point.zip(client_size, Native.screen_size, origin).map do |at, client, screen, start|
              (at - start + 0.5) * screen / client
            end
            Mouse.set_position(*place)
          end

          def move(x, y) = @corner = [x, y]

          # XP draws on as much as its window shows. VX and Ace stretch their picture.
          def resize(width, height)
            left, top, right, bottom = margins
            size = [width + left - right, height + top - bottom].map { |side| side.clamp(1, LARGEST_SIDE) }
            Native.resize_screen(*size) if Native.version == 1
            @stretched_from = Native.screen_size
            @stretched_to = size
            fills = size.zip(DESKTOP_SIZE).all? { |side, whole| side >= whole }
            Native.fullscreen = @filled = fills if fills || @filled
          end
        end
      end

      # For one that fails unless its first argument is the window.
      def self.window_function(*names, &body)
        function(*names) { |window, *rest| window == WINDOW && body.call(*rest) }
      end

      def self.find_window(text, kind, title)
        kind, title = [kind, title].map { |given| text.read(given) }
        WINDOW if kind ? kind.casecmp?('RGSS Player') : title.nil? || title == Native.title
      end

      text_function(:FindWindow) { |text, kind, title| find_window(text, kind, title) }
      text_function(:FindWindowEx) do |text, parent, after, kind, title|
        [0, DESKTOP].include?(parent) && after.eql?(0) && find_window(text, kind, title)
      end
      constant(WINDOW, :GetActiveWindow, :GetForegroundWindow, :GetFocus)
      constant(DESKTOP, :GetDesktopWindow)
      window_function(:IsWindow, :IsWindowVisible, :ShowWindow, :UpdateWindow, :SetForegroundWindow) { true }
      window_function(:SetFocus, :SetActiveWindow) { WINDOW }
      constant(false, :IsIconic, :IsZoomed, :SetCapture)
      constant(true, :ReleaseCapture)
      window_function(:GetWindowThreadProcessId) do |process|
        write_numbers(process, PROCESS) unless process.eql?(0)
        THREAD
      end

      text_function(:GetWindowText) { |text, id, *rest| id == WINDOW && text.write(*rest, Native.title) }
      text_function(:GetClassName) { |text, id, *rest| id == WINDOW && text.write(*rest, 'RGSS Player') }
      text_function(:SetWindowText) do |text, window, title|
        Native.title = text.read(title).to_s if window == WINDOW
        window == WINDOW
      end

      def self.write_rect(window, buffer, rect)
        return write_numbers(buffer, 0, 0, *DESKTOP_SIZE) if window == DESKTOP

        window == WINDOW && write_numbers(buffer, *rect)
      end

      function(:GetClientRect) { |window, buffer| write_rect(window, buffer, [0, 0, *Frame.client_size]) }
      function(:GetWindowRect) { |window, buffer| write_rect(window, buffer, Frame.rect) }
      function(:AdjustWindowRect, :AdjustWindowRectEx) do |rect, style|
        write_numbers(rect, *read(rect).unpack('l4').zip(Frame.margins(style)).map(&:sum))
      end

      KEEP_SIZE = 1
      KEEP_PLACE = 2
      window_function(:SetWindowPos) do |_after, x, y, width, height, flags|
        Frame.move(x, y) if flags.nobits?(KEEP_PLACE)
        Frame.resize(width, height) if flags.nobits?(KEEP_SIZE)
        true
      end
      window_function(:MoveWindow) do |x, y, width, height|
        Frame.move(x, y)
        Frame.resize(width, height)
        true
      end

      STYLE = -16
      window_function(:GetWindowLong, :GetWindowLongW) { |index| index == STYLE && Frame.style }
      window_function(:SetWindowLong, :SetWindowLongW) do |index, style|
        index == STYLE && Frame.style.tap { Frame.style = style }
      end

      # By their numbers: the screen, the caption, borders and frames, a full window, the mouse, and monitors.
      METRICS = {
        0 => DESKTOP_SIZE[0], 1 => DESKTOP_SIZE[1], 4 => CAPTION, 5 => 1, 6 => 1, 7 => BORDER, 8 => BORDER,
        32 => BORDER, 33 => BORDER, 45 => BORDER - 1, 46 => BORDER - 1, 16 => DESKTOP_SIZE[0],
        17 => DESKTOP_SIZE[1] - CAPTION, 19 => 1, 43 => 5, 75 => 1, 78 => DESKTOP_SIZE[0],
        79 => DESKTOP_SIZE[1], 80 => 1
      }.freeze
      function(:GetSystemMetrics) { |index| METRICS[index] }
      WORK_AREA = 0x30
      function(:SystemParametersInfo, :SystemParametersInfoW) do |action, _, buffer|
        action == WORK_AREA && write_numbers(buffer, 0, 0, *DESKTOP_SIZE)
      end

      function(:GetCursorPos) { |point| write_numbers(point, *Frame.cursor) }
      function(:SetCursorPos) do |x, y|
        Frame.move_cursor(x, y)
        true
      end
      { ScreenToClient: -1, ClientToScreen: 1 }.each do |name, sign|
        window_function(name) do |point|
          write_numbers(point, *read(point).unpack('l2').zip(Frame.origin).map { |at, by| at + (by * sign) })
        end
      end

      # The cursor shows while the count isn't negative.
      @cursor_count = 0
      function(:ShowCursor) do |show|
        @cursor_count += show.eql?(0) ? -1 : 1
        Mouse.visible = @cursor_count >= 0
        @cursor_count
      end
    end
  end
end
