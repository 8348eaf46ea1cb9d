#pragma once

#include "core/hash.h"
#include "media/midi.h"
#include "rgss/runtime.h"

#include <optional>

namespace molt::rgss {

/// A game's sound files, decoded. Those that were used last are kept.
class Clips final : public Part {
public:
    static constexpr std::size_t most_bytes = std::size_t{48} << 20;

    explicit Clips(Runtime& runtime) : runtime_(runtime) {}

    /// Throws as `Paths::read` does. Null, after a warning, for a placeholder or what can't be decoded.
    /// One file's clips have one name, however it was asked for.
    [[nodiscard]] std::shared_ptr<const Clip> load(std::string_view name);
    /// Only the first call does anything. Having none is reported with the first MIDI file.
    void load_soundfont();

    bool file_saved(const std::string& path) override;

private:
    struct Kept {
        std::string path;
        std::shared_ptr<const Clip> clip;
        std::size_t bytes = 0;
        std::uint64_t last_use = 0;
    };

    [[nodiscard]] std::shared_ptr<const Clip> decode(const std::string& path, std::string bytes);
    void make_room(std::size_t bytes);

    Runtime& runtime_;
    StringMap<Kept> kept_; ///< By the name that was asked for.
    std::size_t bytes_ = 0;
    std::uint64_t uses_ = 0;
    std::optional<std::shared_ptr<const Soundfont>> soundfont_;
};

} // namespace molt::rgss
