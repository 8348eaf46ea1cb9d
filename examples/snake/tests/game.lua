local term, vec2 = molt.term, molt.math.vec2

local function shows(text)
  return term.text():find(text, 1, true) ~= nil
end

--- Starts a round, with the food out of the way. Returns the locals of main.lua.
local function start(t, snake)
  local main = t:locals()
  t:press("enter")
  t:step(2)
  main.food = vec2(1, 1)
  if snake then main.snake = snake end
  return main
end

local function moves(t, count)
  local main = t:locals()
  for _ = 1, count do
    local head = main.snake[1]
    t:step_until(function()
      return main.snake[1] ~= head or not main.alive
    end, 30)
  end
end

--- A snake that winds over all of the board but the first `spare` squares of its top row, heading for those.
local function coil(t, spare)
  local main = start(t)
  main.board, main.snake, main.heading = main.SMALLEST, {}, "left"
  for y = 1, main.board.y do
    for x = y == 1 and spare + 1 or 1, main.board.x do
      table.insert(main.snake, vec2(y % 2 == 1 and x or main.board.x + 1 - x, y))
    end
  end
  main.food = vec2(spare, 1)
  return main
end

molt.test("the title waits for Enter, and the game goes round again", function(t)
  for _ = 1, 2 do
    t:step(200)
    t:ok(shows("SNAKE") and not shows("Food"))
    t:press("enter")
    t:step(2)
    t:ok(shows("Food: 0") and not shows("SNAKE"))
    t:equal(#t:locals().snake, 4)
    t:locals().food = vec2(39, 12) -- the last square before the wall
    t:step(300)
    t:ok(shows("═ GAME OVER ═") and shows("Food eaten: 1"), term.text())
    t:press("enter")
  end
end)

for _, screen in ipairs({ "title", "play", "over" }) do
  molt.test("escape quits from the screen " .. screen, function(t)
    if screen ~= "title" then start(t) end
    t:step_until(function()
      return t:locals().screen == screen
    end)
    t:press("escape")
    t:equal(t:step_until_quit(1), 0)
  end)
end

molt.test("the snake sets off after half a second, at ten squares a second", function(t)
  local main = start(t)
  t:step(14)
  t:equal(main.snake[1], { 5, 12 })
  t:step(31)
  t:equal(main.snake, { { 16, 12 }, { 15, 12 }, { 14, 12 }, { 13, 12 } })
end)

molt.test("food makes it a square longer", function(t)
  local main = start(t)
  main.food = vec2(6, 12)
  moves(t, 1)
  t:equal({ main.eaten, #main.snake, main.snake[5] }, { 1, 5, { 2, 12 } })
  t:ok(main.food ~= vec2(6, 12) and shows("Food: 1"))
end)

for _, wall in ipairs({
  { name = "right", keys = {}, last = { 39, 12 } },
  { name = "top", keys = { "up" }, last = { 5, 1 } },
  { name = "bottom", keys = { "down" }, last = { 5, 22 } },
  { name = "left", keys = { "up", "left" }, last = { 1, 11 } },
}) do
  molt.test("the " .. wall.name .. " wall kills", function(t)
    local main = start(t)
    for _, key in ipairs(wall.keys) do
      t:press(key)
      moves(t, 1)
    end
    t:step(200)
    t:equal({ main.screen, main.snake[1], #main.snake }, { "over", wall.last, 4 })
  end)
end

molt.test("its own body kills", function(t)
  local main = start(t, { vec2(5, 5), vec2(4, 5), vec2(4, 6), vec2(5, 6), vec2(6, 6) })
  t:press("down")
  moves(t, 1)
  t:equal({ main.screen, main.snake[1] }, { "over", { 5, 5 } })
end)

molt.test("it can move into the square that its tail leaves", function(t)
  local main = start(t, { vec2(5, 5), vec2(4, 5), vec2(4, 6), vec2(5, 6) })
  t:press("down")
  moves(t, 1)
  t:equal({ main.screen, main.snake[1], main.snake[4] }, { "play", { 5, 6 }, { 4, 6 } })
end)

molt.test("the key for the way back does nothing", function(t)
  local main = start(t)
  t:press("left")
  moves(t, 2)
  t:equal({ main.screen, main.snake[1] }, { "play", { 7, 12 } })
end)

for apart, when in pairs({ [0] = "in one update", [1] = "between two moves" }) do
  molt.test("two turns " .. when .. " make a U, and don't reverse it", function(t)
    local main = start(t)
    moves(t, 1)
    t:press("up")
    if apart > 0 then t:step(apart) end
    t:press("left")
    moves(t, 3)
    t:equal(main.snake, { { 4, 11 }, { 5, 11 }, { 6, 11 }, { 6, 12 } })
    t:ok(main.alive)
  end)

  molt.test("up and then down " .. when .. " is only up", function(t)
    local main = start(t)
    moves(t, 1)
    t:press("up")
    if apart > 0 then t:step(apart) end
    t:press("down")
    moves(t, 2)
    t:equal({ main.alive, main.snake[1] }, { true, { 6, 10 } })
  end)
end

molt.test("no flurry of keys kills a snake that is too short to bite itself", function(t)
  local main, keys = start(t), { "left", "right", "up", "down" }
  for _ = 1, 1000 do
    for _ = 1, math.random(0, 3) do
      t:press(keys[math.random(4)])
    end
    t:step()
    t:ok(main.alive and main.snake[1] ~= main.snake[3])
    local back = vec2(20, 11) - main.snake[1] -- away from the walls
    for i, square in ipairs(main.snake) do
      main.snake[i] = square + back
    end
  end
end)

molt.test("on a nearly full board, food goes to each free square and no other", function(t)
  local main, seen = coil(t, 3), {}
  for _ = 1, 100 do
    main.place_food()
    seen[("%d,%d"):format(main.food.x, main.food.y)] = true
  end
  t:equal(seen, { ["1,1"] = true, ["2,1"] = true, ["3,1"] = true })
end)

molt.test("the last food goes to the last square, and eating it wins", function(t)
  local main = coil(t, 2)
  moves(t, 1)
  t:equal({ main.screen, main.food }, { "play", { 1, 1 } })
  moves(t, 1)
  t:equal({ main.screen, #main.snake }, { "over", 16 * 9 })
  t:ok(shows("You filled the board!") and shows("Food eaten: 2"))
end)

molt.test("a round waits while its board doesn't fit", function(t)
  local main = start(t)
  main.board = vec2(40, 22)
  t:step(100)
  t:ok(shows("Too small!") and shows("Needs 82x24"), term.text())
  main.board = vec2(39, 22)
  t:step(14)
  t:equal(main.snake[1], { 5, 12 })
  t:step()
  t:equal(main.snake[1], { 6, 12 })
end)
