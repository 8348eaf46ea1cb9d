molt.test("an orange triangle points up", function(t)
  t:step()
  t:pixel_is(128, 52, 0xff8000)
  t:pixel_is(50, 195, 0xff8000)
  t:pixel_is(50, 52, 0x101040)
  -- A rasteriser may put a pixel on either side of an edge.
  t:screen("start", { outliers = 0.002 })
end)
