#pragma once

#include <cstddef>
#include <string_view>

// What typesetting needs to know about Unicode characters.

namespace molt {

[[nodiscard]] inline bool is_newline(char32_t c) {
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}
[[nodiscard]] inline bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f);
}
/// Unicode's default-ignorable characters, which steer shaping and have no look of their own.
[[nodiscard]] bool is_ignorable(char32_t c);
/// A space of any width, breaking or not. A tab isn't one.
[[nodiscard]] inline bool is_space(char32_t c) {
    if (c < 0x2000) return c == ' ' || c == 0xa0;
    return c <= 0x200a || c == 0x202f || c == 0x205f || c == 0x3000;
}
[[nodiscard]] bool is_letter(char32_t c);
[[nodiscard]] bool is_digit(char32_t c);
[[nodiscard]] bool is_opening(char32_t c);
[[nodiscard]] bool is_closing(char32_t c);

[[nodiscard]] bool is_kana(char32_t c);
[[nodiscard]] bool is_hangul(char32_t c);
/// Han, kana, hangul, and their punctuation and full-width forms.
[[nodiscard]] bool is_cjk(char32_t c);
/// Whether it is a colour picture even without a variation selector.
[[nodiscard]] bool is_emoji(char32_t c);
/// Whether a grapheme is meant as a colour picture.
[[nodiscard]] bool wants_color(std::u32string_view grapheme);

/// How many characters at the start of `text`, which isn't empty, read as one: a letter with its
/// accents, a flag, an emoji sequence.
[[nodiscard]] std::size_t grapheme_length(std::u32string_view text);

} // namespace molt
