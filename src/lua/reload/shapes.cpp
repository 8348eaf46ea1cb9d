#include "lua/reload/shapes.h"

namespace molt::lua {
namespace {

/// An array with a greater length is taken for a plain table, since it may be nearly all gaps.
constexpr lua_Integer longest_array = 1 << 24;

bool has_mark(lua_State* L, const char* mark) {
    if (!lua_istable(L, -1) || luaL_getmetafield(L, -1, mark) == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

} // namespace

std::optional<std::uint32_t> array_length(lua_State* L) {
    if (!has_mark(L, "__molt_array")) return std::nullopt;
    const StackGuard guard(L);
    raw_field(L, -1, "length");
    const lua_Integer length = lua_tointeger(L, -1);
    if (length < 0 || length > longest_array) return std::nullopt;
    return static_cast<std::uint32_t>(length);
}

bool is_array(Heap& heap, Value object) {
    const StackGuard guard(heap.thread());
    heap.push(object);
    return array_length(heap.thread()).has_value();
}

bool is_immutable(Heap& heap, Value object) {
    const StackGuard guard(heap.thread());
    heap.push(object);
    return has_mark(heap.thread(), "__molt_immutable");
}

} // namespace molt::lua
