#pragma once

// Text and names as Windows has them. A code page is named as iconv would: "UTF-8", "CP932".

#include <optional>
#include <string>
#include <string_view>

namespace molt::rgss {

[[nodiscard]] bool is_ascii(std::string_view bytes);
[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Nothing unless all of it can be converted.
[[nodiscard]] std::optional<std::string> convert_text(std::string_view bytes, const char* from,
                                                      const char* to);

/// UTF-8 if the bytes are that. Otherwise the likeliest of Shift_JIS, GBK, CP949 and Windows' Latin.
[[nodiscard]] const char* guess_code_page(std::string_view bytes);

/// As UTF-8, from that guess.
[[nodiscard]] std::string legible(std::string_view bytes);

/// The same for all the spellings of one name: in any letter case and Unicode form, in an old code page, and
/// with the dots and spaces at its end that Windows drops.
[[nodiscard]] std::string folded(std::string_view name);

} // namespace molt::rgss
