#include "lua/watches.h"

#include "lua/arguments.h"
#include "runtime/inspector/inspector.h"
#include "runtime/journal/words.h"

#include <map>

namespace molt::lua {
namespace {

/// In bytes; more than the panel has room for.
constexpr std::size_t longest_text = 400;
constexpr int deepest = 2;
constexpr std::size_t most_fields = 64, most_names = 1000;

/// By which the registry has two tables, both by name: the values, and the frame in which each was last
/// given. That is negated by an edit in the same frame.
constexpr char values_key = 'v', frames_key = 'f';

std::string show(lua_State* L, int index, int depth);

std::string show_table(lua_State* L, int index, int depth) {
    if (depth == deepest) return "{…}";
    const StackGuard guard(L);
    std::string text;
    const auto add = [&](std::string_view part) { text.append(text.empty() ? "" : ", ").append(part); };
    lua_Integer items = 0;
    for (; lua_rawgeti(L, index, items + 1) != LUA_TNIL; lua_pop(L, 1), ++items) {
        if (text.size() > longest_text) return fmt("{{{}, …}}", text);
        add(show(L, lua_gettop(L), depth + 1));
    }

    std::multimap<std::string, std::string> fields;
    bool more = false;
    for (lua_pushnil(L); !more && lua_next(L, index); lua_pop(L, 1)) {
        const int key = lua_gettop(L) - 1;
        if (lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 && lua_tointeger(L, key) <= items) continue;
        if (lua_isfunction(L, key + 1)) continue; // methods would crowd out the state
        more = fields.size() == most_fields;
        if (more) continue;
        fields.emplace(lua_type(L, key) == LUA_TSTRING ? std::string(view(L, key).substr(0, longest_text))
                                                       : fmt("[{}]", show(L, key, deepest)),
                       show(L, key + 1, depth + 1));
    }
    for (const auto& [name, value] : fields) {
        if (text.size() > longest_text) return fmt("{{{}, …}}", text);
        add(fmt("{}\u00a0=\u00a0{}", name, value)); // no-break spaces
    }
    return fmt("{{{}{}}}", text, more ? ", …" : "");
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

Inspector::Watched watched(lua_State* L, std::int64_t frame) {
    Inspector::Watched all;
    const StackGuard guard(L);
    if (!lua_checkstack(L, LUA_MINSTACK)) return all;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &frames_key);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &values_key);
    const int values = lua_gettop(L), frames = values - 1, name = values + 1, value = values + 2;
    for (lua_pushnil(L); all.size() < most_names && lua_next(L, values); lua_settop(L, name)) {
        lua_pushvalue(L, name);
        lua_rawget(L, frames);
        if (const lua_Integer given = lua_tointeger(L, -1); given < 0 && -given < frame) continue;
        all.emplace(view(L, name).substr(0, longest_text), show(L, value, 0));
    }
    return all;
}

/// Pops a name and a value, which is on top.
void set_watch(lua_State* L, std::int64_t frame) {
    const int value = lua_gettop(L), name = value - 1;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &frames_key);
    lua_pushvalue(L, name);
    lua_isnil(L, value) ? lua_pushnil(L) : lua_pushinteger(L, frame);
    lua_rawset(L, -3);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &values_key);
    lua_pushvalue(L, name);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
    lua_pop(L, 4);
}

} // namespace

Watches::Watches(Vm& vm) : vm_(vm) {
    for (const char* key : {&values_key, &frames_key}) {
        lua_newtable(vm.state());
        lua_rawsetp(vm.state(), LUA_REGISTRYINDEX, key);
    }
    vm.engine().inspector().watched = [&vm] { return watched(vm.state(), vm.engine().now().frame); };
}

Watches::~Watches() {
    vm_.engine().inspector().watched = nullptr;
}

int Watches::watch(lua_State* L) {
    const auto name = argument<std::string_view>(L, 1);
    refuse_extra_arguments(L, 2, lua_gettop(L));
    lua_settop(L, 2);
    const bool declared = vm_.engine().top_level().running();
    if (declared) declare(L, std::string(name));
    set_watch(L, declared ? 0 : vm_.engine().now().frame);
    return 0;
}

void Watches::declare(lua_State* L, const std::string& name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &values_key);
    raw_field(L, -1, name);
    const auto before = std::make_shared<Anchor>(L);
    lua_pop(L, 1);
    const auto setter = [&](const std::shared_ptr<Anchor>& value) {
        return [main = vm_.state(), name, value] {
            push(main, name);
            value ? value->push(main) : lua_pushnil(main);
            set_watch(main, 0);
        };
    };
    TopLevel& top_level = vm_.engine().top_level();
    top_level.on_undo(setter(before));
    static_cast<void>(top_level.repeats("watch " + name, 1, setter(nullptr)));
}

void Watches::edited() {
    lua_State* L = vm_.state();
    const StackGuard guard(L);
    const std::int64_t frame = vm_.engine().now().frame;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &frames_key);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_tointeger(L, -1) != frame) continue;
        lua_pushvalue(L, -2);
        lua_pushinteger(L, -frame);
        lua_rawset(L, -5);
    }
}

} // namespace molt::lua
