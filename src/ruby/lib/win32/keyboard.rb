# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Keys and mouse buttons, by Windows' codes for a US keyboard.
    module Win32
      # The bits of `Native.key_state`.
      TOGGLED = 1
      FRESH = 2
      DOWN = 4

      ENTER = 0x0d
      SHIFT = 0x10
      ALT = 0x12
      LEFT_ALT = 0xa4
      CAPS_LOCK = 0x14
      LETTERS = (0x41..0x5a)

      # What each key types, without shift and with it.
      TYPED = {
        0x08 => ["\b\t"] * 2, ENTER => ["\r"] * 2, 0x1b => ["\e"] * 2, 0x20 => [' '] * 2,
        0x30 => ['0123456789', ')!@#$%^&*('], LETTERS.first => [[*'a'..'z'].join, [*'A'..'Z'].join],
        0x60 => ['0123456789*+,-./'] * 2, 0xba => [';=,-./`', ':+<_>?~'], 0xdb => ["[\\]'", '{|}"']
      }.flat_map do |first, (plain, shifted)|
        plain.chars.zip(shifted.chars).each_with_index.map { |pair, index| [first + index, pair] }
      end.to_h.freeze

      function(:GetAsyncKeyState) do |code|
        state = Native.key_state(code, true)
        (state.anybits?(DOWN) ? -0x8000 : 0) | (state.anybits?(FRESH) ? 1 : 0)
      end

      def self.key_state(code)
        state = Native.key_state(code, false)
        (state.anybits?(DOWN) ? -0x80 : 0) | (state & TOGGLED)
      end

      function(:GetKeyState) { |code| key_state(code) }
      function(:GetKeyboardState) { |keys| write(keys, Array.new(256) { |code| key_state(code) }.pack('c*')) }

      # A key's code serves as its scan code too.
      function(:MapVirtualKey, :MapVirtualKeyW, :MapVirtualKeyEx) do |code, kind|
        kind == 2 ? TYPED[code]&.first&.upcase&.ord : code
      end

      function(:ToUnicode, :ToUnicodeEx, :ToAscii, :ToAsciiEx) do |code, _scan_code, keyboard, buffer|
        keys = read(keyboard).ljust(256, "\0").unpack('C*')
        shifted = keys[SHIFT][7] ^ (LETTERS.cover?(code) ? keys[CAPS_LOCK][0] : 0)
        TYPED.key?(code) && write(buffer, [TYPED[code][shifted].ord].pack('v'))
      end

      # Games press Alt and Enter for the player, to fill the screen. Any other key is left alone.
      function(:keybd_event) do |code, _scan_code, flags|
        down = flags.nobits?(2)
        @alt_sent = down if [ALT, LEFT_ALT].include?(code)
        Native.fullscreen = !Native.fullscreen if code == ENTER && down && @alt_sent
        0
      end

      constant(0x0409_0409, :GetKeyboardLayout)
      constant(500, :GetDoubleClickTime)
      constant(true, :RegisterHotKey, :UnregisterHotKey)
    end
  end
end
