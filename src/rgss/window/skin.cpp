#include "rgss/window/skin.h"

#include "rgss/bitmap/paint.h"

namespace molt::rgss {
namespace {

/// A place between two pixels of a row or column.
struct Tap {
    int first = 0, second = 0;
    int weight = 0; ///< Of the second, in 256ths.
};

/// Spreads `source` pixels over `length`, less a border at each end that keeps its size. As in RGSS, the last
/// pixel of what is stretched is approached and never reached.
std::vector<Tap> taps(int source, int length, int border) {
    std::vector<Tap> all;
    border = std::min(border, length / 2);
    for (int i = 0; i < length; ++i) {
        int place = i * 256;
        if (i >= length - border)
            place = (source - length + i) * 256;
        else if (i >= border)
            place = border * 256 + (i - border) * (source - 2 * border - 1) * 256 / (length - 2 * border);
        all.push_back({place / 256, std::min(place / 256 + 1, source - 1), place % 256});
    }
    return all;
}

Color mix(Color a, Color b, int weight) {
    const auto channel = [&](int from, int to) {
        return static_cast<std::uint8_t>((from * (256 - weight) + to * weight) >> 8);
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

Pixels stretched(const Pixels& source, Size size, int border) {
    Pixels wide({size.width, source.size.height}), result(size);
    for (int x = 0; const Tap& tap : taps(source.size.width, size.width, border)) {
        for (int y = 0; y < source.size.height; ++y)
            wide.at(x, y) = mix(source.at(tap.first, y), source.at(tap.second, y), tap.weight);
        ++x;
    }
    for (int y = 0; const Tap& tap : taps(source.size.height, size.height, border)) {
        const Color* first = &wide.at(0, tap.first);
        std::transform(first, first + size.width, &wide.at(0, tap.second), &result.at(0, y++),
                       [weight = tap.weight](Color a, Color b) { return mix(a, b, weight); });
    }
    return result;
}

void tile(Pixels& target, const Pixels& pattern) {
    for (int y = 0; y < target.size.height; y += pattern.size.height)
        for (int x = 0; x < target.size.width; x += pattern.size.width)
            blit(target, x, y, pattern, whole(pattern.size), 255);
}

} // namespace

Pixels Skin::part(PixelRect area) const {
    Pixels copy({area.width, area.height});
    blit(copy, 0, 0, pixels_, area, 255);
    return copy;
}

Pixels Skin::background(Size size, bool stretch) const {
    const Pixels base = part({0, 0, left_, left_});
    Pixels result = stretch ? stretched(base, size, 0) : Pixels(size);
    if (!stretch) tile(result, base);
    if (!xp_) tile(result, part({0, 64, 64, 64}));
    return result;
}

Pixels Skin::cursor(Size size) const {
    return stretched(part({left_, 64, 32, 32}), size, xp_ ? 2 : 4);
}

} // namespace molt::rgss
