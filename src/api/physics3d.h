#pragma once

// Rigid bodies in 3D: molt.physics3d.

#include "api/gfx3d_options.h"
#include "api/physics_joints.h"
#include "api/physics_shapes.h"
#include "world/physics/bodies3d.h"

namespace molt::api {

template <>
struct Class<world::Body3d> {
    static constexpr std::string_view name = "Body3d", doc = "A rigid body in 3D. Its scene owns it.";
    static world::Physics& store(Engine& engine) { return *engine.stage().physics; }
    static world::Body3d* find(Engine& engine, Handle<world::Body3d> handle) {
        return store(engine).find(handle);
    }
};

template <>
struct Record<physics::Contact> {
    static constexpr std::string_view name = "BodyContact3d", doc = "How a body in 3D met another.";
    static void fields(auto&& field) {
        field("point", &physics::Contact::point, "Where, in the world.");
        field("normal", &physics::Contact::normal, "The way that the other pushes it.");
        field("speed", &physics::Contact::speed, "At which they were closing.");
    }
};

struct Body3dOptions : MakeupOptions, SpaceShapeOptions {
    std::optional<List<PlacedSpaceShape>> shapes;
    std::optional<Ref<Node>> node;
    std::optional<glm::vec3> position;
    std::optional<glm::quat> rotation;
    glm::vec3 velocity{0}, angular_velocity{0};
    bool enabled = true, persistent = false;
    decltype(world::Body3d::on_enter) on_enter;
    decltype(world::Body3d::on_exit) on_exit;
};

template <>
struct Record<Body3dOptions> {
    static constexpr std::string_view name = "BodyOptions3d", doc = "How a body in 3D starts.";
    static void fields(auto&& field) {
        SpaceShapeOptions::fields(field);
        field("shapes", &Body3dOptions::shapes,
              "In place of the one shape: several, or one that is off centre.");
        field("node", &Body3dOptions::node, "A node to drive.");
        field("position", &Body3dOptions::position, "In the world; its node's, or else the origin.");
        field("rotation", &Body3dOptions::rotation, "In the world; its node's, or else none.");
        makeup_fields(field);
        field("velocity", &Body3dOptions::velocity, "In metres a second.");
        field("angular_velocity", &Body3dOptions::angular_velocity, "Its axis, times radians a second.");
        field("enabled", &Body3dOptions::enabled, "True by default.");
        field("persistent", &Body3dOptions::persistent, "Makes it outlast every scene.");
        field("on_enter", &Body3dOptions::on_enter, body_docs::on_enter);
        field("on_exit", &Body3dOptions::on_exit, body_docs::on_exit);
    }
};

template <>
struct Record<BodyFilter<world::Body3d>> : BodyFilter<world::Body3d> {
    static constexpr std::string_view name = "BodyFilter3d", doc = "Which bodies in 3D a query can find.";
};

struct RayOptions3d : BodyFilter<world::Body3d> {
    float distance = 1000;
};

template <>
struct Record<RayOptions3d> {
    static constexpr std::string_view name = "RayOptions3d",
                                      doc = "How far a ray goes, and what it can meet.";
    static void fields(auto&& field) {
        RayOptions3d::fields(field);
        field("distance", &RayOptions3d::distance, "In metres; 1000.");
    }
};

using SpaceJointOptions = JointOptions<world::Body3d, glm::vec3>;

template <>
struct Record<SpaceJointOptions> : SpaceJointOptions {
    static constexpr std::string_view name = "JointOptions3d", doc = "A joint in 3D.";
};

struct BodyHit3d {
    Handle<world::Body3d> body;
    glm::vec3 point{0}, normal{0};
    double distance = 0;
};

template <>
struct Record<BodyHit3d> {
    static constexpr std::string_view name = "BodyHit3d", doc = "Where a ray met a body in 3D.";
    static void fields(auto&& field) {
        field("body", &BodyHit3d::body, "What it met.");
        field("point", &BodyHit3d::point, "Where, in the world.");
        field("normal", &BodyHit3d::normal, "The way that the surface faces there.");
        field("distance", &BodyHit3d::distance, "From the ray's origin.");
    }
};

// In physics3d.cpp:

[[nodiscard]] Handle<world::Body3d> make_body(Engine& engine, const Body3dOptions& options);
[[nodiscard]] Handle<physics::Joint> make_joint(Engine& engine, const SpaceJointOptions& options);
[[nodiscard]] std::optional<BodyHit3d> cast_at_bodies(Engine& engine, glm::vec3 origin, glm::vec3 direction,
                                                      const RayOptions3d& options);
[[nodiscard]] std::optional<Handle<world::Body3d>> body_at(Engine& engine, glm::vec3 point,
                                                           const BodyFilter<world::Body3d>& filter);
[[nodiscard]] std::vector<Handle<world::Body3d>> bodies_touching(Engine& engine, const world::Body3d& body);
void draw_bodies(Engine& engine, const CameraOptions& camera);

void declare_body3d_properties(auto& api) {
    using Self = Ref<world::Body3d>;
    static constexpr auto all = Class<world::Body3d>::store;
    declare_makeup<world::Body3d>(api);
    api.property(
        "position", "In the world. A kinematic body travels there in the next step, and carries others.",
        [](Engine&, Self self) { return glm::vec3(self->rigid->position()); },
        [](Engine& e, Self self, glm::vec3 position) {
            all(e).move_to(*self, {position, self->rigid->rotation()}, false);
        });
    api.property(
        "rotation", "Likewise.", [](Engine&, Self self) { return self->rigid->rotation(); },
        [](Engine& e, Self self, glm::quat rotation) {
            all(e).move_to(*self, {self->rigid->position(), rotation}, false);
        });
    api.property(
        "velocity", "Of its centre of mass, in metres a second.",
        [](Engine&, Self self) { return self->rigid->velocity().linear; },
        [](Engine&, Self self, glm::vec3 velocity) {
            self->rigid->set_velocity(velocity, self->rigid->velocity().angular);
        });
    api.property(
        "angular_velocity", "Its axis, times radians a second.",
        [](Engine&, Self self) { return self->rigid->velocity().angular; },
        [](Engine&, Self self, glm::vec3 spin) {
            self->rigid->set_velocity(self->rigid->velocity().linear, spin);
        });
    api.property(
        "node", "The node whose position and rotation it sets in each step, or nil.",
        [](Engine&, Self self) { return std::optional(self->node); },
        [](Engine& e, Self self, std::optional<Ref<Node>> node) {
            all(e).set_node(*self, node ? node->handle : Handle<Node>());
        });
    api.property(
        "enabled", "False takes it and its joints out of the simulation, as they are.",
        [](Engine&, Self self) { return self->enabled; },
        [](Engine& e, Self self, bool enabled) { all(e).set_enabled(*self, enabled); });
    api.property("disposed", "Whether it has been freed. Only this and `dispose` then work.",
                 [](Engine& e, Handle<world::Body3d> self) { return !all(e).find(self); });
}

void declare_body3d_methods(auto& api) {
    using Self = Ref<world::Body3d>;
    static constexpr auto all = Class<world::Body3d>::store;
    api.acts("apply_force(self, force, at)",
             "Pushes it through this step, in newtons, on its centre of mass or at a point of the world.",
             [](Engine&, Self self, glm::vec3 force, std::optional<glm::vec3> at) {
                 self->rigid->apply_force(force, at);
             });
    api.acts("apply_impulse(self, impulse, at)", "Adds momentum at once: mass times velocity.",
             [](Engine&, Self self, glm::vec3 impulse, std::optional<glm::vec3> at) {
                 self->rigid->apply_impulse(impulse, at);
             });
    api.acts("apply_torque(self, torque)", "Turns it through this step: an axis, times newton metres.",
             [](Engine&, Self self, glm::vec3 torque) { self->rigid->apply_torque(torque); });
    api.acts("apply_angular_impulse(self, impulse)", "Adds angular momentum at once.",
             [](Engine&, Self self, glm::vec3 impulse) { self->rigid->apply_angular_impulse(impulse); });
    api.acts("teleport(self, position, rotation)", "Puts it there at once, even if it is kinematic.",
             [](Engine& e, Self self, glm::vec3 position, std::optional<glm::quat> rotation) {
                 all(e).move_to(*self, {position, rotation.value_or(self->rigid->rotation())}, true);
             });
    api.acts("set_shape(self, shape)", "Gives it another shape, or a list of them. Its joints stay.",
             [](Engine& e, Self self, const OneOrMore<PlacedSpaceShape>& shapes) {
                 self->rigid->set_form(form_of(e, items_of<PlacedSpaceShape>(shapes)));
             });
    api.reads("touching(self) -> bodies", "A new list of those that it touches, the oldest first.",
              [](Engine& e, Self self) { return bodies_touching(e, *self); });
    api.acts("dispose(self)", "Frees it with its joints, and leaves its node. Doing so again does nothing.",
             [](Engine& e, Handle<world::Body3d> self) {
                 if (all(e).find(self)) all(e).dispose(self);
             });
}

void declare_physics3d(auto& api) {
    api.module("physics3d", "Rigid bodies in 3D, in metres with y up.");
    api.acts("body(options) -> body", "A new body, in the current scene.",
             [](Engine& e, const std::optional<Body3dOptions>& options) {
                 return options ? make_body(e, *options) : make_body(e, Body3dOptions());
             });
    api.acts("set_gravity(gravity)",
             "In metres a second squared; 9.81 down. A scene's code sets its own, and the game's sets that "
             "of the rest.",
             [](Engine& e, glm::vec3 gravity) { e.stage().physics->realm.set_gravity(gravity); });
    api.reads("gravity() -> gravity", "The scene's gravity.",
              [](Engine& e) { return e.stage().physics->realm.gravity(); });
    api.acts("joint(options) -> joint", "Holds a body to another or to the world, as they stand now.",
             [](Engine& e, const SpaceJointOptions& options) { return make_joint(e, options); });
    api.reads(
        "raycast(origin, direction, options) -> hit",
        "The first body along a ray, such as `gfx3d.ray` gives, or nil.",
        [](Engine& e, glm::vec3 origin, glm::vec3 direction, const std::optional<RayOptions3d>& options) {
            return cast_at_bodies(e, origin, direction, options.value_or(RayOptions3d()));
        });
    api.reads("body_at(point, options) -> body", "The newest body that has a point inside it, or nil.",
              [](Engine& e, glm::vec3 point, const std::optional<BodyFilter<world::Body3d>>& filter) {
                  return body_at(e, point, filter.value_or(BodyFilter<world::Body3d>()));
              });
    api.acts("debug_draw(camera)", "Outlines the bodies and joints, over whatever is drawn.",
             [](Engine& e, const std::optional<CameraOptions>& camera) {
                 draw_bodies(e, camera.value_or(CameraOptions()));
             });

    api.template methods_of<world::Body3d>();
    declare_body3d_properties(api);
    declare_body3d_methods(api);
}

} // namespace molt::api
