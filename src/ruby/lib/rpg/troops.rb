# frozen_string_literal: true

using Molt::Native::Originals

# Troops, animations and what else the versions' databases have in common.
module RPG
  using Molt::Native::Fields

  class Troop
    class Member
      fields enemy_id: 1, x: 0, y: 0, hidden: false
      fields immortal: false unless ace?
    end

    class Page
      class Condition
        alike %i[turn_valid enemy_valid actor_valid switch_valid], false
        fields turn_a: 0, turn_b: 0, enemy_index: 0, enemy_hp: 50, actor_id: 1, actor_hp: 50, switch_id: 1
        fields turn_ending: false unless xp?
      end

      fields condition: Condition, span: 0, list: -> { [EventCommand.new] }
    end

    fields id: 0, name: '', members: [], pages: -> { [Page.new] }
  end

  class Animation
    class Frame
      fields cell_max: 0, cell_data: -> { Table.new(0, 0) }
    end

    class Timing
      fields frame: 0, se: sound, flash_scope: 0
      fields flash_color: -> { Color.new(255, 255, 255) }, flash_duration: 5
      fields condition: 0 if xp?
    end

    fields id: 0, name: '', position: 1, frame_max: 1, frames: -> { [Frame.new] }, timings: []
    if xp?
      fields animation_name: '', animation_hue: 0
    else
      fields animation1_name: '', animation1_hue: 0, animation2_name: '', animation2_hue: 0
    end
    predicates :position, to_screen?: [3] if ace?
  end

  class System
    class TestBattler
      fields actor_id: 1, level: 1
      ace? ? fields(equips: [0] * 5) : alike(%i[weapon_id armor1_id armor2_id armor3_id armor4_id], 0)
    end

    fields party_members: [1], start_map_id: 1, start_x: 0, start_y: 0, edit_map_id: 1
    fields test_battlers: [], test_troop_id: 1, battler_name: '', battler_hue: 0
    alike %i[elements switches variables], names
    alike %i[title_bgm battle_bgm], music(:BGM)
    alike %i[battle_end_me gameover_me], music(:ME)
  end
end
