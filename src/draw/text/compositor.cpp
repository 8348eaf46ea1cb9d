#include "draw/text/compositor.h"

#include "core/utf8.h"
#include "draw/text/characters.h"
#include "draw/text/line_break.h"

namespace molt {
namespace {

double line_left(float width, const TextStyle& style) {
    const double room = (style.wrap > 0 ? style.wrap : 0.0) - width;
    switch (style.align) {
    case Align::Center: return room / 2;
    case Align::Right: return room;
    case Align::Left: break;
    }
    return 0;
}

} // namespace

const TextLayout& Compositor::compose(std::string_view text, FaceList faces, const TextStyle& style) {
    const FontChoice choice(faces, text);
    const Face::Metrics metrics = fallback_.first(choice).metrics(style.size);
    const double ascent = metrics.ascent * style.size, spacing = metrics.line_spacing * style.size;
    const double step = spacing * style.line_height;

    layout_.glyphs.clear();
    layout_.width = 0;
    layout_.lines = 0;
    std::size_t offset = 0;
    for (bool more = true; more;) {
        more = read_paragraph(text, offset);
        ShapedParagraph& shaped = shaper_.shape(paragraph_, choice, style.size);
        std::span<Cluster> rest = shaped.clusters;
        do {
            const LineBreak line = break_line(rest, style.size, style.wrap);
            place_line(rest.first(line.shown), shaped.glyphs, line_left(line.width, style),
                       ascent + layout_.lines * step, style.size);
            layout_.width = std::max(layout_.width, line.width);
            ++layout_.lines;
            rest = rest.subspan(line.taken);
        } while (!rest.empty());
    }
    layout_.height = static_cast<float>(spacing + (layout_.lines - 1) * step);
    return layout_;
}

/// Returns whether it stopped at a newline, after which there is always another paragraph.
bool Compositor::read_paragraph(std::string_view text, std::size_t& offset) {
    paragraph_.clear();
    while (offset < text.size()) {
        if (const auto byte = static_cast<unsigned char>(text[offset]); byte >= ' ' && byte < 0x7f) {
            paragraph_ += byte;
            ++offset;
            continue;
        }
        const char32_t c = next_character(text, offset);
        if (c == '\r' && text.substr(offset).starts_with('\n')) ++offset;
        if (is_newline(c)) return true;
        if (c == '\t' || !is_control(c)) paragraph_ += c;
    }
    return false;
}

void Compositor::place_line(std::span<Cluster> line, std::span<const ShapedGlyph> glyphs, double left,
                            double baseline, double size) {
    // Tabs take their widths in reading order, as they did when the line was measured.
    double pen = 0;
    bool mixed = false;
    for (Cluster& cluster : line) {
        mixed |= cluster.level > 0;
        cluster.advance = advance_from(pen, cluster);
        pen += cluster.advance;
    }
    if (mixed) reorder_line(line);
    pen = 0;
    for (const Cluster& cluster : line) {
        for (const ShapedGlyph& glyph : glyphs.subspan(cluster.first_glyph, cluster.glyph_count)) {
            layout_.glyphs.emplace_back() = {glyph.face,
                                             glyph.index,
                                             {static_cast<float>(left + (pen + glyph.x) * size),
                                              static_cast<float>(baseline + glyph.y * size)}};
        }
        pen += cluster.advance;
    }
}

} // namespace molt
