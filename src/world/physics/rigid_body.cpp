#include "world/physics/rigid_body.h"

#include "core/error.h"

#include <algorithm>

namespace molt::physics {
namespace {

constexpr double max_friction = 100, max_damping = 1000, max_gravity_scale = 1000;

/// `makeup`, checked and with its mass filled in.
Makeup settled(Makeup makeup, const Form& form) {
    Traits& traits = makeup.traits;
    if (form.hollow && (traits.kind == BodyKind::Dynamic || traits.sensor))
        fail(
            R"(a chain or a mesh has no inside, so its body must be "static" or "kinematic", and no sensor)");
    traits.friction = checked("friction", traits.friction, 0, max_friction);
    traits.bounce = checked("bounce", traits.bounce, 0, 1);
    traits.damping = checked("damping", traits.damping, 0, max_damping);
    traits.angular_damping = checked("angular_damping", traits.angular_damping, 0, max_damping);
    traits.gravity_scale =
        checked("gravity_scale", traits.gravity_scale, -max_gravity_scale, max_gravity_scale);
    if (makeup.mass) {
        traits.mass = checked("mass", *makeup.mass, min_mass, max_mass);
    } else {
        const float density = checked("density", makeup.density, min_mass, max_mass);
        traits.mass = std::clamp(density * form.measure, min_mass, max_mass);
    }
    return makeup;
}

/// With room to spare for multiplying any two.
glm::dvec3 tamed(glm::dvec3 v) {
    constexpr double most = 1e50;
    const double size = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    return size > most ? v / size * most : v;
}

glm::vec3 limited(glm::dvec3 v, double most) {
    const double size = glm::length(v);
    return size > most ? v * (most / size) : v;
}

} // namespace

glm::vec3 in_reach(glm::dvec3 place, double scale) {
    // `fmin` and `fmax` also drop the NaN that overflowing transforms may make.
    const auto held = [&](double value) {
        return std::fmax(std::fmin(value / scale, max_reach), -max_reach);
    };
    return {held(place.x), held(place.y), held(place.z)};
}

RigidBody::RigidBody(Form form, const Makeup& makeup)
    : form_(std::move(form)), makeup_(settled(makeup, form_)) {}

solver::Body& RigidBody::native() const {
    if (!native_) fail("this Body is nowhere yet; add it to an actor first");
    return *native_;
}

glm::vec3 RigidBody::to_metres(glm::dvec3 place) const {
    return in_reach(place, form_.scale);
}

void RigidBody::set_form(Form form) {
    const Makeup makeup = settled(makeup_, form);
    form_ = std::move(form);
    if (native_) native_->set_solid(*form_.solid);
    set_makeup(makeup);
}

void RigidBody::set_makeup(const Makeup& makeup) {
    makeup_ = settled(makeup, form_);
    stirred_ = true;
    if (native_) native_->set_traits(makeup_.traits);
}

void RigidBody::set_awake(bool awake) {
    if (native_) native_->set_awake(awake);
}

Velocity RigidBody::velocity() const {
    const Velocity velocity = native_ ? native_->velocity() : first_velocity_;
    return {velocity.linear * form_.scale, velocity.angular};
}

void RigidBody::set_velocity(glm::dvec3 linear, glm::dvec3 angular) {
    if (traits().kind == BodyKind::Static && (linear != glm::dvec3(0) || angular != glm::dvec3(0)))
        fail(R"(a static body has no velocity; make it "kinematic")");
    first_velocity_ = {limited(tamed(linear) / double{form_.scale}, max_speed),
                       limited(tamed(angular), max_spin)};
    if (native_) native_->set_velocity(first_velocity_);
}

glm::dvec3 RigidBody::position() const {
    return glm::dvec3(native().pose().position) * double{form_.scale};
}

void RigidBody::move_to(glm::dvec3 position, glm::quat rotation, bool jump) {
    native().move_to({to_metres(position), rotation}, jump);
    stirred_ = true;
}

glm::dvec3 RigidBody::moment_of(glm::dvec3 push, std::optional<glm::dvec3> at) const {
    return at ? glm::cross(glm::dvec3(to_metres(*at) - native().centre()), push) : glm::dvec3(0);
}

void RigidBody::apply_force(glm::dvec3 force, std::optional<glm::dvec3> at) {
    force = tamed(force) / double{form_.scale};
    native().push(force, moment_of(force, at));
}

void RigidBody::apply_impulse(glm::dvec3 impulse, std::optional<glm::dvec3> at) {
    impulse = tamed(impulse) / double{form_.scale};
    native().kick(impulse, moment_of(impulse, at));
}

void RigidBody::apply_torque(glm::dvec3 torque) const {
    native().push({}, tamed(torque) / double{form_.scale * form_.scale});
}

void RigidBody::apply_angular_impulse(glm::dvec3 impulse) const {
    native().kick({}, tamed(impulse) / double{form_.scale * form_.scale});
}

std::vector<RigidBody*> RigidBody::touching() const {
    std::vector<RigidBody*> others;
    others.reserve(links_.size());
    for (const auto& [serial, link] : links_) others.push_back(link.other);
    return others;
}

} // namespace molt::physics
