#pragma once

#include "lua/stack.h"

namespace molt::lua {

/// Opens Lua's standard libraries, then replaces the functions through which a script could get past the
/// watchdog, load bytecode or behave differently from run to run.
void open_libraries(lua_State* L);

/// table.sort, but stable: Lua's own picks random pivots, so ties would fall differently in each run.
int stable_sort(lua_State* L);

} // namespace molt::lua
