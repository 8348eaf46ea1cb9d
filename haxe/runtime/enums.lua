-- An enum's value finds its index by its constructor's name, so it still matches after constructors have moved.
_hx_enum_mt.__index = function(value, key)
  if key == 1 then return value.__enum__.__indexes__[value[0]] end
  return Array.prototype[key]
end
_hx_enum_mt.__tostring = _hx_tostring
_hx_enum_mt.__molt_immutable = true
