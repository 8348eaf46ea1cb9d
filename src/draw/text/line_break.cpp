#include "draw/text/line_break.h"

#include "draw/text/characters.h"

namespace molt {
namespace {

constexpr char32_t zero_width_space = 0x200b;

bool among(char32_t c, std::u32string_view set) {
    return set.find(c) != std::u32string_view::npos;
}

/// No-break spaces and word joiners.
bool is_glue(char32_t c) {
    return among(c, U"\u00a0\u2007\u202f\u2060\ufeff");
}

bool is_gap(char32_t c) {
    return c == '\t' || c == zero_width_space || (is_space(c) && !is_glue(c));
}

bool is_dash(char32_t c) {
    return among(c, U"-\u2010\u2013\u2014");
}

/// Kinsoku: closing punctuation, small kana and marks of length or repetition stay with what they follow.
bool never_starts_line(char32_t c) {
    return is_closing(c) || is_dash(c) ||
           among(c, U"!%,.:;?…‥、。，．・：；？！％～〜ー々〻ゝゞヽヾ゛゜｡､･ｰ"
                    U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ");
}

/// Korean is left out, since it has spaces between its words.
bool stands_alone(char32_t c) {
    return (is_cjk(c) && !is_hangul(c)) || is_emoji(c);
}

/// Whether a line may start with `next`, which isn't a gap, after `earlier` and then `last`.
bool may_break(char32_t earlier, char32_t last, char32_t next) {
    if (is_gap(last)) return true;
    if (is_glue(last) || is_glue(next)) return false;
    if (is_dash(last) && is_gap(earlier)) return false; // A minus sign, as in "-5".
    if (!is_dash(last) && !stands_alone(last) && !stands_alone(next)) return false;
    return !is_opening(last) && !never_starts_line(next);
}

} // namespace

LineBreak break_line(std::span<const Cluster> clusters, float size, float wrap) {
    // Fitting and measuring round alike, so that text fits in its own width.
    const auto width = [&](double ems) { return static_cast<float>(ems * size); };
    const auto fits = [&](double ems) { return !(wrap > 0 && width(ems) > wrap); };

    double pen = 0;
    LineBreak so_far;             // Up to the last cluster that isn't a gap.
    LineBreak at_word, at_letter; // The latest places to break; `taken` is 0 until there is one.
    char32_t earlier = ' ', last = ' ';
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        const Cluster& cluster = clusters[i];
        const bool gap = is_gap(cluster.character);
        if (!cluster.attached) {
            if (wrap > 0 && i > 0 && !gap) {
                at_letter = {so_far.shown, i, so_far.width};
                if (may_break(earlier, last, cluster.character)) at_word = at_letter;
            }
            earlier = last;
            last = cluster.character;
        }
        pen += advance_from(pen, cluster);
        if (gap) continue;
        if (!fits(pen) && at_letter.taken > 0) return at_word.taken > 0 ? at_word : at_letter;
        so_far = {.shown = i + 1,
                  .width = std::max(so_far.width, width(pen))}; // Kerning can move the pen back.
    }
    // Spaces at the end of a paragraph count if there is room, so that a caret can follow them.
    if (fits(pen)) return {clusters.size(), clusters.size(), std::max(so_far.width, width(pen))};
    return {so_far.shown, clusters.size(), so_far.width};
}

} // namespace molt
