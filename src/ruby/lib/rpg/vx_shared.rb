# frozen_string_literal: true

using Molt::Native::Originals

# What the databases of VX and VX Ace have in common.
module RPG
  using Molt::Native::Fields

  class BaseItem
    fields id: 0, name: '', icon_index: 0, description: '', note: ''
  end

  class UsableItem < BaseItem
    fields scope: 0, occasion: 0, speed: 0, animation_id: 0
    predicates :scope, for_opponent?: [*1..6], for_friend?: [*7..11]
    predicates :scope, for_dead_friend?: [9, 10], for_user?: [11]
    predicates :scope, for_all?: [2, 8, 10]
    predicates :occasion, battle_ok?: [0, 1], menu_ok?: [0, 2]
  end

  class Skill < UsableItem
    fields scope: 1, mp_cost: 0, message1: '', message2: ''
  end

  class Item < UsableItem
    fields scope: 7, price: 0, consumable: true
  end

  class System
    class Vehicle
      fields character_name: '', character_index: 0, bgm: BGM, start_map_id: 0, start_x: 0, start_y: 0
    end

    class Terms; end

    count = ace? ? 24 : 20
    fields game_title: '', version_id: 0, sounds: -> { Array.new(count) { SE.new } }, terms: Terms
    alike %i[boat ship airship], Vehicle
  end
end
