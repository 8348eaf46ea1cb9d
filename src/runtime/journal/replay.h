#pragma once

#include "runtime/journal/entry.h"

namespace molt {

/// What a replay file holds. docs/replay.md has the format, which later versions must go on reading.
struct Replay {
    static constexpr int version = 1;

    std::optional<std::uint64_t> seed;
    std::vector<std::string> args;
    std::vector<Entry> entries; ///< By frame.
    bool torn = false;          ///< Whether it is a recording whose last line was cut short.

    /// An error starts with `name` and the line's number.
    [[nodiscard]] static Replay parse(std::string_view bytes, std::string_view name);
};

[[nodiscard]] std::string replay_header(std::uint64_t seed, std::span<const std::string> args);
/// With its line end. Empty for a key that has no name, since no game can ask about that.
[[nodiscard]] std::string replay_line(const Entry& entry);

} // namespace molt
