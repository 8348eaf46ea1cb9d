#pragma once

#include "audio/cue.h"
#include "core/handle.h"

namespace molt::audio {

/// A level that may be on its way to another, in a straight line.
class Fader {
public:
    Fader() = default;
    explicit Fader(double value) : from_(value), to_(value) {}

    void fade(double to, double seconds);
    void advance(double seconds) { elapsed_ += seconds; }
    /// As it is now, or will be that much later.
    [[nodiscard]] double value(double later = 0) const;

private:
    double from_ = 1, to_ = 1, seconds_ = 0, elapsed_ = 0;
};

/// A group of voices with a volume of its own. All of them are under the master.
struct Bus {
    std::string name;
    Fader volume;
    bool muted = false, paused = false;
};

/// One playing of a sound.
struct Voice {
    std::shared_ptr<const Clip> clip;
    Handle<Bus> bus;
    Fader volume;
    Fader envelope; ///< Fades it in at the start and out at a stop, whatever is done to `volume`.
    double pitch = 1, pan = 0;
    bool loop = false, paused = false;

    // These are for `Voices` to set.
    double frame = 0;
    std::uint64_t take = 0;
    bool begun = false, stopping = false;

    [[nodiscard]] double position() const { return clip ? frame / clip->rate : 0; }
};

/// What is playing, as the game knows it. It follows from the calls made and the time stepped, and from
/// nothing else: no sample is touched here, and no device is asked.
class Voices {
public:
    static constexpr std::size_t most_voices = 128, most_buses = 64;

    Voices();

    /// Made at its first mention. Throws if there would be too many.
    [[nodiscard]] Handle<Bus> bus(std::string_view name);
    [[nodiscard]] Handle<Bus> master() const { return master_; }
    [[nodiscard]] Bus* find(Handle<Bus> handle) const { return buses_.find(handle); }
    /// Null once it has ended.
    [[nodiscard]] Voice* find(Handle<Voice> handle) const { return voices_.find(handle); }
    /// For one that has ended, a voice that is silent and at its start, and forgets what is done to it.
    [[nodiscard]] Voice& find_or_stand_in(Handle<Voice> handle);
    [[nodiscard]] std::size_t count() const { return order_.size(); }

    /// At the limit, the voice with the least left to play makes way.
    Handle<Voice> play(Voice voice, double position);
    /// Each fades out over `seconds` first. The master's voices are all of them.
    void stop(Handle<Voice> handle, double seconds);
    void stop(Handle<Bus> handle, double seconds);
    /// In seconds. Past the end counts as the end.
    void seek(Handle<Voice> handle, double position);

    [[nodiscard]] bool plays(const Clip& clip) const;
    /// Those that play `old` carry on with `fresh`, from the same time.
    void replace(const Clip& old, const std::shared_ptr<const Clip>& fresh);

    /// What is to be heard in the next `seconds`, until the next call.
    [[nodiscard]] std::span<const Cue> cues(double seconds);
    void advance(double seconds);

private:
    [[nodiscard]] bool held(const Voice& voice) const;
    [[nodiscard]] Stereo gains(const Voice& voice, double later) const;
    void remove(Handle<Voice> handle);

    Pool<Bus> buses_;
    Handle<Bus> master_;
    Pool<Voice> voices_;
    std::vector<Handle<Voice>> order_; ///< Oldest first.
    Voice stand_in_;
    std::uint64_t takes_ = 0;
    std::vector<Cue> cues_;
};

} // namespace molt::audio
