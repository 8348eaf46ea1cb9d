#pragma once

#include <optional>
#include <string>

namespace molt {

struct Mp3Frames {
    std::string bytes;
    std::string_view flaw; ///< As `container_flaw` gives it.
};

/// An MP3's whole frames and nothing else, after a header that counts them rightly. None if it has no frames.
///
/// libsndfile stops at the length that it expects. With no count it guesses that from the first frame's size,
/// and so can lose most of a file whose bit rate varies.
[[nodiscard]] std::optional<Mp3Frames> counted_mp3_frames(std::string_view file);

/// The size of the ID3v2 tag that `file` starts with, or 0. It is never more than the file's.
[[nodiscard]] std::size_t id3_size(std::string_view file);

/// A number in an ID3 tag, which keeps seven bits in each byte.
[[nodiscard]] std::size_t id3_number(std::string_view bytes);

} // namespace molt
