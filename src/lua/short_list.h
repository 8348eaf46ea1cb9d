#pragma once

#include "lua/stack.h"

namespace molt::lua {

/// Where the numbers of a colour or a vector are in their table.
///
/// A Haxe game converts its other arrays to lists. These two go to the hottest calls, which couldn't afford
/// the test for an array, so the engine reads one where it lies: from 0, with a field for its length.
struct ShortList {
    lua_Unsigned first = 1, count;

    /// `index` is absolute.
    ShortList(lua_State* L, int index) : count(lua_rawlen(L, index)) {
        if (lua_rawgeti(L, index, 0) != LUA_TNIL) {
            if (raw_field(L, index, "length") == LUA_TNUMBER &&
                static_cast<lua_Unsigned>(lua_tointeger(L, -1)) == count + 1) {
                first = 0;
                ++count;
            }
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
    }
};

} // namespace molt::lua
