molt.test("they swirl out of a ring", function(t)
  t:step(12)
  t:screen("start", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
