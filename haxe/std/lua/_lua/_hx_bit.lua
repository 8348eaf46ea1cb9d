-- Haxe's operators on 32 bits, from Lua's on 64.
_hx_bit = {
  bnot = function(a) return (~a + 0x80000000 & 0xffffffff) - 0x80000000 end,
  band = function(a, b) return ((a & b) + 0x80000000 & 0xffffffff) - 0x80000000 end,
  bor = function(a, b) return ((a | b) + 0x80000000 & 0xffffffff) - 0x80000000 end,
  bxor = function(a, b) return ((a ~ b) + 0x80000000 & 0xffffffff) - 0x80000000 end,
  lshift = function(a, by) return ((a << (by & 31)) + 0x80000000 & 0xffffffff) - 0x80000000 end,
  rshift = function(a, by) return (((a & 0xffffffff) >> (by & 31)) + 0x80000000 & 0xffffffff) - 0x80000000 end,
  arshift = function(a, by) return ((a + 0x80000000 & 0xffffffff) - 0x80000000) // (1 << (by & 31)) end,
}
