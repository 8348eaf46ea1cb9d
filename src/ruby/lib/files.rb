# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # Gives Ruby's own file calls the habits that they have on Windows.
    #
    # Each method is replaced, and not prepended to, since games alias them and the two don't mix.
    module Files
      QUESTIONS = %i[
        exist? file? directory? readable? readable_real? writable? writable_real? executable? size size? zero?
        empty? symlink?
      ].freeze
      # The bytes of a file that tell whether it is text.
      TEXT_SAMPLE = 1 << 16
      CONSOLE = /\ACON(OUT\$|IN\$)?\z/i

      class << self
        # Anything that isn't a path is left for Ruby to take or refuse.
        def on_disk(path)
          path = path.to_path if !path.is_a?(IO) && path.respond_to?(:to_path)
          return path unless path.is_a?(String)

          path.b.casecmp?('nul') ? File::NULL : Native.on_disk(path)
        end

        def console?(path) = path.is_a?(String) && CONSOLE.match?(path.b)

        # A new descriptor, since a game may close it.
        def console(name)
          stream = IO.for_fd(name.casecmp?('CONIN$') ? 0 : 1, autoclose: false).dup
          stream.autoclose = false
          stream.fileno
        end

        # The new name is spelt as it is given, even if it differs from the old only in case.
        def renaming(args)
          return unless args.size == 2

          from, to = args.map { |path| on_disk(path) }
          to = File.join(File.dirname(to), File.basename(args[1])) if from.is_a?(String) && from == to
          args.replace([from, to])
        end

        def slashed(path)
          path.is_a?(String) ? path.b.tr('\\', '/').force_encoding(path.encoding) : path
        end

        # The block may edit the arguments and keywords of each call.
        def adapt(owner, *names, &edit)
          names.each do |name|
            replace(owner, name) do |original|
              proc do |*args, **options, &block|
                edit.call(args, options)
                original.bind_call(self, *args, **options, &block)
              end
            end
          end
        end

        # The block is given the method, and gives the body of the new one.
        def replace(owner, name)
          hidden = owner.private_method_defined?(name)
          body = yield owner.instance_method(name)
          owner.define_method(name, &body)
          owner.send(:private, name) if hidden
        end

        def take_paths(owner, names, places = 0..0)
          adapt(owner, *names) { |args| args[places] &&= args[places].map { |path| on_disk(path) } }
        end

        # Windows reads CRLF as LF unless it is asked for bytes.
        def read_as_text(args, options, mode = nil)
          args[0] = on_disk(args[0]) unless args.empty?
          mode = options.fetch(:mode, mode) || 'r'
          return unless mode.is_a?(String) && mode.match?(/\Ar(:|\z)/)
          return if options.keys.intersect?(%i[binmode textmode newline universal_newline open_args])

          options[:universal_newline] = true if windows_text?(args[0])
        end

        # Ruby would change a lone CR too, which Windows leaves, and so spoil a Marshal dump or an image.
        def windows_text?(path)
          return false unless path.is_a?(String) && File.file?(path)

          start = File.binread(path, TEXT_SAMPLE).to_s
          start.include?("\r\n") && !start.match?(/[\0-\x08]|\r[^\n]/n)
        rescue SystemCallError
          false
        end

        def opening(args, options)
          # Ruby took a hash in place of keywords until 3.0.
          options.update(args.pop) if args.size > 1 && args.last.is_a?(Hash)
          read_as_text(args, options, args[1])
        end

        def in_order(names)
          names.map { |name| Native.legible(name) }.sort_by do |name|
            [name.match?(/\A\.\.?\z/) ? 0 : 1, Native.folded(name), name]
          end
        end

        # Keeps the game's spelling of the folders that it names, which it often cuts off again.
        def glob(pattern, original, *flags, base: nil, **options)
          pattern = Native.legible(File.path(pattern)).gsub(/\\(?![\[\]{}])/, '/')
          # The game's author couldn't know that it would be kept in "Quest [v2]".
          here = Regexp.escape(Native.legible(Dir.pwd))
          plain, rest = pattern.match(%r{\A((?:#{here})?[^*?\[\{\\]*/)?(.*)\z}m).captures
          folder = on_disk(plain&.start_with?('/') ? plain : "#{base || '.'}/#{plain}")
          unless rest.match?(/[*?\[{\\]/)
            return File.exist?("#{folder}/#{rest}") && !pattern.empty? ? [pattern] : []
          end

          found = original.call(in_any_case(rest), *flags, base: folder, **options)
          in_order(found).uniq.map { |name| "#{plain}#{name}" }
        end

        def in_any_case(pattern)
          pattern.gsub(/\\.|\[[^\]]*\]|[[:alpha:]]/) do |part|
            cases = [part.downcase, part.upcase].uniq
            next part if part.start_with?('\\') || cases.size == 1
            next "[#{cases.join}]" if cases.all? { |letter| letter.size == 1 }

            part.sub(/(?<=\[!|\[\^|\[)(?![!^]).*(?=\])/) { |letters| letters + letters.swapcase }
          end
        end
      end

      file = File.singleton_class
      take_paths(FileTest, QUESTIONS)
      take_paths(FileTest.singleton_class, QUESTIONS)
      take_paths(file, QUESTIONS + %i[stat lstat ftype atime mtime ctime birthtime truncate readlink])
      take_paths(file, %i[realpath realdirpath], 0..1)
      take_paths(file, %i[delete unlink link symlink identical?], 0..)
      adapt(file, :rename) { |args| renaming(args) }
      take_paths(file, %i[chmod], 1..)
      take_paths(file, %i[utime], 2..)
      take_paths(File::Stat, %i[initialize])
      take_paths(IO.singleton_class, %i[binread binwrite write sysopen])
      take_paths(IO.singleton_class, %i[copy_stream], 0..1)
      [Zlib::GzipReader, Zlib::GzipWriter].each { |kind| take_paths(kind.singleton_class, %i[open]) }
      take_paths(Dir, %i[initialize])
      take_paths(Dir.singleton_class, %i[open chdir mkdir rmdir delete unlink exist? empty? entries children])
      adapt(file, :basename, :dirname, :extname, :split, :expand_path, :absolute_path) do |args|
        args.map! { |path| slashed(path) }
      end

      adapt(File, :initialize) do |args, options|
        console?(args[0]) ? args.replace([console(args[0])]) : opening(args, options)
      end
      # The standard streams are the console already.
      replace(IO, :reopen) do |original|
        proc do |target, *rest, **options|
          Files.console?(target) ? self : original.bind_call(self, Files.on_disk(target), *rest, **options)
        end
      end
      [Kernel, Kernel.singleton_class].each do |owner|
        adapt(owner, :open) { |args, options| opening(args, options) }
        take_paths(owner, %i[test], 1..)
      end
      adapt(IO.singleton_class, :read, :readlines, :foreach) { |args, options| read_as_text(args, options) }

      { entries: :foreach, children: :each_child }.each do |list, visit|
        replace(Dir.singleton_class, list) do |original|
          proc { |*args, **options| Files.in_order(original.bind_call(self, *args, **options)) }
        end
        Dir.define_singleton_method(visit) do |*args, **options, &block|
          each = public_send(list, *args, **options).each(&block)
          each unless block
        end
      end

      # An open folder is read from such a list too. Its place is an index.
      Dir.class_eval do
        def tell = @molt_place || 0
        def seek(place) = tap { @molt_place = Integer(place) }
        def rewind = seek(0)
        def children = Dir.children(path)
        def each_child(&block) = block ? tap { children.each(&block) } : children.each
        def each(&block) = block ? tap { Dir.entries(path).each(&block) } : to_enum
        alias_method :pos, :tell
        alias_method :pos=, :seek

        def read
          @molt_names = Dir.entries(path) if tell.zero? || !@molt_names
          @molt_names[tell]&.tap { seek(tell + 1) }
        end
      end

      replace(Dir.singleton_class, :glob) do |original|
        proc do |patterns, *flags, **options, &block|
          found = [patterns].flatten.flat_map { Files.glob(_1, original.bind(Dir), *flags, **options) }
          found.each(&block)
          found unless block
        end
      end
      Dir.define_singleton_method(:[]) { |*patterns, **options| glob(patterns, **options) }

      # Games that keep their saves out of their folder ask for these.
      home = ENV.fetch('HOME', Dir.pwd)
      data = ENV.fetch('XDG_DATA_HOME', "#{home}/.local/share")
      scratch = ENV.fetch('TMPDIR', '/tmp')
      { 'APPDATA' => data, 'LOCALAPPDATA' => data, 'USERPROFILE' => home, 'TEMP' => scratch, 'TMP' => scratch,
        'USERNAME' => ENV.fetch('USER', 'Player') }.each { |name, value| ENV[name] ||= value }
    end
  end
end
