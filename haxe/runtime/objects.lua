-- Lets `is` and checked casts tell the engine's objects apart. The externs name these as their classes, except for
-- those of components, which are in molt.bridge.Kinds.
_molt_classes = setmetatable({}, {
  __index = function(classes, name)
    classes[name] = { __name = name, __name__ = name }
    return classes[name]
  end,
})

if __lua_Boot and __lua_Boot.__instanceof then
  local instanceof = __lua_Boot.__instanceof
  function __lua_Boot.__instanceof(value, class)
    -- What getmetatable gives for one is its class's name.
    if type(value) == "userdata" and class and class.__name then
      return class.__name == getmetatable(value)
    end
    return instanceof(value, class)
  end
end
