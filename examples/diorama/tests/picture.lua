molt.test("it starts in the afternoon", function(t)
  t:step(2)
  t:screen("start", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
