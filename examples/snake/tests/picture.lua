molt.test("the title is a card on the board", function(t)
  t:step(2)
  t:screen("title", { outliers = 0.002 })
end)

molt.test("a round shows the snake and its food", function(t)
  local main, vec2 = t:locals(), molt.math.vec2
  t:press("enter")
  t:step(2)
  main.snake, main.food, main.eaten = { vec2(24, 8) }, vec2(31, 8), 37
  for _, stretch in ipairs({
    { -1, 0, 6 },
    { 0, 1, 8 },
    { -1, 0, 6 },
    { 0, -1, 11 },
    { -1, 0, 5 },
    { 0, 1, 4 },
  }) do
    for _ = 1, stretch[3] do
      table.insert(main.snake, main.snake[#main.snake] + vec2(stretch[1], stretch[2]))
    end
  end
  t:step()
  -- A cell is 10 by 20 pixels, and square x, y starts at column 2x - 1 of row y.
  t:pixel_is(610, 160, main.RED, 0)
  t:pixel_is(629, 179, main.RED, 0)
  t:pixel_is(630, 179, main.PAPER, 0)
  t:pixel_is(471, 161, main.GREEN, 0)
  t:screen("play", { outliers = 0.002 })
end)
