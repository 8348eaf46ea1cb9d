#pragma once

#include "audio/feed.h"

#include <array>

namespace molt::audio {

/// Reads a feed at any speed, through a windowed sinc. At a step of 1 it passes the samples on exactly.
/// Once it is made, it never allocates.
class Resampler {
public:
    /// A step is the frames read for each one made.
    static constexpr double most_step = 256;
    /// In frames: how far the widest filter looks to each side.
    static constexpr std::size_t reach = 64;

    Resampler();

    /// What the feed lacks counts as silence. Mono leaves `right` alone.
    void run(Feed& feed, double step, float* left, float* right, std::size_t frames);
    /// Whether the feed has ended, and all of it has come out.
    [[nodiscard]] bool drained() const {
        return silence_ > 0 && at_ >= static_cast<double>(filled_) - silence_ + reach;
    }

private:
    struct Filter;
    static constexpr std::size_t capacity = 1024;

    static const std::vector<Filter>& filters();
    /// Reads on until the window serves `frames` more, or is full.
    void top_up(Feed& feed, double step, std::size_t frames);
    template <std::size_t Channels>
    void convolve(const Filter& filter, double step, std::array<float*, 2> out, std::size_t frames) const;

    const std::vector<Filter>& filters_;
    std::array<std::array<float, capacity>, 2> window_{};
    std::size_t filled_ = reach;
    double at_ = reach;  ///< In the window.
    double silence_ = 0; ///< The frames added since the feed ended.
};

} // namespace molt::audio
