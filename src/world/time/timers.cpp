#include "world/time/timers.h"

#include <queue>

namespace molt::world {

void Timers::step(double dt) {
    struct Call {
        double lateness = 0; ///< In whole microseconds, so that rounding doesn't part equals.
        std::size_t rank = 0;
        Timer* timer = nullptr;
    };
    const auto comes_after = [](const Call& a, const Call& b) {
        return a.lateness != b.lateness ? a.lateness < b.lateness : a.rank > b.rank;
    };
    std::priority_queue<Call, std::vector<Call>, decltype(comes_after)> calls;
    const auto queue_if_due = [&](Timer& timer, std::size_t rank) {
        if (timer.age.has_reached(timer.due()))
            calls.push({std::round((timer.age.seconds() - timer.due()) * 1e6), rank, &timer});
    };

    std::size_t seen = 0;
    advance(dt, [&](Timer& timer) { queue_if_due(timer, seen++); });
    while (!calls.empty()) {
        const auto [lateness, rank, timer] = calls.top();
        calls.pop();
        if (timer->over) continue;
        ++timer->calls;
        timer->over = !timer->repeats;
        queue_if_due(*timer, rank);
        const Scenes::Running running(stage.scenes, timer->scene);
        timer->call();
    }
}

} // namespace molt::world
