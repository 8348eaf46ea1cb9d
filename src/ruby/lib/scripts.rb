# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Runs a game's scripts.
    module Scripts
      # A game that can't be started. Its message is all there is to say.
      class Unplayable < StandardError; end

      # What has been run, by the name that backtraces give it: its title and its text.
      SOURCES = {} # rubocop:disable Style/MutableConstant
      SECTION_NAME = Native.version == 3 ? '{%04d}' : 'Section%03d'
      # The most bytes of all the sections' titles and texts, both packed and unpacked.
      MOST_BYTES = 128 << 20

      class << self
        def run
          script = Native.script_path
          $RGSS_SCRIPTS = script.empty? ? read_archive(Native.scripts_name) : [section_of(script)]
          Native.preload_paths.each { |path| run_file(path) }
          run_sections(script.empty? ? nil : script)
        end

        def run_file(path)
          evaluate(read_source(path), path, File.basename(path))
          true
        end

        private

        # Games edit and add to the list while it runs, and map the names in a backtrace back to it.
        def run_sections(first_name)
          index = 0
          while index < $RGSS_SCRIPTS.size
            _, title, _, source = $RGSS_SCRIPTS[index]
            name = (first_name if index.zero?) || format(SECTION_NAME, index)
            evaluate(source, name, title.to_s) if source.is_a?(String) && !source.empty?
            index += 1
          end
        rescue Exception => e # rubocop:disable Lint/RescueException
          raise unless Native.reset?(e)

          Native.reset
          retry
        end

        def evaluate(source, name, title)
          source = source.dup.force_encoding('UTF-8')
          title = Native.legible(title).strip
          SOURCES[Report.text(name)] = [title.empty? ? name : title, source]
          OldRuby.compile(source, name).eval
        end

        def read_source(path)
          File.binread(path).force_encoding('UTF-8')
        end

        def section_of(path)
          source = read_source(path)
          [0, File.basename(path), Zlib::Deflate.deflate(source), source]
        end

        def read_archive(path)
          sections = Native.unmarshal(Native.read_data(path))
          raise TypeError, 'it holds no list of scripts' unless sections.is_a?(Array)

          @room = MOST_BYTES
          sections.each_with_index { |section, index| unpack(section, index) }
        rescue Errno::ENOENT
          raise Unplayable, "#{path}: the game's scripts are missing; " \
                            "[Game] Scripts in #{Native.ini_name} says where they are"
        rescue RGSSError => e
          raise Unplayable, e.message
        rescue StandardError, NoMemoryError, SystemStackError => e
          raise Unplayable, "#{path}: is damaged: #{e.message}"
        end

        def unpack(section, index)
          raise TypeError, "its section #{index} is not a script" unless section in [_, String, String, *]

          section[1] = Native.legible(counted(section[1]))
          packed = counted(section[2])
          text = ''.b
          Zlib::Inflate.inflate(packed) { |part| text << counted(part).b } unless packed.empty?
          section[3] = text.force_encoding('UTF-8')
        rescue Zlib::Error => e
          raise e, "the section \"#{section[1]}\" can't be unpacked: #{e.message}"
        end

        def counted(bytes)
          @room -= bytes.bytesize
          raise RangeError, "its scripts unpack to more than #{MOST_BYTES >> 20} MiB" if @room.negative?

          bytes
        end
      end
    end
  end
end
