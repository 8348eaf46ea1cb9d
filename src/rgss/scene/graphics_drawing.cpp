// How the screen is drawn, frozen and copied.

#include "core/premultiplied.h"
#include "draw/passes/services.h"
#include "gpu/texture.h"
#include "rgss/bitmap/bitmap.h"
#include "rgss/scene/graphics.h"
#include "rgss/scene/painter.h"
#include "runtime/engine.h"

namespace molt::rgss {
namespace {

/// Light that was added where there is no alpha keeps its colour.
Color straight(Color color) {
    return color.a == 0 ? color : straightened(color);
}

} // namespace

void Graphics::draw_nodes(Painter& painter) const {
    if (brightness_ == 0) return;
    root_->draw_children(painter);
    painter.tint({}, {.alpha = 255.0 - brightness_});
}

void Graphics::draw_screen(Painter& painter) const {
    if (!frozen_ || transition_) draw_nodes(painter);
    if (transition_) {
        painter.veil(frozen_, transition_->mask, transition_->progress, transition_->vague);
    } else if (frozen_) {
        painter.show(frozen_);
        if (brightness_ < frozen_brightness_)
            painter.tint({}, {.alpha = 255 - 255.0 * brightness_ / frozen_brightness_});
    }
}

void Graphics::draw() {
    if (!frozen_ && root_->children_.empty()) return;
    Engine& engine = runtime_.engine();
    const std::shared_ptr<Sheet> screen = engine.canvas().target();
    Painter painter(runtime_);
    if (screen->size() == size() && screen->units == Affine()) {
        painter.onto(screen, black, [&] { draw_screen(painter); });
        return;
    }
    const ScratchSheets::Loan exact = engine.gpu().passes.scratch().borrow({size()});
    painter.onto(exact.sheet(), black, [&] { draw_screen(painter); });
    painter.onto(screen, std::nullopt, [&] { painter.show(exact.sheet()); });
}

std::shared_ptr<Sheet> Graphics::picture(Size size, Color background,
                                         FunctionRef<void(Painter&)> paint) const {
    auto sheet = std::make_shared<Sheet>(size);
    runtime_.engine().finish_readbacks(); // a frame that is still waiting must not see newer pixels
    Painter painter(runtime_);
    painter.onto(sheet, background, [&] { paint(painter); });
    runtime_.engine().finish_readbacks();
    return sheet;
}

Pixels Graphics::read(Sheet& sheet) const {
    Pixels pixels = sheet.texture(runtime_.engine().gpu().passes.device()).read();
    std::ranges::transform(pixels.data, pixels.data.begin(), straight);
    return pixels;
}

void Graphics::freeze() {
    if (frozen_) return;
    frozen_ = picture(size(), black, [&](Painter& painter) { draw_nodes(painter); });
    frozen_brightness_ = brightness_;
}

Ptr<Bitmap> Graphics::snapshot() {
    auto bitmap = std::make_shared<Bitmap>(runtime_);
    bitmap->assign(read(*picture(size(), black, [&](Painter& painter) { draw_nodes(painter); })));
    return bitmap;
}

void Graphics::render(Node& node, Bitmap& target, std::optional<Color> background) {
    if (!target.sheet())
        throw Failure(Failure::Kind::Argument,
                      fmt("a node can't be rendered into a bitmap with a side over {}", max_image_side));
    target.assign(read(*picture(target.size(), background.value_or(transparent), [&](Painter& painter) {
        if (!background) painter.show(target.sheet());
        node.draw_alone(painter);
    })));
}

} // namespace molt::rgss
