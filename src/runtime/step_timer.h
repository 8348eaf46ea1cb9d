#pragma once

namespace molt {

/// Turns real time into a number of fixed steps.
class StepTimer {
public:
    /// In seconds of game time. A machine that is further behind slows the game instead of stalling it.
    static constexpr double max_catch_up = 0.1;

    /// The steps that are due, `elapsed` seconds after the last call, at `rate` steps a second.
    int advance(double elapsed, double rate);

    /// For a caller that decides the steps itself, and wants each drawn as it ends.
    void skip_to_next() { owed_ = 1; }

    /// The way to the next step, from 0 to 1.
    [[nodiscard]] double alpha() const;

private:
    double owed_ = 0; ///< In steps.
    double pace_ = 1; ///< Steps a frame, lately.
    bool started_ = false;
};

} // namespace molt
