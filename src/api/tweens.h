#pragma once

#include "api/timers.h"
#include "world/time/tweens.h"

namespace molt::api {

template <>
struct Class<world::Tween> {
    static constexpr std::string_view name = "Tween",
                                      doc = "Moves fields to new values over time. Its scene owns it.";
    static world::Tween* find(Engine& engine, Handle<world::Tween> handle) {
        return engine.stage().tweens->find(handle);
    }
};

template <>
struct Enum<world::Easing> {
    static constexpr std::string_view
        name = "Easing",
        doc = "The pace of a change. An \"in\" starts gently, and an \"out\" ends gently.";
    static constexpr auto values = world::easing_names;
};

struct TweenOptions {
    world::Easing easing = world::Easing::Linear;
    double delay = 0;
    std::variant<int, bool> repeats = 0;
    bool yoyo = false, persistent = false;
    std::function<void()> on_finish;
};

template <>
struct Record<TweenOptions> {
    static constexpr std::string_view name = "TweenOptions", doc = "How a tween runs.";
    static void fields(auto&& field) {
        field("easing", &TweenOptions::easing, "\"linear\" by default.");
        field("delay", &TweenOptions::delay, "Seconds before it starts, and reads its start values.");
        field("repeats", &TweenOptions::repeats, "How many more times it plays; true for ever.");
        field("yoyo", &TweenOptions::yoyo, "Each play goes there and back, taking `seconds` each way.");
        field("on_finish", &TweenOptions::on_finish, "Called if it plays to its end.");
        field("persistent", &TweenOptions::persistent, "Makes it outlast every scene.");
    }
};

[[nodiscard]] Handle<world::Tween> start_tween(Engine& engine, std::shared_ptr<Kept> target, double seconds,
                                               Value ends, TweenOptions options);

void declare_tweens(auto& api) {
    api.module("math");
    api.reads("ease(easing, t) -> eased", "An easing's value at `t`, which is clamped to 0 to 1.",
              [](Engine&, world::Easing easing, double t) { return Number{world::ease(easing, t)}; });

    api.module("world");
    api.acts("tween(target, seconds, values, options) -> tween",
             "Moves fields of a component, camera, node or table to `values`: numbers, colours, vectors or "
             "quaternions. It takes them over from any earlier tween.",
             [](Engine& e, const std::shared_ptr<Kept>& target, double seconds, Value values,
                const std::optional<TweenOptions>& options) {
                 return start_tween(e, target, seconds, values, options.value_or(TweenOptions()));
             });

    declare_scheduled<world::Tween>(api);
    api.waits("wait(self) -> self", "Suspends the running task until it is over, for whatever reason.",
              [](Engine& e, Handle<world::Tween> self) { return !e.stage().tweens->find(self); });
}

} // namespace molt::api
