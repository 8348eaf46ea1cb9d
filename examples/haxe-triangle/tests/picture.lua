molt.test("the triangle's corners blend into one another", function(t)
  t:step()
  t:pixel_is(160, 160, 0x8088b3, 3) -- the mean of the three
  t:pixel_is(20, 20, 0x101020)
  -- A rasteriser may put a pixel on either side of an edge.
  t:screen("start", { outliers = 0.002 })
end)
