# frozen_string_literal: true

using Molt::Native::Originals

# XP's database.
module RPG
  using Molt::Native::Fields

  class Actor
    fields id: 0, name: '', class_id: 1, initial_level: 1, final_level: 99, exp_basis: 30, exp_inflation: 30
    fields character_name: '', character_hue: 0, battler_name: '', battler_hue: 0
    fields parameters: growth([500, 50], [500, 50], [50, 5], [50, 5], [50, 5], [50, 5])
    alike %i[weapon_id armor1_id armor2_id armor3_id armor4_id], 0
    alike %i[weapon_fix armor1_fix armor2_fix armor3_fix armor4_fix], false
  end

  class Class
    class Learning
      fields level: 1, skill_id: 1
    end

    fields id: 0, name: '', position: 0, weapon_set: [], armor_set: [], learnings: []
    alike %i[element_ranks state_ranks], -> { Table.new(1) }
  end

  class Skill
    fields id: 0, name: '', icon_name: '', description: '', occasion: 1, menu_se: sound
    fields int_f: 100, hit: 100, mdef_f: 100, variance: 15
    alike %i[scope animation1_id animation2_id common_event_id sp_cost power], 0
    alike %i[atk_f eva_f str_f dex_f agi_f pdef_f], 0
    alike %i[element_set plus_state_set minus_state_set], []
  end

  class Item
    fields id: 0, name: '', icon_name: '', description: '', menu_se: sound, consumable: true, hit: 100
    alike %i[scope occasion animation1_id animation2_id], 0
    alike %i[common_event_id price parameter_type parameter_points], 0
    alike %i[recover_hp_rate recover_hp recover_sp_rate recover_sp pdef_f mdef_f variance], 0
    alike %i[element_set plus_state_set minus_state_set], []
  end

  class Weapon
    fields id: 0, name: '', icon_name: '', description: ''
    alike %i[animation1_id animation2_id price atk pdef mdef str_plus dex_plus agi_plus int_plus], 0
    alike %i[element_set plus_state_set minus_state_set], []
  end

  class Armor
    fields id: 0, name: '', icon_name: '', description: '', guard_element_set: [], guard_state_set: []
    alike %i[kind auto_state_id price pdef mdef eva str_plus dex_plus agi_plus int_plus], 0
  end

  class Enemy
    class Action
      fields kind: 0, basic: 0, skill_id: 1, rating: 5
      fields condition_turn_a: 0, condition_turn_b: 1, condition_hp: 100
      fields condition_level: 1, condition_switch_id: 0
    end

    fields id: 0, name: '', battler_name: '', maxhp: 500, maxsp: 500, actions: -> { [Action.new] }
    alike %i[str dex agi int], 50
    alike %i[atk pdef mdef treasure_prob], 100
    alike %i[battler_hue eva animation1_id animation2_id exp gold item_id weapon_id armor_id], 0
    alike %i[element_ranks state_ranks], -> { Table.new(1) }
  end

  class State
    fields id: 0, name: '', rating: 5, battle_only: true
    alike %i[animation_id restriction eva hold_turn auto_release_prob shock_release_prob], 0
    alike %i[nonresistance zero_hp cant_get_exp cant_evade slip_damage], false
    alike %i[hit_rate maxhp_rate maxsp_rate str_rate dex_rate], 100
    alike %i[agi_rate int_rate atk_rate pdef_rate mdef_rate], 100
    alike %i[guard_element_set plus_state_set minus_state_set], []
  end

  class Tileset
    fields id: 0, autotile_names: blanks(7), fog_opacity: 64, fog_zoom: 200
    alike %i[name tileset_name panorama_name fog_name battleback_name], ''
    alike %i[panorama_hue fog_hue fog_blend_type fog_sx fog_sy], 0
    alike %i[passages terrain_tags], -> { Table.new(384) }
    fields priorities: -> { Table.new(384).tap { |table| table[0] = 5 } }
  end

  class System
    class Words
      alike %i[gold hp sp str dex agi int atk pdef mdef weapon armor1 armor2 armor3 armor4], ''
      alike %i[attack skill guard item equip], ''
    end

    fields magic_number: 0, words: Words
    alike %i[windowskin_name title_name gameover_name battle_transition battleback_name], ''
    alike %i[cursor_se decision_se cancel_se buzzer_se equip_se shop_se save_se load_se], sound
    alike %i[battle_start_se escape_se actor_collapse_se enemy_collapse_se], sound
  end
end
