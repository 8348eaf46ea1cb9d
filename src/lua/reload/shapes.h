#pragma once

// Kinds of table that Haxe's runtime makes, and marks with a field of their metatable.

#include "lua/reload/heap.h"

namespace molt::lua {

/// The length of the table on top of the stack, if it is an array: a list that starts at 0, may hold nil,
/// and has its length in a field.
[[nodiscard]] std::optional<std::uint32_t> array_length(lua_State* L);
[[nodiscard]] bool is_array(Heap& heap, Value object);

/// Whether it is a table that never changes, as an enum's value is. An edit replaces it whole.
[[nodiscard]] bool is_immutable(Heap& heap, Value object);

} // namespace molt::lua
