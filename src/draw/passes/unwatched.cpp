#include "draw/passes/unwatched.h"

#include "draw/canvas.h"
#include "draw/passes/passes.h"

namespace molt {

void drop_picture(Passes& passes, const Sheet& screen) {
    DrawList& drawing = passes.canvas().list();
    PassList& list = passes.list();
    const auto lasts = [&](const std::shared_ptr<Sheet>& sheet) {
        return sheet && sheet.get() != &screen && !passes.scratch().owns(*sheet);
    };
    const auto leaves_mark = [&](const PassList::Step& step) {
        const auto* render = std::get_if<PassList::Render>(&step);
        if (!render) return std::holds_alternative<PassList::Compute>(step);
        return lasts(render->depth) || std::ranges::any_of(render->colors, lasts, &ColorTarget::sheet);
    };
    // A scratch sheet may be on the way to something that lasts.
    if (std::ranges::any_of(list.steps, leaves_mark) ||
        std::ranges::any_of(drawing.batches(),
                            [&](const Batch& batch) { return lasts(batch.state.target); })) {
        drawing.discard(screen);
        list.discard(screen);
        return;
    }
    drawing.reset();
    std::erase_if(list.steps,
                  [](const PassList::Step& step) { return !std::holds_alternative<PassList::Write>(step); });
}

} // namespace molt
