# frozen_string_literal: true

using Molt::Native::Originals

Molt::Native.library('rpg/xp_effects')

module RPG
  # A sprite with the effects of a battle: fades, damage figures, animations and blinking.
  class Sprite < ::Sprite
    using Molt::Native::SpriteEffects

    @@_animations = [] # Those started in this frame. One that covers the screen is shown only once.
    @@_reference_count = {} # How many animations use each bitmap.

    def initialize(viewport = nil)
      super(viewport)
      @_whiten_duration = @_appear_duration = @_escape_duration = @_collapse_duration = 0
      @_damage_duration = @_animation_duration = 0
      @_blink = false
    end

    def dispose
      dispose_damage
      dispose_animation
      dispose_loop_animation
      super
    end

    def whiten
      _start_fade(0, [255, 255, 255, 128], 255)
      @_whiten_duration = 16
    end

    def appear
      _start_fade(0, [0, 0, 0, 0], 0)
      @_appear_duration = 16
    end

    def escape
      _start_fade(0, [0, 0, 0, 0], 255)
      @_escape_duration = 32
    end

    def collapse
      _start_fade(1, [255, 64, 64, 255], 255)
      @_collapse_duration = 48
    end

    def damage(value, critical)
      dispose_damage
      @_damage_sprite = _damage_figure(value, critical)
      @_damage_duration = 40
    end

    def animation(animation, hit)
      dispose_animation
      return unless (@_animation = animation)

      @_animation_hit = hit
      @_animation_duration = animation.frame_max
      shown = animation.position == 3 && @@_animations.include?(animation)
      @_animation_sprites = _make_cells(animation, shown ? 0 : 16, @@_reference_count)
      @@_animations.push(animation) unless @@_animations.include?(animation)
      update_animation
    end

    def loop_animation(animation)
      return if animation == @_loop_animation

      dispose_loop_animation
      return unless (@_loop_animation = animation)

      @_loop_animation_index = 0
      @_loop_animation_sprites = _make_cells(animation, 16, @@_reference_count)
      update_loop_animation
    end

    def dispose_damage
      return unless @_damage_sprite

      @_damage_sprite.bitmap.dispose
      @_damage_sprite.dispose
      @_damage_sprite = nil
      @_damage_duration = 0
    end

    def dispose_animation
      return unless @_animation_sprites

      _free_cells(@_animation_sprites, @@_reference_count)
      @_animation_sprites = @_animation = nil
    end

    def dispose_loop_animation
      return unless @_loop_animation_sprites

      _free_cells(@_loop_animation_sprites, @@_reference_count)
      @_loop_animation_sprites = @_loop_animation = nil
    end

    def blink_on
      @_blink_count = 0 unless @_blink
      @_blink = true
    end

    def blink_off
      color.set(0, 0, 0, 0) if @_blink
      @_blink = false
    end

    def blink? = @_blink

    def effect?
      [@_whiten_duration, @_appear_duration, @_escape_duration, @_collapse_duration, @_damage_duration,
       @_animation_duration].any?(&:positive?)
    end

    def update
      super
      _step_fades
      _step_damage if @_damage_duration.positive?
      _step_animations if (@_animation || @_loop_animation) && Graphics.frame_count.even?
      _step_blink if @_blink
      @@_animations.clear
    end

    def update_animation
      return dispose_animation unless @_animation_duration.positive?

      index = @_animation.frame_max - @_animation_duration
      _show_frame(@_animation, index, @_animation_sprites, @_animation_hit)
    end

    def update_loop_animation
      _show_frame(@_loop_animation, @_loop_animation_index, @_loop_animation_sprites, true)
    end

    def animation_set_sprites(sprites, cell_data, position)
      sprites[0, 16].each_with_index do |sprite, index|
        next unless sprite

        pattern = cell_data[index, 0]
        sprite.visible = !pattern.nil? && pattern != -1
        _place_cell(sprite, Array.new(8) { |column| cell_data[index, column] }, position) if sprite.visible
      end
    end

    def animation_process_timing(timing, hit)
      return unless [[0, hit], [1, true], [2, false]].include?([timing.condition, hit])

      sound = timing.se
      Audio.se_play("Audio/SE/#{sound.name}", sound.volume, sound.pitch) unless sound.name == ''
      _flash_for(timing)
    end

    def x=(left)
      _each_cell { |cell| cell.x += left - x } if @_animation_sprites || @_loop_animation_sprites
      super
    end

    def y=(top)
      _each_cell { |cell| cell.y += top - y } if @_animation_sprites || @_loop_animation_sprites
      super
    end
  end
end
