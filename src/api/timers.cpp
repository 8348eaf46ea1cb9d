#include "api/timers.h"

namespace molt::api {

Handle<world::Timer> start_timer(Engine& engine, double seconds, bool repeats, std::function<void()> call,
                                 std::optional<TimerOptions> options) {
    if (repeats && seconds < world::Timer::shortest_period)
        fail("seconds must be at least {}, not {}", world::Timer::shortest_period, seconds);
    const world::SceneId scene =
        options && options->persistent ? world::no_scene : engine.stage().scenes.owner();
    return engine.stage().timers->start(
        {{scene}, not_negative("seconds", seconds), repeats, std::move(call)});
}

void set_seconds(world::Lifetime& lifetime, std::optional<double> seconds) {
    if (seconds) not_negative("seconds", *seconds);
    lifetime.seconds = seconds;
    lifetime.age = {};
}

Handle<world::Lifetime> make_lifetime(Engine& engine, const LifetimeOptions& options) {
    if (!options.seconds && !options.bounds) fail("a Lifetime needs seconds, bounds or both");
    world::Lifetime lifetime;
    set_seconds(lifetime, options.seconds);
    lifetime.bounds = checked(options.bounds);
    return engine.stage().lifetimes->make(lifetime);
}

} // namespace molt::api
