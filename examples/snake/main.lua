local input, term = molt.input, molt.term
local vec2 = molt.math.vec2

---@type molt.Game
local game = { title = "Snake", host = "terminal", rate = 30, width = 800, height = 480 }

local PAPER, DOTS, WALL, INK = 0x10161c, 0x2c3a46, 0x5f87af, 0xd8dce6
local GREEN, RED, GOLD = 0x87e070, 0xff5f5f, 0xffd75f
local SMALLEST, LARGEST = vec2(16, 9), vec2(48, 28) -- of the board, in squares

local screen = "title"
local board = SMALLEST

---How many squares fit between the walls. A square is two cells wide, since cells are tall.
---@return molt.Vec2
local function room()
  local columns, rows = term.size()
  return vec2(math.floor(columns / 2) - 1, rows - 2)
end

local function fit_board()
  local clamp, squares = molt.math.clamp, room()
  board = vec2(clamp(squares.x, SMALLEST.x, LARGEST.x), clamp(squares.y, SMALLEST.y, LARGEST.y))
end

---@return boolean
local function board_fits()
  return board.x <= room().x and board.y <= room().y
end

---Returns the board with its walls, or nothing if the terminal is too small for it.
---@return molt.TermWindow?
local function draw_board()
  local columns, rows = term.size()
  local width, height = board.x * 2 + 2, board.y + 2
  if not board_fits() then
    local plea = ("Too small!\nNeeds %dx%d"):format(width, height)
    term.print(columns / 2, (rows - 1) / 2, plea, { color = GOLD, align = "center" })
    return nil
  end
  local field = term.window((columns - width) / 2, (rows - height) / 2, width, height)
  field:box(0, 0, width, height, { border = "rounded", color = WALL, background = PAPER })
  for x = 1, board.x do
    field:fill(x * 2 - 1, 1, 1, board.y, "·", { color = DOTS, background = PAPER })
  end
  field:print(width - 2, height - 1, " Arrows steer · Esc quits ", { color = WALL, align = "right" })
  return field
end

local LOGO = [[
▄▀▀▀ █▄  █ ▄▀▀▄ █ ▄▀ █▀▀▀
 ▀▀▄ █ ▀▄█ █▄▄█ █▀▄  █▀▀
▀▀▀  ▀   ▀ ▀  ▀ ▀  ▀ ▀▀▀▀]]

---A box in the middle of the field, which asks for Enter.
---@param field molt.TermWindow
---@param title string
---@param color integer
---@param height integer
---@return molt.TermWindow
local function draw_card(field, title, color, height)
  local columns, rows = field:size()
  local card = field:window((columns - 31) / 2, (rows - height) / 2, 31, height)
  card:box(0, 0, 31, height, { border = "double", title = title, color = color, background = PAPER })
  card:print(15, height - 3, "Press Enter", { color = INK, align = "center" })
  return card
end

---@param field molt.TermWindow
local function draw_title(field)
  draw_card(field, "SNAKE", GREEN, 9):print(3, 2, LOGO, { color = GREEN })
end

local function wait_for_enter()
  while not input.pressed("enter") do
    molt.next_frame()
  end
  molt.next_frame() -- or the next screen would see the same press
end

local function title()
  screen = "title"
  repeat
    wait_for_enter()
  until board_fits()
end

local SPEED = 10 -- squares a second: edit this while you play
local WAYS = {
  left = { step = vec2(-1, 0), eyes = ": " },
  right = { step = vec2(1, 0), eyes = " :" },
  up = { step = vec2(0, -1), eyes = "''" },
  down = { step = vec2(0, 1), eyes = ".." },
}

local snake = {} ---@type molt.Vec2[] Its squares, head first. The top left one is 1, 1.
local heading = "right"
local turns = {} ---@type string[] Those still to make, one in each move.
local food = nil ---@type molt.Vec2? None once the board is full.
local eaten, alive = 0, true
local progress = 0 -- towards the next move, which is due at game.rate

---Picks among the free squares. Guessing until one is free would never end on a full board.
local function place_food()
  local taken, free = {}, {}
  for _, square in ipairs(snake) do
    taken[square.y * board.x + square.x] = true
  end
  for y = 1, board.y do
    for x = 1, board.x do
      if not taken[y * board.x + x] then table.insert(free, vec2(x, y)) end
    end
  end
  food = #free > 0 and free[math.random(#free)] or nil
end

---Gives the player half a second before the next move.
local function get_ready()
  progress = game.rate * (1 - SPEED / 2)
end

local function new_round()
  local y = math.floor(board.y / 2) + 1
  snake = { vec2(5, y), vec2(4, y), vec2(3, y), vec2(2, y) }
  heading, turns, eaten, alive = "right", {}, 0, true
  place_food()
  get_ready()
end

---@param square molt.Vec2
---@return boolean
local function deadly(square)
  for i = 1, #snake - 1 do -- the tail moves out of the way
    if snake[i] == square then return true end
  end
  return square.x < 1 or square.x > board.x or square.y < 1 or square.y > board.y
end

local function move()
  heading = table.remove(turns, 1) or heading
  local head = snake[1] + WAYS[heading].step
  if deadly(head) then
    alive = false
    return
  end
  table.insert(snake, 1, head)
  if head == food then
    eaten = eaten + 1
    place_food()
  else
    table.remove(snake)
  end
end

---One update of a round, which stands still while the terminal is too small.
local function advance()
  if not board_fits() then return get_ready() end
  progress = progress + SPEED
  while progress >= game.rate and alive and food do
    progress = progress - game.rate
    move()
  end
end

---@param field molt.TermWindow
local function draw_round(field)
  field:print(2, 0, (" Food: %d "):format(eaten), { color = GOLD, bold = true })
  if food then field:print(food.x * 2 - 1, food.y, "██", { color = RED }) end
  for i, square in ipairs(snake) do
    local along = i / #snake
    local color = { 0.53 - 0.4 * along, 0.88 - 0.3 * along, 0.44 + 0.1 * along }
    field:print(square.x * 2 - 1, square.y, "██", { color = color })
  end
  local face = { color = PAPER, background = alive and GREEN or GOLD, bold = true }
  field:print(snake[1].x * 2 - 1, snake[1].y, alive and WAYS[heading].eyes or "xx", face)
end

local function play()
  screen = "play"
  new_round()
  repeat
    molt.next_frame()
  until not (alive and food)
end

---Queues a turn to either side of the way that the snake will be going by then, and so never back.
local function steer()
  for _ = 1, 2 do -- two keys can fall in one update
    local level = WAYS[turns[#turns] or heading].step.y == 0
    for _, way in ipairs(level and { "up", "down" } or { "left", "right" }) do
      if input.pressed(way) and #turns < 2 then
        table.insert(turns, way)
        break
      end
    end
  end
end

---@param field molt.TermWindow
local function draw_game_over(field)
  local card = draw_card(field, "GAME OVER", alive and GOLD or RED, 7)
  card:print(15, 2, "Food eaten: " .. eaten, { color = GOLD, bold = true, align = "center" })
  if alive then card:print(15, 3, "You filled the board!", { color = GREEN, align = "center" }) end
end

local function game_over()
  screen = "over"
  wait_for_enter()
end

function game.update()
  if input.pressed("escape") then molt.quit() end
  if screen == "title" then fit_board() end
  if screen == "play" then steer() end
  if screen == "play" then advance() end
end

function game.draw()
  term.clear({ background = PAPER })
  local field = draw_board()
  if not field then return end
  if screen == "title" then draw_title(field) end
  if screen ~= "title" then draw_round(field) end
  if screen == "over" then draw_game_over(field) end
end

function game.main()
  while true do
    title()
    play()
    game_over()
  end
end

return game
