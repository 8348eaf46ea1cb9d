# frozen_string_literal: true

using Molt::Native::Originals

# Maps and their events, in every version.
module RPG
  using Molt::Native::Fields

  class Map
    layers = ace? ? 4 : 3
    fields :width, :height, autoplay_bgm: false, bgm: music(:BGM), autoplay_bgs: false, bgs: sound(:BGS)
    fields encounter_list: [], encounter_step: 30, data: -> { Table.new(@width, @height, layers) }, events: {}
    fields tileset_id: 1 unless vx?
    unless xp?
      fields scroll_type: 0, disable_dashing: false, parallax_name: '', parallax_sx: 0, parallax_sy: 0
      alike %i[parallax_loop_x parallax_loop_y parallax_show], false
    end
    if ace?
      fields display_name: '', specify_battleback: false, battleback1_name: '', battleback2_name: '', note: ''

      class Encounter
        fields troop_id: 1, weight: 10, region_set: []
      end
    end
  end

  class MapInfo
    fields name: '', parent_id: 0, order: 0, expanded: false, scroll_x: 0, scroll_y: 0
  end

  class EventCommand
    parameters_of_new code: 0, indent: 0, parameters: []
  end

  class MoveCommand
    parameters_of_new code: 0, parameters: []
  end

  class MoveRoute
    fields repeat: true, skippable: false, list: -> { [MoveCommand.new] }
    fields wait: false unless xp?
  end

  class Event
    class Page
      class Condition
        alike %i[switch1_valid switch2_valid variable_valid self_switch_valid], false
        fields switch1_id: 1, switch2_id: 1, variable_id: 1, variable_value: 0, self_switch_ch: 'A'
        fields item_valid: false, actor_valid: false, item_id: 1, actor_id: 1 unless xp?
      end

      class Graphic
        fields tile_id: 0, character_name: '', direction: 2, pattern: 0
        xp? ? fields(character_hue: 0, opacity: 255, blend_type: 0) : fields(character_index: 0)
      end

      fields condition: Condition, graphic: Graphic, trigger: 0, list: -> { [EventCommand.new] }
      fields move_type: 0, move_speed: 3, move_frequency: 3, move_route: MoveRoute
      fields walk_anime: true, step_anime: false, direction_fix: false, through: false
      xp? ? fields(always_on_top: false) : fields(priority_type: 0)
    end

    fields :x, :y, id: 0, name: '', pages: -> { [Page.new] }
  end

  class CommonEvent
    fields id: 0, name: '', trigger: 0, switch_id: 1, list: -> { [EventCommand.new] }
    predicates :trigger, autorun?: [1], parallel?: [2] if ace?
  end
end
