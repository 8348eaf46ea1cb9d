#pragma once

#include "api/by_name.h"
#include "lua/convert_tables.h"

namespace molt::lua {

/// Calls `read(name)` with each value of the table at `index` on top of the stack, and names it in any error.
void each_named(lua_State* L, int index, FunctionRef<void(std::string_view name)> read);

template <class T>
struct Convert<api::ByName<T>> {
    static std::string form() { return "a table of named fields"; }
    static Fit fit(lua_State* L, int index, int type) {
        return fit_if(type == LUA_TTABLE && lua_rawlen(L, index) == 0);
    }
    static api::ByName<T> read(lua_State* L, int index) {
        api::ByName<T> items;
        each_named(L, index, [&](std::string_view name) { items.emplace(name, lua::read<T>(L, -1)); });
        return items;
    }
};

} // namespace molt::lua
