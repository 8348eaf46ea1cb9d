#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace molt {

/// LOOPSTART, LOOPLENGTH and LOOPEND, in frames. One that isn't a whole number counts as missing.
struct LoopTags {
    std::optional<std::int64_t> start, length, end;
};

/// From the comments of an Ogg or FLAC file, or an MP3's ID3v2 tag. libsndfile passes on only tags it knows.
[[nodiscard]] LoopTags read_loop_tags(std::string_view file);

} // namespace molt
