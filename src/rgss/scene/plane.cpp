#include "rgss/scene/plane.h"

#include "rgss/bitmap/bitmap.h"
#include "rgss/scene/painter.h"

namespace molt::rgss {

void Plane::copy(const Plane& other) {
    start_as(other);
    copy_tints(other);
    PlaneValues::operator=(other);
}

void Plane::draw(Painter& painter, int) {
    if (!bitmap) return;
    painter.tile(*bitmap, {-static_cast<double>(ox), -static_cast<double>(oy)}, {zoom_x, zoom_y},
                 {static_cast<float>(opacity) / 255, blend_of(blend_type), tone->value, color->value});
}

void Plane::each_held(Visit visit) const {
    Node::each_held(visit);
    visit(bitmap.get());
    visit(tone.get());
    visit(color.get());
}

} // namespace molt::rgss
