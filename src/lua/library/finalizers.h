#pragma once

// The collector can start a `__gc` function wherever memory is allocated, even in the middle of the engine's
// work, whose objects the script could then dispose of. So there it waits for a time when scripts may run.

#include "lua/stack.h"

namespace molt::lua {

/// Call it once, before any script runs.
void open_finalizers(lua_State* L);

/// Call it for each object that is given the metatable at the absolute `index`. It makes its `__gc` safe, if
/// it has one. `key` is the index of that name.
void guard_finalizer(lua_State* L, int index, int key);

/// Runs the finalizers that are waiting, unless one is running: as in Lua, none interrupts another. An error
/// in one is a warning.
void run_finalizers(lua_State* L);

} // namespace molt::lua
