molt.test("the title shows the course", function(t)
  t:step(12)
  t:screen("title", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
