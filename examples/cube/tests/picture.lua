molt.test("it is lit and textured", function(t)
  t:step(10)
  t:screen("start", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
