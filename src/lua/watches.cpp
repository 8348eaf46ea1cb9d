#include "lua/watches.h"

#include "lua/arguments.h"
#include "runtime/inspector/inspector.h"
#include "runtime/journal/words.h"

#include <map>

namespace molt::lua {
namespace {

/// In bytes; more than the panel has room for.
constexpr std::size_t longest_text = 120;
constexpr int deepest = 2;
/// Of one table's keys, or of the watched names.
constexpr int most_looked_at = 1000;

/// By which the registry has the values, by name.
constexpr char watched_key = 0;

std::string show(lua_State* L, int index, int depth);

std::string show_table(lua_State* L, int index, int depth) {
    if (depth == deepest) return "{…}";
    const StackGuard guard(L);
    std::string text;
    const auto add = [&](std::string_view part) { text.append(text.empty() ? "" : ", ").append(part); };
    lua_Integer items = 0;
    for (; text.size() < longest_text && lua_rawgeti(L, index, items + 1) != LUA_TNIL; lua_pop(L, 1), ++items)
        add(show(L, lua_gettop(L), depth + 1));

    std::map<std::string, std::string> fields;
    lua_pushnil(L);
    for (std::size_t size = text.size(); size < longest_text && lua_next(L, index); lua_pop(L, 1)) {
        const int key = lua_gettop(L) - 1;
        if (lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 && lua_tointeger(L, key) <= items) continue;
        const std::string name = lua_type(L, key) == LUA_TSTRING
                                     ? std::string(view(L, key).substr(0, longest_text))
                                     : fmt("[{}]", show(L, key, deepest));
        size += name.size() + (fields[name] = show(L, key + 1, depth + 1)).size();
    }
    for (const auto& [name, value] : fields) add(fmt("{} = {}", name, value));
    return fmt("{{{}}}", text);
}

std::string show_userdata(lua_State* L, int index) {
    if (const VectorBox* vector = VectorBox::at(L, index)) return vector->type->show(vector->floats());
    const StackGuard guard(L);
    if (!lua_getmetatable(L, index) || lua_getfield(L, -1, "__name") != LUA_TSTRING) return "userdata";
    return std::string(view(L, -1));
}

std::string show(lua_State* L, int index, int depth) {
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return lua_toboolean(L, index) ? "true" : "false";
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? fmt("{}", lua_tointeger(L, index))
                                       : fmt("{:.6g}", lua_tonumber(L, index));
    case LUA_TSTRING: {
        const std::string_view text = view(L, index).substr(0, longest_text);
        return depth == 0 ? std::string(text) : quoted_word(text);
    }
    case LUA_TTABLE: return show_table(L, index, depth);
    case LUA_TUSERDATA: return show_userdata(L, index);
    default: return luaL_typename(L, index);
    }
}

Inspector::Watched watched(lua_State* L) {
    Inspector::Watched all;
    const StackGuard guard(L);
    if (!lua_checkstack(L, LUA_MINSTACK)) return all;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &watched_key);
    lua_pushnil(L);
    for (int seen = 0; seen < most_looked_at && lua_next(L, -2); lua_pop(L, 1), ++seen)
        all.emplace(view(L, -2).substr(0, longest_text), show(L, lua_gettop(L), 0));
    return all;
}

} // namespace

Watches::Watches(Vm& vm) : vm_(vm) {
    lua_newtable(vm.state());
    lua_rawsetp(vm.state(), LUA_REGISTRYINDEX, &watched_key);
    vm.engine().inspector().watched = [&vm] { return watched(vm.state()); };
}

Watches::~Watches() {
    vm_.engine().inspector().watched = nullptr;
}

int Watches::watch(lua_State* L) {
    argument<std::string_view>(L, 1);
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &watched_key);
    lua_insert(L, 1);
    lua_rawset(L, 1);
    return 0;
}

} // namespace molt::lua
