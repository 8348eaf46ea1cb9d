#include "lua/library/base.h"

#include <algorithm>
#include <climits>

namespace molt::lua {
namespace {

constexpr int list = 1, comparison = 2;

/// Whether the value at `a` goes before the one at `b`.
bool precedes(lua_State* L, int a, int b) {
    if (lua_isnil(L, comparison)) return lua_compare(L, a, b, LUA_OPLT) != 0;
    lua_pushvalue(L, comparison);
    lua_pushvalue(L, a);
    lua_pushvalue(L, b);
    lua_call(L, 2, 1);
    const bool result = lua_toboolean(L, -1) != 0;
    lua_pop(L, 1);
    return result;
}

/// Merges the sorted runs [start, middle) and [middle, end) of the table `from` into the table `to`.
void merge_runs(lua_State* L, int from, int to, lua_Integer start, lua_Integer middle, lua_Integer end) {
    const int left = lua_gettop(L) + 1, right = left + 1;
    lua_Integer i = start, j = middle;
    lua_rawgeti(L, from, i);
    lua_rawgeti(L, from, j);
    for (lua_Integer out = start; out < end; ++out) {
        const bool take_right = j < end && (i == middle || precedes(L, right, left));
        const int taken = take_right ? right : left;
        lua_pushvalue(L, taken);
        lua_rawseti(L, to, out);
        lua_rawgeti(L, from, take_right ? ++j : ++i);
        lua_replace(L, taken);
    }
    lua_pop(L, 2);
}

} // namespace

// It sorts copies, so an error in the comparison leaves the list as it was.
int stable_sort(lua_State* L) {
    luaL_checktype(L, list, LUA_TTABLE);
    if (!lua_isnoneornil(L, comparison)) luaL_checktype(L, comparison, LUA_TFUNCTION);
    lua_settop(L, comparison);
    const lua_Integer count = luaL_len(L, list);
    if (count < 2) return 0;
    luaL_argcheck(L, count < INT_MAX, list, "array too big");

    int from = comparison + 1, to = from + 1;
    lua_createtable(L, static_cast<int>(count), 0);
    lua_createtable(L, static_cast<int>(count), 0);
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_geti(L, list, i);
        lua_rawseti(L, from, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2, std::swap(from, to))
        for (lua_Integer start = 1; start <= count; start += 2 * width)
            merge_runs(L, from, to, start, std::min(start + width, count + 1),
                       std::min(start + 2 * width, count + 1));
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_rawgeti(L, from, i);
        lua_seti(L, list, i);
    }
    return 0;
}

} // namespace molt::lua
