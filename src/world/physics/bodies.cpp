#include "world/physics/bodies.h"

#include "world/actors/painter.h"
#include "world/physics/debug_draw.h"
#include "world/stage.h"

#include <algorithm>
#include <numbers>

namespace molt::world {
namespace {

using physics::BodyKind;

constexpr double full_turn = 2 * std::numbers::pi;
constexpr float default_scale = 50;

glm::quat turn_of(double angle) {
    return glm::angleAxis(static_cast<float>(std::remainder(angle, full_turn)), glm::vec3(0, 0, 1));
}

glm::dvec3 lifted(Point point) {
    return {point.x, point.y, 0};
}

} // namespace

Bodies::Bodies(Stage& owner)
    : Components(owner, "Body", {"Transform"}),
      realm(owner, default_scale, {0, 1, 0}, std::bind_front(&Bodies::post, this)) {}

Handle<Body> Bodies::make_body(Body body) {
    physics::RigidBody& rigid = *body.rigid;
    static_cast<void>(realm.dynamics()); // which settles the scale that its shapes were made for
    const Handle<Body> made = make(std::move(body));
    rigid.owner = {made.index, made.generation};
    return made;
}

Handle<Actor> Bodies::actor_of(const physics::RigidBody& rigid) const {
    return stage.actors.handle((*this)[rigid.owner.index].actor);
}

Body::Place Bodies::place_of(const Body& body) const {
    const Transforms& transforms = *stage.transforms;
    const Index slot = stage.actors[body.actor].transform;
    Body::Place place{transforms.world_position(slot), 0, transforms.jumps(slot)};
    place.angle = transforms.turn(slot).rotation;
    for (Index up = stage.actors[body.actor].parent; up != none; up = stage.actors[up].parent) {
        if (stage.actors[up].transform == none) continue;
        const Turn& turn = transforms.turn(stage.actors[up].transform);
        place.angle = turn.rotation + (turn.scale.x * turn.scale.y < 0 ? -place.angle : place.angle);
    }
    return place;
}

void Bodies::added(Index index) {
    Body& body = (*this)[index];
    body.agreed = place_of(body);
    realm.dynamics().add(*body.rigid, lifted(body.agreed.position), turn_of(body.agreed.angle));
    actor_changed(index);
}

void Bodies::removing(Index index) {
    realm.dynamics().remove(*(*this)[index].rigid);
}

void Bodies::actor_changed(Index index) {
    Body& body = (*this)[index];
    const bool active = stage.actors[body.actor].active;
    body.returning |= !body.rigid->present();
    realm.dynamics().set_present(*body.rigid, active);
}

void Bodies::follow_transform(Body& body) {
    if (body.loose()) return;
    const Body::Place place = place_of(body);
    if (place == body.agreed) return;
    body.rigid->move_to(lifted(place.position), turn_of(place.angle),
                        body.returning || place.jumps != body.agreed.jumps);
    body.agreed = place;
}

void Bodies::step(double dt) {
    const physics::Dynamics* dynamics = realm.started();
    if (!dynamics) return;
    for (const auto& [serial, rigid] : dynamics->bodies()) {
        if (!rigid->present()) continue;
        Body& body = (*this)[rigid->owner.index];
        follow_transform(body);
        body.returning = false;
    }
    realm.step(dt);

    moving_.clear();
    for (const auto& [serial, rigid] : dynamics->bodies()) {
        if (!rigid->present() || rigid->traits().kind == BodyKind::Static) continue;
        Body& body = (*this)[rigid->owner.index];
        int depth = 0;
        for (Index up = stage.actors[body.actor].parent; up != none; up = stage.actors[up].parent) ++depth;
        if (depth == 0)
            drive_transform(body, dt);
        else
            moving_.emplace_back(depth, &body);
    }
    // A child's Transform is in the space of its parent, which must be in place first.
    std::ranges::stable_sort(moving_, {}, [](const auto& each) { return each.first; });
    for (const auto& [depth, body] : moving_) drive_transform(*body, dt);
}

void Bodies::drive_transform(Body& body, double dt) {
    const physics::RigidBody& rigid = *body.rigid;
    const physics::Velocity velocity = rigid.velocity();
    const Body::Place now = place_of(body);
    // What hasn't moved keeps its Transform's exact numbers, and a kinematic child goes with its parent.
    if (rigid.traits().kind == BodyKind::Dynamic ? !rigid.moved() && now == body.agreed : velocity.still())
        return;

    Transforms& transforms = *stage.transforms;
    const Index slot = stage.actors[body.actor].transform;
    const glm::dvec3 position = rigid.position();
    transforms.move_to_world(slot, {position.x, position.y});

    // The solver doesn't count whole turns.
    const glm::quat rotation = rigid.rotation();
    const double expected = body.agreed.angle + velocity.angular.z * dt;
    const double angle =
        expected + std::remainder(2 * std::atan2(double{rotation.z}, rotation.w) - expected, full_turn);
    Turn turn = transforms.turn(slot);
    const Pose outer = transforms.actor_pose(stage.actors[body.actor].parent);
    const bool mirrored = cross(Point::of(outer.x_axis), Point::of(outer.y_axis)) < 0;
    turn.rotation += static_cast<float>(mirrored ? now.angle - angle : angle - now.angle);
    transforms.set_turn(slot, turn);
    body.agreed = place_of(body);
}

void Bodies::gather(Painter& painter) {
    if (!outlined) return;
    each([&](Index index, const Body& body) {
        if (body.rigid->present()) painter.add(*this, index, HUGE_VAL);
    });
}

void Bodies::paint(Index index, Canvas& canvas, const View& view) {
    physics::draw_in_plane(canvas, realm.dynamics(), *(*this)[index].rigid, view);
}

void Bodies::post(const physics::RigidBody& rigid, const physics::RigidBody& other,
                  const physics::Contact* contact) {
    const Handle<Body> handle = handle_of(&rigid);
    const Body& body = (*this)[handle.index];
    if (contact ? !body.on_enter : !body.on_exit) return;
    stage.post(
        [this, handle, actor = actor_of(other), met = contact ? std::optional(*contact) : std::nullopt] {
            const Body* found = find(handle);
            if (!found) return;
            const Handle<Actor> own = stage.actors.handle(found->actor);
            const Scenes::Running running(stage.scenes, stage.actors[found->actor].scene);
            // Copies, since a callback may replace itself or dispose of its body.
            if (const auto on_enter = found->on_enter; met && on_enter)
                on_enter(own, actor, {met->point.x, met->point.y, met->normal.x, met->normal.y, met->speed});
            else if (const auto on_exit = found->on_exit; !met && on_exit)
                on_exit(own, actor);
        });
}

} // namespace molt::world
