#include "api/physics3d.h"

#include "api/gfx3d.h"
#include "world/physics/debug_draw.h"

namespace molt::api {

Handle<world::Body3d> make_body(Engine& engine, const Body3dOptions& options) {
    world::Stage& stage = engine.stage();
    const Node* node = options.node ? options.node->object : nullptr;
    physics::Pose pose =
        node ? physics::Pose{node->world()[3], world::world_rotation(*node)} : physics::Pose();
    pose = {options.position.value_or(pose.position), options.rotation.value_or(pose.rotation)};
    world::Body3d body{.rigid = make_rigid(stage.physics->realm, form_of(engine, options, options.shapes),
                                           options, options.velocity, options.angular_velocity),
                       .on_enter = options.on_enter,
                       .on_exit = options.on_exit,
                       .scene = options.persistent ? world::no_scene : stage.scenes.owner(),
                       .enabled = options.enabled};
    return stage.physics->add(std::move(body), pose, node ? node->handle : Handle<Node>());
}

Handle<physics::Joint> make_joint(Engine& engine, const SpaceJointOptions& options) {
    const physics::JointPlan plan = options.plan([](glm::vec3 v) { return glm::dvec3(v); });
    return shared_handle(engine.stage().physics->realm.dynamics().join(plan), true);
}

std::optional<BodyHit3d> cast_at_bodies(Engine& engine, glm::vec3 origin, glm::vec3 direction,
                                        const RayOptions3d& options) {
    engine.stage().scenes.refuse_while_preparing();
    if (direction == glm::vec3(0)) fail("a ray's direction can't be zero");
    const double distance = not_negative("distance", options.distance);
    const world::Physics& bodies = *engine.stage().physics;
    const physics::Dynamics* dynamics = bodies.realm.started();
    if (!dynamics) return std::nullopt;
    const auto hit =
        dynamics->cast_ray(origin, glm::normalize(glm::dvec3(direction)), distance, options.in(bodies.realm));
    if (!hit) return std::nullopt;
    return BodyHit3d{bodies.handle_of(hit->body), hit->point, hit->normal, hit->distance};
}

std::optional<Handle<world::Body3d>> body_at(Engine& engine, glm::vec3 point,
                                             const BodyFilter<world::Body3d>& filter) {
    engine.stage().scenes.refuse_while_preparing();
    const world::Physics& bodies = *engine.stage().physics;
    const physics::Dynamics* dynamics = bodies.realm.started();
    if (!dynamics) return std::nullopt;
    return bodies.handle_of(dynamics->body_at(point, filter.in(bodies.realm)));
}

std::vector<Handle<world::Body3d>> bodies_touching(Engine& engine, const world::Body3d& body) {
    std::vector<Handle<world::Body3d>> others;
    for (const physics::RigidBody* other : body.rigid->touching())
        others.push_back(engine.stage().physics->handle_of(other));
    return others;
}

void draw_bodies(Engine& engine, const CameraOptions& camera) {
    Canvas& onto = canvas(engine);
    const three::Camera seen = camera_of(engine, camera);
    if (const physics::Dynamics* dynamics = engine.stage().physics->realm.started())
        physics::draw_in_space(onto, *dynamics, seen);
}

} // namespace molt::api
