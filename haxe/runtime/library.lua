-- Mends Haxe's standard library for Lua. This runs after its classes are made, and before any static has a value.
-- Whatever the game doesn't use has been left out.
do
  _hx_array_mt.__molt_array = true

  -- Lua 5.5 no longer has these.
  math.atan2 = math.atan
  function math.pow(base, exponent)
    return base ^ exponent
  end

  -- Haxe's is a bubble sort. Molt's table.sort is stable too.
  function Array.prototype.sort(self, compare)
    local items, order = table.move(self, 0, self.length - 1, 1, {}), {}
    for i = 1, self.length do
      order[i] = i
    end
    table.sort(order, function(a, b)
      return compare(items[b], items[a]) > 0
    end)
    for i = 1, #order do
      rawset(self, i - 1, items[order[i]])
    end
  end

  -- Haxe's stops at a null.
  function Array.prototype.shift(self)
    local first, length = self[0], self.length
    if length == 0 then return nil end
    table.move(self, 1, length, 0)
    self.length = length - 1
    return first
  end

  -- Haxe's two wrap a negative place round, where other targets stop at the start.
  local function place(at, length)
    return at < 0 and math.max(length + at, 0) or math.min(at, length)
  end

  function Array.prototype.slice(self, from, to)
    from, to = place(from, self.length), place(to or self.length, self.length)
    return _hx_tab_array(table.move(self, from, to - 1, 0, {}), math.max(to - from, 0))
  end

  function Array.prototype.splice(self, from, count)
    local length = self.length
    from = place(from, length)
    count = math.max(math.min(count, length - from), 0)
    local removed = self:slice(from, from + count)
    table.move(self, from + count, length + count - 1, from)
    self.length = length - count
    return removed
  end

  -- Haxe's give their stand-in for null as a value.
  local function map_values(self)
    local keys, values = self:keys(), {}
    function values.hasNext()
      return keys:hasNext()
    end
    function values.next()
      return self:get(keys:next())
    end
    return values
  end
  for _, map in pairs({ __haxe_ds_IntMap, __haxe_ds_StringMap }) do
    if map.prototype and map.prototype.get and map.prototype.keys then map.prototype.iterator = map_values end
  end

  -- Haxe's takes a negative Int for a Float.
  local typeof = Type and Type.typeof
  if typeof then
    function Type.typeof(value)
      if type(value) ~= "number" then return typeof(value) end
      return _hx_bit_clamp(value) == value and ValueType.TInt or ValueType.TFloat
    end
  end

  -- Haxe's starts another program.
  local File = __sys_io_File
  if File then
    function File.copy(from, to)
      local source = assert(io.open(from, "rb"))
      local content = source:read("a")
      source:close()
      local target = assert(io.open(to, "wb"))
      assert(assert(target:write(content)):close())
    end
  end

  if StringTools then
    -- Haxe's would write each character's code as one byte.
    function StringTools.htmlEscape(text, quotes)
      local entities = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#039;" }
      return (string.gsub(text, quotes and "[&<>\"']" or "[&<>]", entities))
    end

    -- Haxe's two change the ends of lines, and write a space as "+".
    function StringTools.urlEncode(text)
      return (
        string.gsub(text, "[^%w_.!~*'()-]", function(byte)
          return string.format("%%%02X", string.byte(byte))
        end)
      )
    end

    function StringTools.urlDecode(text)
      return (
        string.gsub(string.gsub(text, "%+", " "), "%%(%x%x)", function(digits)
          return string.char(tonumber(digits, 16))
        end)
      )
    end
  end

  -- Haxe's refuses "-.5".
  function Std.parseFloat(text)
    local digits, rest = string.match(text or "", "^%s*([+-]?%d*%.?%d*)(.*)")
    return tonumber(digits) and tonumber(digits .. (string.match(rest, "^[eE][+-]?%d+") or "e0")) or 0 / 0
  end
end
