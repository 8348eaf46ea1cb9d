#pragma once

#include "audio/voices.h"
#include "rgss/runtime.h"

#include <optional>

namespace molt::rgss {

/// RGSS's `Audio`: one BGM, one BGS, one ME and some SEs, as voices of the engine's.
class Jukebox final : public Part {
public:
    enum class Channel { Bgm, Bgs, Me };
    static constexpr std::size_t most_effects = 32;

    /// As a script gives them.
    struct Request {
        std::string_view name;
        std::optional<int> volume, pitch;
        std::int64_t position = 0;
    };

    explicit Jukebox(Runtime& runtime);

    void update() override;
    void reset() override;

    /// A file that is missing throws, and changes nothing.
    void play(Channel channel, const Request& request);
    void stop(Channel channel, int milliseconds = 0);
    /// In bytes of 16-bit samples, or 0 if nothing is playing.
    [[nodiscard]] std::int64_t position(Channel channel) const;

    void play_effect(const Request& request);
    void stop_effects();

private:
    [[nodiscard]] audio::Voice* playing(Channel channel) const;
    void make_way_for_me();

    Runtime& runtime_;
    audio::Voices& voices_;
    std::array<Handle<audio::Voice>, 3> channels_;
    std::vector<Handle<audio::Voice>> effects_; ///< Oldest first.
};

} // namespace molt::rgss
