#include "lua/layout.h"

#include "core/error.h"
#include "lua/stack.h"

#include <cstdint>
#include <vector>

namespace molt::lua {
namespace {

using layout::Tag;

bool collector_agrees(lua_State* L) {
    constexpr std::uintptr_t largest_global = 8192; // the main thread lies inside it
    const layout::Global* global = layout::thread(L).global;
    if (reinterpret_cast<std::uintptr_t>(L) - reinterpret_cast<std::uintptr_t>(global) > largest_global)
        return false;
    lua_gc(L, LUA_GCCOLLECT);
    const std::ptrdiff_t in_use = std::ptrdiff_t{lua_gc(L, LUA_GCCOUNT)} * 1024 + lua_gc(L, LUA_GCCOUNTB);
    void* context = nullptr;
    return global->allocate == lua_getallocf(L, &context) && global->context == context &&
           global->threshold - global->allowance == in_use && global->marked > 0 && global->marked <= in_use;
}

bool values_agree(lua_State* L) {
    const StackGuard guard(L);
    const auto last = [L]() -> const layout::Slot& { return layout::last(L); };
    lua_pushnil(L);
    if (layout::slot(L, lua_gettop(L)) != &last() || layout::top(L) != lua_gettop(L)) return false;
    if (last().tag != Tag::Nil) return false;
    lua_pushboolean(L, 0);
    if (last().tag != Tag::False) return false;
    lua_pushboolean(L, 1);
    if (last().tag != Tag::True) return false;
    lua_pushinteger(L, -7);
    if (last().tag != Tag::Integer || last().integer != -7) return false;
    lua_pushnumber(L, 0.5);
    if (last().tag != Tag::Float || last().number != 0.5) return false;
    push(L, std::string(100, 'a'));
    if (last().tag != Tag::LongString || last().object != lua_topointer(L, -1)) return false;
    const void* memory = lua_newuserdatauv(L, 12, 0);
    if (last().memory(12) != memory) return false;
    lua_newuserdatauv(L, 12, 1);
    if (last().memory(12)) return false;

    lua_newtable(L);
    if (last().tag != Tag::Table || last().table != lua_topointer(L, -1)) return false;
    const layout::Table& object = *last().table;
    lua_newtable(L);
    lua_pushboolean(L, 1);
    lua_setfield(L, -2, "field"); // which makes Lua forget what the table lacks
    const layout::Table& metatable = *last().table;
    if (object.metatable || (metatable.lacks & layout::Table::gc)) return false;
    lua_setmetatable(L, -2);
    return object.metatable == &metatable && (metatable.lacks & layout::Table::gc);
}

bool fields_agree(lua_State* L) {
    const StackGuard guard(L);
    if (luaL_dostring(L, "return { 7, nil, 0.5, name = {}, [{}] = 'text', [9] = function() end }"))
        return false;
    const int table = lua_gettop(L);
    std::vector<layout::Slot> found; // keys and values in turn
    layout::all_fields(*layout::last(L).table, [&](const layout::Slot& key, const layout::Slot& value) {
        found.insert(found.end(), {key, value});
        return true;
    });
    auto next = found.begin();
    const auto is_next = [&](int index) {
        if (next == found.end()) return false;
        const layout::Slot& slot = *next++;
        switch (lua_type(L, index)) {
        case LUA_TNUMBER: return slot.integer == layout::slot(L, index)->integer;
        case LUA_TSTRING: return slot.tag == Tag::ShortString && slot.object == lua_topointer(L, index);
        case LUA_TTABLE: return slot.tag == Tag::Table && slot.object == lua_topointer(L, index);
        default: return slot.tag == Tag::LuaFunction && slot.object == lua_topointer(L, index);
        }
    };
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (!is_next(table + 1) || !is_next(table + 2)) return false;
    return next == found.end();
}

} // namespace

void check_layout(lua_State* main) {
    if (!collector_agrees(main) || !values_agree(main) || !fields_agree(main))
        fail("the Lua library that has been loaded is not built like the {} that Molt was built with",
             LUA_RELEASE);
}

} // namespace molt::lua
