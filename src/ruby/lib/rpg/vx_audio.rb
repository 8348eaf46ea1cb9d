# frozen_string_literal: true

using Molt::Native::Originals

# From VX on, an audio file plays itself.
module RPG
  using Molt::Native::Fields

  class BGM < AudioFile; end
  class BGS < AudioFile; end

  # Each of the two remembers what it last played, in a class variable of its own.
  { BGM => 'bgm', BGS => 'bgs' }.each do |kind, channel|
    remember = ->(track) { kind.class_variable_set(:@@last, track) }
    remember.call(kind.new)

    start = lambda do |track, kept, *position|
      if track.name.empty?
        Audio.send(:"#{channel}_stop")
        remember.call(kind.new)
      else
        path = "Audio/#{channel.upcase}/#{track.name}"
        Audio.send(:"#{channel}_play", path, track.volume, track.pitch, *position)
        remember.call(kept)
      end
    end

    if kind.ace?
      kind.attr_accessor(:pos)
      kind.define_method(:play) { |pos = 0| start.call(self, clone, pos) }
      kind.define_method(:replay) { play(@pos) }
    else
      kind.define_method(:play) { start.call(self, self) }
    end

    kind.define_singleton_method(:last) do
      kind.class_variable_get(:@@last).tap { |last| last.pos = Audio.send(:"#{channel}_pos") if kind.ace? }
    end
    kind.define_singleton_method(:stop) do
      Audio.send(:"#{channel}_stop")
      remember.call(kind.new)
    end
    kind.define_singleton_method(:fade) do |time|
      Audio.send(:"#{channel}_fade", time)
      remember.call(kind.new)
    end
  end

  class ME < AudioFile
    def play = @name.empty? ? Audio.me_stop : Audio.me_play("Audio/ME/#{@name}", @volume, @pitch)
    def self.stop = Audio.me_stop
    def self.fade(time) = Audio.me_fade(time)
  end

  class SE < AudioFile
    def play
      Audio.se_play("Audio/SE/#{@name}", @volume, @pitch) unless @name.empty?
    end

    def self.stop = Audio.se_stop
  end
end
