# frozen_string_literal: true

using Molt::Native::Originals

module Molt
  module Native
    # The pictures and motion of XP's rain, storm and snow.
    module Weather
      # Each frame's step across and down, and loss of opacity.
      MOTION = { 1 => [-2, 16, 8], 2 => [-8, 16, 12], 3 => [-2, 8, 8] }.freeze

      # Each stroke is a rectangle of white, and its alpha.
      def self.picture(width, height, strokes)
        bitmap = Bitmap.new(width, height)
        strokes.each { |*area, alpha| bitmap.fill_rect(*area, Color.new(255, 255, 255, alpha)) }
        bitmap
      end

      def self.rain = picture(7, 56, Array.new(7) { |i| [6 - i, i * 8, 1, 8, 255] })

      def self.storm
        picture(34, 64, (0..31).flat_map { |i| [[31 - i, i * 2, 3, 2, 128], [32 - i, i * 2, 1, 2, 255]] })
      end

      def self.snow
        picture(6, 6, [[0, 1, 6, 4, 128], [1, 0, 4, 6, 128], [1, 2, 4, 2, 255], [2, 1, 2, 4, 255]])
      end

      # Moves one on, and starts it afresh once it has faded or left the screen.
      def self.fall(drop, type, left, top)
        across, down, fade = MOTION.fetch(type, [0, 0, 0])
        drop.x += across
        drop.y += down
        drop.opacity -= fade
        near = (drop.x - left).between?(-50, 750) && (drop.y - top).between?(-300, 500)
        return if near && drop.opacity >= 64

        drop.x = left + rand(-50...750)
        drop.y = top + rand(-200...600)
        drop.opacity = 255
      end
    end
  end
end

module RPG
  # Rain, storm or snow. As in RGSS, the first of its sprites is never shown.
  class Weather
    attr_reader :type, :max, :ox, :oy

    def initialize(viewport = nil)
      @type = @max = @ox = @oy = 0
      @rain_bitmap = Molt::Native::Weather.rain
      @storm_bitmap = Molt::Native::Weather.storm
      @snow_bitmap = Molt::Native::Weather.snow
      @sprites = Array.new(40) { Sprite.new(viewport) }
      @sprites.each do |sprite|
        sprite.z = 1000
        sprite.visible = false
        sprite.opacity = 0
      end
    end

    def dispose = [*@sprites, @rain_bitmap, @storm_bitmap, @snow_bitmap].each(&:dispose)

    def type=(type)
      return if @type == type

      @type = type
      bitmap = { 1 => @rain_bitmap, 2 => @storm_bitmap, 3 => @snow_bitmap }[type]
      @sprites.drop(1).each.with_index(1) do |sprite, number|
        sprite.visible = number <= @max
        sprite.bitmap = bitmap
      end
    end

    def max=(max)
      return if @max == max

      @max = max.clamp(0, 40)
      @sprites.drop(1).each.with_index(1) { |sprite, number| sprite.visible = number <= @max }
    end

    def ox=(left)
      @sprites.each { |sprite| sprite.ox = left } unless @ox == left
      @ox = left
    end

    def oy=(top)
      @sprites.each { |sprite| sprite.oy = top } unless @oy == top
      @oy = top
    end

    def update
      @sprites[1, @max].each { |drop| Molt::Native::Weather.fall(drop, @type, @ox, @oy) } unless @type.zero?
    end
  end
end
