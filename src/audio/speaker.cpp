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
constexpr double between_checks = 2, longest_goodbye = 0.5;

/// SDL keeps asking for sound after a device has gone, and only takes it off its list.
bool is_listed(SDL_AudioDeviceID opened) {
    const char* name = SDL_GetAudioDeviceName(opened);
    int count = 0;
    const std::unique_ptr<SDL_AudioDeviceID[], decltype(&SDL_free)> list(SDL_GetAudioPlaybackDevices(&count),
                                                                         SDL_free);
    return name && std::any_of(list.get(), list.get() + count, [&](SDL_AudioDeviceID device) {
               const char* other = SDL_GetAudioDeviceName(device);
               return other && std::string_view(name) == other;
           });
}

} // namespace

Speaker::Speaker(const Log& log) : mixer_(Mixer::Decoding::Ahead, log) {
    open();
    if (!device_) log.warn(fmt("there is no audio device, so the game is silent: {}", SDL_GetError()));
}

Speaker::~Speaker() {
    if (device_) {
        mixer_.silence();
        const Stopwatch waited;
        const auto wait_until = [&](const auto& done) {
            while (!done() && waited.seconds() < longest_goodbye) SDL_Delay(1);
        };
        const unsigned before = renders_;
        wait_until([&] { return mixer_.idle(); });
        // The device has yet to play the buffer that holds the fade.
        wait_until([&, then = renders_.load()] { return renders_ - then >= 2; });
        if (renders_ == before) { // it has stalled, and SDL would wait for ever to close it
            SDL_SetAudioPostmixCallback(device_, nullptr, nullptr);
            return;
        }
    }
    close();
}

void Speaker::close() {
    if (device_) SDL_CloseAudioDevice(std::exchange(device_, 0));
    if (std::exchange(started_, false)) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::open() {
    started_ = SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (!started_) return;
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
    if (!cues.empty() && since_checked_.seconds() > between_checks) {
        // From the very start, because SDL connects to the sound server only then.
        if (!device_ || !is_listed(device_)) {
            close();
            mixer_.silence();
            open();
        }
        since_checked_ = {};
    }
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
