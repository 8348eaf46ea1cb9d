# frozen_string_literal: true

# Games add to Font, and count on RGSS's calling their additions: a new font is filled in through its setters,
# and a new bitmap's font is initialized like any other.

using Molt::Native::Originals

# The rest of it is native.
class Font
  native = instance_method(:initialize)
  readers = %i[name size bold italic shadow outline].select { |name| method_defined?(name) }
                                                    .to_h { |name| [:"#{name}=", instance_method(name)] }
  define_method(:initialize) do |*given|
    native.bind_call(self, *given)
    readers.each { |setter, reader| __send__(setter, reader.bind_call(self)) }
  end
end

# Likewise.
class Bitmap
  font = instance_method(:font)
  %i[initialize initialize_copy].each do |name|
    native = instance_method(name)
    define_method(name) do |*given|
      font.bind_call(self).__send__(:initialize)
      native.bind_call(self, *given)
    end
  end
end
