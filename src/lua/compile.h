#pragma once

#include "lua/stack.h"

namespace molt::lua {

inline constexpr std::size_t max_script_size = std::size_t{64} << 20;

/// A script file's bytes as Lua's compiler wants them: with no byte order mark, and no "#!" line.
[[nodiscard]] std::string script_text(std::string_view bytes);

/// Pushes `text`, which is never bytecode, as a function. A syntax error throws a `ScriptError`.
void compile(lua_State* L, std::string_view path, std::string_view text);

/// Pops a value into the upvalue `name` of the function below it, if it has one.
void set_upvalue(lua_State* L, std::string_view name);

} // namespace molt::lua
