#include "audio/speaker.h"

#include "core/error.h"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>
#include <utility>

namespace molt::audio {
namespace {

// In seconds.
constexpr double between_tries = 3, longest_goodbye = 0.15;

} // namespace

Speaker::Speaker(Log log) : mixer_(Mixer::Decoding::Ahead, log), started_(SDL_InitSubSystem(SDL_INIT_AUDIO)) {
    if (started_) open();
    if (!device_) log.warn(fmt("there is no audio device, so the game is silent: {}", SDL_GetError()));
}

Speaker::~Speaker() {
    if (device_ && !mixer_.idle()) {
        mixer_.silence();
        const Stopwatch waited;
        while (!mixer_.idle() && waited.seconds() < longest_goodbye) SDL_Delay(1);
        // The device has yet to play the buffer that holds the fade.
        for (const unsigned then = renders_; renders_ - then < 2 && waited.seconds() < longest_goodbye;)
            SDL_Delay(1);
    }
    if (device_) SDL_CloseAudioDevice(device_);
    if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::open() {
    since_tried_ = {};
    // 11 ms, half of SDL's own choice. The variable of the same name overrides it.
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512", SDL_HINT_DEFAULT);
    const SDL_AudioSpec wanted{SDL_AUDIO_F32, 2, 48'000};
    device_ = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &wanted);
    if (!device_) return;
    // This writes straight into the device's buffer. An SDL_AudioStream would lock, and allocate its queue.
    const auto callback = [](void* self, const SDL_AudioSpec* spec, float* buffer, int bytes) {
        static_cast<Speaker*>(self)->render({buffer, static_cast<std::size_t>(bytes) / sizeof(float)},
                                            static_cast<std::size_t>(spec->channels), spec->freq);
    };
    if (!SDL_SetAudioPostmixCallback(device_, callback, this))
        SDL_CloseAudioDevice(std::exchange(device_, 0));
}

void Speaker::follow(std::span<const Cue> cues, double speed) {
    if (started_ && !device_ && !cues.empty() && since_tried_.seconds() > between_tries) open();
    if (device_) mixer_.follow(cues, speed);
}

void Speaker::render(std::span<float> out, std::size_t channels, int rate) {
    constexpr std::size_t piece = 1024;
    std::array<float, 2 * piece> mix;
    while (out.size() >= channels) {
        const std::size_t frames = std::min(piece, out.size() / channels);
        mixer_.render(std::span(mix).first(2 * frames), rate);
        for (std::size_t i = 0; i < frames; ++i) {
            if (channels == 1)
                out[i] = (mix[2 * i] + mix[2 * i + 1]) / 2;
            else // the first two are front left and right, and the rest come silent
                std::copy_n(&mix[2 * i], 2, &out[channels * i]);
        }
        out = out.subspan(frames * channels);
    }
    ++renders_;
}

} // namespace molt::audio
