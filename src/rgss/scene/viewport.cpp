#include "rgss/scene/viewport.h"

#include "rgss/effects/shading.h"
#include "rgss/runtime.h"
#include "rgss/scene/painter.h"

namespace molt::rgss {

void Viewport::open(PixelRect area) {
    start(nullptr);
    rect->value = area;
}

void Viewport::copy(const Viewport& other) {
    start_as(other);
    copy_tints(other);
    rect->value = other.rect->value;
    ox = other.ox;
    oy = other.oy;
}

void Viewport::draw_children(Painter& painter) {
    if (flash.hides()) return;
    const Rect area = rect->value.rect();
    const auto draw_scrolled = [&](Painter& with) {
        with.placed(Placement::of({area.x - static_cast<float>(ox), area.y - static_cast<float>(oy), 0}),
                    [&] { Node::draw_children(with); });
    };
    painter.clipped(area, [&] {
        if (effect)
            shade_area(painter, *effect, rect->value, draw_scrolled);
        else
            draw_scrolled(painter);
        painter.tint(tone->value, color->value);
        painter.tint({}, flash.color());
    });
}

void Viewport::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(rect.get());
    visit(tone.get());
    visit(color.get());
}

void Viewport::release() {
    // From VX on they only stop showing, since they can be given another viewport.
    if (runtime().version() == 1) dispose_descendants();
    Node::release();
}

} // namespace molt::rgss
