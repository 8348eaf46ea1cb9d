# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  # Reads data files and saves. Those of XP and VX don't say what encoding their strings are in.
  module Native
    MARSHAL_LOAD = Marshal.method(:load)

    class << self
      # Marshal.load, with Ruby 1.8's strings made UTF-8. A stream is left just after the object.
      def unmarshal(source, *rest, **options)
        MARSHAL_LOAD.call(version == 3 ? source : with_encodings(source), *rest, **options)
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

      def with_encodings(source)
        case source
        when String then mark_as_utf8(source)&.first || source
        when IO then source.stat.file? ? read_object(source.binmode) : source
        when Zlib::GzipReader then read_object(source)
        else source.respond_to?(:pos=) ? read_object(source) : source
        end
      end

      # Its length shows only once it has been read, and a great many more may follow it.
      def read_object(stream)
        bytes = ''.b
        until (more = stream.read([bytes.bytesize * 7, 4096].max).to_s).empty?
          marked, length = mark_as_utf8(bytes << more.b)
          next unless marked

          unread(stream, bytes.byteslice(length..))
          return marked
        end
        bytes.empty? ? raise(EOFError, 'end of file reached') : bytes
      end

      def unread(stream, bytes)
        return if bytes.empty?

        stream.is_a?(Zlib::GzipReader) ? stream.ungetc(bytes) : stream.pos -= bytes.bytesize
      end
    end
  end
end

if Molt::Native.version < 3
  %i[load restore].each do |name|
    Marshal.define_singleton_method(name) { |*args, **options| Molt::Native.unmarshal(*args, **options) }
  end
end
Molt::Native::OWN_MARSHAL_LOAD = Marshal.singleton_class.instance_method(:load)
