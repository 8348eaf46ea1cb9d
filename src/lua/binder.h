#pragma once

#include "lua/bindings.h"
#include "lua/thunks.h"

namespace molt::lua {

/// The visitor that turns declarations into Lua functions. Each file of bind/ compiles one header of api/
/// for it, so that an edit to that header rebuilds little else.
class Binder {
public:
    /// Leaves the table `molt` and its own work on the stack.
    Binder(Vm& vm, Tasks& tasks, const Provide& provide);

    void module(std::string_view name, std::string_view doc = {});

    template <class T>
    void methods_of() {
        if constexpr (IsVector<T>)
            open_class(Vector<T>::type, Vector<T>::type->name);
        else if constexpr (CountsHolds<T>)
            open_class(&class_tag<T>, api::Class<T>::name, object_exists<T>, release_object<T>);
        else
            open_class(&class_tag<T>, api::Class<T>::name, object_exists<T>);
    }

    template <class Body>
    void reads(std::string_view signature, std::string_view, Body) {
        add(signature, call_thunk<Body, api::Effect::Reads>);
    }
    template <class Body>
    void declares(std::string_view signature, std::string_view, Body) {
        add(signature, call_thunk<Body, api::Effect::Declares>);
    }
    template <class Body>
    void acts(std::string_view signature, std::string_view, Body) {
        add(signature, call_thunk<Body, api::Effect::Acts>);
    }
    template <class Body>
    void waits(std::string_view signature, std::string_view, Body) {
        add_wait(signature, wait_thunk<Body>);
    }
    template <class Start, class Body>
    void waits(std::string_view signature, std::string_view, Start, Body) {
        add_wait(signature, start_wait_thunk<Start, Body>);
    }
    template <class Getter>
    void property(std::string_view name, std::string_view, Getter) {
        add_property(name, read_only<Getter>);
    }
    template <class Getter, class Setter>
    void property(std::string_view name, std::string_view, Getter, Setter) {
        add_property(name, writable<Getter, Setter>);
    }
    template <api::Operator which, class... Bodies>
    void operation(std::string_view doc, Bodies...) {
        add_operator(which, doc, operator_thunk<which, Bodies...>);
    }
    void constant(std::string_view name, std::string_view, auto body) {
        push(L, name);
        push_value(L, body(Vm::of(L).engine()));
        lua_rawset(L, -3);
    }
    template <class F>
    void provided(api::Effect, std::string_view signature, std::string_view) {
        provide_(L, prefix_ + std::string(signature));
    }
    template <class F>
    void callback(std::string_view, std::string_view) {}

private:
    /// `exists` is null for a class of values.
    void open_class(const void* tag, std::string_view name, Exists exists = nullptr,
                    lua_CFunction release = nullptr);
    void add(std::string_view signature, lua_CFunction function);
    void add_wait(std::string_view signature, lua_CFunction function);
    void add_property(std::string_view name, const Property& property);
    void add_operator(api::Operator which, std::string_view doc, lua_CFunction function);

    lua_State* L;
    Tasks& tasks_;
    const Provide& provide_;
    int root_; ///< The table molt. Above it lie a class's metatable or nil, and the members being filled in.
    std::string prefix_;
};

} // namespace molt::lua
