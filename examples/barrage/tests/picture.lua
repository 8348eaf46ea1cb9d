molt.test("the star shows off behind the title", function(t)
  t:step(200)
  t:screen("title", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
