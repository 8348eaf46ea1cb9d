#include "lua/boxes.h"

#include "core/error.h"
#include "lua/collector.h"
#include "lua/vm.h"

#include <cmath>

namespace molt::lua {
namespace {

/// Where in a class's metatable its boxes are, by their handles' indices and weakly; and its `Exists`.
constexpr lua_Integer boxes = 1, exists_test = 2;

/// What the collector is charged for a box that has a finalizer, in bytes.
constexpr std::ptrdiff_t finalizer_charge = 512;

} // namespace

void keep_boxes_in_metatable(lua_State* L, Exists exists) {
    push_weak_table(L, "v");
    lua_rawseti(L, -2, boxes);
    lua_pushlightuserdata(L, reinterpret_cast<void*>(exists));
    lua_rawseti(L, -2, exists_test);
}

bool is_freed(lua_State* L, int index) {
    const StackGuard guard(L);
    const auto* box = static_cast<const ObjectBox*>(lua_touserdata(L, index));
    if (!box || !lua_getmetatable(L, index) || lua_rawgeti(L, -1, exists_test) != LUA_TLIGHTUSERDATA)
        return false;
    return !reinterpret_cast<Exists>(lua_touserdata(L, -1))(L, box->handle);
}

bool push_object(lua_State* L, const void* tag, Handle<void> handle) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, tag) != LUA_TTABLE)
        throw std::logic_error("the class of this result has no methods_of");
    lua_rawgeti(L, -1, boxes);
    lua_rawgeti(L, -1, handle.index);
    const auto* known = static_cast<const ObjectBox*>(lua_touserdata(L, -1));
    const bool fresh = !known || known->handle != handle;
    if (fresh) {
        // One that was freed mustn't take the box of the object that has its slot now.
        const bool latest = !known || known->handle.generation < handle.generation;
        lua_pop(L, 1);
        new (lua_newuserdatauv(L, sizeof(ObjectBox), 0)) ObjectBox{tag, handle};
        lua_pushvalue(L, -3);
        lua_setmetatable(L, -2); // which looks for a finalizer
        const layout::Table& metatable = *layout::slot(L, layout::top(L) - 2)->table;
        if (Collector* collector = Vm::of(L).collector; collector && !(metatable.lacks & layout::Table::gc))
            collector->charge(finalizer_charge);
        if (latest) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, handle.index);
        }
    }
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
    return fresh;
}

void push_vector(lua_State* L, const VectorType& type, const float* floats) {
    void* memory = lua_newuserdatauv(L, sizeof(VectorBox) + type.size * sizeof(float), 0);
    auto* copy = reinterpret_cast<float*>(new (memory) VectorBox{&type} + 1);
    for (std::size_t i = 0; i < type.size; ++i) {
        if (!std::isfinite(floats[i])) fail("the result is too large for a {}", type.name);
        copy[i] = floats[i];
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, &type);
    lua_setmetatable(L, -2);
}

} // namespace molt::lua
