#include "runtime/viewport.h"

#include "media/pixels.h"
#include "runtime/settings.h"

namespace molt {
namespace {

Vec2 real(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

int whole_pixels(float extent) {
    return std::max(1, static_cast<int>(std::lround(extent)));
}

/// Rounds only once, so that a whole number of game units comes out whole.
Vec2 pixels_to_game(const Viewport& viewport, double x, double y) {
    const PixelRect& area = viewport.area;
    return {static_cast<float>((x - area.x) * viewport.game_size.x / area.width),
            static_cast<float>((y - area.y) * viewport.game_size.y / area.height)};
}

} // namespace

Viewport::Viewport(const Settings& settings, Vec2 window, float ratio)
    : game_size(settings.aspect == Aspect::Adaptive ? window : real(settings.width, settings.height)),
      window_size(window), pixel_ratio(std::min(ratio, max_image_side / std::max(window.x, window.y))),
      buffer_size{whole_pixels(window.x * pixel_ratio), whole_pixels(window.y * pixel_ratio)},
      area{0, 0, buffer_size.width, buffer_size.height} {
    if (settings.aspect == Aspect::Adaptive) return;
    const Vec2 buffer = real(buffer_size.width, buffer_size.height);
    const float across = buffer.x / game_size.x, down = buffer.y / game_size.y;
    const bool fit = settings.aspect == Aspect::Fit;
    float scale = fit ? std::min(across, down) : std::max(across, down);
    if (settings.integer_scale && !fit) scale = std::ceil(scale);
    if (settings.integer_scale && fit && scale >= 1) scale = std::floor(scale);
    area.width = whole_pixels(game_size.x * scale);
    area.height = whole_pixels(game_size.y * scale);
    area.x = (buffer_size.width - area.width) / 2;
    area.y = (buffer_size.height - area.height) / 2;
}

Affine Viewport::game_to_pixels() const {
    const Vec2 size = real(area.width, area.height);
    return {
        {size.x / game_size.x, 0}, {0, size.y / game_size.y}, real(area.x - shown().x, area.y - shown().y)};
}

Vec2 Viewport::points_to_game(Vec2 points) const {
    return pixels_to_game(*this, double{points.x} * buffer_size.width / window_size.x,
                          double{points.y} * buffer_size.height / window_size.y);
}

Rect Viewport::visible_area() const {
    const auto [x, y, width, height] = shown();
    const Vec2 from = pixels_to_game(*this, x, y), to = pixels_to_game(*this, x + width, y + height);
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

} // namespace molt
