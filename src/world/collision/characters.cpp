#include "world/collision/characters.h"

#include "world/actors/transforms.h"
#include "world/collision/colliders.h"
#include "world/stage.h"

namespace molt::world {
namespace {

/// A surface is a floor or a ceiling if its normal's y is beyond this, which is about 45 degrees.
constexpr double level = 0.7;
/// So that a time of just six steps counts as six, however their sum rounds.
constexpr double instant = 1e-9;

Point approach(Point from, Point to, double most) {
    const double distance = length(to - from);
    return distance <= most ? to : from + (to - from) * (most / distance);
}

} // namespace

void Character::jump() {
    since_asked_ = 0;
    jump_held_ = true;
}

void Character::launch(double height) {
    velocity.y = -std::sqrt(2 * handling.gravity * height);
    since_floor_ = HUGE_VAL;
    rising_ = false;
}

Point Character::walk(double dt) {
    const double rate = steering == Point() ? handling.deceleration : handling.acceleration;
    velocity = approach(velocity, steering * handling.speed, rate * dt);
    return velocity * dt;
}

Point Character::run_and_fall(double dt) {
    const double rate = (steering.x == 0 ? handling.deceleration : handling.acceleration) *
                        (footing.floor ? 1 : handling.air_control);
    velocity.x = approach({velocity.x, 0}, {steering.x * handling.speed, 0}, rate * dt).x;

    // Or a platform that is going down would catch it again.
    if (dropping_ && footing.floor) velocity.y = std::max(velocity.y, footing.floor_speed);
    if (since_asked_ <= handling.jump_buffer + instant && since_floor_ <= handling.coyote_time + instant) {
        launch(handling.jump_height);
        since_asked_ = HUGE_VAL;
        jumped = rising_ = true;
    }
    rising_ = rising_ && velocity.y < 0;
    if (rising_ && !jump_held_) {
        velocity.y *= handling.jump_cut;
        rising_ = false;
    }

    // By the mean speed, so that a jump has the same height at any rate of steps.
    const double before = velocity.y;
    velocity.y = std::min(before + handling.gravity * dt, std::max(before, handling.fall_speed));
    return Point{velocity.x, (before + velocity.y) / 2} * dt;
}

void Characters::added(Index index) {
    const Index collider = stage.actors.get((*this)[index].actor, *stage.colliders);
    if ((*stage.colliders)[collider].kind != Collider::Kind::Solid)
        fail("a Character needs a Collider with kind = \"solid\"");
}

void Characters::step(double dt) {
    each([&](Index, Character& character) {
        Collider& collider = (*stage.colliders)[stage.actors.get(character.actor, *stage.colliders)];
        if (!collider.active) return;
        if (collider.jumps != stage.transforms->jumps(collider.transform)) character.since_floor_ = HUGE_VAL;
        const bool top_down = character.handling.mode == Handling::Mode::TopDown;
        character.jumped = false;
        collider.stride = top_down ? character.walk(dt) : character.run_and_fall(dt);
        collider.drops = std::exchange(character.dropping_, false) && character.footing.floor;
        character.since_asked_ += dt;
        character.since_floor_ = collider.drops ? HUGE_VAL : character.since_floor_ + dt;
    });
}

void Characters::feel(double dt) {
    Colliders& colliders = *stage.colliders;
    each([&](Index, Character& character) {
        Collider& collider = colliders[stage.actors.get(character.actor, colliders)];
        if (!collider.active) return;
        const bool top_down = character.handling.mode == Handling::Mode::TopDown;
        Character::Footing footing;
        Point& velocity = character.velocity;
        for (const collision::Touch& block : colliders.blocks(collider)) {
            const Point normal = block.normal;
            if (!top_down && normal.y < -level) {
                const collision::Party floor = colliders.party(block.b);
                footing.floor = floor.actor;
                footing.floor_speed = colliders.travel(block.b).y / dt;
                collider.carrier = floor.collider;
                velocity.y = std::min(velocity.y, 0.0);
                character.since_floor_ = 0;
                continue;
            }
            if (!top_down && normal.y > level)
                footing.on_ceiling = true;
            else
                footing.on_wall = true;
            if (std::abs(normal.y) <= level) footing.wall_side = normal.x > 0 ? -1 : 1;
            velocity = velocity - normal * std::min(dot(velocity, normal), 0.0);
        }
        character.landed = footing.floor && !character.footing.floor;
        character.footing = footing;
    });
}

} // namespace molt::world
