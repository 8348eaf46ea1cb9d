// The page pulls samples from the mixer, a little ahead of time, on the game's own thread.

#include "audio/speaker.h"
#include "core/page_import.h"

/// From now on the page passes `mixer` to `molt_mix` whenever it wants sound.
MOLT_PAGE_IMPORT(speaker_open) void page_speaker_open(molt::audio::Mixer* mixer);
/// The page may ask once more, during this call.
MOLT_PAGE_IMPORT(speaker_close) void page_speaker_close();
/// False until the browser allows sound, which takes a key press, a click or a tap.
MOLT_PAGE_IMPORT(speaker_heard) bool page_speaker_heard();

/// Returns interleaved stereo, which is good until the next call.
MOLT_PAGE_EXPORT(molt_mix) const float* molt_mix(molt::audio::Mixer* mixer, std::size_t frames, int rate) {
    static std::vector<float> samples;
    samples.resize(2 * frames);
    mixer->render_in_step(samples, rate);
    return samples.data();
}

namespace molt::audio {

Speaker::Speaker(const Log& log) : mixer_(Mixer::Decoding::InStep, log) {
    page_speaker_open(&mixer_);
}

Speaker::~Speaker() {
    mixer_.silence();
    page_speaker_close();
}

void Speaker::follow(std::span<const Cue> cues, double speed) {
    // What is missed is not saved up: a voice joins in from where the game has got to.
    if (page_speaker_heard())
        mixer_.follow(cues, speed);
    else
        mixer_.silence();
}

} // namespace molt::audio
