-- Instances that were made before an edit lack a variable that it adds, so they find its constant on their class.
-- Only such a variable is put there, since setting one to null would bring the constant back.
do
  local at_start = molt.once("/haxe fields", function()
    local known = {}
    for class, fields in pairs(_hx_constants) do
      known[class] = {}
      for name in pairs(fields) do
        known[class][name] = true
      end
    end
    return known
  end)
  for class, fields in pairs(_hx_constants) do
    local prototype, known = _G[class] and _G[class].prototype, at_start[class]
    for name, value in pairs(prototype and fields or {}) do
      if known and not known[name] or not known and type(value) ~= "string" then
        rawset(prototype, name, value)
      end
    end
  end
  _hx_constants = nil
end
