#include "api/physics.h"

#include "world/actors/transforms.h"

namespace molt::api {

Handle<world::Body> make_body(Engine& engine, const BodyOptions& options) {
    world::Bodies& bodies = *engine.stage().bodies;
    return bodies.make_body(
        {.rigid = make_rigid(bodies.realm, form_of(options, options.shapes, bodies.realm.scale()), options,
                             {options.velocity_x, options.velocity_y, 0}, {0, 0, options.angular_velocity}),
         .on_enter = options.on_enter,
         .on_exit = options.on_exit});
}

Handle<physics::Joint> make_joint(Engine& engine, const PlaneJointOptions& options) {
    world::Bodies& bodies = *engine.stage().bodies;
    physics::JointPlan plan = options.plan([](glm::vec2 v) { return glm::dvec3(v, 0); });
    if (plan.kind == physics::JointKind::Hinge) {
        if (plan.axis) fail(R"(a hinge in the plane takes no "axis")");
        plan.axis = {0, 0, 1};
    }
    for (const auto& body : {options.body, options.to})
        if (body) bodies.follow_transform(**body);
    return shared_handle(bodies.realm.dynamics().join(plan), false);
}

std::optional<BodyHit> cast_at_bodies(Engine& engine, Point from, Point to, const PlaneFilter& filter) {
    engine.stage().scenes.refuse_while_preparing();
    for (const double each : {from.x, from.y, to.x, to.y}) world::within_reach("a ray's ends", each);
    const world::Bodies& bodies = *engine.stage().bodies;
    const physics::Dynamics* dynamics = bodies.realm.started();
    const double distance = length(to - from);
    if (!dynamics || distance == 0) return std::nullopt;
    const auto hit =
        dynamics->cast_ray({from.x, from.y, 0}, glm::dvec3(to.x - from.x, to.y - from.y, 0) / distance,
                           distance, filter ? filter->in(bodies.realm) : physics::QueryFilter());
    if (!hit) return std::nullopt;
    return BodyHit{bodies.handle_of(hit->body),
                   bodies.actor_of(*hit->body),
                   hit->point.x,
                   hit->point.y,
                   hit->normal.x,
                   hit->normal.y,
                   hit->distance};
}

std::optional<Handle<world::Body>> body_at(Engine& engine, Point point, const PlaneFilter& filter) {
    engine.stage().scenes.refuse_while_preparing();
    const world::Bodies& bodies = *engine.stage().bodies;
    const physics::Dynamics* dynamics = bodies.realm.started();
    if (!dynamics) return std::nullopt;
    return bodies.handle_of(
        dynamics->body_at({point.x, point.y, 0}, filter ? filter->in(bodies.realm) : physics::QueryFilter()));
}

std::vector<Handle<world::Actor>> actors_touching(Engine& engine, const world::Body& body) {
    std::vector<Handle<world::Actor>> actors;
    for (const physics::RigidBody* other : body.rigid->touching())
        actors.push_back(engine.stage().bodies->actor_of(*other));
    return actors;
}

std::optional<glm::dvec3> point_on(Engine& engine, world::Body& body, std::optional<double> x,
                                   std::optional<double> y) {
    if (x.has_value() != y.has_value()) fail("give both at_x and at_y, or neither");
    if (!x || !y) return std::nullopt;
    engine.stage().bodies->follow_transform(body);
    return glm::dvec3(*x, *y, 0);
}

} // namespace molt::api
