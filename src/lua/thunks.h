#pragma once

// The C functions that declarations become, each with its checks and its body compiled in.

#include "lua/arguments.h"

namespace molt::lua {

template <class Body>
using Parameters = api::Signature<Body>::Parameters;
template <class Body, std::size_t index>
using Parameter = std::tuple_element_t<index, Parameters<Body>>;
template <class Body>
using Indices = std::make_index_sequence<std::tuple_size_v<Parameters<Body>>>;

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

template <std::size_t index, class T>
struct Held {
    T value;
};

/// Unlike a tuple's items, these are made in place.
template <class... Each>
struct Arguments : Each... {};

/// Reads the first `count` values of the stack as the body's arguments, and returns what it does.
template <class Body, std::size_t... index>
[[gnu::always_inline]] inline decltype(auto) invoke(lua_State* L, int count, std::index_sequence<index...>) {
    constexpr int expected = sizeof...(index);
    if constexpr (((keeps<Parameter<Body, index>> && index + 1 < expected) || ...)) {
        if (count < expected) { // or what is kept would be taken for a missing argument
            lua_settop(L, expected);
            make_room(L);
        }
    }
    // The braces make the first bad argument the one that is reported.
    [[maybe_unused]] Arguments<Held<index, Parameter<Body, index>>...> arguments{
        {argument<Parameter<Body, index>>(L, index + 1, count)}...};
    refuse_extra_arguments(L, expected, count);
    // A result that refers to an argument must be copied before that goes.
    using Result = std::remove_cvref_t<typename api::Signature<Body>::Result>;
    return static_cast<Result>(
        Body()(Vm::of(L).engine(), static_cast<Held<index, Parameter<Body, index>>&>(arguments).value...));
}

template <class Body>
[[gnu::always_inline]] inline int invoke_and_push(lua_State* L, int count) {
    if constexpr (std::is_void_v<typename api::Signature<Body>::Result>) {
        invoke<Body>(L, count, Indices<Body>());
        return 0;
    } else {
        return push_results(L, invoke<Body>(L, count, Indices<Body>()));
    }
}

template <class Body, api::Effect effect>
int call_thunk(lua_State* L) {
    return guarded(L, [L] {
        if constexpr (effect == api::Effect::Acts) refuse_at_top_level(Vm::of(L).engine());
        return invoke_and_push<Body>(L, layout::top(L));
    });
}

/// Readies the running task to sleep until the next step, or throws if it can't.
void begin_wait(lua_State* L);

/// Its upvalues are the signature, the `Tasks`, and how many of its arguments it returns.
template <class Body>
int wait_step(lua_State* L, int, lua_KContext arguments) {
    const int count = static_cast<int>(arguments);
    const int over = guarded(L, [&] {
        lua_settop(L, count);
        if (invoke<Body>(L, count, Indices<Body>())) return 1;
        begin_wait(L);
        return 0;
    });
    if (!over) return lua_yieldk(L, 0, arguments, wait_step<Body>);
    lua_settop(L, static_cast<int>(lua_tointeger(L, lua_upvalueindex(3))));
    return lua_gettop(L);
}

template <class Body>
int wait_thunk(lua_State* L) {
    return wait_step<Body>(L, LUA_OK, lua_gettop(L));
}

template <class Start, class Body>
int start_wait_thunk(lua_State* L) {
    guarded(L, [L] {
        refuse_at_top_level(Vm::of(L).engine());
        const std::int64_t start = invoke<Start>(L, lua_gettop(L), Indices<Start>());
        lua_settop(L, 0);
        return push_results(L, start);
    });
    return wait_thunk<Body>(L);
}

/// These run within __index and __newindex, on their stacks: the object, the name, and any new value.
struct Property {
    int (*get)(lua_State* L) = nullptr;
    void (*set)(lua_State* L) = nullptr;
};

template <class Getter>
int get_property(lua_State* L) {
    return push_results(L, Getter()(Vm::of(L).engine(), argument<Parameter<Getter, 0>>(L, 1, 1)));
}

template <class Setter>
void set_property(lua_State* L) {
    Engine& engine = Vm::of(L).engine();
    refuse_at_top_level(engine);
    auto object = argument<Parameter<Setter, 0>>(L, 1, 3);
    auto value = argument<Parameter<Setter, 1>>(L, 3, 3);
    Setter()(engine, object, value);
}

template <class Getter>
inline constexpr Property read_only{get_property<Getter>};
template <class Getter, class Setter>
inline constexpr Property writable{get_property<Getter>, set_property<Setter>};

template <class Body, std::size_t... index>
bool operands_fit(lua_State* L, const std::array<int, 2>& types, std::index_sequence<index...>) {
    return ((Convert<Parameter<Body, index>>::fit(L, index + 1, types[index]) != Fit::No) && ...);
}

/// What an operator gives when none of its bodies takes the operands. Its second upvalue is its doc.
int unfit_operands(lua_State* L, api::Operator which);

template <api::Operator which, class... Bodies>
int operator_thunk(lua_State* L) {
    return guarded(L, [L] {
        const std::array<int, 2> types{lua_type(L, 1), lua_type(L, 2)};
        const bool done = ((operands_fit<Bodies>(L, types, Indices<Bodies>()) &&
                            invoke_and_push<Bodies>(L, Indices<Bodies>::size()) > 0) ||
                           ...);
        return done ? 1 : unfit_operands(L, which);
    });
}

template <class T>
int release_object(lua_State* L) {
    ObjectBox* box = ObjectBox::at(L, 1, &class_tag<T>);
    if (!box) return 0;
    Engine& engine = Vm::of(L).engine();
    if (T* object = api::Class<T>::find(engine, box->as<T>())) {
        --object->holds;
        if constexpr (requires { &api::Class<T>::released; }) api::Class<T>::released(engine, box->as<T>());
    }
    box->handle = {};
    return 0;
}

template <class T>
bool object_exists(lua_State* L, Handle<void> handle) {
    return api::Class<T>::find(Vm::of(L).engine(), {handle.index, handle.generation}) != nullptr;
}

} // namespace molt::lua
