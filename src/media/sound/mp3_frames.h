#pragma once

#include <optional>
#include <string>

namespace molt {

/// Whether it starts as one does.
[[nodiscard]] bool is_mp3(std::string_view file);

struct Mp3Frames {
    std::string bytes;
    std::string_view flaw; ///< As `container_flaw` gives it.
};

/// An MP3's whole frames and nothing else, after a header that counts them rightly. None if it has no frames.
///
/// libsndfile stops at the length that it expects. With no count it guesses that from the first frame's size,
/// and so can lose most of a file whose bit rate varies.
[[nodiscard]] std::optional<Mp3Frames> counted_mp3_frames(std::string_view file);

/// The samples that an encoder added to each channel.
struct Mp3Padding {
    int before = 0, after = 0;
};

/// None unless `frames` starts with a header that counts them. Only LAME's kind of header states any padding.
[[nodiscard]] std::optional<Mp3Padding> mp3_padding(std::string_view frames);

/// The size of the ID3v2 tag that `file` starts with, or 0. It is never more than the file's.
[[nodiscard]] std::size_t id3_size(std::string_view file);

/// A number in an ID3 tag, which keeps seven bits in each byte.
[[nodiscard]] std::size_t id3_number(std::string_view bytes);

} // namespace molt
