-- Makes the calls. Any may raise an error. What they did goes to stdout, a line for each thing the first time:
-- "called NAME", "succeeded NAME" and "accepted Record.field". With the argument "trace", so does every call.

local dice, hostile, pool = require("dice"), require("hostile"), require("pool")
local schema, valid, hints = require("schema"), require("valid"), require("hints")
local chance, pick, random = dice.chance, dice.pick, math.random
local calls = {}

local asked = {}
for _, word in ipairs(molt.args) do
  asked[word] = true
end
calls.asked = asked

local MOST_NESTED = 3
--- These end the run, so they are made only at its end.
local LAST = { ["molt.quit"] = true, ["Test:step_until_quit"] = true }
--- Billions of these are valid, and only slow.
local AMOUNTS = { "count", "instances", "instance_count", "groups", "frames", "limit" }
local COSTLY = { ["gpu.draw"] = true, ["gpu.dispatch"] = true }

local called, succeeded, makers, owners, of_owner = {}, {}, {}, {}, {}
local usual, focus = {}, {}
for _, entry in ipairs(schema.entries) do
  if not LAST[entry.name] then
    if not of_owner[entry.owner] then
      of_owner[entry.owner], owners[#owners + 1] = {}, entry.owner
    end
    for _ = 0, (#entry.parameters + #entry.options) / 3 do -- the more that it takes, the more often
      table.insert(of_owner[entry.owner], entry)
      table.insert(usual, entry)
    end
    if entry.result and entry.name:find("^%l") then
      makers[entry.result] = makers[entry.result] or {}
      table.insert(makers[entry.result], entry)
    end
  end
end

--- How many more calls callbacks may make in this frame.
local allowance = 0
--- By coroutine: how many of our calls it is inside, which would catch an error; and the arguments of the last.
local depths, subjects = setmetatable({}, { __mode = "k" }), {}

local function depth()
  return depths[coroutine.running()] or 0
end

function pool.guard(fn, ...)
  local thread, before = coroutine.running(), depth()
  depths[thread] = before + 1
  local results = table.pack(pcall(fn, ...))
  depths[thread] = before
  return table.unpack(results, 1, results.n)
end

local function show(value, level)
  if type(value) == "string" then return ("%q"):format(value:sub(1, 40)):gsub("\n", "n") end
  if type(value) == "userdata" and type(getmetatable(value)) == "string" then return tostring(value) end
  if type(value) ~= "table" then return tostring(value) end
  if getmetatable(value) or level > 3 or rawlen(value) > 20 then return "{...}" end
  local parts = {}
  for key, each in pairs(value) do
    parts[#parts + 1] = (type(key) == "string" and key:sub(1, 20) .. "=" or "") .. show(each, level + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function note(seen, verb, name)
  if not seen[name] then print(verb, name) end
  seen[name] = true
end

local function arguments_for(entry)
  if hints[entry.name] then return table.pack(hints[entry.name]()) end
  local arguments, count = { n = 0 }, #entry.parameters
  while count > 0 and entry.parameters[count].optional and chance(0.3) do
    count = count - 1
  end
  for i = 1, count do
    arguments[i], arguments.n = valid.variable(entry.parameters[i]), i
  end
  return arguments
end

local function spoil(entry, arguments)
  if chance(0.1) then
    hostile.stretch(arguments, 0)
  else
    if chance(0.03) or arguments.n == 0 then arguments.n = arguments.n + 1 end
    local first = arguments.n > 1 and entry.name:find("^%u") and chance(0.8) and 2 or 1
    for _ = 1, dice.one_of(1, 1, 1, 2) do
      hostile.spoil(arguments, random(first, arguments.n))
    end
  end
  local options = COSTLY[entry.name] and arguments[2]
  for _, name in ipairs(type(options) == "table" and not getmetatable(options) and AMOUNTS or {}) do
    local amount = options[name]
    if type(amount) == "table" or type(amount) == "number" and amount > 256 and amount < 2 ^ 32 then
      options[name] = nil
    end
  end
end

local function call_here(entry, spoilt, loose)
  local outer = valid.options
  valid.options = {}
  local made, arguments = pool.guard(arguments_for, entry) -- which makes calls of its own
  local options = valid.options
  valid.options = outer
  if not made then return nil end
  if entry.owner == "Test" and not asked.testing then return end -- there is none to call them on
  if spoilt then spoil(entry, arguments) end
  note(called, "called", entry.name)
  if asked.trace then print("call", entry.name, show(arguments, 0)) end
  subjects = arguments
  local ok, result = pool.guard(entry.run, table.unpack(arguments, 1, arguments.n))
  if not ok then
    if asked.trace then
      print("failed", entry.name, spoilt, show(result, 0), type(result) == "string" and result:sub(40, 300))
    end
    return nil
  end
  if not spoilt then
    note(succeeded, "succeeded", entry.name)
    for _, option in ipairs(options) do
      note(valid.accepted, "accepted", option)
    end
  end
  pool.keep(result)
  if valid.components[entry.result] and entry.owner == "world" and not loose and chance(0.9) then
    valid.attach(result)
  end
  return result
end

local function call(entry, spoilt, loose)
  if not valid.places[entry.name] then return call_here(entry, spoilt, loose) end
  valid.places[entry.name](function()
    call_here(entry, spoilt)
  end)
end

function valid.create(class, loose)
  local maker = pick(makers[class] or {})
  return maker and call(maker, false, loose)
end

function valid.call(name)
  call(schema.named[name], chance(0.5))
end

function calls.some(count)
  for _ = 1, count do
    call(pick(#focus > 0 and chance(0.6) and of_owner[pick(focus)] or usual), chance(0.6))
  end
end

--- It is collected at once, since the collector's own moment differs between runs of one seed.
local finalizing = false
local function meddle_in_finalizer()
  if finalizing then return end
  finalizing = true
  setmetatable({}, {
    __gc = function()
      hostile.meddle()
    end,
  })
  collectgarbage()
  finalizing = false
end

local kept_threads = {}

--- What a callback does: the worst that it can to whatever it was given, or to the call that it is inside.
function hostile.meddle(...)
  if allowance <= 0 or depth() > MOST_NESTED then return end
  allowance = allowance - 1
  local given = select("#", ...) > 0 and { ... } or subjects
  local subject, deed = given[random(2)], random(16)
  if type(subject) == "table" then subject = rawget(subject, "actor") end
  if asked.trace then print("meddle", deed, show(subject, 0)) end
  if deed <= 3 and type(subject) == "userdata" then
    pool.guard(function()
      if valid.components[getmetatable(subject)] then subject = subject.actor end
      if deed == 1 then return subject:remove(valid.types.kind()) end
      subject:dispose()
    end)
  elseif deed == 4 and (depth() > 0 or asked.raise and chance(0.05)) then
    error(dice.one_of("raised by a callback", hostile.instead_of()))
  elseif deed == 5 then
    pool.guard(dice.one_of(coroutine.yield, molt.next_frame, molt.gfx.pop))
  elseif deed == 6 then
    collectgarbage(chance(0.02) and "collect" or "step")
  elseif deed == 7 then
    meddle_in_finalizer()
  elseif deed == 8 and not asked.testing then
    local thread = pick(kept_threads)
    kept_threads[random(math.min(#kept_threads + 1, 4))] = coroutine.running()
    if thread and coroutine.status(thread) == "suspended" then
      pool.guard(dice.one_of(coroutine.resume, coroutine.close), thread)
    end
  else
    calls.some(random(2))
  end
end

valid.types["function"] = function()
  return hostile.meddle
end

--- Starts a frame. Every few, it dwells on other modules and classes.
function calls.begin_frame(frame)
  allowance = 60
  if frame % 6 == 1 then focus = { pick(owners), pick(owners), pick(owners) } end
end

local function is_pending(entry)
  for _, option in ipairs(entry.options) do
    if not valid.accepted[option] then return true end
  end
  return not succeeded[entry.name]
end

local pending = {}
for _, entry in ipairs(asked.tour and schema.entries or {}) do
  if not LAST[entry.name] and entry.owner ~= "Test" and entry.name ~= "molt.test" then
    table.insert(pending, entry)
  end
end

--- With the argument "tour", the entries that have yet to succeed, or to accept one of their options.
function calls.pending()
  local left = {}
  for _, entry in ipairs(pending) do
    if is_pending(entry) then left[#left + 1] = entry end
  end
  pending = left
  return left
end

function calls.politely(entry)
  call(entry, false)
end

function calls.of(owner, count, spoilt)
  for _ = 1, count do
    call(pick(of_owner[owner]), chance(spoilt))
  end
end

return calls
