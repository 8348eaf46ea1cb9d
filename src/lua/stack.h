#pragma once

// Small helpers over Lua's C API.
//
// Lua is built as C, so its errors jump over C++ destructors. Hence two rules throughout this folder.
// C++ that owns anything reads tables raw and calls scripts only through Vm::call, and so never meets
// a Lua error. And it reports failure by throwing, which `guarded` turns into a Lua error.

#include <lua.hpp>
#include <string>
#include <string_view>

namespace molt::lua {

/// The string or number at `index`. A number is converted in place.
inline std::string_view view(lua_State* L, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(L, index, &size);
    return {text, size};
}

inline std::string_view check_view(lua_State* L, int index) {
    luaL_checkstring(L, index);
    return view(L, index);
}

inline void push(lua_State* L, std::string_view text) {
    lua_pushlstring(L, text.data(), text.size());
}

/// Pushes a field of the table at `index` without running metamethods, and returns its type.
inline int raw_field(lua_State* L, int index, std::string_view name) {
    index = lua_absindex(L, index);
    push(L, name);
    return lua_rawget(L, index);
}

/// The C function in a field of the table on top of the stack.
inline lua_CFunction c_function(lua_State* L, const char* name) {
    lua_getfield(L, -1, name);
    const lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return function;
}

/// Pushes a table that the registry keeps under `name`, making it if need be.
inline void push_registered(lua_State* L, const char* name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, name);
}

/// `mode` is "k" or "v".
inline void push_weak_table(lua_State* L, std::string_view mode) {
    lua_newtable(L);
    lua_newtable(L);
    push(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

/// Puts the stack's height back when it goes.
class StackGuard {
public:
    explicit StackGuard(lua_State* L) : L_(L), top_(lua_gettop(L)) {}
    ~StackGuard() { lua_settop(L_, top_); }
    StackGuard(const StackGuard&) = delete;
    StackGuard& operator=(const StackGuard&) = delete;

private:
    lua_State* L_;
    int top_;
};

} // namespace molt::lua
