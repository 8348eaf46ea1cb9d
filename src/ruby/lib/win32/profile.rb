# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Ini files.
    module Win32
      def self.ini_bytes(path)
        File.binread(path.to_s)
      rescue SystemCallError
        ''
      end

      # With no section it lists the sections, and with no key the keys.
      text_function(:GetPrivateProfileString) do |text, section, key, default, buffer, room, path|
        section, key, default, path = [section, key, default, path].map { |given| text.read(given) }
        ini = ini_bytes(path)
        value = Native.ini_value(ini, section, key) || default.to_s.rstrip if section && key
        next text.write(buffer, room, value) if value

        names = Native.ini_names(ini, *section).map { |name| "#{name}\0" }.join
        fits = text.encode(names).bytesize / text.unit < room
        text.write(buffer, room, names, nulls: fits ? 1 : 2)
      end

      text_function(:GetPrivateProfileInt) do |text, section, key, default, path|
        section, key, path = [section, key, path].map { |given| text.read(given).to_s }
        value = Native.ini_value(ini_bytes(path), section, key).to_s
        base = value.match?(/\A0x/i) ? 16 : 10
        value.empty? ? default : value.to_i(base)
      end

      # With no value it removes the key, and with no key the section.
      text_function(:WritePrivateProfileString) do |text, *given|
        section, key, value, path = given.map { |buffer| text.read(buffer) }
        next false unless section && path

        Native.write_data(path, Native.ini_with(ini_bytes(path), section, key, value))
        true
      rescue SystemCallError, RGSSError
        false
      end
    end
  end
end
