#include "draw/text/shaper.h"

#include "draw/text/characters.h"

#include <algorithm>

namespace molt {
namespace {

constexpr int spaces_per_tab = 4;

/// What HarfBuzz is told to put for an ignorable character. No font has so many glyphs.
constexpr hb_codepoint_t hidden_glyph = 0xffffff;

double tab_width(Face& face, float size) {
    const auto [font, units_per_em] = face.shaping(size);
    hb_codepoint_t space = 0;
    const hb_position_t advance =
        hb_font_get_nominal_glyph(font, ' ', &space) ? hb_font_get_glyph_h_advance(font, space) : 0;
    return advance > 0 ? spaces_per_tab * advance / units_per_em : 1;
}

/// Whether it is sure to be neither a letter that joins its neighbours, nor a mark that they join across.
bool stands_apart(char32_t c) {
    return c < 0x80 || is_kana(c) || (c >= 0x4e00 && c <= 0x9fff);
}

/// Whether the text on each side of `at` is shaped as if there were none on the other, given that a run ends
/// there.
bool is_clean_cut(std::u32string_view text, std::size_t at) {
    return at == 0 || at == text.size() || stands_apart(text[at]) || stands_apart(text[at - 1]);
}

hb_script_t script_of(char32_t c) {
    if (c >= 0x80) return hb_unicode_script(hb_unicode_funcs_get_default(), c);
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
}

} // namespace

ShapedParagraph& Shaper::shape(std::u32string_view text, const FontChoice& choice, float size) {
    shaped_.clusters.clear();
    shaped_.glyphs.clear();
    slots_.assign(text.size(), {});
    choose_faces(text, choice);
    choose_scripts(text);
    resolve_levels(text, levels_);

    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
        for (end = begin + 1; end < text.size() && !starts_run(text, end);) ++end;
        if (text[begin] == '\t')
            shaped_.clusters.push_back({.character = '\t',
                                        .level = levels_[begin],
                                        .advance = tab_width(fallback_.first(choice), size)});
        else
            add_run(text, begin, end, size);
    }
    return shaped_;
}

void Shaper::choose_faces(std::u32string_view text, const FontChoice& choice) {
    Face* const first = &fallback_.first(choice);
    Face* face = first;
    for (std::size_t begin = 0; begin < text.size();) {
        if (first->has_printable_ascii(text[begin]) && (begin + 1 == text.size() || text[begin + 1] < 0x80)) {
            slots_[begin++].face = face = first; // as it would be below, only sooner
            continue;
        }
        const std::u32string_view grapheme = text.substr(begin, grapheme_length(text.substr(begin)));
        // What has no look of its own stays with the face before it, so as not to split a run.
        const bool blank = grapheme[0] == '\t' || std::ranges::all_of(grapheme, is_ignorable);
        Face* const whole = blank ? face : fallback_.find(grapheme, choice);
        for (std::size_t i = 0; i < grapheme.size(); ++i) {
            if (whole)
                face = whole;
            else if (!is_ignorable(grapheme[i]))
                face = &fallback_.find_or_box(grapheme[i], choice);
            slots_[begin + i] = {.face = face, .attached = i > 0};
        }
        begin += grapheme.size();
    }
}

/// Punctuation, digits and marks take the script before them, or at the start the one after.
void Shaper::choose_scripts(std::u32string_view text) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const hb_script_t own = script_of(text[i]);
        if (!slots_[i].attached && own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED &&
            own != HB_SCRIPT_UNKNOWN) {
            if (current == HB_SCRIPT_COMMON)
                for (Slot& earlier : std::span(slots_).first(i)) earlier.script = own;
            current = own;
        }
        slots_[i].script = current;
    }
}

inline bool Shaper::starts_run(std::u32string_view text, std::size_t at) const {
    // A word isn't kerned against the space after it, so that its width is the same at the end of a line.
    if (is_space(text[at]) && !is_space(text[at - 1])) return true;
    return text[at] == '\t' || text[at - 1] == '\t' || levels_[at] != levels_[at - 1] ||
           slots_[at].face != slots_[at - 1].face || slots_[at].script != slots_[at - 1].script;
}

void Shaper::add_run(std::u32string_view text, std::size_t begin, std::size_t end, float size) {
    if (end - begin > longest_kept_ || slots_[begin].attached || !is_clean_cut(text, begin) ||
        !is_clean_cut(text, end)) {
        shape_run(text, begin, end, size);
        return;
    }
    Face& face = *slots_[begin].face;
    const RunCache::Key key{text.substr(begin, end - begin), face.id(), slots_[begin].script,
                            face.shaping(size).units_per_em, levels_[begin]};
    if (known_.append(key, shaped_)) return;
    const std::size_t first_cluster = shaped_.clusters.size();
    shape_run(text, begin, end, size);
    known_.keep(key, shaped_, first_cluster);
}

void Shaper::shape_run(std::u32string_view text, std::size_t begin, std::size_t end, float size) {
    Face* const face = slots_[begin].face;
    const bool right_to_left = levels_[begin] % 2 == 1;
    const auto [font, units_per_em] = face->shaping(size);

    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_MONOTONE_CHARACTERS);
    hb_buffer_set_invisible_glyph(buffer, hidden_glyph);
    hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, slots_[begin].script);
    // The text around the run is context, by which Arabic letters join across a change of face.
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(text.data()),
                             static_cast<int>(text.size()), static_cast<unsigned>(begin),
                             static_cast<int>(end - begin));
    hb_shape(font, buffer, nullptr, 0);
    if (right_to_left) hb_buffer_reverse_clusters(buffer);

    unsigned count = 0;
    const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
        const std::size_t at = glyphs[i].cluster;
        if (i == 0 || at != glyphs[i - 1].cluster)
            shaped_.clusters.push_back({.character = text[at],
                                        .first_glyph = static_cast<std::uint32_t>(shaped_.glyphs.size()),
                                        .level = levels_[at],
                                        .attached = slots_[at].attached});
        const hb_codepoint_t index = glyphs[i].codepoint;
        // HarfBuzz leaves a few ignorable characters, such as the hangul fillers, to the font.
        if (index == hidden_glyph || (index == 0 && is_ignorable(text[at]))) continue;

        Cluster& cluster = shaped_.clusters.back();
        if (!is_space(text[at]) || cluster.advance != 0) {
            shaped_.glyphs.push_back({face, index, cluster.advance + positions[i].x_offset / units_per_em,
                                      -(positions[i].y_offset / units_per_em)});
            ++cluster.glyph_count;
        }
        cluster.advance += positions[i].x_advance / units_per_em;
    }
}

} // namespace molt
