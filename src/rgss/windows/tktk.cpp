#include "rgss/windows/tktk.h"

#include "rgss/bitmap/paint.h"

#include <algorithm>

namespace molt::rgss::tktk {
namespace {

int mixed(Blend how, int under, int over) {
    if (how == Blend::Add) return std::min(under + over, 255);
    return how == Blend::Subtract ? std::max(under - over, 0) : under * over / 255;
}

/// Where the source's part starts on the target. What is too far off for an int is as far outside.
int place(int to, int from, int part) {
    constexpr std::int64_t far = 1 << 30;
    return static_cast<int>(std::clamp(std::int64_t{to} + part - from, -far, far));
}

} // namespace

PixelRect blend(Pixels& target, int x, int y, const Pixels& source, PixelRect from, Blend how, int opacity) {
    const PixelRect part = clipped(from, source.size);
    const int left = place(x, from.x, part.x), top = place(y, from.y, part.y);
    const PixelRect area = clipped({left, top, part.width, part.height}, target.size);
    if (area.empty() || opacity <= 0) return {};
    const Pixels over =
        cropped(source, {part.x + area.x - left, part.y + area.y - top, area.width, area.height});
    const bool masks = how == Blend::Multiply;
    for (int row = 0; row < area.height; ++row) {
        for (int column = 0; column < area.width; ++column) {
            const Color color = over.at(column, row);
            const int share = (masks ? 255 : color.a) * std::min(opacity, 255) / 255;
            Color& under = target.at(area.x + column, area.y + row);
            const auto channel = [&](int own, int other) {
                return static_cast<std::uint8_t>(own + (mixed(how, own, other) - own) * share / 255);
            };
            under = {channel(under.r, color.r), channel(under.g, color.g), channel(under.b, color.b),
                     masks ? channel(under.a, color.a) : under.a};
        }
    }
    return area;
}

PixelRect invert(Pixels& pixels) {
    for (Color& color : pixels.data)
        for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) *channel ^= 0xff;
    return whole(pixels.size);
}

std::string to_bytes(const Pixels& pixels) {
    std::string bytes;
    bytes.reserve(4 * pixels.data.size());
    for (int y = pixels.size.height - 1; y >= 0; --y) {
        for (int x = 0; x < pixels.size.width; ++x) {
            const Color color = pixels.at(x, y);
            for (const std::uint8_t channel : {color.b, color.g, color.r, color.a})
                bytes += static_cast<char>(channel);
        }
    }
    return bytes;
}

PixelRect from_bytes(Pixels& pixels, std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    for (int y = pixels.size.height - 1; y >= 0; --y)
        for (int x = 0; x < pixels.size.width && bytes.size() >= 4; ++x, bytes.remove_prefix(4))
            pixels.at(x, y) = {byte(2), byte(1), byte(0), byte(3)};
    return whole(pixels.size);
}

} // namespace molt::rgss::tktk
