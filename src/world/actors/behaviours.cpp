#include "world/actors/behaviours.h"

#include "core/scoped.h"
#include "draw/canvas.h"
#include "world/actors/painter.h"
#include "world/stage.h"

namespace molt::world {

void Behaviours::add(Index actor, Behaviour behaviour) {
    const Handle<Behaviour> made = make(std::move(behaviour));
    const Link link{id(), made.index};
    try {
        stage.actors.add(actor, link);
        in_order_.push_back(made);
        const Scenes::Running running(stage.scenes, stage.actors[actor].scene);
        (*this)[made.index].script->init();
    } catch (...) {
        if (Behaviour* failed = find(made); failed && failed->loose()) {
            free(made.index);
        } else if (failed) {
            failed->leaving = true;
            stage.actors.remove(actor, link);
        }
        throw;
    }
}

void Behaviours::say_goodbye(Handle<Behaviour> handle) {
    Behaviour* behaviour = find(handle);
    if (!behaviour || std::exchange(behaviour->leaving, true)) return;
    const Scenes::Running running(stage.scenes, stage.actors[behaviour->actor].scene);
    behaviour->script->removed();
}

void Behaviours::step(double dt) {
    std::erase_if(in_order_, [&](Handle<Behaviour> handle) { return !find(handle); });
    // NOLINTNEXTLINE(modernize-loop-convert): an update may add others, which wait for the next step.
    for (std::size_t i = 0, count = in_order_.size(); i < count; ++i) {
        const Behaviour* behaviour = find(in_order_[i]);
        if (!behaviour || !stage.actors[behaviour->actor].active) continue;
        const Scenes::Running running(stage.scenes, stage.actors[behaviour->actor].scene);
        behaviour->script->update(dt);
    }
}

void Behaviours::gather(Painter& painter) {
    for (const Handle<Behaviour> handle : in_order_)
        if (const Behaviour* behaviour = find(handle); behaviour && stage.actors[behaviour->actor].active)
            if (const std::optional<double> z = behaviour->script->z_index())
                painter.add(*this, handle.index, *z);
}

void Behaviours::paint(Index index, Canvas& canvas, const View& view) {
    const Behaviour& behaviour = (*this)[index];
    canvas.transform_by(view.place(stage.transforms->actor_pose(behaviour.actor, view.alpha)));
    behaviour.script->draw();
}

} // namespace molt::world
