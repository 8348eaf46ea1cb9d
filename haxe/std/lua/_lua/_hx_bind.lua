-- A method as a function. An instance keeps its own, so that they compare equal; the engine's objects can't.
_hx_bind = function(object, method, name)
  if name then method = object[name] end -- see FunctionFields.hx
  if method == nil then return nil end
  local kept = type(object) == "table" and (rawget(object, "_hx__closures") or {})
  local bound = kept and kept[method] or function(...)
    return method(object, ...)
  end
  if kept then
    kept[method] = bound
    rawset(object, "_hx__closures", kept)
  end
  return bound
end
