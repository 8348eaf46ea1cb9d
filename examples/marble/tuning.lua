-- Edit anything here while you play. Your time, your gems and your place stay as they are.

local tuning = {
  time = 20, -- seconds on the clock at the start
  gem_time = 1, -- seconds that a gem adds

  push = 15, -- the marble's acceleration, in tiles a second squared
  drag = 2.4, -- its top speed is push / drag
  gravity = 22,
  jump = 7.5, -- upward speeds
  spring = 11.5,
  bumper = 7, -- the speed at which a bumper throws it back
  slide = 1.8, -- how far a ferry goes to each side

  camera = { 1.6, 4.2, 6.2 }, -- from the marble
  samples = 4, -- 1 is much quicker without a GPU

  sky = { 0x2c2868, 0xb05c9c, 0xffb48c }, -- from the top down
  tiles = { 0xfff0e0, 0x58c8c8 },
  rock = 0xa898d0,
  marble = 0xff4838,
  gold = 0xffc838,
  pink = 0xff58a8,
  mint = 0x60ffc0,
  ink = 0x201848,
}

return tuning
