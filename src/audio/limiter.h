#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace molt::audio {

/// Turns a mix down as far as it must to stay within full scale, and lets it back up slowly. It adds no
/// delay, and leaves a mix that fits exactly as it is.
class Limiter {
public:
    /// On interleaved stereo.
    void apply(std::span<float> mix, int rate) {
        // The hold outlasts a wave of the lowest note, whose shape would otherwise be bent.
        constexpr float hold_seconds = 0.05f, release_seconds = 0.2f;
        const float tick = 1 / static_cast<float>(rate);
        for (std::size_t i = 0; i < mix.size(); i += 2) {
            const float peak = std::max(std::abs(mix[i]), std::abs(mix[i + 1]));
            held_ = peak > 0.99f * ceiling_ ? hold_seconds : std::max(held_ - tick, 0.f);
            if (held_ == 0) ceiling_ *= 1 - tick / release_seconds;
            ceiling_ = std::max({ceiling_, peak, 1.f});
            mix[i] /= ceiling_;
            mix[i + 1] /= ceiling_;
        }
    }

private:
    float ceiling_ = 1; ///< The level that comes out as full scale.
    float held_ = 0;    ///< The seconds before it starts to fall.
};

} // namespace molt::audio
