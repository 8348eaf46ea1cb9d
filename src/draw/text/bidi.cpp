#include "draw/text/bidi.h"

#include "draw/text/characters.h"

#include <hb.h>

namespace molt {
namespace {

enum class Kind : std::uint8_t {
    Left,
    Right,
    Number,
    Separator, ///< Part of a number if between digits, as in 1.5 and 12:30.
    Unit,      ///< Part of a number if next to one, as in 50% and $5.
    Neutral,
};

bool in_right_to_left_block(char32_t c) {
    if (c < 0x590) return false;
    return c <= 0x8ff || c == 0x200f || (c >= 0xfb1d && c <= 0xfdff) || (c >= 0xfe70 && c <= 0xfefc) ||
           (c >= 0x10800 && c <= 0x10fff) || (c >= 0x1e800 && c <= 0x1efff);
}

Kind classify(char32_t c) {
    const auto among = [&](std::u32string_view set) { return set.find(c) != std::u32string_view::npos; };
    if (is_digit(c)) return Kind::Number;
    if (among(U"+-,./:\u060c\u066b\u066c")) return Kind::Separator;
    if (among(U"#$%\u00a2\u00a3\u00a5\u00b0\u066a\u20aa\u20ac")) return Kind::Unit;
    if (in_right_to_left_block(c)) return Kind::Right;
    return is_letter(c) || c == 0x200e ? Kind::Left : Kind::Neutral;
}

/// Replaces each stretch of `kind` with `resolve(before, after, length)`. Beyond the ends is `outside`.
template <class Resolve>
void resolve_stretches(std::vector<Kind>& kinds, Kind kind, Kind outside, Resolve resolve) {
    for (auto begin = kinds.begin(); (begin = std::find(begin, kinds.end(), kind)) != kinds.end();) {
        const auto end = std::find_if(begin, kinds.end(), [&](Kind other) { return other != kind; });
        const Kind before = begin == kinds.begin() ? outside : begin[-1];
        std::fill(begin, end, resolve(before, end == kinds.end() ? outside : *end, end - begin));
        begin = end;
    }
}

/// Gives both brackets of a pair one direction, so that they mirror alike. It is the paragraph's, unless
/// all that they enclose, and the word before them, runs the other way.
void resolve_brackets(std::u32string_view text, std::vector<Kind>& kinds, Kind paragraph) {
    struct Open {
        std::size_t at;
        char32_t partner;
        Kind before;
    };
    std::vector<Open> open;
    Kind last = paragraph;
    std::size_t last_with = 0,
                last_against = 0; // Where the text last ran with the paragraph, and against it.
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (kinds[i] != Kind::Neutral) {
            last = kinds[i] == Kind::Left ? Kind::Left : Kind::Right;
            (last == paragraph ? last_with : last_against) = i;
        } else if (is_opening(text[i])) {
            const char32_t partner = hb_unicode_mirroring(hb_unicode_funcs_get_default(), text[i]);
            if (partner != text[i]) open.push_back({i, partner, last});
        } else if (!open.empty() && text[i] == open.back().partner) {
            const Open pair = open.back();
            open.pop_back();
            if (std::max(last_with, last_against) <= pair.at) continue;
            last = kinds[pair.at] = kinds[i] = last_with > pair.at ? paragraph : pair.before;
        }
    }
}

} // namespace

void resolve_levels(std::u32string_view text, std::vector<BidiLevel>& levels) {
    levels.assign(text.size(), 0);
    if (std::ranges::none_of(text, [](char32_t c) { return in_right_to_left_block(c); })) return;

    std::vector<Kind> kinds;
    kinds.reserve(text.size());
    while (kinds.size() < text.size())
        kinds.insert(kinds.end(), grapheme_length(text.substr(kinds.size())), classify(text[kinds.size()]));

    const auto is_strong = [](Kind kind) { return kind == Kind::Left || kind == Kind::Right; };
    const auto first_strong = std::ranges::find_if(kinds, is_strong);
    const Kind paragraph = first_strong == kinds.end() ? Kind::Left : *first_strong;

    resolve_stretches(kinds, Kind::Separator, paragraph, [](Kind before, Kind after, auto length) {
        return length == 1 && before == Kind::Number && after == Kind::Number ? Kind::Number : Kind::Neutral;
    });
    resolve_stretches(kinds, Kind::Unit, paragraph, [](Kind before, Kind after, auto) {
        return before == Kind::Number || after == Kind::Number ? Kind::Number : Kind::Neutral;
    });
    // A number after a left-to-right word is one more such word. Any other keeps its place in the
    // right-to-left flow, with its digits from left to right.
    Kind last_strong = paragraph;
    for (Kind& kind : kinds) {
        if (is_strong(kind)) last_strong = kind;
        if (kind == Kind::Number && last_strong == Kind::Left) kind = Kind::Left;
    }
    resolve_brackets(text, kinds, paragraph);
    resolve_stretches(kinds, Kind::Neutral, paragraph, [&](Kind before, Kind after, auto) {
        if ((before == Kind::Left) != (after == Kind::Left)) return paragraph;
        return before == Kind::Left ? Kind::Left : Kind::Right;
    });

    std::ranges::transform(kinds, levels.begin(), [&](Kind kind) -> BidiLevel {
        if (kind == Kind::Right) return 1;
        return kind == Kind::Left && paragraph == Kind::Left ? 0 : 2;
    });
}

} // namespace molt
