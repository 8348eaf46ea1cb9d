// Where a painter's drawing lands: its transform, clip and target.

#include "core/inverse.h"
#include "core/scoped.h"
#include "draw/canvas.h"
#include "draw/passes/passes.h"
#include "rgss/scene/batcher.h"
#include "rgss/scene/painter.h"

namespace molt::rgss {

void Painter::placed(const Placement& inner, FunctionRef<void()> body) {
    const Scoped placement(placement_, placement_ * inner);
    body();
}

Rect Painter::visible() const {
    const Affine flat = placement_.flat();
    if (!std::isnormal(cross(flat.x_axis, flat.y_axis))) return {};
    const Rect bounds = bounds_of(inverse_of(flat) * frame_of(clip_));
    // Callers count tiles across it in ints.
    constexpr float reach = 1e9f;
    const bool near = std::abs(bounds.x) + bounds.width < reach && std::abs(bounds.y) + bounds.height < reach;
    return near ? bounds : Rect();
}

void Painter::onto(const std::shared_ptr<Sheet>& sheet, std::optional<Color> background,
                   FunctionRef<void()> body) {
    batcher_.flush();
    const ColorTarget target{sheet,
                             background ? std::optional(premultiplied(*background).floats()) : std::nullopt};
    const Scoped sent(target_, sheet);
    const Scoped size(size_, sheet->size());
    const Scoped clip(clip_, bounds_of(whole()));
    const Scoped opaque(opaque_, background && background->a == 255);
    const Finally forget([&] { batcher_.drop(); });
    passes_.run({.colors = {&target, 1}}, [&] {
        body();
        batcher_.flush();
    });
}

void Painter::scissored(Rect pixels, FunctionRef<void()> body) {
    batcher_.flush();
    Canvas& canvas = passes_.canvas();
    canvas.push();
    const Finally pop([&] { canvas.pop(); });
    canvas.clip(pixels);
    if (canvas.clip_area().empty()) return;
    const Scoped clip(clip_, canvas.clip_area().rect());
    body();
    batcher_.flush();
}

void Painter::clipped(Rect area, FunctionRef<void()> body) {
    if (!(area.width > 0 && area.height > 0)) return;
    const Affine frame = placement_.flat() * frame_of(area);
    scissored(bounds_of(frame), [&] {
        if (frame.axis_aligned()) {
            body();
            return;
        }
        // No scissor is slanted. So the drawing goes onto a copy, and only the area is brought back.
        const ScratchSheets::Loan aside = passes_.scratch().borrow({size_});
        const std::shared_ptr<Sheet> target = target_;
        const Rect clip = clip_;
        onto(aside.sheet(), std::nullopt, [&] {
            scissored(clip, [&] {
                copy(target);
                body();
            });
        });
        add_piece(aside.sheet(), {Style::Shading::Aligned, gpu::Blend::Replace}, frame, {});
        batcher_.flush();
    });
}

void Painter::show(const std::shared_ptr<Sheet>& picture) {
    const Size from = picture->size();
    if (size_.width % from.width == 0 && size_.height % from.height == 0) {
        copy(picture);
        return;
    }
    const Rect texels = PixelRect{0, 0, from.width, from.height}.rect(), pixels = bounds_of(whole());
    const bool larger = size_.width >= from.width && size_.height >= from.height;
    add_piece(
        picture,
        {larger ? Style::Shading::Enlarged : Style::Shading::Reduced, gpu::Blend::Replace,
         gpu::Filter::Linear},
        whole(),
        {.part = {0, 0, 1, 1},
         .tint = {texels.width, texels.height, texels.width / pixels.width, texels.height / pixels.height}});
}

void Painter::veil(const std::shared_ptr<Sheet>& picture, const std::shared_ptr<Sheet>& mask, float progress,
                   float vague) {
    if (!mask) {
        add_piece(picture, {}, whole(), {.part = {0, 0, 1, 1}, .tint = {0, 0, 0, 1 - progress}});
        return;
    }
    add_piece(picture, {Style::Shading::Veil}, whole(), {.part = {0, 0, 1, 1}, .tint = {progress, vague}});
    batcher_.flush(mask);
}

Passes& Painter::passes() {
    batcher_.flush();
    return passes_;
}

} // namespace molt::rgss
