#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace molt {

inline constexpr char32_t replacement_character = 0xfffd;

/// Decodes the character at `offset`, which must be inside `text`, and steps past it. A byte that
/// starts no valid sequence gives `replacement_character`.
char32_t next_character(std::string_view text, std::size_t& offset);

void append_character(std::string& text, char32_t c);

/// A text file's content as UTF-8 with no byte order mark. UTF-16 with a mark, which some Windows
/// tools write, is converted; anything else is passed through.
[[nodiscard]] std::string decode_text_file(std::string_view bytes);

/// Paths are UTF-8 inside Molt, whatever the platform's own encoding.
[[nodiscard]] std::filesystem::path to_path(std::string_view utf8);
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

} // namespace molt
