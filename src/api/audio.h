#pragma once

#include "core/api.h"
#include "runtime/audio.h"
#include "runtime/engine.h"

namespace molt::api {

template <>
struct Class<Sound> {
    static constexpr std::string_view name = "Sound", doc = "Something to play, from a file or from code.";
    static Sound* find(Engine& engine, Handle<Sound> handle) { return engine.audio().find(handle); }
};

template <>
struct Class<audio::Voice> {
    static constexpr std::string_view
        name = "Voice",
        doc = "One playing of a sound. Once it has ended, changing it does nothing.";
    static audio::Voice* find(Engine& engine, Handle<audio::Voice> handle) {
        return engine.audio().voices().find(handle);
    }
};

template <>
struct Class<audio::Bus> {
    static constexpr std::string_view name = "Bus",
                                      doc = "A group of voices, to turn down, pause or stop together.";
    static audio::Bus* find(Engine& engine, Handle<audio::Bus> handle) {
        return engine.audio().voices().find(handle);
    }
};

struct VoiceOptions {
    double volume = 1, pitch = 1, pan = 0, fade_in = 0, position = 0;
    bool loop = false;
    std::optional<std::variant<std::string_view, Ref<audio::Bus>>> bus;
};

template <>
struct Record<VoiceOptions> {
    static constexpr std::string_view name = "VoiceOptions", doc = "How a sound is played.";
    static void fields(auto&& field) {
        field("volume", &VoiceOptions::volume, "What its samples are multiplied by, from 0 to 16; 1.");
        field("pitch", &VoiceOptions::pitch, "Its speed, from 0.01 to 16: 2 is an octave up; 1.");
        field("pan", &VoiceOptions::pan, "From -1, all on the left, to 1; 0.");
        field("loop", &VoiceOptions::loop, "Repeats it, or the part that its tags mark, without a gap.");
        field("bus", &VoiceOptions::bus, "A bus or its name; \"master\".");
        field("fade_in", &VoiceOptions::fade_in, "The seconds that it takes to rise from silence; 0.");
        field("position", &VoiceOptions::position, "Where in the sound it starts, in seconds; 0.");
    }
};

struct SampleOptions {
    int rate = 48'000, channels = 1;
};

template <>
struct Record<SampleOptions> {
    static constexpr std::string_view name = "SampleOptions", doc = "What a list of samples means.";
    static void fields(auto&& field) {
        field("rate", &SampleOptions::rate, "Samples a second in each channel; 48000.");
        field("channels", &SampleOptions::channels, "1, or 2 for left and right in turn; 1.");
    }
};

using Playable = std::variant<std::string_view, Ref<Sound>>;

[[nodiscard]] Handle<audio::Voice> play_sound(Engine& engine, const Playable& sound,
                                              const VoiceOptions& options);
[[nodiscard]] Handle<Sound> sound_from_samples(Engine& engine, std::string_view name,
                                               const List<float>& samples, SampleOptions options);

// Each returns its argument, or throws if that is out of range.
[[nodiscard]] double checked_volume(double volume);
[[nodiscard]] double checked_pitch(double pitch);
[[nodiscard]] double checked_pan(double pan);
[[nodiscard]] double checked_time(std::string_view name, double seconds);

[[nodiscard]] inline audio::Voice& voice_of(Engine& engine, Handle<audio::Voice> handle) {
    return engine.audio().voices().find_or_stand_in(handle);
}

void declare_voice(auto& api) {
    using Self = Handle<audio::Voice>;

    api.template methods_of<audio::Voice>();
    api.property("playing", "True until it ends or is stopped, even while it is paused.",
                 [](Engine& e, Self self) { return e.audio().voices().find(self) != nullptr; });
    api.property("paused", "Whether `pause` is holding it.",
                 [](Engine& e, Self self) { return voice_of(e, self).paused; });
    api.property(
        "volume", "From 0 to 16. Setting it ends a `fade`.",
        [](Engine& e, Self self) { return Number{voice_of(e, self).volume.value()}; },
        [](Engine& e, Self self, double volume) {
            voice_of(e, self).volume.fade(checked_volume(volume), 0);
        });
    api.property(
        "pitch", "Its speed, from 0.01 to 16.",
        [](Engine& e, Self self) { return Number{voice_of(e, self).pitch}; },
        [](Engine& e, Self self, double pitch) { voice_of(e, self).pitch = checked_pitch(pitch); });
    api.property(
        "pan", "From -1, all on the left, to 1.",
        [](Engine& e, Self self) { return Number{voice_of(e, self).pan}; },
        [](Engine& e, Self self, double pan) { voice_of(e, self).pan = checked_pan(pan); });
    api.property(
        "loop", "Turned off, it plays on to the sound's end.",
        [](Engine& e, Self self) { return voice_of(e, self).loop; },
        [](Engine& e, Self self, bool loop) { voice_of(e, self).loop = loop; });
    api.property(
        "position", "Where it is in the sound, in seconds. It follows game time.",
        [](Engine& e, Self self) { return Number{voice_of(e, self).position()}; },
        [](Engine& e, Self self, double position) {
            e.audio().voices().seek(self, checked_time("position", position));
        });
    api.acts("fade(self, volume, seconds)", "Moves its volume there in a straight line.",
             [](Engine& e, Self self, double volume, double seconds) {
                 voice_of(e, self).volume.fade(checked_volume(volume), checked_time("seconds", seconds));
             });
    api.acts("pause(self)", "Holds it, and its fades, where they are.",
             [](Engine& e, Self self) { voice_of(e, self).paused = true; });
    api.acts("resume(self)", "Lets it go on.",
             [](Engine& e, Self self) { voice_of(e, self).paused = false; });
    api.acts("stop(self, seconds)", "Ends it, now or after fading out for that long.",
             [](Engine& e, Self self, std::optional<double> seconds) {
                 e.audio().voices().stop(self, checked_time("seconds", seconds.value_or(0)));
             });
    api.waits("wait(self) -> self", "Suspends the running task until it has ended.",
              [](Engine& e, Self self) { return e.audio().voices().find(self) == nullptr; });
}

void declare_bus(auto& api) {
    using Self = Ref<audio::Bus>;

    api.template methods_of<audio::Bus>();
    api.property("name", "As it was given to `audio.bus`.",
                 [](Engine&, Self self) { return std::string_view(self->name); });
    api.property(
        "volume", "From 0 to 16. Setting it ends a `fade`.",
        [](Engine&, Self self) { return Number{self->volume.value()}; },
        [](Engine&, Self self, double volume) { self->volume.fade(checked_volume(volume), 0); });
    api.property(
        "muted", "Its voices go on, unheard.", [](Engine&, Self self) { return self->muted; },
        [](Engine&, Self self, bool muted) { self->muted = muted; });
    api.property("paused", "Whether `pause` is holding it.", [](Engine&, Self self) { return self->paused; });
    api.acts("fade(self, volume, seconds)", "Moves its volume there in a straight line.",
             [](Engine&, Self self, double volume, double seconds) {
                 self->volume.fade(checked_volume(volume), checked_time("seconds", seconds));
             });
    api.acts("pause(self)", "Holds its voices, and any that start on it.",
             [](Engine&, Self self) { self->paused = true; });
    api.acts("resume(self)", "Lets them go on.", [](Engine&, Self self) { self->paused = false; });
    api.acts("stop(self, seconds)", "Ends its voices, now or after fading out for that long.",
             [](Engine& e, Self self, std::optional<double> seconds) {
                 e.audio().voices().stop(self.handle, checked_time("seconds", seconds.value_or(0)));
             });
}

void declare_audio(auto& api) {
    api.module("audio", "Sounds, the voices that play them, and buses.");
    api.acts("play(sound, options) -> voice", "Starts a Sound, or the file at a path.",
             [](Engine& e, const Playable& sound, const std::optional<VoiceOptions>& options) {
                 return play_sound(e, sound, options.value_or(VoiceOptions()));
             });
    api.declares("sound(path) -> sound", "A WAV, Ogg Vorbis, Opus, FLAC or MP3 file. Asking again is cheap.",
                 [](Engine& e, std::string_view path) {
                     e.top_level().uses_file(path);
                     return e.audio().load(path);
                 });
    api.declares(
        "sound_from_samples(name, samples, options) -> sound",
        "A sound from a list of numbers, with full scale at -1 and 1. Other samples under the same name "
        "change it in place.",
        [](Engine& e, std::string_view name, const List<float>& samples,
           std::optional<SampleOptions> options) {
            return sound_from_samples(e, name, samples, options.value_or(SampleOptions()));
        });
    api.declares("bus(name) -> bus",
                 "The bus of that name, made at its first mention. All are under \"master\".",
                 [](Engine& e, std::string_view name) { return e.audio().voices().bus(name); });
    api.reads("voice_count() -> count", "How many voices are playing or paused; at most 128.",
              [](Engine& e) { return static_cast<int>(e.audio().voices().count()); });

    api.template methods_of<Sound>();
    api.property("duration", "In seconds.",
                 [](Engine&, Ref<Sound> self) { return Number{self->clip->seconds()}; });
    api.property("rate", "Samples a second in each channel.",
                 [](Engine&, Ref<Sound> self) { return self->clip->rate; });
    api.property("channels", "1 or 2: a file with more is mixed down.",
                 [](Engine&, Ref<Sound> self) { return self->clip->channels; });
    declare_voice(api);
    declare_bus(api);
}

} // namespace molt::api
