#pragma once

// What the declarations of all components share.

#include "core/api.h"
#include "runtime/engine.h"
#include "world/stage.h"

namespace molt::api {

template <>
struct Class<world::Actor> {
    static constexpr std::string_view name = "Actor",
                                      doc = "A thing in the 2D world, made of components. Its scene owns it.";
    static world::Actor* find(Engine& engine, Handle<world::Actor> handle) {
        return engine.stage().actors.find(handle);
    }
};

/// A base for a component's `Class`. `system` is its store's member of the stage.
template <class T, auto system>
struct ComponentClass {
    static auto& store(Engine& engine) { return *(engine.stage().*system); }
    static T* find(Engine& engine, Handle<T> handle) { return store(engine).find(handle); }
    static void released(Engine& engine, Handle<T> handle) {
        if (const T& component = *find(engine, handle); component.loose() && component.holds == 0)
            store(engine).free(handle.index);
    }
};

/// Opens a component's class, with what all of them have.
template <class T>
void declare_component(auto& api) {
    api.template methods_of<T>();
    api.property("actor", "The actor that it has been added to.",
                 [](Engine& e, Ref<T> self) { return e.stage().actors.handle(self->actor); });
}

// These return the value, or throw with its name.
double above_zero(std::string_view name, double value);
double not_negative(std::string_view name, double value);
double from_0_to_1(std::string_view name, double value);

} // namespace molt::api
