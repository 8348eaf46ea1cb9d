molt.test("all four steps are on at first", function(t)
  t:step(10)
  t:screen("start", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
