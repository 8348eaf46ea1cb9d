# frozen_string_literal: true

using Molt::Native::Originals

# VX Ace's skills, items and equipment.
module RPG
  using Molt::Native::Fields

  class UsableItem
    class Damage
      fields type: 0, element_id: 0, formula: '0', variance: 20, critical: false
      predicates :type, none?: [0], to_hp?: [1, 3, 5], to_mp?: [2, 4, 6], recover?: [3, 4], drain?: [5, 6]

      def sign = recover? ? -1 : 1

      # A formula knows the user, the target and the game's variables by these names. One that fails does no
      # damage.
      def eval(a, b, v) # rubocop:disable Lint/UnusedMethodArgument
        [Kernel.instance_exec(@formula) { |formula| Kernel.eval(formula) }, 0].max * sign
      rescue StandardError
        0
      end
    end

    class Effect
      parameters_of_new code: 0, data_id: 0, value1: 0, value2: 0
    end

    fields success_rate: 100, repeats: 1, tp_gain: 0, hit_type: 0, damage: Damage, effects: []
    predicates :scope, for_one?: [1, 3, 7, 9, 11], for_random?: [*3..6], need_selection?: [1, 7, 9]
    predicates :hit_type, certain?: [0], physical?: [1], magical?: [2]

    def number_of_targets = for_random? ? @scope - 2 : 0
  end

  class Skill
    fields stype_id: 1, tp_cost: 0, required_wtype_id1: 0, required_wtype_id2: 0
  end

  class Item
    fields itype_id: 1
    predicates :itype_id, key_item?: [2]
  end

  class EquipItem < BaseItem
    fields price: 0, etype_id: 0, params: [0] * 8
  end

  class Weapon < EquipItem
    fields wtype_id: 0, animation_id: 0, features: features([31, 1], [22, 0])

    def performance = params[2] + params[4] + params.inject(:+)
  end

  class Armor < EquipItem
    fields atype_id: 0, etype_id: 1, features: features([22, 1])

    def performance = params[3] + params[5] + params.inject(:+)
  end
end
