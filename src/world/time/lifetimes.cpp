#include "world/time/lifetimes.h"

#include "world/actors/transforms.h"
#include "world/stage.h"

namespace molt::world {

void Lifetimes::begin_step() {
    std::erase_if(order_, [&](Handle<Lifetime> handle) { return !find(handle); });
    older_ = order_.size();
}

bool Lifetimes::has_run_out(const Lifetime& lifetime) const {
    if (lifetime.seconds && lifetime.age.has_reached(*lifetime.seconds)) return true;
    const Index transform = stage.actors[lifetime.actor].transform;
    return lifetime.bounds && transform != none &&
           !lifetime.bounds->contains(stage.transforms->world_position(transform));
}

void Lifetimes::step(double dt) {
    for (std::size_t i = 0; i < older_; ++i) {
        Lifetime* lifetime = find(order_[i]);
        if (!lifetime || !stage.actors[lifetime->actor].active) continue;
        lifetime->age.advance(dt);
        if (has_run_out(*lifetime)) stage.actors.dispose(lifetime->actor);
    }
}

} // namespace molt::world
