#include "rgss/bitmap/paint.h"

#include "rgss/bitmap/blend.h"

#include <climits>
#include <utility>

namespace molt::rgss {
namespace {

using Wide = std::int64_t;

/// The part from `begin` up to `end` that is from 0 up to `limit`, as its start and length.
std::pair<int, int> overlap(Wide begin, Wide end, int limit) {
    const Wide first = std::clamp<Wide>(begin, 0, limit);
    return {static_cast<int>(first), static_cast<int>(std::clamp<Wide>(end, first, limit) - first)};
}

/// Along one axis of a stretch, the target's pixels that are drawn on, and the source's pixel for each.
struct Samples {
    int first = 0;
    std::vector<int> sources;

    Samples(int to, int to_length, int to_limit, int from, int from_length, int from_limit) {
        constexpr Wide one = 1 << 16;
        const Wide step = one * from_length / to_length;
        Wide begin = to, end = begin + to_length, origin = Wide{from} - 1;
        if (from_length > 0) { // RGSS first trims the target by what the source lacks, to whole pixels
            origin = std::max(from, 0);
            begin += (origin - from) * to_length / from_length;
            end = std::min(end, to + (Wide{from_limit} - from) * to_length / from_length);
        }
        const auto [start, length] = overlap(begin, end, to_limit);
        sources.reserve(static_cast<std::size_t>(length));
        for (int at = start; at < start + length; ++at) {
            const Wide source = origin + (at - begin) * step / one;
            if (source < 0 || source >= from_limit) continue;
            if (sources.empty()) first = at;
            sources.push_back(static_cast<int>(source));
        }
    }

    [[nodiscard]] int count() const { return static_cast<int>(sources.size()); }
    [[nodiscard]] int least() const { return std::min(sources.front(), sources.back()); }
    [[nodiscard]] int span() const { return std::abs(sources.back() - sources.front()) + 1; }
};

} // namespace

PixelRect clipped(PixelRect area, Size size) {
    const auto [x, width] = overlap(area.x, Wide{area.x} + area.width, size.width);
    const auto [y, height] = overlap(area.y, Wide{area.y} + area.height, size.height);
    return width > 0 && height > 0 ? PixelRect{x, y, width, height} : PixelRect{};
}

Pixels cropped(const Pixels& pixels, PixelRect area) {
    Pixels part;
    part.size = {area.width, area.height};
    part.data.reserve(static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height));
    for (int y = area.y; y < area.y + area.height; ++y)
        part.data.insert(part.data.end(), &pixels.at(area.x, y), &pixels.at(area.x, y) + area.width);
    return part;
}

PixelRect fill(Pixels& target, PixelRect area, Color color) {
    area = clipped(area, target.size);
    if (area.empty()) return area;
    const Color* first = &target.at(area.x, area.y);
    std::fill_n(&target.at(area.x, area.y), area.width, color);
    for (int y = area.y + 1; y < area.y + area.height; ++y)
        std::copy_n(first, area.width, &target.at(area.x, y));
    return area;
}

PixelRect fill_gradient(Pixels& target, PixelRect area, Color first, Color last, bool vertical) {
    const PixelRect inside = clipped(area, target.size);
    if (inside.empty()) return inside;
    const int steps = std::max((vertical ? area.height : area.width) - 1, 1);
    const auto at = [&](Wide step) {
        const auto mix = [&](int from, int to) {
            return static_cast<std::uint8_t>(from + (to - from) * step / steps);
        };
        return Color{mix(first.r, last.r), mix(first.g, last.g), mix(first.b, last.b), mix(first.a, last.a)};
    };
    for (int y = inside.y; y < inside.y + inside.height; ++y) {
        Color* row = &target.at(inside.x, y);
        if (vertical)
            std::fill_n(row, inside.width, at(Wide{y} - area.y));
        else if (y > inside.y)
            std::copy_n(&target.at(inside.x, inside.y), inside.width, row);
        else
            for (int x = 0; x < inside.width; ++x) row[x] = at(Wide{inside.x} + x - area.x);
    }
    return inside;
}

PixelRect blit(Pixels& target, int x, int y, const Pixels& source, PixelRect from, int opacity) {
    if (from.width < 0 || from.height < 0 || &source == &target) {
        const auto length = [](int side) { return std::abs(std::max(side, -INT_MAX)); };
        return stretch(target, {x, y, length(from.width), length(from.height)}, source, from, opacity);
    }
    const PixelRect part = clipped(from, source.size);
    const Wide across = Wide{x} - from.x, down = Wide{y} - from.y;
    const auto [left, width] = overlap(part.x + across, part.x + across + part.width, target.size.width);
    const auto [top, height] = overlap(part.y + down, part.y + down + part.height, target.size.height);
    if (opacity <= 0 || width == 0 || height == 0) return {};
    for (int row = top; row < top + height; ++row) {
        const Color* first = &source.at(static_cast<int>(left - across), static_cast<int>(row - down));
        blend_row(&target.at(left, row), {first, first + width}, std::min(opacity, 255));
    }
    return {left, top, width, height};
}

PixelRect stretch(Pixels& target, PixelRect to, const Pixels& source, PixelRect from, int opacity) {
    if (opacity <= 0 || to.empty() || from.width == 0 || from.height == 0) return {};
    const Samples columns(to.x, to.width, target.size.width, from.x, from.width, source.size.width);
    const Samples rows(to.y, to.height, target.size.height, from.y, from.height, source.size.height);
    if (columns.count() == 0 || rows.count() == 0) return {};

    // Onto itself, it reads the pixels as they were.
    const bool own = &source == &target;
    const PixelRect kept =
        own ? PixelRect{columns.least(), rows.least(), columns.span(), rows.span()} : PixelRect{};
    const Pixels copy = cropped(source, kept);
    const Pixels& read = own ? copy : source;

    std::vector<Color> line(columns.sources.size());
    int line_of = -1, y = rows.first;
    for (const int row : rows.sources) {
        if (std::exchange(line_of, row) != row)
            std::ranges::transform(columns.sources, line.begin(),
                                   [&](int column) { return read.at(column - kept.x, row - kept.y); });
        blend_row(&target.at(columns.first, y++), line, std::min(opacity, 255));
    }
    return {columns.first, rows.first, columns.count(), rows.count()};
}

} // namespace molt::rgss
