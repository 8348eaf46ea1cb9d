#include "rgss/sound/jukebox.h"

#include "rgss/sound/clips.h"
#include "runtime/audio.h"
#include "runtime/engine.h"

#include <cmath>

namespace molt::rgss {
namespace {

/// For music that starts in its middle.
constexpr double fade_in_seconds = 1;

/// Each point under 100 takes off 0.35 dB, as it does in the original.
double gain(const Jukebox::Request& request) {
    const int volume = std::clamp(request.volume.value_or(100), 0, 100);
    return volume == 0 ? 0 : std::pow(10, (volume - 100) * 0.35 / 20);
}

double pitch(const Jukebox::Request& request) {
    return std::clamp(request.pitch.value_or(100), 50, 150) / 100.0;
}

std::int64_t bytes_in_frame(const Clip& clip) {
    return std::int64_t{2} * clip.channels;
}

/// In seconds. What is past the loop's end is where looping would have brought it.
double starting_point(const Clip& clip, const Jukebox::Request& request) {
    std::int64_t frame = std::max<std::int64_t>(request.position, 0) / bytes_in_frame(clip);
    if (frame >= clip.loop_end)
        frame = clip.loop_start + (frame - clip.loop_start) % (clip.loop_end - clip.loop_start);
    return static_cast<double>(frame) / clip.rate;
}

void fade_in(audio::Voice& voice) {
    voice.envelope = audio::Fader(0);
    voice.envelope.fade(1, fade_in_seconds);
}

} // namespace

Jukebox::Jukebox(Runtime& runtime) : runtime_(runtime), voices_(runtime.engine().audio().voices()) {}

audio::Voice* Jukebox::playing(Channel channel) const {
    return voices_.find(channels_.at(static_cast<std::size_t>(channel)));
}

void Jukebox::update() {
    audio::Voice* bgm = playing(Channel::Bgm);
    if (!bgm || !bgm->paused || playing(Channel::Me)) return;
    bgm->paused = false;
    if (bgm->begun) fade_in(*bgm);
}

void Jukebox::reset() {
    voices_.stop(voices_.master(), 0);
}

void Jukebox::play(Channel channel, const Request& request) {
    const std::shared_ptr<const Clip> clip = runtime_.part<Clips>().load(request.name);
    const bool loop = channel != Channel::Me;
    if (audio::Voice* old = playing(channel);
        old && clip && loop && !old->stopping && old->clip->name == clip->name) {
        old->volume = audio::Fader(gain(request));
        old->pitch = pitch(request);
        return;
    }
    stop(channel);
    if (!clip) return;

    audio::Voice voice{.clip = clip,
                       .bus = voices_.master(),
                       .volume = audio::Fader(gain(request)),
                       .pitch = pitch(request),
                       .loop = loop};
    const double start = starting_point(*clip, request);
    if (start > 0) fade_in(voice);
    channels_.at(static_cast<std::size_t>(channel)) = voices_.play(std::move(voice), start);
    make_way_for_me();
}

void Jukebox::make_way_for_me() {
    audio::Voice* bgm = playing(Channel::Bgm);
    if (!bgm || !playing(Channel::Me)) return;
    if (bgm->stopping)
        stop(Channel::Bgm);
    else
        bgm->paused = true;
}

void Jukebox::stop(Channel channel, int milliseconds) {
    voices_.stop(channels_.at(static_cast<std::size_t>(channel)), std::max(milliseconds, 0) / 1000.0);
}

std::int64_t Jukebox::position(Channel channel) const {
    const audio::Voice* voice = playing(channel);
    return voice ? std::llround(voice->frame) * bytes_in_frame(*voice->clip) : 0;
}

void Jukebox::play_effect(const Request& request) {
    const std::shared_ptr<const Clip> clip = runtime_.part<Clips>().load(request.name);
    if (!clip) return;
    std::erase_if(effects_, [&](Handle<audio::Voice> effect) { return !voices_.find(effect); });
    // Copies that start together would only add up to one that is too loud.
    for (const Handle<audio::Voice> effect : effects_) {
        audio::Voice& other = *voices_.find(effect);
        if (other.begun || other.clip != clip || other.pitch != pitch(request)) continue;
        other.volume = audio::Fader(std::max(other.volume.value(), gain(request)));
        return;
    }
    if (effects_.size() == most_effects) {
        voices_.stop(effects_.front(), 0);
        effects_.erase(effects_.begin());
    }
    effects_.push_back(voices_.play({.clip = clip,
                                     .bus = voices_.master(),
                                     .volume = audio::Fader(gain(request)),
                                     .pitch = pitch(request)},
                                    0));
}

void Jukebox::stop_effects() {
    for (const Handle<audio::Voice> effect : std::exchange(effects_, {})) voices_.stop(effect, 0);
}

} // namespace molt::rgss
