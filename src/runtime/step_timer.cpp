#include "runtime/step_timer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace molt {

int StepTimer::advance(double elapsed, double rate) {
    if (!std::exchange(started_, true)) return 1;
    const double passed = std::min(elapsed * rate, std::max(max_catch_up * rate, 2.0));
    owed_ += passed;
    // On a display that runs at the game's rate, jitter would give no step and then two. The slack is
    // carried over, so the game doesn't drift.
    constexpr double slack = 0.25;
    const bool in_step = std::abs(passed - 1) < slack && owed_ > 1 - slack && owed_ < 2 + slack;
    const int steps = in_step ? 1 : static_cast<int>(owed_);
    owed_ -= steps;
    return steps;
}

double StepTimer::alpha() const {
    return std::clamp(owed_, 0.0, 1.0);
}

} // namespace molt
