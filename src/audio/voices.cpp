#include "audio/voices.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace molt::audio {
namespace {

/// Steps add up with rounding errors, and half a second must still take exactly 30 of them.
constexpr double slack_seconds = 1e-9, slack_frames = 1e-3;

std::int64_t whole_frame(const Voice& voice) {
    return static_cast<std::int64_t>(voice.frame + slack_frames);
}

/// By how many frames it will have passed its end, or its loop's, after `seconds`. Negative if it won't.
double overshoot(const Voice& voice, double seconds) {
    const auto end = static_cast<double>(voice.clip->end_from(whole_frame(voice), voice.loop));
    const double past = voice.frame + seconds * voice.clip->rate * voice.pitch - end;
    return past < -slack_frames ? past : std::max(past, 0.0);
}

double seconds_left(const Voice& voice) {
    if (voice.stopping) return 0;
    if (voice.loop) return std::numeric_limits<double>::infinity();
    return (voice.clip->seconds() - voice.position()) / voice.pitch;
}

/// Returns whether it plays on.
bool move_on(Voice& voice, double seconds) {
    voice.begun = true;
    voice.volume.advance(seconds);
    voice.envelope.advance(seconds);
    const Clip& clip = *voice.clip;
    if (const double past = overshoot(voice, seconds); past < 0) {
        voice.frame += seconds * clip.rate * voice.pitch;
    } else {
        if (!voice.loop) return false;
        const auto length = static_cast<double>(clip.loop_end - clip.loop_start);
        const double into = std::fmod(past, length);
        voice.frame = static_cast<double>(clip.loop_start) + (into + 2 * slack_frames < length ? into : 0);
    }
    return !voice.stopping || voice.envelope.value() > 0;
}

} // namespace

void Fader::fade(double to, double seconds) {
    from_ = value();
    to_ = to;
    seconds_ = seconds;
    elapsed_ = 0;
}

double Fader::value(double later) const {
    const double elapsed = elapsed_ + later;
    return elapsed + slack_seconds >= seconds_ ? to_ : std::lerp(from_, to_, elapsed / seconds_);
}

Voices::Voices() : master_(buses_.add({"master"})) {}

Handle<Bus> Voices::bus(std::string_view name) {
    Handle<Bus> found;
    buses_.each([&](Handle<Bus> handle, const Bus& bus) {
        if (bus.name == name) found = handle;
    });
    if (found) return found;
    if (name.empty()) fail("a bus needs a name, such as \"music\"");
    if (buses_.size() == most_buses)
        fail("there can be {} buses, and \"{}\" would be one more", most_buses, name);
    return buses_.add({std::string(name)});
}

Handle<Voice> Voices::play(Voice voice, double position) {
    if (order_.size() == most_voices)
        remove(*std::ranges::min_element(order_, {},
                                         [&](Handle<Voice> other) { return seconds_left(*find(other)); }));
    const Handle<Voice> handle = order_.emplace_back(voices_.add(std::move(voice)));
    seek(handle, position);
    return handle;
}

Voice& Voices::find_or_stand_in(Handle<Voice> handle) {
    if (Voice* voice = find(handle)) return *voice;
    return stand_in_ = {.volume = Fader(0)};
}

void Voices::remove(Handle<Voice> handle) {
    std::erase(order_, handle);
    voices_.remove(handle);
}

void Voices::stop(Handle<Voice> handle, double seconds) {
    Voice* voice = find(handle);
    if (!voice) return;
    if (seconds == 0 || held(*voice)) {
        remove(handle);
        return;
    }
    if (voice->stopping && voice->envelope.value(seconds) == 0) return; // it will be gone by then
    voice->stopping = true;
    voice->envelope.fade(0, seconds);
}

void Voices::stop(Handle<Bus> handle, double seconds) {
    for (const Handle<Voice> voice : std::vector(order_))
        if (handle == master_ || find(voice)->bus == handle) stop(voice, seconds);
}

void Voices::seek(Handle<Voice> handle, double position) {
    Voice* voice = find(handle);
    if (!voice) return;
    voice->frame = std::min(position * voice->clip->rate, static_cast<double>(voice->clip->frames));
    voice->take = ++takes_;
}

bool Voices::plays(const Clip& clip) const {
    return std::ranges::any_of(order_, [&](Handle<Voice> voice) { return find(voice)->clip.get() == &clip; });
}

void Voices::replace(const Clip& old, const std::shared_ptr<const Clip>& fresh) {
    for (const Handle<Voice> handle : order_) {
        Voice& voice = *find(handle);
        if (voice.clip.get() != &old) continue;
        const double position = voice.position();
        voice.clip = fresh;
        seek(handle, position);
    }
}

bool Voices::held(const Voice& voice) const {
    return voice.paused || find(voice.bus)->paused || find(master_)->paused;
}

Stereo Voices::gains(const Voice& voice, double later) const {
    const auto of_bus = [&](Handle<Bus> bus) {
        return find(bus)->muted ? 0 : find(bus)->volume.value(later);
    };
    const double level = voice.volume.value(later) * voice.envelope.value(later) * of_bus(master_) *
                         (voice.bus == master_ ? 1 : of_bus(voice.bus));
    // The near side stays as it is, so that a sound in the centre has its file's own level.
    const auto side = [&](double away) {
        return static_cast<float>(level * std::sin((1 - std::max(away, 0.0)) * std::numbers::pi / 2));
    };
    return {side(voice.pan), side(-voice.pan)};
}

std::span<const Cue> Voices::cues(double seconds) {
    cues_.clear();
    for (const Handle<Voice> handle : order_) {
        const Voice& voice = *find(handle);
        if (held(voice)) continue;
        cues_.push_back({voice.take,
                         voice.clip,
                         whole_frame(voice),
                         {voice.pitch, gains(voice, 0), gains(voice, seconds), seconds},
                         voice.loop,
                         !voice.loop && overshoot(voice, seconds) >= 0,
                         !voice.begun});
    }
    return cues_;
}

void Voices::advance(double seconds) {
    buses_.each([&](Handle<Bus>, Bus& bus) { bus.volume.advance(seconds); });
    std::erase_if(order_, [&](Handle<Voice> handle) {
        Voice& voice = *find(handle);
        if (!held(voice) && !move_on(voice, seconds)) voices_.remove(handle);
        return !find(handle);
    });
}

} // namespace molt::audio
