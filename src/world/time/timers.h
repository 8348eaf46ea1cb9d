#pragma once

#include "world/time/schedule.h"

namespace molt::world {

struct Timer : Scheduled {
    /// Of one that repeats, which bounds the calls in a step.
    static constexpr double shortest_period = 0.001;

    double period = 0;
    bool repeats = false;
    std::function<void()> call;
    std::int64_t calls = 0;

    /// The age at which it next calls.
    [[nodiscard]] double due() const { return period * static_cast<double>(calls + 1); }
};

class Timers final : public Schedule<Timer> {
public:
    using Schedule::Schedule;

    Handle<Timer> start(Timer timer) { return add(std::move(timer), "timers"); }
    /// Makes the calls that have come due: the earliest first, and of equals the older timer's.
    /// Throws what one raises, and leaves the rest for the next step.
    void step(double dt);
};

} // namespace molt::world
