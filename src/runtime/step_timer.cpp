#include "runtime/step_timer.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace molt {
namespace {

// In steps.
constexpr double slack = 0.25, same_pace = 0.05;
/// About how many frames the pace is averaged over.
constexpr double pace_frames = 16;

} // namespace

int StepTimer::advance(double elapsed, double rate) {
    if (!std::exchange(started_, true)) return 1;
    const double passed = std::min(elapsed * rate, std::max(max_catch_up * rate, 2.0));
    owed_ += passed;
    pace_ += (std::min(passed, 2.0) - pace_) / pace_frames;
    // On a display that runs at the game's rate, jitter would give no step and then two. The slack is
    // carried over, so the game doesn't drift. Any other display gets none, as `alpha` can't show it.
    const bool in_step = std::abs(pace_ - 1) < same_pace && owed_ > 1 - slack && owed_ < 2 + slack;
    const int steps = in_step ? 1 : static_cast<int>(owed_);
    owed_ -= steps;
    return steps;
}

double StepTimer::alpha() const {
    return std::clamp(owed_, 0.0, 1.0);
}

} // namespace molt
