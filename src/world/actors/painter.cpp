#include "world/actors/painter.h"

#include "core/scoped.h"
#include "draw/canvas.h"
#include "world/actors/looks.h"
#include "world/actors/renderables.h"
#include "world/stage.h"

namespace molt::world {

void Painter::add(Store& store, Index index, double z_index) {
    const Actor& actor = stage_.actors[store.component(index).actor];
    items_.push_back({&store, store.any_handle(index), actor.on_screen, z_index, actor.order});
}

void Painter::paint(Canvas& canvas, const View& camera) {
    if (painting_) fail("the world is being drawn already, so a component's draw can't draw it");
    const Scoped painting(painting_, true);
    Renderables& renderables = *stage_.renderables;
    const std::span<const Index> slots = renderables.in_order();

    items_.clear();
    for (Store* store : stage_.actors.stores()) store->gather(*this);
    const auto depth = [](const Item& item) {
        return Renderables::Depth{item.on_screen, item.z, item.order};
    };
    std::ranges::stable_sort(items_, {}, depth);
    // All are placed before any is drawn, since a script's draw may change the depths.
    for (Item& item : items_) item.behind = renderables.count_behind(depth(item));
    const std::size_t in_world = renderables.count_behind({true, -HUGE_VAL, 0});

    const View screen{.alpha = camera.alpha};
    std::size_t drawn = 0;
    const auto draw_until = [&](std::size_t end) {
        for (const auto& [view, limit] : {std::pair{&camera, std::min(end, in_world)}, {&screen, end}}) {
            if (drawn >= limit) continue;
            draw_looks(stage_, canvas, *view, slots.subspan(drawn, limit - drawn));
            drawn = limit;
        }
    };
    for (const Item& item : items_) {
        draw_until(item.behind);
        if (!item.store->exists(item.handle)) continue;
        const Canvas::Scope scope(canvas);
        item.store->paint(item.handle.index, canvas, item.on_screen ? screen : camera);
    }
    draw_until(slots.size());
}

} // namespace molt::world
