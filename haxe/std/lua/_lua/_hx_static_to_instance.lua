-- Haxe puts this in the place of a class that is held as a Dynamic or a structure, whose functions get an owner
-- first. Its own version loses what is written to it.
_hx_staticToInstance = function(class)
  local function read(_, name)
    local field = rawget(class, name)
    if type(field) == "function" then return _hx_owned(field) end
    return field
  end
  return setmetatable({}, { __index = read, __newindex = class, __statics = class })
end
