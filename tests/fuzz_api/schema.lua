-- Turns api.json, from `molt api --json`, into entries: one for each call, property read, assignment and operator.
-- An entry has a `name`, its `owner`, the `parameters` that `run` takes, the `options` in those, as
-- "Record.field", and the type of its first `result`.

local api = molt.files.data("api.json")
local schema = { entries = {}, named = {}, records = {}, enums = {}, probes = {} }

local function short(name)
  return (name:gsub("molt%.", ""))
end

--- A type is a list of alternatives. Each is a name, `{ list = type }` or `{ map = type }`.
local function parse(text)
  local choices, inner = {}, {}
  text = short(text):gsub("%b()", function(group)
    inner[#inner + 1] = group:sub(2, -2)
    return "#" .. #inner
  end)
  text = text:gsub("table(%b<>)", function(group)
    inner[#inner + 1] = group:match("^<string, (.*)>$")
    return "@" .. #inner
  end)
  local function one(word)
    if word:find("%[%]$") then return { list = { one(word:sub(1, -3)) } } end
    if word:find("^fun#") then return word:find(": T$") and "kind" or "function" end
    if word:find("^#") then return { union = parse(inner[tonumber(word:sub(2))]) } end
    if word:find("^@") then return { map = parse(inner[tonumber(word:sub(2))]) } end
    return word
  end
  for word in text:gmatch("[^|?]+") do
    choices[#choices + 1] = one(word)
  end
  return choices
end

local function variables(owner, described)
  local list = {}
  for i, each in ipairs(described) do
    list[i] = { owner = owner, name = each.name, type = parse(each.type), optional = each.optional }
  end
  return list
end

local function add(owner, name, parameters, result, run)
  local entry =
    { owner = owner, name = name, parameters = parameters, result = result and short(result), run = run }
  schema.entries[#schema.entries + 1] = entry
  schema.named[name] = entry
  return entry
end

local function first_result(described)
  return described.results[1] and described.results[1].type
end

for _, module in ipairs(api.modules) do
  local owner = short(module.name)
  local functions = molt[owner] or molt
  for _, each in ipairs(module.functions) do
    local name = owner .. "." .. each.name
    add(owner, name, variables(name, each.parameters), first_result(each), functions[each.name])
  end
  for _, field in ipairs(module.fields or {}) do
    add(owner, owner .. "." .. field.name, {}, field.type, function()
      return assert(functions[field.name])
    end)
  end
end

for _, class in ipairs(api.classes) do
  local owner = short(class.name)
  local self = { owner = owner, name = "self", type = { owner } }
  for _, each in ipairs(class.functions) do
    local name, method = owner .. ":" .. each.name, nil
    add(
      owner,
      name,
      { self, table.unpack(variables(name, each.parameters)) },
      first_result(each),
      function(object, ...)
        -- Kept, so that it can be called on what isn't of its class.
        if getmetatable(object) == owner then method = object[each.name] end
        return method(object, ...)
      end
    )
  end
  for _, field in ipairs(class.fields or {}) do
    local name = owner .. "." .. field.name
    if not schema.probes[owner] or field.name == "disposed" then schema.probes[owner] = field.name end
    add(owner, name, { self }, field.type, function(object)
      assert(type(object) == "userdata")
      return object[field.name]
    end)
    if field.assigned then
      local value = { name = field.name, type = field.assigned, optional = field.assigned:find("?$") }
      add(owner, name .. "=", { self, variables(owner, { value })[1] }, nil, function(object, given)
        assert(type(object) == "userdata")
        object[field.name] = given
      end)
    end
  end
  for _, each in ipairs(class.operators or {}) do
    local operands = {}
    for i, operand in ipairs(each.operands) do
      operands[i] = { owner = owner, name = "operand", type = parse(operand) }
    end
    local code = #operands == 2 and "a " .. each.operator .. " b" or each.operator .. "(a)"
    local name = short(each.operator .. "(" .. table.concat(each.operands, ",") .. ")")
    add(owner, name, operands, each.result, load("local a, b = ... return " .. code))
  end
end

for _, record in ipairs(api.records) do
  schema.records[short(record.name)] = variables(short(record.name), record.fields)
end
for _, enum in ipairs(api.enums) do
  schema.enums[short(enum.name)] = enum.values
end

local function add_options(type_, options)
  for _, choice in ipairs(type_) do
    for _, field in ipairs(schema.records[choice] or {}) do
      options[#options + 1] = choice .. "." .. field.name
      add_options(field.type, options)
    end
    if type(choice) == "table" then add_options(choice.list or choice.map or choice.union, options) end
  end
end

for _, entry in ipairs(schema.entries) do
  entry.options = {}
  for _, parameter in ipairs(entry.parameters) do
    add_options(parameter.type, entry.options)
  end
end
schema.settings = variables("Game", api.game.fields)

return schema
