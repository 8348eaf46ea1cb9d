#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace molt {

/// LOOPSTART, LOOPLENGTH and LOOPEND, in frames.
struct LoopTags {
    std::optional<std::int64_t> start, length, end;
    bool unreadable = false; ///< One of them is no whole number, and counts as missing.
};

/// From the comments of an Ogg or FLAC file, or the ID3v2 tag of an MP3 or WAV.
/// libsndfile passes on only the tags that it knows.
[[nodiscard]] LoopTags read_loop_tags(std::string_view file);

} // namespace molt
