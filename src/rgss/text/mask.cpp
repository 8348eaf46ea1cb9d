#include "rgss/text/mask.h"

#include "core/geometry.h"

namespace molt::rgss {

void Mask::stamp(const Mask& other, int x, int y) {
    const PixelRect area = intersection(PixelRect{left, top, width, height},
                                        {other.left + x, other.top + y, other.width, other.height});
    if (area.empty()) return;
    for (int row = area.y; row < area.y + area.height; ++row) {
        std::uint8_t* to = at(area.x, row);
        const std::uint8_t* from = other.at(area.x - x, row - y);
        for (int i = 0; i < area.width; ++i) to[i] = std::max(to[i], from[i]);
    }
}

Mask Mask::skewed(double scale, double slant) const {
    if (ink.empty()) return {};
    const auto first = static_cast<int>(std::floor(left * scale - (top + height) * slant));
    const auto end = static_cast<int>(std::ceil((left + width) * scale - top * slant)) + 1;
    Mask result(first, top, end - first, height);
    const auto add = [](std::uint8_t& to, double amount) {
        to = static_cast<std::uint8_t>(std::min(255.0, to + amount + 0.5));
    };
    for (int y = top; y < top + height; ++y)
        for (int x = left; x < left + width; ++x) {
            const std::uint8_t amount = *at(x, y);
            if (amount == 0) continue;
            // A pixel is no wider than it was, so it falls on two at most.
            const double start = std::max(0.0, x * scale - (y + 0.5) * slant - first);
            const int column = std::min(static_cast<int>(start), result.width - 2);
            const double share = std::clamp(column + 1 - start, 0.0, scale);
            add(*result.at(first + column, y), amount * share);
            add(*result.at(first + column + 1, y), amount * (scale - share));
        }
    return result;
}

Mask Mask::spread() const {
    Mask wide(left - 1, top, width + 2, height), result(left - 1, top - 1, width + 2, height + 2);
    for (const int x : {-1, 0, 1}) wide.stamp(*this, x, 0);
    for (const int y : {-1, 0, 1}) result.stamp(wide, 0, y);
    return result;
}

} // namespace molt::rgss
