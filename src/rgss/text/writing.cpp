#include "rgss/text/writing.h"

#include "core/utf8.h"
#include "rgss/bitmap/blend.h"
#include "rgss/bitmap/paint.h"

namespace molt::rgss {
namespace {

using Wide = std::int64_t;

/// In pixels. What would come after is left out, so that lengths fit in an int.
constexpr int longest_line = 1 << 28;
constexpr double narrowest = 0.6;

/// Calls `visit` with each letter and the pen before it, and returns the width.
int each_letter(std::string_view text, Typeface& typeface, const auto& visit) {
    int pen = 0;
    for (std::size_t at = 0; at < text.size() && text[at] != '\0' && pen < longest_line;) {
        const Typeface::Letter& letter = typeface.letter(next_character(text, at), text);
        visit(letter, pen);
        pen += letter.advance;
    }
    return pen;
}

/// Lays `color` through `mask` over `area`. The mask's x = 0, y = 0 is at `x`, `y`, and it must cover the
/// area.
void paint(Pixels& target, PixelRect area, const Mask& mask, int x, int y, Color color) {
    for (int row = area.y; row < area.y + area.height; ++row)
        blend_ink(&target.at(area.x, row),
                  {mask.at(area.x - x, row - y), static_cast<std::size_t>(area.width)}, color);
}

} // namespace

Size measure(std::string_view text, Typeface& typeface) {
    const int width = each_letter(text, typeface, [](const Typeface::Letter&, int) {});
    return {width, width > 0 ? typeface.height() : 0};
}

PixelRect write(Pixels& target, PixelRect box, std::string_view text, int align, Typeface& typeface,
                const Font& font) {
    const PixelRect inside = clipped(box, target.size);
    const auto [natural, height] = measure(text, typeface);
    if (inside.empty() || natural == 0) return {};
    const double scale = std::clamp(static_cast<double>(box.width) / natural, narrowest, 1.0);
    const auto width = static_cast<int>(std::lround(natural * scale)), room = std::max(0, box.width - width);
    const Wide left = Wide{box.x} + (align == 1 ? room / 2 : align == 2 ? room : 0);
    const Wide top = Wide{box.y} + std::max(0, box.height - height) / 2;

    // Slanted letters and accents reach outside the line.
    const int margin = height / 2;
    if (left - margin >= target.size.width || top - margin >= target.size.height) return {};
    if (left + width + margin <= 0 || top + height + margin <= 0) return {};
    const auto x = static_cast<int>(left), y = static_cast<int>(top);
    const PixelRect area =
        intersection(inside, {x - margin, y - margin, width + 2 * margin, height + 2 * margin});
    if (area.empty()) return {};

    // Only what shows is put together, with a pixel more all round for the outline and the shadow.
    const auto first = static_cast<int>(std::floor((area.x - x - 2) / scale));
    const auto end = static_cast<int>(std::ceil((area.x - x + area.width + 2) / scale));
    Mask mask(first, area.y - y - 1, end - first, area.height + 2);
    each_letter(text, typeface,
                [&](const Typeface::Letter& letter, int pen) { mask.stamp(letter.mask, pen, 0); });
    if (scale < 1) mask = mask.skewed(scale, 0);

    const Color color = font.color->bytes();
    if (font.style.shadow) paint(target, area, mask, x + 1, y + 1, {0, 0, 0, color.a});
    if (font.style.outline)
        paint(target, area, mask.spread(), x, y,
              font.out_color->bytes().faded(static_cast<float>(color.a) / 255));
    paint(target, area, mask, x, y, color);
    return area;
}

} // namespace molt::rgss
