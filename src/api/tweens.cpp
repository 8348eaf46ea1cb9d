#include "api/tweens.h"

namespace molt::api {
namespace {

double plays_of(std::variant<int, bool> repeats) {
    if (const bool* for_ever = std::get_if<bool>(&repeats)) return *for_ever ? HUGE_VAL : 1;
    return not_negative("repeats", std::get<int>(repeats)) + 1;
}

/// By name, since a table's own order isn't to be relied on.
std::vector<world::Track> tracks_of(const Kept& target, Value ends) {
    std::vector<std::pair<std::string, world::Track::End>> given;
    if (ends.kind() == Value::Kind::Record)
        ends.each_field([&](std::string_view name, Value end) { given.emplace_back(name, end); });
    if (given.empty())
        fail("values must be a table of fields and where they end, such as {{ x = 10 }}, not {}",
             ends.kind() == Value::Kind::Record ? "an empty one" : ends.describe());
    std::ranges::sort(given, {}, [](const auto& each) -> const std::string& { return each.first; });

    std::vector<world::Track> tracks;
    tracks.reserve(given.size());
    for (const auto& [name, end] : given) tracks.emplace_back(name, end, target);
    return tracks;
}

} // namespace

Handle<world::Tween> start_tween(Engine& engine, std::shared_ptr<Kept> target, double seconds, Value ends,
                                 TweenOptions options) {
    world::Tween tween;
    tween.scene = options.persistent ? world::no_scene : engine.stage().scenes.owner();
    tween.seconds = not_negative("seconds", seconds);
    tween.delay = not_negative("delay", options.delay);
    tween.plays = plays_of(options.repeats);
    if (tween.plays > 1 && seconds < world::Timer::shortest_period)
        fail("seconds must be at least {} for a tween that repeats, not {}", world::Timer::shortest_period,
             seconds);
    tween.yoyo = options.yoyo;
    tween.easing = options.easing;
    tween.on_finish = std::move(options.on_finish);
    tween.tracks = tracks_of(*target, ends);
    tween.target = std::move(target);
    return engine.stage().tweens->start(std::move(tween));
}

} // namespace molt::api
