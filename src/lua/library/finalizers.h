#pragma once

// The collector can start a `__gc` function wherever memory is allocated, even in the middle of the engine's
// work, whose objects the script could then dispose of. So Lua is never told that a table or a file has one.
// A sentinel dies with it instead, and has it wait for a time when scripts may run.

#include "lua/stack.h"

namespace molt::lua {

/// Call it once, before any script runs.
void open_finalizers(lua_State* L);

/// Stands for `lua_setmetatable` wherever a script can reach the metatable.
void set_script_metatable(lua_State* L, int index);

/// Runs the finalizers that are waiting, unless one is running: as in Lua, none interrupts another. An error
/// in one is a warning.
void run_finalizers(lua_State* L);

} // namespace molt::lua
