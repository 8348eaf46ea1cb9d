# frozen_string_literal: true

using Molt::Native::Originals

# The rest of VX's database.
module RPG
  using Molt::Native::Fields

  class Area
    fields id: 0, name: '', map_id: 0, rect: -> { Rect.new(0, 0, 0, 0) }, encounter_list: [], order: 0
  end

  class Actor
    fields id: 0, name: '', class_id: 1, initial_level: 1, exp_basis: 25, exp_inflation: 35
    fields character_name: '', character_index: 0, face_name: '', face_index: 0
    fields parameters: growth([400, 50], [80, 10], [15, 1.25], [15, 1.25], [20, 2.5], [20, 2.5])
    alike %i[weapon_id armor1_id armor2_id armor3_id armor4_id], 0
    alike %i[two_swords_style fix_equipment auto_battle super_guard pharmacology critical_bonus], false
  end

  class Class
    class Learning
      fields level: 1, skill_id: 1
    end

    fields id: 0, name: '', position: 0, weapon_set: [], armor_set: [], learnings: []
    fields skill_name_valid: false, skill_name: ''
    alike %i[element_ranks state_ranks], -> { Table.new(1) }
  end

  class UsableItem
    fields common_event_id: 0, base_damage: 0, variance: 20, atk_f: 0, spi_f: 0
    alike %i[physical_attack damage_to_mp absorb_damage ignore_defense], false
    alike %i[element_set plus_state_set minus_state_set], []
    predicates :scope, for_one?: [1, 3, 4, 7, 9, 11], for_two?: [5], for_three?: [6], for_random?: [4, 5, 6]
    predicates :scope, dual?: [3], need_selection?: [1, 3, 7, 9]
  end

  class Skill
    fields hit: 100
  end

  class Item
    alike %i[hp_recovery_rate hp_recovery mp_recovery_rate mp_recovery parameter_type parameter_points], 0
  end

  class Weapon < BaseItem
    fields hit: 95, element_set: [], state_set: []
    alike %i[animation_id price atk def spi agi], 0
    alike %i[two_handed fast_attack dual_attack critical_bonus], false
  end

  class Armor < BaseItem
    fields element_set: [], state_set: []
    alike %i[kind price eva atk def spi agi], 0
    alike %i[prevent_critical half_mp_cost double_exp_gain auto_hp_recover], false
  end

  class Enemy
    class Action
      fields kind: 0, basic: 0, skill_id: 1, condition_type: 0
      fields condition_param1: 0, condition_param2: 0, rating: 5
      predicates :kind, skill?: [1]
    end

    class DropItem
      fields kind: 0, item_id: 1, weapon_id: 1, armor_id: 1, denominator: 1
    end

    fields id: 0, name: '', battler_name: '', battler_hue: 0, hit: 95, eva: 5, exp: 0, gold: 0, note: ''
    fields drop_item1: DropItem, drop_item2: DropItem, levitate: false, has_critical: false
    fields actions: -> { [Action.new] }
    alike %i[maxhp maxmp atk def spi agi], 10
    alike %i[element_ranks state_ranks], -> { Table.new(1) }
  end

  class State
    fields id: 0, icon_index: 0, restriction: 0, priority: 5
    fields battle_only: true, hold_turn: 0, auto_release_prob: 0
    fields element_set: [], state_set: []
    alike %i[name message1 message2 message3 message4 note], ''
    alike %i[atk_rate def_rate spi_rate agi_rate], 100
    alike %i[nonresistance offset_by_opposite slip_damage reduce_hit_ratio release_by_damage], false
  end

  class System
    class Terms
      alike %i[level level_a hp hp_a mp mp_a atk def], ''
      alike %i[spi agi weapon armor1 armor2 armor3 armor4 weapon1 weapon2], ''
      alike %i[attack skill guard item equip status save game_end fight escape], ''
      alike %i[new_game continue shutdown to_title cancel gold], ''
    end

    fields passages: -> { Table.new(8192) }
  end
end
