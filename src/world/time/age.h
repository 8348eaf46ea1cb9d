#pragma once

#include <cstdint>

namespace molt::world {

/// Game time since something began. It counts steps, since adding up their lengths would drift.
class Age {
public:
    void advance(double dt) {
        if (dt != step_) {
            before_ = seconds();
            step_ = dt;
            steps_ = 0;
        }
        ++steps_;
    }

    [[nodiscard]] double seconds() const { return before_ + static_cast<double>(steps_) * step_; }
    /// Forgives rounding: 0.1 seconds at 60 a second is 6 steps, not 7.
    [[nodiscard]] bool has_reached(double time) const { return seconds() + step_ * 1e-6 >= time; }

private:
    double before_ = 0; ///< When the length of a step last changed.
    double step_ = 0;
    std::int64_t steps_ = 0;
};

} // namespace molt::world
