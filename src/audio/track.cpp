#include "audio/track.h"

#include <algorithm>
#include <cmath>

namespace molt::audio {

// A new voice keeps its sound's attack. Anything else has to be eased in.
Track::Track(const Cue& cue)
    : feed(cue.clip, cue.frame, cue.loop), playing_(cue.playing),
      presence_(cue.first && cue.frame == 0 ? 1 : 0) {}

Stereo Track::level() const {
    const auto along = static_cast<float>(std::min(since_steered_ / playing_.seconds, 1.0));
    const auto left_of_jump = static_cast<float>(std::max(1 - since_steered_ / smoothing, 0.0));
    const auto side = [&](std::size_t i) {
        return std::lerp(playing_.from[i], playing_.to[i], along) + jump_[i] * left_of_jump;
    };
    return {side(0), side(1)};
}

void Track::steer(const Playing& playing, bool stop) {
    stopped_ = stop;
    if (stop) {
        if (!started_) done = true;
        return;
    }
    const Stereo now = started_ ? level() : playing.from;
    for (std::size_t i = 0; i < 2; ++i) {
        jump_[i] = now[i] - playing.from[i];
        if (std::abs(jump_[i]) < 1e-6f) jump_[i] = 0;
    }
    playing_ = playing;
    since_steered_ = 0;
}

std::size_t Track::appetite(double pitch, double seconds) const {
    constexpr double most = Feed::ring_frames / 2.0;
    const double frames = std::min(feed.clip().rate * pitch * (seconds + 2 * smoothing), most);
    return static_cast<std::size_t>(frames) + 2 * Resampler::reach;
}

void Track::mix_into(std::span<float> out, int rate) {
    for (std::size_t at = 0; at < out.size() && !done; at += 2 * block)
        mix_block(out.subspan(at, std::min(2 * block, out.size() - at)), rate);
}

void Track::mix_block(std::span<float> out, int rate) {
    const std::size_t frames = out.size() / 2;
    const double seconds = static_cast<double>(frames) / rate;
    const bool wanted = !stopped_ && feed.has(appetite(playing_.pitch, seconds));
    if (!wanted && (presence_ == 0 || !started_)) {
        done = stopped_;
        return;
    }
    started_ = true;

    std::array<float, block> left, right;
    const double step = std::min(playing_.pitch * feed.clip().rate / rate, Resampler::most_step);
    resampler_.run(feed, step, left.data(), right.data(), frames);
    played = played + step * static_cast<double>(frames);
    const std::array<float, block>& second = feed.clip().channels == 2 ? right : left;

    const Stereo before = level();
    const float was_present = presence_;
    since_steered_ += seconds;
    presence_ =
        std::clamp(presence_ + static_cast<float>((wanted ? seconds : -seconds) / smoothing), 0.f, 1.f);
    const Stereo after = level();

    Stereo gain{}, slope{};
    for (std::size_t i = 0; i < 2; ++i) {
        gain[i] = before[i] * was_present;
        slope[i] = (after[i] * presence_ - gain[i]) / static_cast<float>(frames);
    }
    for (std::size_t i = 0; i < frames; ++i) {
        out[2 * i] += left[i] * gain[0];
        out[2 * i + 1] += second[i] * gain[1];
        gain = {gain[0] + slope[0], gain[1] + slope[1]};
    }
    if (resampler_.drained()) done = true;
}

} // namespace molt::audio
