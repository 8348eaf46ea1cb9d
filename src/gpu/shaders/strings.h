#pragma once

// What reading other programs' messages takes.

#include <algorithm>
#include <charconv>
#include <string_view>

namespace molt::gpu {

inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// What follows the first `mark`, or "" if there is none.
inline std::string_view after(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

/// What precedes the first `mark`, or all of `text` if there is none.
inline std::string_view before(std::string_view text, std::string_view mark) {
    return text.substr(0, text.find(mark));
}

/// Removes the first line from `text`, and returns it without its end.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = before(text, "\n");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// The number that `text` starts with, or 0.
inline int leading_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Whether `word` is in `list`, whose words have a space between them.
inline bool is_one_of(std::string_view word, std::string_view list) {
    for (; !list.empty(); list = after(list, " "))
        if (before(list, " ") == word) return true;
    return false;
}

} // namespace molt::gpu
