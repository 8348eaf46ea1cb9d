-- What the random programs of programs.py are written with, and the game that shows and changes their values.
-- Each of their functions gives its variables as a table, and sets one if called with a name and a value.

local FRESH = molt.args[1] == "fresh"
local GLOBALS = { "G1", "G2", "G3", "G4" }
local MODULES = { "tuning", "registry", "a", "b", "c", "late" }

local probe = {}
local labels = {}
local objects, numbers

local function is_object(value)
  return type(value) == "table" or type(value) == "function"
end

-- Says which part of the source made an object. A watched game notes nothing, which would help its reloads.
function probe.made(label, object)
  if FRESH then labels[object] = labels[object] or label end
  return object
end

function probe.data(path)
  local function label(name, object)
    if not FRESH or not is_object(object) or labels[object] then return object end
    labels[object] = name
    for key, value in pairs(object) do
      label(name .. "." .. key, value)
    end
    return object
  end
  return label(path, molt.files.data(path))
end

-- Now, or a top level that starts to use it would find it as the game has it by then.
probe.data("data.json")

function probe.at(value, ...)
  for _, key in ipairs({ ... }) do
    if not is_object(value) then return nil end
    value = (type(value) == "function" and value() or value)[key]
  end
  return value
end

function probe.put(object, key, value)
  if type(object) == "table" then object[key] = value end
end

function probe.append(list, value)
  if type(list) == "table" then table.insert(list, value or 0) end
end

function probe.instance(object, class)
  if type(class) ~= "table" then return object end
  class.__index = class
  return setmetatable(object, class)
end

function probe.closure(label, factory, held)
  return probe.at(factory, "makes") and probe.made(label, factory("make", held)) or 0
end

function probe.level(label, length)
  local cells = {}
  for i = 1, length do
    cells[i] = probe.made(label .. "." .. i, { p = math.random(3) })
  end
  return probe.made(label, cells)
end

local function globals(name, value)
  if name then _G[name] = value end
  local all = { main = MAIN, extra = probe.data("extra.json"), data = probe.data("data.json") }
  for _, global in ipairs(GLOBALS) do
    all[global] = _G[global]
  end
  for _, module in ipairs(MODULES) do
    all[module] = package.loaded[module]
  end
  return all
end
probe.made("roots", globals)

-- An object as its number, which is its own for the whole run, and anything else as text.
local function show(value)
  if is_object(value) then
    if not numbers[value] then
      objects[#objects + 1] = value
      numbers[value] = #objects
    end
    return tostring(numbers[value])
  end
  if value ~= value then return '"NaN"' end
  local picture = type(value) == "userdata" and tostring(value):find("Image") and "image " .. value.width
  return ('"%s"'):format(picture or tostring(value))
end

local function dump()
  show(globals)
  local rows = {}
  while #rows < #objects do
    local object = objects[#rows + 1]
    local slots = { ('"(kind)": "%s"'):format(type(object)) }
    for key, value in next, type(object) == "function" and object() or object do
      slots[#slots + 1] = ('"%s": %s'):format(key, show(value))
    end
    if getmetatable(object) then slots[#slots + 1] = '"(metatable)": ' .. show(getmetatable(object)) end
    rows[#rows + 1] = ('["%s", {%s}]'):format(labels[object] or "", table.concat(slots, ", "))
  end
  print("dump", "[" .. table.concat(rows, ", ") .. "]")
end

local function set(object, key, value)
  if key == "(metatable)" then
    setmetatable(object, value)
  elseif type(object) == "function" then
    object(key, value)
  else
    object[key] = value
  end
end

probe.game = { width = 8, height = 8, rate = 200 }

function probe.game.init()
  objects, numbers = {}, {}
  require("late")
  molt.files.read("play.txt")
  dump()
  if FRESH then os.exit() end
end

function probe.game.reloaded(path)
  if path == "play.txt" then assert(load(molt.files.read(path)))(objects, set) end
  dump()
end

return probe
