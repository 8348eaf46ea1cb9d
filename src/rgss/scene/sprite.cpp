#include "rgss/scene/sprite.h"

#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/paint.h"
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
/// In pixels. It settles a sample on the seam of two texels in the same way on every GPU.
constexpr double tie_break = 1.0 / 64;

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

Affine Sprite::frame_for(PixelRect part) const {
    const PixelRect& from = src_rect->value;
    const double skipped = static_cast<double>(part.x) - from.x;
    const double left = mirror ? from.width - skipped - part.width : skipped;
    Point origin{(left - ox) * zoom_x, (static_cast<double>(part.y) - from.y - oy) * zoom_y};
    Point across{part.width * zoom_x, 0}, down{0, part.height * zoom_y};
    if (const double turn = std::fmod(angle, 360) * degree; turn != 0) {
        const Point right{std::cos(turn), -std::sin(turn)}, below{-right.y, right.x};
        // RGSS samples at a pixel's top left corner.
        origin = right * (origin.x - tie_break) + below * (origin.y - tie_break) + Point{0.5, 0.5};
        across = right * across.x;
        down = below * down.y;
    } else { // it stretches onto whole pixels
        origin = {std::floor(origin.x + tie_break), std::floor(origin.y + tie_break)};
        across.x = std::round(across.x);
        down.y = std::round(down.y);
    }
    origin = origin + Point{static_cast<double>(x), static_cast<double>(y)};
    if (mirror) return {(across * -1).floats(), down.floats(), (origin + across).floats()};
    return {across.floats(), down.floats(), origin.floats()};
}

void Sprite::draw_part(Painter& painter, PixelRect part, const Affine& frame) const {
    const ColorValue::Channels flashed = flash.color();
    Look look{static_cast<float>(opacity) / 255, blend_of(blend_type), tone->value,
              flashed.alpha > color->value.alpha ? flashed : color->value};
    const auto paint = [&] {
        if (effect)
            shade_sprite(painter, *effect, {bitmap, src_rect->value, mirror}, part, frame, look);
        else
            painter.draw_framed(*bitmap, part, frame, look);
    };
    if (bush_depth <= 0) {
        paint();
        return;
    }
    const Rect seen = painter.visible(), all = bounds_of(frame_for(src_rect->value));
    const float bottom = seen.y + seen.height;
    const float bush = std::clamp(all.y + all.height - static_cast<float>(bush_depth), seen.y, bottom);
    painter.clipped({seen.x, seen.y, seen.width, bush - seen.y}, paint);
    look.opacity *= static_cast<float>(bush_opacity) / 255;
    painter.clipped({seen.x, bush, seen.width, bottom - bush}, paint);
}

void Sprite::draw_waved(Painter& painter, PixelRect part, const Affine& frame) const {
    const Rect seen = painter.visible(), bounds = bounds_of(frame);
    if (!std::isfinite(bounds.y + bounds.height)) return;
    const float top = std::floor(bounds.y), end = std::min(bounds.y + bounds.height, seen.y + seen.height);
    const float first = seen.y + std::floor((std::max(top, seen.y) - seen.y) / band) * band;
    // RGSS narrows a turned sprite about its middle, as if its wave had to fit in its bounds.
    const float sway = 2 * std::abs(static_cast<float>(wave_amp));
    const float lost = angle != 0 ? sway / (bounds.width + sway) : 0;
    const Affine narrowed = Affine{{1 - lost, 0}, {0, 1}, {(bounds.x + bounds.width / 2) * lost, 0}} * frame;
    for (int count = 0; count < most_bands; ++count) {
        const float row = first + static_cast<float>(count * band);
        if (row >= end) break;
        const double turns = std::max(row - top, 0.f) / static_cast<double>(wave_length);
        const double shift = std::round(wave_amp * std::sin((wave_phase + 360 * turns) * degree));
        painter.clipped({seen.x, row, seen.width, band}, [&] {
            draw_part(painter, part, Affine::translation({static_cast<float>(shift), 0}) * narrowed);
        });
    }
}

void Sprite::draw(Painter& painter, int) {
    if (!bitmap || opacity == 0 || flash.hides() || src_rect->value.empty()) return;
    const PixelRect part = clipped(src_rect->value, bitmap->size());
    // VX and Ace don't draw a turned sprite whose rectangle leaves its bitmap.
    if (part.empty() || (angle != 0 && runtime().version() >= 2 && part != src_rect->value)) return;
    if (wave_amp != 0 && wave_length != 0)
        draw_waved(painter, part, frame_for(part));
    else
        draw_part(painter, part, frame_for(part));
}

void Sprite::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(bitmap.get());
    visit(src_rect.get());
    visit(tone.get());
    visit(color.get());
}

} // namespace molt::rgss
