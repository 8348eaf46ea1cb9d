molt.test("the camera starts in the level's bottom left corner", function(t)
  t:step()
  -- A tile is 32 pixels. The first meadow is three of them high, and ends ten from the left.
  for x = 70, 415 do
    if x < 316 or x >= 320 then t:equal(t:pixel(x, 360 - 3 * 32 + 2) == 0xd4ee6a, x < 316, x) end
  end
  t:step(39)
  t:screen("start", { outliers = 0.002 })
end)
