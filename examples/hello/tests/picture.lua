molt.test("it draws its square, ship and text", function(t)
  t:step(3)
  t:pixel_is(0, 100, 0x73e3c0, 0)
  t:pixel_is(31, 131, 0x73e3c0, 0)
  for _, outside in ipairs({ { 0, 99 }, { 32, 131 }, { 31, 132 } }) do
    t:pixel_is(outside[1], outside[2], 0x101020, 0)
  end
  -- The ship is 96 pixels a side, and centred on 320, 180.
  t:pixel_is(272 + 42, 132 + 56, { molt.gfx.image("ship.png"):pixel(42, 56) }, 0)
  t:screen("start")
end)
