molt.test("a moth spreads its wings before the moon", function(t)
  t:step()
  -- The gold ring of a forewing's eye, on either side.
  t:pixel_is(320 + 94, 180 - 53, 0xffc857)
  t:pixel_is(320 - 95, 180 - 53, 0xffc857)
  t:screen("start", { outliers = 0.004 })
end)
