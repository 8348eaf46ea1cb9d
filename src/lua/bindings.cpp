#include "api/api.h"
#include "core/suggest.h"
#include "lua/binder.h"
#include "lua/tasks.h"

namespace molt::lua {
namespace {

/// The upvalue of __index and __newindex after the class's name. A method is a function in it, and a
/// property is a pointer to a `Property`, so that either takes one look-up.
constexpr int members = lua_upvalueindex(2);

/// By `api::Operator`.
constexpr std::array<const char*, 7> metamethods{"__add", "__sub", "__mul",     "__div",
                                                 "__unm", "__eq",  "__tostring"};

constexpr std::array<std::string_view, 4> component_names{"x", "y", "z", "w"};

const Property& property_on_top(lua_State* L) {
    return *static_cast<const Property*>(lua_touserdata(L, -1));
}

[[noreturn]] void unknown_member(lua_State* L) {
    std::vector<std::string_view> names;
    for (lua_pushnil(L); lua_next(L, members); lua_pop(L, 1)) names.push_back(view(L, -2));
    std::ranges::sort(names);
    if (lua_type(L, 2) != LUA_TSTRING) fail("a field's name must be a string, not {}", describe(L, 2));
    fail("there is no field \"{}\"{}", view(L, 2), suggestion(view(L, 2), names));
}

[[noreturn]] void bad_use_of_property(lua_State* L, const BadArgument& bad) {
    if (bad.position == 1) fail("the object {}, so it has no {}", bad.problem, view(L, 2));
    fail("{} {}", view(L, 2), bad.problem);
}

int index_object(lua_State* L) {
    lua_pushvalue(L, 2);
    const int found = lua_rawget(L, members);
    if (found == LUA_TFUNCTION) return 1;
    return guarded(L, [&] {
        try {
            if (found == LUA_TLIGHTUSERDATA) return property_on_top(L).get(L);
        } catch (const BadArgument& bad) {
            bad_use_of_property(L, bad);
        }
        // Libraries probe for fields such as __index and _class, and expect nil.
        if (lua_type(L, 2) == LUA_TSTRING && !view(L, 2).starts_with('_')) unknown_member(L);
        return 1;
    });
}

int assign_to_object(lua_State* L) {
    return guarded(L, [L] {
        lua_pushvalue(L, 2);
        const int found = lua_rawget(L, members);
        if (found == LUA_TNIL) unknown_member(L);
        const auto set = found == LUA_TLIGHTUSERDATA ? property_on_top(L).set : nullptr;
        if (!set) fail("\"{}\" can't be set", view(L, 2));
        try {
            set(L);
        } catch (const BadArgument& bad) {
            bad_use_of_property(L, bad);
        }
        return 0;
    });
}

int assign_to_vector(lua_State* L) {
    return guarded(L, [L]() -> int {
        const VectorBox* box = VectorBox::at(L, 1);
        if (!box || box->type >= quat_type)
            fail("it never changes; make a new one, and assign that in its place");
        const std::string_view assigned = lua_type(L, 2) == LUA_TSTRING ? view(L, 2) : "";
        std::string parts;
        for (const std::string_view part : std::span(component_names).first(box->type->size))
            parts += fmt("{}{}{}", parts.empty() ? "" : ", ", part == assigned ? "" : "v.", part);
        fail("it never changes; make a new one, as in v = {}({})", box->type->maker, parts);
    });
}

/// Pushes a new metatable.
void make_class(lua_State* L, std::string_view name, Exists exists, lua_CFunction release) {
    lua_newtable(L);
    lua_newtable(L);
    for (const auto& [event, function] : {std::pair{"__index", &index_object},
                                          {"__newindex", exists ? assign_to_object : assign_to_vector}}) {
        push(L, name);
        lua_pushvalue(L, -2);
        lua_pushcclosure(L, function, 2);
        lua_setfield(L, -3, event);
    }
    lua_pop(L, 1);
    for (const char* field : {"__name", "__metatable"}) {
        push(L, name);
        lua_setfield(L, -2, field);
    }
    if (exists) keep_boxes_in_metatable(L, exists);
    if (!release) return;
    lua_pushcfunction(L, release);
    lua_setfield(L, -2, "__gc");
}

} // namespace

void begin_wait(lua_State* L) {
    static_cast<Tasks*>(lua_touserdata(L, lua_upvalueindex(2)))->begin_wait(L, 1);
}

int unfit_operands(lua_State* L, api::Operator which) {
    if (which != api::Operator::Equal)
        fail("can't take {} and {}. {}", describe(L, 1), describe(L, 2), view(L, lua_upvalueindex(2)));
    lua_pushboolean(L, 0);
    return 1;
}

Binder::Binder(Vm& vm, Tasks& tasks, const Provide& provide)
    : L(vm.state()), tasks_(tasks), provide_(provide), root_(lua_gettop(L) + 1) {
    lua_newtable(L);
    lua_pushvalue(L, root_);
    lua_setglobal(L, "molt");
}

void Binder::module(std::string_view name, std::string_view) {
    lua_settop(L, root_);
    lua_pushnil(L);
    if (name.empty())
        lua_pushvalue(L, root_);
    else
        luaL_getsubtable(L, root_, std::string(name).c_str());
    prefix_ = fmt("{}.", name.empty() ? "molt" : name);
}

void Binder::open_class(const void* tag, std::string_view name, Exists exists, lua_CFunction release) {
    lua_settop(L, root_);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, tag) == LUA_TNIL) {
        lua_pop(L, 1);
        make_class(L, name, exists, release);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, tag);
    }
    lua_getfield(L, -1, "__index");
    lua_getupvalue(L, -1, 2);
    lua_remove(L, -2);
    prefix_ = fmt("{}:", name);
}

void Binder::add(std::string_view signature, lua_CFunction function) {
    push(L, api::Names(signature).call);
    push(L, prefix_ + std::string(signature));
    lua_pushcclosure(L, function, 1);
    lua_rawset(L, -3);
}

void Binder::add_wait(std::string_view signature, lua_CFunction function) {
    push(L, api::Names(signature).call);
    push(L, prefix_ + std::string(signature));
    lua_pushlightuserdata(L, &tasks_);
    lua_pushinteger(L, lua_isnil(L, root_ + 1) ? 0 : 1);
    lua_pushcclosure(L, function, 3);
    lua_rawset(L, -3);
}

void Binder::add_property(std::string_view name, const Property& property) {
    push(L, name);
    lua_pushlightuserdata(L, const_cast<Property*>(&property));
    lua_rawset(L, -3);
}

void Binder::add_operator(api::Operator which, std::string_view doc, lua_CFunction function) {
    push(L, fmt("{} {}", prefix_.substr(0, prefix_.size() - 1), api::symbol(which)));
    push(L, doc);
    lua_pushcclosure(L, function, 2);
    lua_setfield(L, root_ + 1, metamethods.at(static_cast<std::size_t>(which)));
}

void bind_api(Vm& vm, Tasks& tasks, const Provide& provide) {
    const StackGuard guard(vm.state());
    Binder binder(vm, tasks, provide);
    api::declare_all(binder);
}

} // namespace molt::lua
