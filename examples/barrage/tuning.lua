-- The numbers that decide how it feels. Distances are in game units, and times in seconds.

return {
  arena_radius = 420,
  beat = 0.05, -- between two calls of a pattern

  lives = 4,
  bombs = 3, -- one comes back with each phase
  speed = 230,
  creep_speed = 95,
  hit_radius = 2,
  graze_radius = 20,
  shield_time = 2.5,

  shot_interval = 0.08,
  shot_speed = 700,
  shot_range = 330, -- short, so that the safe rim of the arena wins nothing

  -- Each names a function of patterns.lua.
  phases = {
    { pattern = "bloom", health = 280 },
    { pattern = "pinwheel", health = 280 },
    { pattern = "starfall", health = 260 },
    { pattern = "galaxy", health = 300 },
    { pattern = "nova", health = 320 },
  },
}
