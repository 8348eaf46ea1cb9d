#pragma once

#include "lua/stack.h"

namespace molt::lua {

/// Pushes a JSON file's value. Null becomes nil, and leaves a gap in a list.
void push_json(lua_State* L, std::string_view bytes, std::string_view path);

} // namespace molt::lua
