#pragma once

#include "lua/stack.h"

namespace molt::lua {

/// The value at `index` as a script would write it, cut short if it is large.
[[nodiscard]] std::string shown(lua_State* L, int index);

/// How the values at two absolute indices differ, or "" if they don't. Tables go by what `pairs` gives, and a
/// vector is a list of its numbers. Numbers may be `tolerance` apart, and NaN equals NaN.
[[nodiscard]] std::string differences(lua_State* L, int actual, int expected, double tolerance);

} // namespace molt::lua
