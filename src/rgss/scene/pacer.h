#pragma once

#include <algorithm>

namespace molt::rgss {

/// Keeps frames to their rate, and says when drawing has to be left out to do so. Times are in seconds.
class Pacer {
public:
    struct Turn {
        double wait = 0; ///< Before the frame.
        bool drawn = true;
    };

    [[nodiscard]] Turn next(double now, double period) {
        due_ += period;
        if (fresh_ || now - due_ > most_owed) due_ = now;
        fresh_ = false;
        const bool skips = now - due_ > period && skipped_ < most_skipped;
        skipped_ = skips ? skipped_ + 1 : 0;
        return {std::max(due_ - now, 0.0), !skips};
    }
    /// Writes off the time that has been lost.
    void forgive(double now, double period) { due_ = std::max(due_, now - period); }

private:
    /// A longer stall is a load, and hurrying after it would only look like a jump.
    static constexpr double most_owed = 0.25;
    static constexpr int most_skipped = 4;

    double due_ = 0;
    int skipped_ = 0;
    bool fresh_ = true;
};

} // namespace molt::rgss
