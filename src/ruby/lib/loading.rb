# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # `load` and `require` for a game's own files, which are found as on Windows and may be in old Ruby.
    module Loading
      # What RGSS has built in.
      BUILT_IN = /\A(win32api|zlib#{'|dl' if Native.version == 3})(\.so|\.rb)?\z/i

      class << self
        # The absolute path, or nil if the game has no such file.
        def find(name)
          folders = $LOAD_PATH.reject { |folder| OldRuby::LIBRARY.include?("#{folder}/") } << '.'
          folders.each do |folder|
            path = Native.on_disk(File.expand_path(name, folder))
            return path if !path.start_with?(*OldRuby::LIBRARY) && File.file?(path)
          end
          nil
        end

        def run_once(path)
          return false if $LOADED_FEATURES.include?(path)

          begin
            $LOADED_FEATURES << path
            done = Scripts.run_file(path)
          ensure
            $LOADED_FEATURES.delete(path) unless done
          end
        end
      end

      [Kernel, Kernel.singleton_class].each do |owner|
        Files.replace(owner, :load) do |original|
          proc do |name, *rest|
            path = Loading.find(name)
            path ? Scripts.run_file(path) : original.bind_call(self, name, *rest)
          end
        end
        Files.replace(owner, :require) do |original|
          proc do |name|
            name = File.path(name)
            next false if BUILT_IN.match?(name.b)

            path = Loading.find(name.b.match?(/\.rb\z/i) ? name : "#{name}.rb")
            path ? Loading.run_once(path) : original.bind_call(self, name)
          end
        end
        Files.replace(owner, :require_relative) do
          proc { |name| Kernel.require(File.expand_path(name, File.dirname(caller_locations(1)[0].path))) }
        end
      end
    end
  end
end
