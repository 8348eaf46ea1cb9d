#pragma once

#include "audio/mixer.h"
#include "core/stopwatch.h"

namespace molt::audio {

/// Plays cues on the system's default device, and moves with it when that changes. Having none is not an
/// error: it says so once, and looks again now and then, as it does when the device has gone.
class Speaker {
public:
    explicit Speaker(const Log& log);
    /// Waits a moment for the sound to fade out.
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    void follow(std::span<const Cue> cues, double speed);
    void silence() { mixer_.silence(); }

private:
    void open();
    void close();
    /// On the audio thread.
    void render(std::span<float> out, std::size_t channels, int rate);

    Mixer mixer_;
    bool started_ = false;
    std::uint32_t device_ = 0;
    Stopwatch since_checked_;
    std::atomic<unsigned> renders_ = 0;
};

} // namespace molt::audio
