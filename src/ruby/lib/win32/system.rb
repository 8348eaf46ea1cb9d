# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The process, the clock, files and the user.
    module Win32
      constant(THREAD, :GetCurrentThreadId)
      constant(PROCESS, :GetCurrentProcessId)
      constant(-1, :GetCurrentProcess)
      constant(true, :SetPriorityClass, :CloseHandle, :FreeLibrary)
      constant(true, :AllocConsole, :FreeConsole, :SetConsoleTitle)
      constant(0, :GetLastError, :timeBeginPeriod, :timeEndPeriod)
      # US English.
      constant(0x409, :GetUserDefaultLangID, :GetUserDefaultLCID, :GetUserDefaultUILanguage,
               :GetSystemDefaultLangID)

      # The registry is empty. For these, 0 would mean success.
      NOT_FOUND = 2
      %w[RegOpenKey RegOpenKeyEx RegCreateKey RegCreateKeyEx RegQueryValueEx RegSetValueEx].each do |name|
        constant(NOT_FOUND, name, "#{name}W")
      end
      constant(0, :RegCloseKey)

      # Games copy their fonts into Windows' folder before they start. This one takes the copies, and Molt
      # goes on reading the game's own.
      %w[SystemRoot windir].each { |name| ENV[name] ||= "#{ENV.fetch('APPDATA')}/molt/windows" }
      constant(1, :AddFontResource, :AddFontResourceEx, :WriteProfileString)

      def self.make_font_folder(folder = "#{ENV.fetch('SystemRoot')}/Fonts")
        return if File.exist?(folder)

        make_font_folder(File.dirname(folder))
        Dir.mkdir(folder)
      rescue SystemCallError
        nil
      end

      def self.clock(unit) = Process.clock_gettime(Process::CLOCK_MONOTONIC, unit)

      function(:GetTickCount, :timeGetTime) { clock(:millisecond) }
      function(:QueryPerformanceFrequency) { |buffer| write(buffer, [1_000_000].pack('q')) }
      function(:QueryPerformanceCounter) { |buffer| write(buffer, [clock(:microsecond)].pack('q')) }
      function(:Sleep) { |milliseconds| sleep([milliseconds, 0].max / 1000.0) && 0 }
      { GetLocalTime: :getlocal, GetSystemTime: :getutc }.each do |name, zone|
        function(name) do |buffer|
          now = Time.now.public_send(zone)
          fields = [now.year, now.mon, now.wday, now.day, now.hour, now.min, now.sec, now.usec / 1000]
          write(buffer, fields.pack('v*'))
        end
      end

      text_function(:GetUserName) do |text, buffer, room|
        write_numbers(room, text.write(buffer, read(room).unpack1('l'), ENV.fetch('USERNAME', '')) + 1)
      end

      text_function(:CopyFile) do |text, from, to, keep_old|
        next false if keep_old != 0 && File.exist?(text.read(to))

        File.binwrite(text.read(to), File.binread(text.read(from))) && true
      rescue SystemCallError
        false
      end

      # By the kind of box: OK, Cancel, Ignore, No, No and Cancel. Nobody is asked, so nothing is agreed to.
      ANSWERS = [1, 2, 5, 7, 7, 2].freeze
      text_function(:MessageBox) do |text, _window, message, _title, kind|
        Native.say(text.read(message).to_s)
        ANSWERS.fetch(kind & 0xf, 1)
      end
    end
  end
end
