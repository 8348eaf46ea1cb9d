-- Std.string, as on Haxe's other targets: a whole Float has no ".0", and a long array is shown in full.
do
  local deepest = 5

  local function number_text(number)
    if number ~= number then return "NaN" end
    if math.abs(number) == math.huge then return number > 0 and "Infinity" or "-Infinity" end
    return tostring(math.tointeger(number) or number)
  end

  local function items_text(array, first, depth)
    local texts = {}
    for i = first, array.length - 1 do
      texts[#texts + 1] = _hx_tostring(array[i], depth + 1)
    end
    return table.concat(texts, ",")
  end

  local function fields_text(object, depth)
    local texts = {}
    for name in pairs(object.__fields__ or object) do
      if not _hx_hidden[name] then
        texts[#texts + 1] = _hx_tostring(name, depth + 1) .. " : " .. _hx_tostring(object[name], depth + 1)
      end
    end
    table.sort(texts)
    return #texts == 0 and "{}" or "{ " .. table.concat(texts, ", ") .. " }"
  end

  -- Only Lua's tostring gives no depth. So does Molt for an exception that nothing caught, which then says where it is from.
  function _hx_tostring(value, depth)
    local kind = type(value)
    if kind == "string" then return value end
    if kind == "number" then return number_text(value) end
    if kind == "nil" then return "null" end
    if kind == "function" or kind == "thread" then return "<" .. kind .. ">" end
    if kind ~= "table" then return tostring(value) end

    if not depth then
      local frame = value.__nativeStack and value.__nativeStack[0]
      return (frame and frame.file .. ":" .. frame.line .. ": " or "") .. _hx_tostring(value, 0)
    end
    if depth > deepest then return "<...>" end
    if value.__enum__ then
      return value.length == 2 and value[0] or value[0] .. "(" .. items_text(value, 2, depth) .. ")"
    end
    if _hx_is_array(value) then return "[" .. items_text(value, 0, depth) .. "]" end
    if type(value.toString) == "function" then return value:toString() end
    return value.__exceptionMessage or fields_text(value, depth)
  end
end
