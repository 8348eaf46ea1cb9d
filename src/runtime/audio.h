#pragma once

#include "audio/voices.h"
#include "core/log.h"
#include "draw/resource_cache.h"

#include <filesystem>
#include <set>

namespace molt {

class Files;
namespace audio {
class Speaker;
class Tape;
} // namespace audio

/// A clip under a key. Another can take its place.
struct Sound : Resource {
    std::shared_ptr<const Clip> clip;
};

/// A game's sounds and voices, and where they are heard: on a device, in a file, both or neither.
/// Nothing flows back from those, so the game can't tell which.
class Audio {
public:
    /// `out` is the WAV file to write, or empty for none.
    Audio(Files& files, Log log, const std::filesystem::path& out);
    ~Audio();

    [[nodiscard]] audio::Voices& voices() { return voices_; }
    [[nodiscard]] std::size_t sound_count() const { return sounds_.size(); }
    [[nodiscard]] Sound* find(Handle<Sound> handle) const { return sounds_.find(handle); }

    /// Loads the file unless it is loaded. A failure is not cached.
    [[nodiscard]] Handle<Sound> load(std::string_view path);
    /// Loads the file again if it is in use, and says whether it was. A failure keeps the old sound, and
    /// so does a file that is no longer whole, such as one that an editor is still writing.
    bool reload(std::string_view path);
    /// The sound made in code under `name`, or a null handle.
    [[nodiscard]] Handle<Sound> named(std::string_view name);
    /// Makes that sound, or gives it and its voices another clip.
    Handle<Sound> set_named(std::string_view name, std::shared_ptr<const Clip> clip);
    /// Call it once a second. Returns what `ResourceCache::age` does.
    bool age();

    /// How fast game time is passing for a listener: 1 as a rule, and 0 if it stands still or nobody is
    /// there. The device is opened when there is first something to hear.
    void set_pace(double pace);
    /// Plays the next `seconds` of game time. What is `unseen` only moves the voices on.
    void step(double seconds, bool unseen);
    /// Fades out what is playing, and forgets every sound, voice and bus.
    void start_again();

private:
    [[nodiscard]] std::shared_ptr<const Clip> decode(const std::string& path, bool whole);
    [[nodiscard]] std::string_view key(char kind, std::string_view name);
    void set_clip(Sound& sound, std::shared_ptr<const Clip> clip);

    Files& files_;
    Log log_;
    ResourceCache<Sound> sounds_;
    std::string key_;
    std::set<std::string> warned_;
    audio::Voices voices_;
    double pace_ = 0;
    std::unique_ptr<audio::Tape> tape_;
    std::unique_ptr<audio::Speaker> speaker_;
};

} // namespace molt
