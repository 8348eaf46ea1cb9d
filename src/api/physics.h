#pragma once

// Rigid bodies in the plane: world.Body and molt.physics.

#include "api/physics_joints.h"
#include "api/physics_shapes.h"
#include "world/physics/bodies.h"

namespace molt::api {

template <>
struct Class<world::Body> : ComponentClass<world::Body, &world::Stage::bodies> {
    static constexpr std::string_view
        name = "Body",
        doc = "Makes its actor a rigid body, and drives the Transform that it needs.";
};

template <>
struct Record<world::BodyContact> {
    static constexpr std::string_view name = "BodyContact", doc = "How a body in the plane met another.";
    static void fields(auto&& field) {
        field("x", &world::BodyContact::x, "Where, in the world.");
        field("y", &world::BodyContact::y, "Likewise.");
        field("normal_x", &world::BodyContact::normal_x, "The way that the other pushes it.");
        field("normal_y", &world::BodyContact::normal_y, "Likewise.");
        field("speed", &world::BodyContact::speed, "At which they were closing.");
    }
};

struct BodyOptions : MakeupOptions, PlaneShapeOptions {
    std::optional<List<PlacedPlaneShape>> shapes;
    double velocity_x = 0, velocity_y = 0, angular_velocity = 0;
    decltype(world::Body::on_enter) on_enter;
    decltype(world::Body::on_exit) on_exit;
};

template <>
struct Record<BodyOptions> {
    static constexpr std::string_view name = "BodyOptions", doc = "How a Body starts.";
    static void fields(auto&& field) {
        PlaneShapeOptions::fields(field);
        field("shapes", &BodyOptions::shapes,
              "In place of the one shape: several, or one that is off centre.");
        makeup_fields(field);
        field("velocity_x", &BodyOptions::velocity_x, "In units a second; 0.");
        field("velocity_y", &BodyOptions::velocity_y, "Likewise.");
        field("angular_velocity", &BodyOptions::angular_velocity, "Clockwise, in radians a second; 0.");
        field("on_enter", &BodyOptions::on_enter, body_docs::on_enter);
        field("on_exit", &BodyOptions::on_exit, body_docs::on_exit);
    }
};

template <>
struct Record<BodyFilter<world::Body>> : BodyFilter<world::Body> {
    static constexpr std::string_view name = "BodyFilter",
                                      doc = "Which bodies of the plane a query can find.";
};

using PlaneJointOptions = JointOptions<world::Body, glm::vec2>;

template <>
struct Record<PlaneJointOptions> : PlaneJointOptions {
    static constexpr std::string_view name = "JointOptions", doc = "A joint in the plane.";
};

struct BodyHit {
    Handle<world::Body> body;
    Handle<world::Actor> actor;
    double x = 0, y = 0, normal_x = 0, normal_y = 0, distance = 0;
};

template <>
struct Record<BodyHit> {
    static constexpr std::string_view name = "BodyHit", doc = "Where a ray met a body in the plane.";
    static void fields(auto&& field) {
        field("body", &BodyHit::body, "What it met.");
        field("actor", &BodyHit::actor, "That body's actor.");
        field("x", &BodyHit::x, "Where, in the world.");
        field("y", &BodyHit::y, "Likewise.");
        field("normal_x", &BodyHit::normal_x, "The way that the surface faces there.");
        field("normal_y", &BodyHit::normal_y, "Likewise.");
        field("distance", &BodyHit::distance, "From the ray's start.");
    }
};

// In physics.cpp:

using PlaneFilter = std::optional<BodyFilter<world::Body>>;

[[nodiscard]] Handle<world::Body> make_body(Engine& engine, const BodyOptions& options);
[[nodiscard]] Handle<physics::Joint> make_joint(Engine& engine, const PlaneJointOptions& options);
[[nodiscard]] std::optional<BodyHit> cast_at_bodies(Engine& engine, Point from, Point to,
                                                    const PlaneFilter& filter);
[[nodiscard]] std::optional<Handle<world::Body>> body_at(Engine& engine, Point point,
                                                         const PlaneFilter& filter);
[[nodiscard]] std::vector<Handle<world::Actor>> actors_touching(Engine& engine, const world::Body& body);
/// The point at which to push a body, which is first brought to its Transform.
[[nodiscard]] std::optional<glm::dvec3> point_on(Engine& engine, world::Body& body, std::optional<double> x,
                                                 std::optional<double> y);

void declare_body(auto& api) {
    using Self = Ref<world::Body>;
    using Maybe = std::optional<double>;

    api.module("world");
    api.acts("Body(options) -> body", "A new rigid body, to add to an actor.",
             [](Engine& e, const std::optional<BodyOptions>& options) {
                 return options ? make_body(e, *options) : make_body(e, {});
             });

    declare_component<world::Body>(api);
    declare_makeup<world::Body>(api);
    api.property(
        "velocity_x", "Of its centre of mass, in units a second.",
        [](Engine&, Self self) { return self->rigid->velocity().linear.x; },
        [](Engine&, Self self, double x) {
            const physics::Velocity now = self->rigid->velocity();
            self->rigid->set_velocity({x, now.linear.y, 0}, now.angular);
        });
    api.property(
        "velocity_y", "Likewise.", [](Engine&, Self self) { return self->rigid->velocity().linear.y; },
        [](Engine&, Self self, double y) {
            const physics::Velocity now = self->rigid->velocity();
            self->rigid->set_velocity({now.linear.x, y, 0}, now.angular);
        });
    api.property(
        "angular_velocity", "Clockwise, in radians a second.",
        [](Engine&, Self self) { return self->rigid->velocity().angular.z; },
        [](Engine&, Self self, double spin) {
            self->rigid->set_velocity(self->rigid->velocity().linear, {0, 0, spin});
        });
    api.acts("apply_force(self, x, y, at_x, at_y)",
             "Pushes it through this step, on its centre of mass or at a point of the world.",
             [](Engine& e, Self self, double x, double y, Maybe at_x, Maybe at_y) {
                 self->rigid->apply_force({x, y, 0}, point_on(e, *self, at_x, at_y));
             });
    api.acts("apply_impulse(self, x, y, at_x, at_y)", "Adds momentum at once: mass times velocity.",
             [](Engine& e, Self self, double x, double y, Maybe at_x, Maybe at_y) {
                 self->rigid->apply_impulse({x, y, 0}, point_on(e, *self, at_x, at_y));
             });
    api.acts("apply_torque(self, torque)", "Turns it clockwise through this step: force times distance.",
             [](Engine&, Self self, double torque) { self->rigid->apply_torque({0, 0, torque}); });
    api.acts("apply_angular_impulse(self, impulse)", "Adds clockwise angular momentum at once.",
             [](Engine&, Self self, double impulse) { self->rigid->apply_angular_impulse({0, 0, impulse}); });
    api.acts("set_shape(self, shape)", "Gives it another shape, or a list of them. Its joints stay.",
             [](Engine&, Self self, const OneOrMore<PlacedPlaneShape>& shapes) {
                 self->rigid->set_form(
                     form_of(items_of<PlacedPlaneShape>(shapes), self->rigid->form().scale));
             });
    api.reads("touching(self) -> actors",
              "A new list of those whose bodies it touches, the oldest body first.",
              [](Engine& e, Self self) { return actors_touching(e, *self); });
}

void declare_physics(auto& api) {
    api.module("physics", "Rigid bodies in the plane, in game units with y down. `world.Body` makes one.");
    api.acts("set_units_per_meter(units)",
             "How many game units make a metre; 50. Set it before the first Body.",
             [](Engine& e, float units) { e.stage().bodies->realm.set_scale(units); });
    api.acts(
        "set_gravity(x, y)",
        "In units a second squared; 9.81 metres down. A scene's code sets its own, and the game's sets that "
        "of the rest.",
        [](Engine& e, float x, float y) { e.stage().bodies->realm.set_gravity({x, y, 0}); });
    api.reads("gravity() -> x, y", "The scene's gravity.", [](Engine& e) {
        const glm::vec3 gravity = e.stage().bodies->realm.gravity();
        return std::tuple(Number{gravity.x}, Number{gravity.y});
    });
    api.acts("joint(options) -> joint", "Holds a body to another or to the world, as they stand now.",
             [](Engine& e, const PlaneJointOptions& options) { return make_joint(e, options); });
    api.reads("raycast(x1, y1, x2, y2, options) -> hit",
              "The first body on the way from one point to another, or nil.",
              [](Engine& e, double x1, double y1, double x2, double y2, const PlaneFilter& filter) {
                  return cast_at_bodies(e, {x1, y1}, {x2, y2}, filter);
              });
    api.reads(
        "body_at(x, y, options) -> body", "The newest body that covers a point of the world, or nil.",
        [](Engine& e, double x, double y, const PlaneFilter& filter) { return body_at(e, {x, y}, filter); });
    api.acts("set_debug_draw(on)",
             "Whether the world is drawn with outlines of its bodies and joints on top; false.",
             [](Engine& e, bool on) { e.stage().bodies->outlined = on; });
    declare_body(api);
    declare_joint(api);
}

} // namespace molt::api
