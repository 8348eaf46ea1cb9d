#include "lua/bindings.h"

#include "api/api.h"
#include "core/suggest.h"
#include "lua/arguments.h"

namespace molt::lua {
namespace {

using api::Effect;

template <class T>
int push_results(lua_State* L, const T& result) {
    push_value(L, result);
    return 1;
}

template <class... T>
int push_results(lua_State* L, const std::tuple<T...>& results) {
    std::apply([&](const T&... each) { (push_value(L, each), ...); }, results);
    return sizeof...(T);
}

template <class Body, class... Parameters, std::size_t... index>
int invoke(lua_State* L, Engine& engine, std::type_identity<std::tuple<Parameters...>>,
           std::index_sequence<index...>) {
    const int count = lua_gettop(L);
    // The braces make the first bad argument the one that is reported.
    [[maybe_unused]] std::tuple<Parameters...> arguments{argument<Parameters>(L, index + 1, count)...};
    refuse_extra_arguments(L, sizeof...(Parameters), count);
    if constexpr (std::is_void_v<typename api::Signature<Body>::Result>) {
        Body()(engine, std::get<index>(arguments)...);
        return 0;
    } else {
        return push_results(L, Body()(engine, std::get<index>(arguments)...));
    }
}

/// The C function for one declaration, with its checks and its body compiled in.
template <class Body, Effect effect>
int thunk(lua_State* L) {
    return guarded(L, [L] {
        using Parameters = api::Signature<Body>::Parameters;
        Engine& engine = Vm::of(L).engine();
        if constexpr (effect == Effect::Acts) refuse_at_top_level(engine);
        return invoke<Body>(L, engine, std::type_identity<Parameters>(),
                            std::make_index_sequence<std::tuple_size_v<Parameters>>());
    });
}

// An object's __index has these upvalues after its signature.
constexpr int methods = lua_upvalueindex(2), properties = lua_upvalueindex(3);

[[noreturn]] void unknown_member(lua_State* L, std::string_view name) {
    std::vector<std::string_view> names;
    for (const int table : {methods, properties})
        for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) names.push_back(view(L, -2));
    std::ranges::sort(names);
    fail("there is no field \"{}\"{}", name, suggestion(name, names));
}

int index_object(lua_State* L) {
    return guarded(L, [L] {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, methods) != LUA_TNIL) return 1;
        lua_pushvalue(L, 2);
        if (lua_rawget(L, properties) != LUA_TNIL) {
            const lua_CFunction getter = lua_tocfunction(L, -1);
            lua_settop(L, 1);
            return getter(L);
        }
        // Libraries probe for fields such as __index and _class, and expect nil.
        if (lua_type(L, 2) == LUA_TSTRING && !view(L, 2).starts_with('_')) unknown_member(L, view(L, 2));
        return 1;
    });
}

int refuse_assignment(lua_State* L) {
    return guarded(L, []() -> int { fail("its fields can't be set"); });
}

template <class T>
int release_object(lua_State* L) {
    Boxed<T>* box = Boxed<T>::at(L, 1);
    T* object = box ? api::Class<T>::find(Vm::of(L).engine(), std::exchange(box->handle, {})) : nullptr;
    if (object) --object->holds;
    return 0;
}

/// The visitor that turns declarations into Lua functions. It works on three slots of the stack.
class Binder {
public:
    Binder(Vm& vm, const Provide& provide) : L(vm.state()), provide_(provide), root_(lua_gettop(L) + 1) {
        lua_newtable(L);
        lua_pushvalue(L, root_);
        lua_setglobal(L, "molt");
    }

    void module(std::string_view name, std::string_view) {
        lua_settop(L, root_);
        lua_pushnil(L); // a module has no properties
        lua_pushvalue(L, root_);
        prefix_ = fmt("{}.", name.empty() ? "molt" : name);
        if (name.empty()) return;
        luaL_getsubtable(L, -1, std::string(name).c_str());
        lua_remove(L, -2);
    }

    template <class T>
    void methods_of() {
        lua_settop(L, root_);
        make_class(api::Class<T>::name, release_object<T>);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &api::Class<T>::name);
        push_weak_table();
        lua_rawsetp(L, LUA_REGISTRYINDEX, &Boxed<T>::boxes_key);
    }

    template <class Body>
    void reads(std::string_view signature, std::string_view, Body) {
        add(signature, thunk<Body, Effect::Reads>);
    }
    template <class Body>
    void declares(std::string_view signature, std::string_view, Body) {
        add(signature, thunk<Body, Effect::Declares>);
    }
    template <class Body>
    void acts(std::string_view signature, std::string_view, Body) {
        add(signature, thunk<Body, Effect::Acts>);
    }
    template <class Body>
    void property(std::string_view name, std::string_view, Body) {
        push(L, name);
        lua_pushcclosure(L, thunk<Body, Effect::Reads>, 0); // it runs within __index, and shares its upvalues
        lua_rawset(L, root_ + 1);
    }
    void constant(std::string_view name, std::string_view, auto body) {
        push(L, name);
        push_value(L, body(Vm::of(L).engine()));
        lua_rawset(L, -3);
    }
    template <class F>
    void provided(Effect, std::string_view signature, std::string_view) {
        provide_(L, prefix_ + std::string(signature));
    }
    template <class F>
    void callback(std::string_view, std::string_view) {}

private:
    void add(std::string_view signature, lua_CFunction function) {
        push(L, api::Names(signature).call);
        push(L, prefix_ + std::string(signature));
        lua_pushcclosure(L, function, 1);
        lua_rawset(L, -3);
    }

    /// Pushes the class's properties, its methods and its metatable.
    void make_class(std::string_view name, lua_CFunction release) {
        prefix_ = fmt("{}:", name);
        lua_newtable(L);
        lua_newtable(L);
        lua_newtable(L);
        push(L, name);
        lua_pushvalue(L, root_ + 2);
        lua_pushvalue(L, root_ + 1);
        lua_pushcclosure(L, index_object, 3);
        lua_setfield(L, -2, "__index");
        push(L, name);
        lua_pushcclosure(L, refuse_assignment, 1);
        lua_setfield(L, -2, "__newindex");
        lua_pushcfunction(L, release);
        lua_setfield(L, -2, "__gc");
        for (const char* field : {"__name", "__metatable"}) {
            push(L, name);
            lua_setfield(L, -2, field);
        }
    }

    void push_weak_table() {
        lua_newtable(L);
        lua_newtable(L);
        push(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }

    lua_State* L;
    const Provide& provide_;
    int root_; ///< The table molt. Above it lie the properties and the functions being filled in.
    std::string prefix_;
};

} // namespace

void bind_api(Vm& vm, const Provide& provide) {
    const StackGuard guard(vm.state());
    Binder binder(vm, provide);
    api::declare_all(binder);
}

} // namespace molt::lua
