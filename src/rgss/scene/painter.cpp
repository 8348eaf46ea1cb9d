// How a painter draws bitmaps.

#include "rgss/scene/painter.h"

#include "core/scoped.h"
#include "draw/passes/services.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/bitmap/paint.h"
#include "rgss/scene/batcher.h"
#include "rgss/scene/collage.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

/// Bounds the work for a plane whose bitmap has pages, which a sampler can't repeat.
constexpr int most_copies = 4096;

bool is_whole(float number) {
    return std::floor(number) == number;
}

/// Whether its edges run between pixels, so that no sample can stray over them.
bool is_on_grid(const Affine& frame) {
    return frame.axis_aligned() && is_whole(frame.origin.x) && is_whole(frame.origin.y) &&
           is_whole(frame.x_axis.x) && is_whole(frame.y_axis.y);
}

/// RGSS gives a stretched pixel the texel at its first corner, where a GPU takes the one at its centre. This
/// is the way from there to just inside the corner, when a pixel is `step` texels long.
float back_to_corner(float step) {
    return std::max(step / 2 - 1.f / 32, 0.f);
}

std::array<float, 4> fractions(double first, double second, double third, double fourth) {
    const auto unit = [](double channel) { return static_cast<float>(channel / 255); };
    return {unit(first), unit(second), unit(third), unit(fourth)};
}

/// The share of `frame` that goes to `part`, when all of it shows `from`.
Affine frame_for(PixelRect part, PixelRect from, const Affine& frame) {
    if (part == from) return frame;
    const auto per_texel = [](Vec2 axis, int texels) {
        return Point{double{axis.x} / texels, double{axis.y} / texels};
    };
    const Point across = per_texel(frame.x_axis, from.width), down = per_texel(frame.y_axis, from.height);
    const Point origin = Point::of(frame.origin) + across * (static_cast<double>(part.x) - from.x) +
                         down * (static_cast<double>(part.y) - from.y);
    return {(across * part.width).floats(), (down * part.height).floats(), origin.floats()};
}

bool overlap(const Rect& a, const Rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

} // namespace

Rect bounds_of(const Affine& frame) {
    const auto [across, down, origin] = frame;
    return {origin.x + std::min(across.x, 0.f) + std::min(down.x, 0.f),
            origin.y + std::min(across.y, 0.f) + std::min(down.y, 0.f), std::abs(across.x) + std::abs(down.x),
            std::abs(across.y) + std::abs(down.y)};
}

Painter::Painter(Runtime& runtime)
    : runtime_(runtime), passes_(runtime.engine().gpu().passes), batcher_(runtime.part<Batcher>()),
      collage_(runtime.part<Collage>()) {}

void Painter::add_piece(const std::shared_ptr<Sheet>& sheet, const Style& style, const Affine& frame,
                        Piece piece) {
    const Vec2 pixel{2 / static_cast<float>(size_.width), -2 / static_cast<float>(size_.height)};
    piece.frame = Affine{{pixel.x, 0}, {0, pixel.y}, {-1, 1}} * frame;
    batcher_.add(sheet, style, piece);
}

void Painter::add(const std::shared_ptr<Sheet>& sheet, Rect from, const Affine& frame, const Look& look,
                  bool repeats) {
    const Affine pixels = placement_.flat() * frame;
    const Rect bounds = bounds_of(pixels);
    if (!(look.opacity > 0) || !std::isfinite(bounds.width + bounds.height) || !overlap(bounds, clip_))
        return;

    const bool on_grid = is_on_grid(pixels);
    const bool stretched = !on_grid || bounds.width != from.width || bounds.height != from.height;
    const bool smooth = look.smooth && stretched;
    if (on_grid && stretched && !smooth) {
        from.x -= back_to_corner(from.width / bounds.width);
        from.y -= back_to_corner(from.height / bounds.height);
    }
    const bool plain = on_grid && !smooth && look.tone == ToneValue::Channels() && look.color.alpha == 0;
    const Style style{plain ? Style::Shading::Plain : Style::Shading::Toned, gpu_blend(look.blend),
                      smooth ? gpu::Filter::Linear : gpu::Filter::Nearest,
                      repeats ? gpu::Wrap::Repeat : gpu::Wrap::Clamp};

    const Vec2 texel{1 / static_cast<float>(sheet->size().width),
                     1 / static_cast<float>(sheet->size().height)};
    const Vec2 margin = repeats ? Vec2() : texel * 0.5f;
    Piece piece{.part = {from.x * texel.x, from.y * texel.y, (from.x + from.width) * texel.x,
                         (from.y + from.height) * texel.y},
                .tint = {margin.x, margin.y, 0, look.opacity}};
    if (!plain) {
        piece.tone = fractions(look.tone.red, look.tone.green, look.tone.blue, look.tone.gray);
        piece.color = fractions(look.color.red, look.color.green, look.color.blue, look.color.alpha);
    }
    add_piece(sheet, style, pixels, piece);
}

void Painter::draw(const std::shared_ptr<Sheet>& sheet, PixelRect from, Rect to, const Look& look) {
    if (sheet && !from.empty()) add(sheet, from.rect(), frame_of(to), look);
}

bool Painter::shows(const Rect& pixels) const {
    return overlap(pixels, clip_);
}

void Painter::lay(const std::shared_ptr<Sheet>& layer, const Rect& pixels, const Look& look) {
    const float left = std::floor(std::max(pixels.x, clip_.x)), top = std::floor(std::max(pixels.y, clip_.y));
    const Rect part{left, top, std::ceil(std::min(pixels.x + pixels.width, clip_.x + clip_.width)) - left,
                    std::ceil(std::min(pixels.y + pixels.height, clip_.y + clip_.height)) - top};
    const Scoped unplaced(placement_, {});
    add(layer, part, frame_of(part), look);
    batcher_.flush();
}

void Painter::draw_framed(Bitmap& bitmap, PixelRect from, const Affine& frame, const Look& look) {
    const PixelRect part = rgss::clipped(from, bitmap.size());
    if (part.empty() || !overlap(bounds_of(placement_.flat() * frame), clip_)) return;
    if (const PixelRect copy = collage_.place_of(bitmap); !copy.empty()) {
        add(collage_.sheet(), PixelRect{copy.x + part.x, copy.y + part.y, part.width, part.height}.rect(),
            frame_for(part, from, frame), look);
        return;
    }
    bitmap.each_page(part, [&](const std::shared_ptr<Sheet>& sheet, PixelRect page) {
        const PixelRect share = intersection(page, part);
        add(sheet, PixelRect{share.x - page.x, share.y - page.y, share.width, share.height}.rect(),
            frame_for(share, from, frame), look);
    });
}

void Painter::tile(Bitmap& bitmap, Point first, Point zoom, const Look& look) {
    const Size size = bitmap.size();
    const Rect area = visible();
    if (size.empty() || !(zoom.x > 0 && zoom.y > 0)) return;
    const auto wrapped = [](double texels, int side) { return texels - std::floor(texels / side) * side; };
    const Point start{wrapped((area.x - first.x) / zoom.x, size.width),
                      wrapped((area.y - first.y) / zoom.y, size.height)};
    const Vec2 corner = start.floats(), span = Point{area.width / zoom.x, area.height / zoom.y}.floats();
    if (!std::isfinite(corner.x + corner.y + span.x + span.y)) return;
    if (const std::shared_ptr<Sheet>& sheet = bitmap.sheet()) {
        add(sheet, {corner.x, corner.y, span.x, span.y}, frame_of(area), look, true);
        return;
    }
    const Vec2 step = Point{size.width * zoom.x, size.height * zoom.y}.floats();
    const Vec2 origin = Point{area.x - start.x * zoom.x, area.y - start.y * zoom.y}.floats();
    int copies = 0;
    for (Vec2 at = origin; at.y < area.y + area.height && copies < most_copies; ++copies) {
        draw(bitmap, {0, 0, size.width, size.height}, {at.x, at.y, step.x, step.y}, look);
        at.x += step.x;
        if (at.x >= area.x + area.width) at = {origin.x, at.y + step.y};
    }
}

void Painter::copy(const std::shared_ptr<Sheet>& source, const Look& look) {
    const auto [red, green, blue, gray] = look.tone;
    const bool plain = look.tone == ToneValue::Channels() && look.color.alpha == 0;
    add_piece(source, {plain ? Style::Shading::Plain : Style::Shading::Toned, gpu::Blend::Replace}, whole(),
              {.part = {0, 0, 1, 1},
               .tint = {0, 0, 0, 1},
               .tone = fractions(red, green, blue, gray),
               .color = fractions(look.color.red, look.color.green, look.color.blue, look.color.alpha)});
}

void Painter::tint(const ToneValue::Channels& tone, const ColorValue::Channels& color) {
    const auto fill = [&](gpu::Blend blend, const std::array<float, 4>& with) {
        if (with != std::array<float, 4>())
            add_piece(nullptr, {Style::Shading::Solid, blend}, whole(), {.tint = with});
    };
    // Blending can shift the channels of an opaque picture. Anything more needs a copy to read.
    if (tone.gray > 0 || (!opaque_ && tone != ToneValue::Channels())) {
        const ScratchSheets::Loan before = passes_.scratch().borrow({size_});
        const std::shared_ptr<Sheet> target = target_;
        const Rect clip = clip_;
        onto(before.sheet(), std::nullopt, [&] { scissored(clip, [&] { copy(target); }); });
        copy(before.sheet(), {.tone = tone});
        batcher_.flush();
    } else {
        const auto above = [](double shift) { return std::max(shift, 0.0); };
        fill(gpu::Blend::Add, fractions(above(tone.red), above(tone.green), above(tone.blue), 0));
        fill(gpu::Blend::Subtract, fractions(above(-tone.red), above(-tone.green), above(-tone.blue), 0));
    }
    const double share = color.alpha / 255;
    fill(gpu::Blend::Alpha,
         fractions(color.red * share, color.green * share, color.blue * share, color.alpha));
}

} // namespace molt::rgss
