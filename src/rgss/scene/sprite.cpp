#include "rgss/scene/sprite.h"

#include "rgss/bitmap/bitmap.h"
#include "rgss/effects/shading.h"
#include "rgss/runtime.h"
#include "rgss/scene/painter.h"

#include <numbers>

namespace molt::rgss {
namespace {

constexpr double degree = std::numbers::pi / 180;
/// A wave shifts bands of the screen that are this high.
constexpr int band = 8;
/// Bounds the work for a sprite whose parent shrinks it.
constexpr int most_bands = 1024;

bool is_inside(PixelRect part, Size size) {
    return part.x >= 0 && part.y >= 0 && part.width <= size.width - part.x &&
           part.height <= size.height - part.y;
}

} // namespace

void Sprite::copy(const Sprite& other) {
    start_as(other);
    copy_tints(other);
    SpriteValues::operator=(other);
    src_rect->value = other.src_rect->value;
}

void Sprite::set_bitmap(Ptr<Bitmap> given) {
    if (given == bitmap) return;
    bitmap = std::move(given);
    if (bitmap && !bitmap->disposed()) src_rect->value = {0, 0, bitmap->size().width, bitmap->size().height};
}

void Sprite::update() {
    flash.update();
    if (wave_length != 0) wave_phase += static_cast<double>(wave_speed) / wave_length;
}

void Sprite::add_layers(std::vector<Layer>& layers, const Rect&) {
    layers.push_back({z, runtime().version() >= 2 ? y : 0});
}

Affine Sprite::frame() const {
    const PixelRect& from = src_rect->value;
    Point origin{-(ox * zoom_x), -(oy * zoom_y)}, across{from.width * zoom_x, 0},
        down{0, from.height * zoom_y};
    if (const double turn = std::fmod(angle, 360) * degree; turn != 0) {
        const Point right{std::cos(turn), -std::sin(turn)}, below{-right.y, right.x};
        origin = right * origin.x + below * origin.y;
        across = right * across.x;
        down = below * down.y;
    } else { // RGSS stretches onto whole pixels
        origin = {std::round(origin.x), std::round(origin.y)};
        across.x = std::round(across.x);
        down.y = std::round(down.y);
    }
    origin = origin + Point{static_cast<double>(x), static_cast<double>(y)};
    if (mirror) return {(across * -1).floats(), down.floats(), (origin + across).floats()};
    return {across.floats(), down.floats(), origin.floats()};
}

void Sprite::draw_at(Painter& painter, const Affine& frame) const {
    const ColorValue::Channels flashed = flash.color();
    Look look{static_cast<float>(opacity) / 255, blend_of(blend_type), tone->value,
              flashed.alpha > color->value.alpha ? flashed : color->value};
    const PixelRect& from = src_rect->value;
    const auto draw_rows = [&](PixelRect rows, const Affine& onto) {
        if (effect)
            shade_sprite(painter, *effect, {bitmap, from, mirror}, rows, onto, look);
        else
            painter.draw_framed(*bitmap, rows, onto, look);
    };
    const int sunk = std::clamp(bush_depth, 0, from.height), clear = from.height - sunk;
    if (sunk == 0 || std::int64_t{from.y} + clear >= bitmap->size().height) {
        draw_rows(from, frame);
        return;
    }
    const Vec2 upper = (Point::of(frame.y_axis) * (static_cast<double>(clear) / from.height)).floats();
    draw_rows({from.x, from.y, from.width, clear}, {frame.x_axis, upper, frame.origin});
    look.opacity *= static_cast<float>(bush_opacity) / 255;
    draw_rows({from.x, from.y + clear, from.width, sunk},
              {frame.x_axis, frame.y_axis - upper, frame.origin + upper});
}

void Sprite::draw_waved(Painter& painter, const Affine& frame) const {
    const Rect seen = painter.visible(), bounds = bounds_of(frame);
    if (!std::isfinite(bounds.y + bounds.height)) return;
    const float top = std::floor(bounds.y), end = std::min(bounds.y + bounds.height, seen.y + seen.height);
    const float first = seen.y + std::floor((std::max(top, seen.y) - seen.y) / band) * band;
    for (int count = 0; count < most_bands; ++count) {
        const float row = first + static_cast<float>(count * band);
        if (row >= end) break;
        const double turns = std::max(row - top, 0.f) / static_cast<double>(wave_length);
        const double shift = std::round(wave_amp * std::sin((wave_phase + 360 * turns) * degree));
        painter.clipped({seen.x, row, seen.width, band}, [&] {
            draw_at(painter, Affine::translation({static_cast<float>(shift), 0}) * frame);
        });
    }
}

void Sprite::draw(Painter& painter, int) {
    if (!bitmap || opacity == 0 || flash.hides() || src_rect->value.empty()) return;
    // VX and Ace don't draw a turned sprite whose rectangle leaves its bitmap.
    if (angle != 0 && runtime().version() >= 2 && !is_inside(src_rect->value, bitmap->size())) return;
    if (wave_amp != 0 && wave_length != 0)
        draw_waved(painter, frame());
    else
        draw_at(painter, frame());
}

void Sprite::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(bitmap.get());
    visit(src_rect.get());
    visit(tone.get());
    visit(color.get());
}

} // namespace molt::rgss
