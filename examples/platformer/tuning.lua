-- Edit anything here while you play. Your place, your coins and your time stay as they are.
-- A tile is 16 units wide.

return {
  -- Any of a Character's fields can go here.
  fox = {
    jump_height = 54,
    speed = 110,
    gravity = 900,
    air_control = 0.8,
  },
  toadstool_height = 110,
  stomp_height = 36,
  slime_speed = 22,

  zoom = 2,
  look_ahead = 24, -- how far the camera leads the fox
}
