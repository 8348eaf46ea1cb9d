molt.test("the koi swims round the title", function(t)
  t:step(150)
  t:screen("title", { outliers = 0.002 })
end, { pixel_ratio = 0.5 })
