# frozen_string_literal: true

using Molt::Native::Originals

# VX Ace's database, less its skills, items and equipment.
module RPG
  using Molt::Native::Fields

  class BaseItem
    class Feature
      parameters_of_new code: 0, data_id: 0, value: 0
    end

    fields features: []
  end

  class Actor < BaseItem
    fields nickname: '', class_id: 1, initial_level: 1, max_level: 99, equips: [0] * 5
    fields character_name: '', character_index: 0, face_name: '', face_index: 0
  end

  class Class < BaseItem
    class Learning
      fields level: 1, skill_id: 1, note: ''
    end

    fields exp_params: [30, 20, 30, 30], learnings: []
    fields params: growth([400, 50], [80, 10], *[[15, 1.25]] * 4, [30, 2.5], [30, 2.5])
    fields features: features([23, 0, 1], [22, 0, 0.95], [22, 1, 0.05], [22, 2, 0.04],
                              [41, 1], [51, 1], [52, 1])

    def exp_for_level(level)
      level = level.to_f
      basis, extra, early, late = @exp_params.map(&:to_f)
      curve = basis * ((level - 1)**(0.9 + (early / 250))) * level * (level + 1)
      ((curve / (6 + ((level**2) / 50 / late))) + ((level - 1) * extra)).round
    end
  end

  class Enemy < BaseItem
    class Action
      fields skill_id: 1, condition_type: 0, condition_param1: 0, condition_param2: 0, rating: 5
    end

    class DropItem
      fields kind: 0, data_id: 1, denominator: 1
    end

    fields battler_name: '', battler_hue: 0, params: [100, 0, 10, 10, 10, 10, 10, 10], exp: 0, gold: 0
    fields drop_items: -> { Array.new(3) { DropItem.new } }, actions: -> { [Action.new] }
    fields features: features([22, 0, 0.95], [22, 1, 0.05], [31, 1])
  end

  class State < BaseItem
    fields restriction: 0, priority: 50, auto_removal_timing: 0, min_turns: 1, max_turns: 1
    fields chance_by_damage: 100, steps_to_remove: 100
    alike %i[remove_at_battle_end remove_by_restriction remove_by_damage remove_by_walking], false
    alike %i[message1 message2 message3 message4], ''
  end

  class Tileset
    # The empty tile is see-through, and A1, A3 and A4 can't be walked on.
    flags = lambda do
      table = Table.new(8192)
      table[0] = 0x10
      [*2048...2816, *4352...8192].each { |tile| table[tile] = 0x0f }
      table
    end
    fields id: 0, mode: 1, name: '', tileset_names: blanks(9), flags: flags, note: ''
  end

  class System
    class Terms
      fields basic: blanks(8), params: blanks(8), etypes: blanks(5), commands: blanks(23)
    end

    fields window_tone: -> { Tone.new(0, 0, 0) }
    alike %i[currency_unit title1_name title2_name battleback1_name battleback2_name], ''
    alike %i[skill_types weapon_types armor_types], names
    alike %i[japanese opt_draw_title opt_followers opt_display_tp], true
    alike %i[opt_use_midi opt_transparent opt_slip_death opt_floor_death opt_extra_exp], false
  end
end
