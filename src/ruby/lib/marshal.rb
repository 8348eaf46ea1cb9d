# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  # Reads data files and saves. Those of XP and VX don't say what encoding their strings are in. Any may be
  # damaged, and Ruby would take gigabytes for a count in a file of ten bytes.
  module Native
    MARSHAL_LOAD = Marshal.method(:load)
    # The most bytes that one object of a gzipped file may unpack to.
    MOST_GUNZIPPED = 128 << 20
    TOO_SHORT = 'marshal data too short'

    class << self
      # Marshal.load, with Ruby 1.8's strings made UTF-8. A stream is left just after the object.
      def unmarshal(source, *rest, **options)
        MARSHAL_LOAD.call(checked(source), *rest, **options)
      end

      # RGSS hands `Marshal.load` a file from the disk, or a string from the archive. Games replace that
      # method in order to read text with `load_data`.
      def unmarshal_file(path)
        bytes = read_data(path)
        return unmarshal(bytes) if Marshal.singleton_class.instance_method(:load) == OWN_MARSHAL_LOAD

        load = Marshal.method(:load)
        File.file?(path) && File.binread(path).b == bytes.b ? File.open(path, 'rb', &load) : load.call(bytes)
      end

      private

      def checked(source)
        return source if version == 3 && reads_its_own_way?(source)

        case source
        when String then prepared(source)&.first || refuse(source)
        when IO then source.stat.file? ? read_object(source.binmode) : source
        when Zlib::GzipReader then read_object(source, MOST_GUNZIPPED)
        else source.respond_to?(:pos=) ? read_object(source) : source
        end
      end

      # Such as a file that decrypts, whose key wouldn't go back with its position.
      def reads_its_own_way?(source)
        source.respond_to?(:read) && source.method(:read).source_location
      end

      # The first object's bytes as Ruby is to see them, and their length before. Nil if it is damaged.
      def prepared(bytes)
        marked, length = mark_as_utf8(bytes)
        [version == 3 ? bytes : marked, length] if marked
      end

      # What isn't Marshal data at all is left to Ruby, which has another exception for that.
      def refuse(bytes)
        fault = marshal_fault(bytes)
        fault == 'not Marshal data' ? bytes : raise(ArgumentError, fault)
      end

      # Its length shows only once it has been read, and a great many more may follow it.
      def read_object(stream, most = nil)
        bytes = ''.b
        until (more = read_more(stream, bytes.bytesize, most)).empty?
          ready, length = prepared(bytes << more.b)
          next if !ready && marshal_fault(bytes) == TOO_SHORT
          break unless ready

          unread(stream, bytes.byteslice(length..))
          return ready
        end
        ended = bytes.empty? || (version == 3 && marshal_fault(bytes) == TOO_SHORT)
        ended ? raise(EOFError, 'end of file reached') : refuse(bytes)
      end

      def read_more(stream, so_far, most)
        raise ArgumentError, "marshal data unpacks to more than #{most >> 20} MiB" if so_far == most

        stream.read([[so_far * 7, 4096].max, *(most - so_far if most)].min).to_s
      end

      def unread(stream, bytes)
        return if bytes.empty?

        stream.is_a?(Zlib::GzipReader) ? stream.ungetc(bytes) : stream.pos -= bytes.bytesize
      end
    end
  end
end

%i[load restore].each do |name|
  Marshal.define_singleton_method(name) { |*args, **options| Molt::Native.unmarshal(*args, **options) }
end
Molt::Native::OWN_MARSHAL_LOAD = Marshal.singleton_class.instance_method(:load)
