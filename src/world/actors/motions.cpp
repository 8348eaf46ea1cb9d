#include "world/actors/motions.h"

#include "world/actors/transforms.h"
#include "world/stage.h"

#include <numbers>

namespace molt::world {
namespace {

/// In radians. Beyond this a float is too coarse to turn smoothly, so whole turns are taken off.
constexpr double most_wound = 32 * std::numbers::pi;

} // namespace

void Motions::changed(Index index) {
    Motion& motion = (*this)[index];
    if (motion.loose()) return;
    const Actor& actor = stage.actors[motion.actor];
    stage.transforms->set_velocity(actor.transform, actor.active ? motion.velocity.floats() : Vec2());
    if (!motion.steady() && !std::exchange(motion.listed, true)) unsteady_.push_back(handle(index));
}

void Motions::added(Index index) {
    ++count_;
    changed(index);
}

void Motions::removing(Index index) {
    --count_;
    stage.transforms->set_velocity(stage.actors[(*this)[index].actor].transform, {});
}

void Motions::step(double dt) {
    Transforms& transforms = *stage.transforms;
    std::erase_if(unsteady_, [&](Handle<Motion> handle) {
        Motion* motion = find(handle);
        if (!motion) return true;
        motion->listed = !motion->steady();
        const Actor& actor = stage.actors[motion->actor];
        if (!actor.active) return !motion->listed;

        const Point faster = motion->velocity + Point::of(motion->acceleration) * dt;
        const Point kept = motion->drag == 0 ? faster : faster * std::exp(-motion->drag * dt);
        motion->velocity = {std::clamp(kept.x, -largest, largest), std::clamp(kept.y, -largest, largest)};
        transforms.set_velocity(actor.transform, motion->velocity.floats());
        if (motion->spin != 0) {
            const Turn& turn = transforms.turn(actor.transform);
            double rotation = turn.rotation + motion->spin * dt;
            if (std::abs(rotation) > most_wound) rotation = std::fmod(rotation, 2 * std::numbers::pi);
            transforms.set_turn(actor.transform, {static_cast<float>(rotation), turn.scale});
        }
        return !motion->listed;
    });
    if (count_ > 0) transforms.advance(dt);
}

} // namespace molt::world
