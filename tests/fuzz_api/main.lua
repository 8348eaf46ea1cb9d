-- Calls all of the API at random, from every phase of a game. tests/test_api_fuzz.py runs it.

local calls, dice, hostile = require("calls"), require("dice"), require("hostile")
local schema, valid = require("schema"), require("valid")
local game = { width = 64, height = 64, time_limit = 1000 }
if calls.asked.idle then return game end
game.rate, game.filter = dice.one_of(60, 60, 10, 240), dice.one_of("linear", "nearest")

local function try_pending()
  for _, entry in ipairs(calls.pending()) do
    calls.politely(entry)
  end
end

local function work()
  while true do
    calls.some(10)
    coroutine.yield() -- unlike molt.next_frame, this works when a callback has resumed the task
  end
end

calls.some(100)
molt.once("top", function()
  calls.some(50)
end)

function game.init()
  calls.some(50)
  require("saved")
end

function game.update()
  local frame = molt.frame()
  calls.begin_frame(frame)
  try_pending()
  calls.some(50)
  if frame % 10 == 0 then
    calls.politely(schema.named["world.scene"])
    valid.call("world.go_to")
  end
  for _ = 1, 3 do
    valid.call("Actor:add")
  end
  molt.task("worker " .. frame % 3, work)
  if frame % 4 == 0 then molt.restart_task("worker " .. frame % 3) end -- it may be waiting for ever
  for _, entry in ipairs(frame > 2 and calls.pending() or {}) do
    if #entry.options == 0 then
      molt.task(entry.name .. frame % 20, function()
        calls.politely(entry)
      end)
    end
  end
  if frame == tonumber(molt.args[1]) then
    calls.politely(schema.named["molt.quit"])
    valid.call("molt.quit")
  end
end

function game.draw()
  try_pending()
  calls.some(30)
  calls.of("gfx", 20, 0.5)
  valid.call("gfx3d.draw")
  print("frame", molt.frame())
end

function game.reloaded()
  calls.some(20)
end

function game.quit()
  calls.some(50)
  print("finished")
end

if calls.asked.settings then
  local setting = dice.pick(schema.settings)
  local kind = setting.type[1]
  if setting.name ~= "unsafe" and setting.name ~= "time_limit" and kind ~= "Host" and kind ~= "Backend" then
    game[setting.name] = hostile.instead_of(valid.variable(setting))
  end
end

return game
