-- Change anything here and save while you play: the game carries on, with your score.

local tuning = {
  streams = 2, -- bolts in each shot; try 12
  spread = 0.055, -- radians between them
  shots_per_second = 8,
  bolt_speed = 1000, -- speeds are in game units a second, and the screen is 960 across
  bolt_range = 480,

  lives = 3,
  ship_speed = 380,
  dash_speed = 1150,
  dash_time = 0.2, -- times are in seconds
  dash_recharge = 1.1,
  magnet_reach = 130,
  autopilot_after = 4, -- it flies for you while you edit

  level_time = 15,
  wave_gap = 2.1, -- at level 1
  pace_per_level = 0.12, -- how much faster everything comes
  orb_speed = 135,
  orb_spread = 0.24,
  blast_radius = 170, -- of a lantern
  combo_time = 2,
  kills_per_multiplier = 8,
  top_multiplier = 10,

  sparks = 18, -- in a small explosion; try 60
  shake = 1,
  scroll_speed = 190,
  music_volume = 0.8,
  effects_volume = 1,

  sky = { 0x080a24, 0x0e1036, 0x1a154a, 0x331c62, 0x6a2872, 0xd04a72, 0xffa56b }, -- from the top down
  mountains = { 0xc24f7c, 0x64296c, 0x2c1850 }, -- from far to near
  forest = 0x0c0a22,
  friend = 0x5cf2d6,
  danger = 0xff4d88,
  fire = 0xff6238,
  gold = 0xffc861,
  paper = 0xfff4ec,
  muted = 0xb9addf,
}

return tuning
