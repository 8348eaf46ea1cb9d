#include "rgss/bitmap/filters.h"

#include "rgss/bitmap/paint.h"

#include <numbers>
#include <utility>

namespace molt::rgss {
namespace {

/// RGSS averages each channel on its own, so transparent pixels lend their colour too.
struct Sum {
    int r = 0, g = 0, b = 0, a = 0;

    void add(Color color) { *this = {r + color.r, g + color.g, b + color.b, a + color.a}; }
    [[nodiscard]] Color mean(int count) const {
        const auto part = [&](int total) { return static_cast<std::uint8_t>(total / count); };
        return {part(r), part(g), part(b), part(a)};
    }
};

/// In whole degrees, as RGSS works it out. `turn` is from 0 to 720.
Color turned(Color color, int turn) {
    const int low = std::min({color.r, color.g, color.b}), high = std::max({color.r, color.g, color.b});
    const int range = high - low;
    if (range == 0) return color;
    const int was = high == color.r   ? (360 + 60 * (color.g - color.b) / range) % 360
                    : high == color.g ? 120 + 60 * (color.b - color.r) / range
                                      : 240 + 60 * (color.r - color.g) / range;
    const int hue = was + turn < 720 ? was + turn : 0; // RGSS goes round only once, and then stays at red
    // A channel is full within 60 degrees of its own hue, and fades over the next 60.
    const auto channel = [&](int own) {
        const int from_opposite = std::abs((hue + 360 - own) % 360 - 180);
        return static_cast<std::uint8_t>(low + range * std::clamp(from_opposite - 60, 0, 60) / 60);
    };
    return {channel(0), channel(120), channel(240), color.a};
}

/// Folds a place back in at the edges.
int mirrored(int place, int limit) {
    return std::clamp(place < limit ? std::abs(place) : 2 * limit - 1 - place, 0, limit - 1);
}

} // namespace

PixelRect turn_hue(Pixels& pixels, int degrees) {
    const int turn = degrees < 0 ? degrees % 360 + 360 : std::min(degrees, 720);
    Color before = transparent, after = transparent; // neighbours are often alike
    for (Color& color : pixels.data) {
        if (std::exchange(before, color) != color) after = turned(color, turn);
        color = after;
    }
    return whole(pixels.size);
}

PixelRect blur(Pixels& pixels) {
    const Pixels source = pixels;
    const auto [width, height] = pixels.size;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            Sum sum;
            for (const int row : {std::max(y - 1, 0), y, std::min(y + 1, height - 1)})
                for (const int column : {std::max(x - 1, 0), x, std::min(x + 1, width - 1)})
                    sum.add(source.at(column, row));
            pixels.at(x, y) = sum.mean(9);
        }
    return whole(pixels.size);
}

PixelRect blur_radially(Pixels& pixels, int degrees, int copies) {
    if (copies < 2 || degrees == 0) return {};
    copies = std::min(copies, 100);
    std::vector<Point> turns;
    for (int copy = 0; copy < copies; ++copy) {
        const double radians = degrees * std::numbers::pi / 180 * (copy / (copies - 1.0) - 0.5);
        turns.push_back({std::cos(radians), std::sin(radians)});
    }
    const Pixels source = pixels;
    const auto [width, height] = pixels.size;
    const Point centre{std::floor(width / 2.0), std::floor(height / 2.0)};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const Point arm{x - centre.x, y - centre.y};
            Sum sum;
            for (const Point turn : turns) {
                const Point at = centre + turn * arm.x + Point{-turn.y, turn.x} * arm.y + Point{0.5, 0.5};
                sum.add(source.at(mirrored(static_cast<int>(at.x), width),
                                  mirrored(static_cast<int>(at.y), height)));
            }
            pixels.at(x, y) = sum.mean(copies);
        }
    return whole(pixels.size);
}

} // namespace molt::rgss
