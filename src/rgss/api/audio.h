#pragma once

#include "rgss/api/vocabulary.h"
#include "rgss/sound/clips.h"
#include "rgss/sound/jukebox.h"

namespace molt::rgss {

/// `prefix` is how its functions' names start.
template <Jukebox::Channel channel>
void declare_channel(auto& api, const std::string& prefix, std::string_view play_doc) {
    using Number = std::optional<int>;
    if (api.version() == 3 && channel != Jukebox::Channel::Me) {
        api.acts(prefix + "_play(filename, volume = 100, pitch = 100, pos = 0)", play_doc,
                 [](Runtime& r, const std::string& name, Number volume, Number pitch,
                    std::optional<std::variant<std::monostate, std::int64_t>> position) {
                     const auto* given = position ? std::get_if<std::int64_t>(&*position) : nullptr;
                     r.part<Jukebox>().play(channel, {name, volume, pitch, given ? *given : 0});
                 });
        api.reads(prefix + "_pos() -> pos", "Where it has got to, in bytes of 16-bit samples.",
                  [](Runtime& r) { return r.part<Jukebox>().position(channel); });
    } else {
        api.acts(prefix + "_play(filename, volume = 100, pitch = 100)", play_doc,
                 [](Runtime& r, const std::string& name, Number volume, Number pitch) {
                     r.part<Jukebox>().play(channel, {name, volume, pitch});
                 });
    }
    api.acts(prefix + "_stop()", "Stops it.", [](Runtime& r) { r.part<Jukebox>().stop(channel); });
    api.acts(prefix + "_fade(time)", "Fades it out over that many milliseconds.",
             [](Runtime& r, int time) { r.part<Jukebox>().stop(channel, time); });
}

void declare_audio(auto& api) {
    api.module("Audio", "Music and sounds. A volume is from 0 to 100, and a pitch from 50 to 150.");
    declare_channel<Jukebox::Channel::Bgm>(
        api, "bgm", "Loops music. If it is already playing, only its volume and pitch change.");
    declare_channel<Jukebox::Channel::Bgs>(
        api, "bgs", "Loops a background sound. If it is already playing, only its volume and pitch change.");
    declare_channel<Jukebox::Channel::Me>(api, "me", "Plays music once, while the BGM waits.");
    api.acts("se_play(filename, volume = 100, pitch = 100)", "Plays a sound effect, along with any others.",
             [](Runtime& r, const std::string& name, std::optional<int> volume, std::optional<int> pitch) {
                 r.part<Jukebox>().play_effect({name, volume, pitch});
             });
    api.acts("se_stop()", "Stops every sound effect.", [](Runtime& r) { r.part<Jukebox>().stop_effects(); });
    api.acts("__reset__()", "Stops everything, as F12 does.", [](Runtime& r) { r.part<Jukebox>().reset(); });
    if (api.version() == 3)
        api.acts("setup_midi()", "Loads the soundfont now, rather than with the first MIDI file.",
                 [](Runtime& r) { r.part<Clips>().load_soundfont(); });
}

} // namespace molt::rgss
