# frozen_string_literal: true

using Molt::Native::Originals

module RPG
  class Sprite < ::Sprite; end
end

module Molt
  module Native
    # The workings of RPG::Sprite, out of games' sight. A subclass's method would still win, hence the
    # underscores.
    module SpriteEffects
      # Draws white or coloured text with a black edge, centred in 160 pixels.
      def self.outlined(bitmap, text, top, height, color)
        bitmap.font.color.set(0, 0, 0)
        [-1, 1].product([-1, 1]) { |across, down| bitmap.draw_text(across, top + down, 160, height, text, 1) }
        bitmap.font.color.set(*color)
        bitmap.draw_text(0, top, 160, height, text, 1)
      end

      # A number below 0 is healing, and is green.
      def self.damage_bitmap(value, critical)
        number = value.is_a?(Numeric)
        bitmap = Bitmap.new(160, 48)
        bitmap.font.name = 'Arial Black'
        bitmap.font.size = 32
        color = number && value.negative? ? [176, 255, 144] : [255] * 3
        outlined(bitmap, (number ? value.abs : value).to_s, 12, 36, color)
        bitmap.font.size = 20 if critical
        outlined(bitmap, 'CRITICAL', 0, 20, [255] * 3) if critical
        bitmap
      end

      refine RPG::Sprite do
        def _start_fade(blend, tint, first_opacity)
          self.blend_type = blend
          color.set(*tint)
          self.opacity = first_opacity
          @_whiten_duration = @_appear_duration = @_escape_duration = @_collapse_duration = 0
        end

        def _step_fades
          color.alpha = ((@_whiten_duration -= 1) * 10) - 32 if @_whiten_duration.positive?
          self.opacity = 256 - ((@_appear_duration -= 1) * 16) if @_appear_duration.positive?
          self.opacity = ((@_escape_duration -= 1) * 10) - 64 if @_escape_duration.positive?
          self.opacity = ((@_collapse_duration -= 1) * 6) - 32 if @_collapse_duration.positive?
        end

        def _step_blink
          @_blink_count = (@_blink_count + 1) % 32
          color.set(255, 255, 255, (@_blink_count - 16).abs * 6)
        end

        def _damage_figure(value, critical)
          figure = ::Sprite.new(viewport)
          figure.bitmap = SpriteEffects.damage_bitmap(value, critical)
          figure.ox = 80
          figure.oy = 20
          figure.x = x
          figure.y = y - (oy / 2)
          figure.z = 3000
          figure
        end

        # The figure hops, rests and fades.
        def _step_damage
          @_damage_duration -= 1
          hop = (@_damage_duration - 28) / 2
          @_damage_sprite.y += [4, 4, 4, 2, -2, -4][hop] if hop.between?(0, 5)
          @_damage_sprite.opacity = (@_damage_duration * 32) - 128
          dispose_damage if @_damage_duration.zero?
        end

        def _step_animations
          if @_animation
            @_animation_duration -= 1
            update_animation
          end
          return unless @_loop_animation

          update_loop_animation
          @_loop_animation_index = (@_loop_animation_index + 1) % @_loop_animation.frame_max
        end

        def _make_cells(animation, count, users)
          sheet = RPG::Cache.animation(animation.animation_name, animation.animation_hue)
          users[sheet] = users.fetch(sheet, 0) + 1
          Array.new(count) do
            cell = ::Sprite.new(viewport)
            cell.bitmap = sheet
            cell.visible = false
            cell
          end
        end

        def _free_cells(cells, users)
          sheet = cells.first&.bitmap
          sheet.dispose if sheet && (users[sheet] -= 1).zero?
          cells.each(&:dispose)
        end

        def _each_cell(&) = [*@_animation_sprites, *@_loop_animation_sprites].each(&)

        def _show_frame(animation, index, cells, hit)
          animation_set_sprites(cells, animation.frames[index].cell_data, animation.position)
          animation.timings.each { |timing| animation_process_timing(timing, hit) if timing.frame == index }
        end

        # The positions are the head, the middle, the feet and the screen.
        def _animation_centre(position)
          if position == 3
            viewport ? [viewport.rect.width / 2, viewport.rect.height - 160] : [320, 240]
          else
            height = src_rect.height
            [x - ox + (src_rect.width / 2), y - oy + (height / 2) + ((position - 1) * (height / 4))]
          end
        end

        def _place_cell(cell, data, position)
          pattern, across, down, zoom, cell.angle, mirrored, alpha, cell.blend_type = data
          left, top = _animation_centre(position)
          cell.src_rect.set(pattern % 5 * 192, pattern / 5 * 192, 192, 192)
          cell.x = left + across
          cell.y = top + down
          cell.z = 2000
          cell.ox = cell.oy = 96
          cell.zoom_x = cell.zoom_y = zoom / 100.0
          cell.mirror = mirrored == 1
          cell.opacity = alpha * opacity / 255.0
        end

        def _flash_for(timing)
          frames = timing.flash_duration * 2
          case timing.flash_scope
          when 1 then flash(timing.flash_color, frames)
          when 2 then viewport&.flash(timing.flash_color, frames)
          when 3 then flash(nil, frames)
          end
        end
      end
    end
  end
end
