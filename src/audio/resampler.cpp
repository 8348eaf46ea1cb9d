#include "audio/resampler.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace molt::audio {
namespace {

/// With Kaiser's window this keeps what is under 0.36 of the rate, and lowers its images by 70 dB.
constexpr double least_taps = 16, kaiser_beta = 7;
constexpr std::size_t phases = 64, lanes = 4;
/// A faster step needs a wider filter, to remove what would alias. Past the widest, some does.
constexpr int filters_an_octave = 4, octaves = 3;

double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 16; ++k) sum += term *= x * x / (4 * k * k);
    return sum;
}

/// `x` is in zero crossings.
double windowed_sinc(double x) {
    const double edge = x / (least_taps / 2), angle = std::numbers::pi * x;
    if (std::abs(edge) >= 1) return 0;
    return (x == 0 ? 1 : std::sin(angle) / angle) * bessel_i0(kaiser_beta * std::sqrt(1 - edge * edge));
}

} // namespace

struct Resampler::Filter {
    explicit Filter(double widening)
        : stretch(widening), taps(lanes * static_cast<std::size_t>(std::ceil(least_taps * stretch / lanes))),
          weights((phases + 1) * taps) {
        std::vector<double> row(taps);
        for (std::size_t phase = 0; phase <= phases; ++phase) {
            const double centre = static_cast<double>(taps) / 2 - 1 + static_cast<double>(phase) / phases;
            double sum = 0;
            for (std::size_t i = 0; i < taps; ++i)
                sum += row[i] = windowed_sinc((static_cast<double>(i) - centre) / stretch);
            for (std::size_t i = 0; i < taps; ++i)
                weights[phase * taps + i] = static_cast<float>(row[i] / sum);
        }
    }

    double stretch; ///< The fastest step that it suits.
    std::size_t taps;
    std::vector<float> weights; ///< A row for each fraction of a frame, from 0 to 1.
};

const std::vector<Resampler::Filter>& Resampler::filters() {
    static const std::vector<Filter> all = [] {
        std::vector<Filter> made;
        for (int i = 0; i <= filters_an_octave * octaves; ++i)
            made.emplace_back(std::exp2(static_cast<double>(i) / filters_an_octave));
        return made;
    }();
    return all;
}

Resampler::Resampler() : filters_(filters()) {}

void Resampler::top_up(Feed& feed, double step, std::size_t frames) {
    const auto needed = [&] {
        return static_cast<std::size_t>(at_ + step * static_cast<double>(frames)) + reach + 1;
    };
    if (needed() > capacity) {
        const std::size_t spent = std::min(static_cast<std::size_t>(at_) - reach, filled_);
        for (auto& channel : window_)
            std::shift_left(channel.data(), channel.data() + filled_, static_cast<std::ptrdiff_t>(spent));
        filled_ -= spent;
        at_ -= static_cast<double>(spent);
    }
    const std::size_t end = std::min(needed(), capacity);
    if (end <= filled_) return;
    filled_ += feed.read(&window_[0][filled_], &window_[1][filled_], end - filled_);
    for (auto& channel : window_) std::fill(channel.data() + filled_, channel.data() + end, 0.f);
    if (feed.over()) silence_ += static_cast<double>(end - filled_);
    filled_ = end;
}

template <std::size_t Channels>
void Resampler::convolve(const Filter& filter, double step, std::array<float*, 2> out,
                         std::size_t frames) const {
    const std::size_t taps = filter.taps;
    double at = at_;
    for (std::size_t frame = 0; frame < frames; ++frame, at += step) {
        const auto fine = static_cast<std::int64_t>(at * phases);
        const auto between = static_cast<float>(at * phases - static_cast<double>(fine));
        const float* row = &filter.weights[static_cast<std::size_t>(fine) % phases * taps];
        const std::size_t first = static_cast<std::size_t>(fine) / phases + 1 - taps / 2;
        // A sum for each lane, so that the compiler may use vectors.
        std::array<float, lanes> left{}, right{};
        for (std::size_t tap = 0; tap < taps; tap += lanes) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const std::size_t i = tap + lane;
                const float weight = row[i] + (row[taps + i] - row[i]) * between;
                left[lane] += weight * window_[0][first + i];
                if constexpr (Channels == 2) right[lane] += weight * window_[1][first + i];
            }
        }
        out[0][frame] = (left[0] + left[2]) + (left[1] + left[3]);
        if constexpr (Channels == 2) out[1][frame] = (right[0] + right[2]) + (right[1] + right[3]);
    }
}

void Resampler::run(Feed& feed, double step, float* left, float* right, std::size_t frames) {
    const Filter& filter =
        *std::ranges::lower_bound(filters_.begin(), filters_.end() - 1, step, {}, &Filter::stretch);
    const bool stereo = feed.clip().channels == 2;
    for (std::size_t done = 0; done < frames;) {
        top_up(feed, step, frames - done);
        const double spare = static_cast<double>(filled_ - reach - 1) - at_;
        const std::size_t count =
            std::min(frames - done, static_cast<std::size_t>(std::max(spare, 0.0) / step) + 1);
        if (const auto whole = static_cast<std::size_t>(at_);
            step == 1 && at_ == static_cast<double>(whole)) {
            std::copy_n(&window_[0][whole], count, left + done);
            if (stereo) std::copy_n(&window_[1][whole], count, right + done);
        } else if (stereo) {
            convolve<2>(filter, step, {left + done, right + done}, count);
        } else {
            convolve<1>(filter, step, {left + done, nullptr}, count);
        }
        at_ += step * static_cast<double>(count);
        done += count;
    }
}

} // namespace molt::audio
