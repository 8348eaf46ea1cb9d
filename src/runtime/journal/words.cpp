#include "runtime/journal/words.h"

#include "core/error.h"
#include "core/from_chars.h"
#include "core/suggest.h"
#include "core/utf8.h"

#include <algorithm>
#include <charconv>

namespace molt {
namespace {

constexpr std::string_view escaped = "\"\\\n\r\t", escape_letters = "\"\\nrt";
constexpr std::size_t longest_shown = 60;

std::string shown(std::string_view word) {
    return quoted_word(word.substr(0, longest_shown));
}

} // namespace

std::string quoted_word(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string word = "\"";
    for (std::size_t offset = 0; offset < bytes.size();) {
        const std::size_t start = offset;
        const char32_t character = next_character(bytes, offset);
        const std::string_view raw = bytes.substr(start, offset - start);
        if (const std::size_t known = escaped.find(raw.front()); known != std::string_view::npos)
            word += {'\\', escape_letters[known]};
        else if (character < ' ' || character == 0x7f || character == replacement_character)
            for (const unsigned char byte : raw) word += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        else
            word += raw;
    }
    return word + '"';
}

void Words::skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
}

bool Words::take(std::string_view word) {
    if (next() != word) return false;
    rest_.remove_prefix(word.size());
    skip_space();
    return true;
}

std::string Words::unquote() {
    std::string bytes;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
        if (rest_[at] == '"') {
            rest_.remove_prefix(at + 1);
            skip_space();
            return bytes;
        }
        if (rest_[at] != '\\') {
            bytes += rest_[at];
            continue;
        }
        const std::string_view escape = rest_.substr(at + 1, 3);
        if (escape.empty()) break;
        unsigned char byte = 0;
        if (const std::size_t known = escape_letters.find(escape[0]); known != std::string_view::npos) {
            bytes += escaped[known];
            at += 1;
        } else if (escape.size() == 3 && escape[0] == 'x' &&
                   std::from_chars(&escape[1], &escape[1] + 2, byte, 16).ptr == &escape[1] + 2) {
            bytes += static_cast<char>(byte);
            at += 3;
        } else {
            fail(R"(a backslash must start \", \\, \n, \r, \t or \x with two hex digits)");
        }
    }
    fail("the closing quote is missing");
}

std::string Words::text(std::string_view what) {
    if (empty()) fail("{} is missing", what);
    if (rest_.front() == '"') return unquote();
    std::string word(next());
    take(word);
    return word;
}

std::string Words::phrase(std::string_view what) {
    if (empty() || rest_.front() == '"') return text(what);
    const std::string_view all = rest_.substr(0, rest_.find('#'));
    rest_ = {};
    return std::string(all.substr(0, all.find_last_not_of(" \t") + 1));
}

std::size_t Words::choice(std::span<const std::string_view> choices) {
    for (std::size_t i = 0; i < choices.size(); ++i)
        if (take(choices[i])) return i;
    if (empty()) fail("{} must come next", quoted_list(choices));
    fail("expected {}, not {}", quoted_list(choices), shown(next()));
}

template <class T>
T Words::number(std::string_view what, T least, T most) {
    const std::string word = text(what);
    T value{};
    const auto [end, error] = molt::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size())
        fail("{} must be a {}number, not {}", what, std::is_integral_v<T> ? "whole " : "", shown(word));
    if (!(value >= least && value <= most)) fail("{} must be from {} to {}, not {}", what, least, most, word);
    return value;
}

template std::int64_t Words::number(std::string_view, std::int64_t, std::int64_t);
template std::uint64_t Words::number(std::string_view, std::uint64_t, std::uint64_t);
template float Words::number(std::string_view, float, float);
template double Words::number(std::string_view, double, double);

void Words::finish() const {
    if (!empty()) fail("there is too much on the line, from {} on", shown(next()));
}

} // namespace molt
