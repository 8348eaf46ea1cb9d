molt.test("the wrecking ball hits the pyramid", function(t)
  t:step(80)
  t:screen("start", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
