#pragma once

#include "audio/cue.h"
#include "audio/resampler.h"

namespace molt::audio {

/// One take of a voice, as the audio thread plays it. Whatever it is told, its level never jumps.
/// The game's thread makes and frees it, and between those uses only the three fields.
class Track {
public:
    /// In seconds: how long a stop, or a sudden change of level, is spread over.
    static constexpr double smoothing = 0.008;

    explicit Track(const Cue& cue);

    /// Takes new orders. A stop is final.
    void steer(const Playing& playing, bool stop);
    /// Adds to interleaved stereo.
    void mix_into(std::span<float> out, int rate);
    /// The frames that its feed must have for it to play `seconds` more, and still be able to fade out.
    [[nodiscard]] std::size_t appetite(double pitch, double seconds) const;

    Feed feed;
    std::atomic<bool> done = false;
    std::atomic<double> played = 0; ///< In the clip's frames.

private:
    static constexpr std::size_t block = 64;

    [[nodiscard]] Stereo level() const;
    void mix_block(std::span<float> out, int rate);

    Resampler resampler_;
    Playing playing_;
    double since_steered_ = 0; ///< In seconds.
    Stereo jump_{};            ///< How far its level was from `playing_.from`, which dies away.
    float presence_;           ///< From 0 to 1: it falls on a stop, or when a stream is about to run dry.
    bool stopped_ = false, started_ = false;
};

} // namespace molt::audio
