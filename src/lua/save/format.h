#pragma once

// A Lua table as the body of a save. docs/saves.md has the format, which must stay readable for ever.

#include "lua/stack.h"

namespace molt::lua::save {

enum class Tag : unsigned char { False, True, Integer, Float, String, Table, Again, Vector };

/// Tables, one within another.
inline constexpr std::size_t max_depth = 1000;
/// In bytes.
inline constexpr std::size_t max_size = std::size_t{256} << 20;

/// Equal tables give equal bytes, however they were built, as long as they share the same parts. No script
/// runs. Throws, with the path, at what can't be saved.
[[nodiscard]] std::string encode(lua_State* L, int table);

/// Pushes the table. Throws `SaveDamage`.
void decode(lua_State* L, std::string_view body);

} // namespace molt::lua::save
