#include "draw/text/characters.h"

#include <hb.h>

#include <algorithm>
#include <initializer_list>

namespace molt {
namespace {

constexpr char32_t non_joiner = 0x200c, joiner = 0x200d, as_text = 0xfe0e, as_emoji = 0xfe0f;

struct Range {
    char32_t first, last;
};

/// The ranges are in rising order.
bool in(char32_t c, std::initializer_list<Range> ranges) {
    for (const Range range : ranges)
        if (c <= range.last) return c >= range.first;
    return false;
}

template <class... Categories>
bool in_category(char32_t c, Categories... categories) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
    return ((category == categories) || ...);
}

bool is_flag_letter(char32_t c) {
    return in(c, {{0x1f1e6, 0x1f1ff}});
}

bool is_pictograph(char32_t c) {
    return in(c, {{0x2190, 0x2bff}, {0x1f000, 0x1faff}});
}

bool extends_grapheme(char32_t c) {
    if (c < 0x300) return false;
    // Hangul vowels and finals, joiners, half-width voicing marks, skin tones, flag tags.
    return in(c, {{0x1160, 0x11ff},
                  {non_joiner, joiner},
                  {0xff9e, 0xff9f},
                  {0x1f3fb, 0x1f3ff},
                  {0xe0020, 0xe007f}}) ||
           in_category(c, HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK,
                       HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK, HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK);
}

} // namespace

bool is_ignorable(char32_t c) {
    // clang-format off
    return in(c, {{0xad, 0xad}, {0x34f, 0x34f}, {0x61c, 0x61c}, {0x115f, 0x1160}, {0x17b4, 0x17b5},
                  {0x180b, 0x180f}, {0x200b, 0x200f}, {0x202a, 0x202e}, {0x2060, 0x206f}, {0x3164, 0x3164},
                  {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xffa0, 0xffa0}, {0xfff0, 0xfff8}, {0x1bca0, 0x1bca3},
                  {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}});
    // clang-format on
}

bool is_letter(char32_t c) {
    return in_category(c, HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER,
                       HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER,
                       HB_UNICODE_GENERAL_CATEGORY_TITLECASE_LETTER,
                       HB_UNICODE_GENERAL_CATEGORY_MODIFIER_LETTER, HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER);
}

bool is_digit(char32_t c) {
    return in_category(c, HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER);
}

bool is_opening(char32_t c) {
    return in_category(c, HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION,
                       HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION);
}

bool is_closing(char32_t c) {
    return in_category(c, HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION,
                       HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION);
}

bool is_kana(char32_t c) {
    return in(c, {{0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x31f0, 0x31ff}, {0xff66, 0xff9d}});
}

bool is_hangul(char32_t c) {
    return in(c, {{0x1100, 0x11ff}, {0x3131, 0x318e}, {0xac00, 0xd7ff}});
}

bool is_cjk(char32_t c) {
    // clang-format off
    return in(c, {{0x1100, 0x11ff}, {0x2e80, 0x9fff}, {0xac00, 0xd7ff}, {0xf900, 0xfaff}, {0xfe30, 0xfe6f},
                  {0xff00, 0xffef}, {0x20000, 0x3ffff}});
    // clang-format on
}

bool is_emoji(char32_t c) {
    // clang-format off
    return in(c, {{0x231a, 0x231b}, {0x23e9, 0x23ec}, {0x23f0, 0x23f0}, {0x23f3, 0x23f3}, {0x25fd, 0x25fe},
                  {0x2614, 0x2615}, {0x2648, 0x2653}, {0x267f, 0x267f}, {0x2693, 0x2693}, {0x26a1, 0x26a1},
                  {0x26aa, 0x26ab}, {0x26bd, 0x26be}, {0x26c4, 0x26c5}, {0x26ce, 0x26ce}, {0x26d4, 0x26d4},
                  {0x26ea, 0x26ea}, {0x26f2, 0x26f3}, {0x26f5, 0x26f5}, {0x26fa, 0x26fa}, {0x26fd, 0x26fd},
                  {0x2705, 0x2705}, {0x270a, 0x270b}, {0x2728, 0x2728}, {0x274c, 0x274c}, {0x274e, 0x274e},
                  {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27b0, 0x27b0}, {0x27bf, 0x27bf},
                  {0x2b1b, 0x2b1c}, {0x2b50, 0x2b50}, {0x2b55, 0x2b55}, {0x1f000, 0x1faff}});
    // clang-format on
}

bool wants_color(std::u32string_view grapheme) {
    if (grapheme.size() > 1 && grapheme[1] == as_text) return false;
    return std::ranges::any_of(grapheme, [](char32_t c) { return c == as_emoji || is_emoji(c); });
}

std::size_t grapheme_length(std::u32string_view text) {
    if (text[0] == '\t') return 1;
    std::size_t length = text.size() > 1 && is_flag_letter(text[0]) && is_flag_letter(text[1]) ? 2 : 1;
    while (length < text.size() &&
           (extends_grapheme(text[length]) ||
            (text[length - 1] == joiner && is_pictograph(text[0]) && is_pictograph(text[length]))))
        ++length;
    return length;
}

} // namespace molt
