// The part of Colliders that draws.

#include "draw/canvas.h"
#include "draw/shapes.h"
#include "world/actors/painter.h"
#include "world/collision/colliders.h"
#include "world/stage.h"

namespace molt::world {

void Colliders::gather(Painter& painter) {
    if (!outlined) return;
    each([&](Index index, const Collider& collider) {
        if (collider.active) painter.add(*this, index, HUGE_VAL);
    });
}

void Colliders::paint(Index index, Canvas& canvas, const View& view) {
    static constexpr std::array by_type{Color::rgb(0xffff00), Color::rgb(0x00ff00), Color::rgb(0xff0000),
                                        Color::rgb(0x00ffff)};
    const Collider& collider = (*this)[index];
    const Point centre = stage.transforms->pose(collider.transform, view.alpha).origin + collider.offset;
    const Vec2 extent = collider.shape.extent().floats();
    canvas.transform_by(view.place({.origin = centre}));
    outline_rounded_rect(canvas, {-extent.x, -extent.y, 2 * extent.x, 2 * extent.y},
                         static_cast<float>(collider.shape.radius), 1 / view.to_screen.scale(),
                         by_type.at(static_cast<std::size_t>(collider.kind)));
}

} // namespace molt::world
