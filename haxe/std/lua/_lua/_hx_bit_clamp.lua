-- A number's whole part, wrapped to 32 bits.
_hx_bit_clamp = function(number)
  local whole = number >= 0 and math.floor(number) or math.ceil(number)
  if whole >= -0x80000000 and whole <= 0x7fffffff then return whole end
  return (math.tointeger((whole % 0x100000000 + 0x80000000) % 0x100000000) or 0x80000000) - 0x80000000
end
