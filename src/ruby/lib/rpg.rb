# frozen_string_literal: true

# The module RPG. Its classes keep RGSS's names for instance and class variables too: data files are made of
# them, and games reopen the classes.

Molt::Native.library('rpg/fields')
[
  %w[audio events troops xp_data xp_cache xp_sprite xp_weather],
  %w[audio vx_audio events troops vx_shared vx_data],
  %w[audio vx_audio events troops vx_shared ace_data ace_items]
].fetch(Molt::Native.version - 1).each { |name| Molt::Native.library("rpg/#{name}") }
