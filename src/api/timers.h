#pragma once

// Timers and the Lifetime component.

#include "api/components.h"
#include "api/spaces.h"
#include "world/time/lifetimes.h"
#include "world/time/timers.h"

namespace molt::api {

template <>
struct Class<world::Timer> {
    static constexpr std::string_view name = "Timer", doc = "Calls a function later. Its scene owns it.";
    static world::Timer* find(Engine& engine, Handle<world::Timer> handle) {
        return engine.stage().timers->find(handle);
    }
};

struct TimerOptions {
    bool persistent = false;
};

template <>
struct Record<TimerOptions> {
    static constexpr std::string_view name = "TimerOptions", doc = "How a timer runs.";
    static void fields(auto&& field) {
        field("persistent", &TimerOptions::persistent, "Makes it outlast every scene.");
    }
};

template <>
struct Class<world::Lifetime> : ComponentClass<world::Lifetime, &world::Stage::lifetimes> {
    static constexpr std::string_view name = "Lifetime",
                                      doc = "Disposes its actor after a time, or when it leaves a rectangle.";
};

struct LifetimeOptions {
    std::optional<double> seconds;
    std::optional<world::Region> bounds;
};

template <>
struct Record<LifetimeOptions> {
    static constexpr std::string_view name = "LifetimeOptions",
                                      doc = "What ends an actor: either, or whichever comes first.";
    static void fields(auto&& field) {
        field("seconds", &LifetimeOptions::seconds, "Counted while the actor is enabled.");
        field("bounds", &LifetimeOptions::bounds, "The actor goes when its position is outside it.");
    }
};

[[nodiscard]] Handle<world::Timer> start_timer(Engine& engine, double seconds, bool repeats,
                                               std::function<void()> call,
                                               std::optional<TimerOptions> options);
[[nodiscard]] Handle<world::Lifetime> make_lifetime(Engine& engine, const LifetimeOptions& options);
/// Starts its count afresh.
void set_seconds(world::Lifetime& lifetime, std::optional<double> seconds);

/// Opens the class of a timer or a tween, with what both have.
template <class T>
void declare_scheduled(auto& api) {
    api.template methods_of<T>();
    api.acts("cancel(self)", "Ends it now, with no callback. If it is over already, this does nothing.",
             [](Engine& e, Handle<T> self) {
                 if (T* item = Class<T>::find(e, self)) item->over = true;
             });
    api.property("active", "False once it has finished, been cancelled, or gone with its scene.",
                 [](Engine& e, Handle<T> self) { return Class<T>::find(e, self) != nullptr; });
}

void declare_lifetime(auto& api) {
    using Self = Ref<world::Lifetime>;

    api.module("world");
    api.acts("Lifetime(options) -> lifetime", "A new Lifetime, to add to an actor.",
             [](Engine& e, const LifetimeOptions& options) { return make_lifetime(e, options); });

    declare_component<world::Lifetime>(api);
    api.property(
        "seconds", "How long it has left, or nil for no limit.",
        [](Engine&, Self self) {
            return self->seconds ? std::optional(Number{std::max(0.0, *self->seconds - self->age.seconds())})
                                 : std::nullopt;
        },
        [](Engine&, Self self, std::optional<double> seconds) { set_seconds(*self, seconds); });
    api.property(
        "bounds", "The actor goes when its position is outside it. Nil for none.",
        [](Engine&, Self self) { return copy_of(self->bounds); },
        [](Engine&, Self self, std::optional<world::Region> bounds) { self->bounds = checked(bounds); });
}

void declare_timers(auto& api) {
    api.module("world");
    api.acts("after(seconds, fn, options) -> timer", "Calls `fn` once, after that much game time.",
             [](Engine& e, double seconds, const std::function<void()>& fn,
                std::optional<TimerOptions> options) { return start_timer(e, seconds, false, fn, options); });
    api.acts("every(seconds, fn, options) -> timer", "Calls `fn` each time that much game time has passed.",
             [](Engine& e, double seconds, const std::function<void()>& fn,
                std::optional<TimerOptions> options) { return start_timer(e, seconds, true, fn, options); });

    declare_scheduled<world::Timer>(api);
    api.property("remaining", "The seconds until its next call; 0 once it is over.",
                 [](Engine& e, Handle<world::Timer> self) {
                     const world::Timer* timer = e.stage().timers->find(self);
                     return Number{timer ? std::max(0.0, timer->due() - timer->age.seconds()) : 0};
                 });
    declare_lifetime(api);
}

} // namespace molt::api
