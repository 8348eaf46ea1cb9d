#include "world/physics/dynamics.h"

#include "core/error.h"
#include "core/log.h"

#include <algorithm>

namespace molt::physics {

Dynamics::Dynamics(float scale, const Log& log, Listener listener)
    : scale_(scale), log_(log), listener_(std::move(listener)),
      simulation_(solver::load().make_simulation()) {}

Dynamics::~Dynamics() {
    listener_ = [](RigidBody&, RigidBody&, const Contact*) {};
    while (!bodies_.empty()) remove(*bodies_.rbegin()->second);
}

void Dynamics::add(RigidBody& body, glm::dvec3 position, glm::quat rotation) {
    if (bodies_.size() >= max_bodies) fail("there can be at most {} bodies; dispose of some", max_bodies);
    body.native_ =
        simulation_->add_body(&body, *body.form().solid, body.traits(), {body.to_metres(position), rotation});
    body.native_->set_velocity(body.first_velocity_);
    body.serial_ = ++serials_;
    bodies_.emplace_hint(bodies_.end(), body.serial_, &body);
}

void Dynamics::remove(RigidBody& body) {
    if (body.loose()) return;
    while (!body.joints_.empty()) remove(body.joints_.back());
    set_present(body, false);
    body.first_velocity_ = body.native_->velocity();
    body.native_.reset();
    bodies_.erase(body.serial_);
}

void Dynamics::set_present(RigidBody& body, bool present) {
    if (std::exchange(body.present_, present) == present) return;
    body.native_->set_present(present);
    for (const auto& [serial, link] : std::exchange(body.links_, {})) {
        link.other->links_.erase(body.serial_);
        listener_(*link.other, body, nullptr);
        listener_(body, *link.other, nullptr);
    }
}

Handle<Joint> Dynamics::join(const JointPlan& plan) {
    if (joints_.size() >= max_joints) fail("there can be at most {} joints; dispose of some", max_joints);
    const Handle<Joint> joint = joints_.add(Joint(*simulation_, plan));
    for (RigidBody* body : {plan.body, plan.to})
        if (body) body->joints_.push_back(joint);
    return joint;
}

void Dynamics::remove(Handle<Joint> joint) {
    const Joint& found = *joints_.find(joint);
    for (RigidBody* body : {&found.body(), found.to()})
        if (body) std::erase(body->joints_, joint);
    joints_.remove(joint);
}

void Dynamics::each_joint(const RigidBody& body, FunctionRef<void(const Joint&)> visit) const {
    for (const Handle<Joint> handle : body.joints_)
        if (const Joint& joint = *joints_.find(handle); &joint.body() == &body) visit(joint);
}

void Dynamics::step(float seconds, glm::vec3 gravity) {
    ++steps_;
    simulation_->set_gravity(gravity / scale_);
    for (const auto& [serial, body] : bodies_) body->stirred_ |= body->awake();
    const solver::Simulation::Report report = simulation_->step(seconds);
    if (report.crowded)
        warn_once(warned_of_crowd_,
                  fmt("physics: more than {} contacts at once, so some bodies will pass through "
                      "each other; use fewer, or keep them apart with layers",
                      max_contacts));
    if (report.unstable)
        warn_once(warned_of_instability_,
                  "physics: a body was torn beyond the range of numbers, and has been "
                  "stopped; look for joints that conflict, or for extreme masses");

    events_.clear();
    find_meetings(report.touches);
    find_partings();
    std::ranges::sort(events_, {},
                      [](const Event& e) { return std::pair(e.older->serial_, e.newer->serial_); });
    for (const Event& event : events_) tell(event);
}

void Dynamics::find_meetings(std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
        RigidBody &a = *touch.a, &b = *touch.b;
        const bool known = a.links_.contains(b.serial_);
        if (!known && !touch.firm) continue;
        a.links_[b.serial_] = {&b, steps_};
        b.links_[a.serial_] = {&a, steps_};
        if (known) continue;
        const bool in_order = a.serial_ < b.serial_;
        events_.push_back(
            {in_order ? &a : &b, in_order ? &b : &a,
             Contact{touch.point * scale_, in_order ? touch.normal : -touch.normal, touch.speed * scale_}});
    }
}

void Dynamics::find_partings() {
    // The solver says nothing of bodies at rest, and they go on touching.
    for (const auto& each : bodies_) {
        RigidBody* body = each.second;
        body->moved_ = body->stirred_ || body->awake();
        if (!std::exchange(body->stirred_, false)) continue;
        std::erase_if(body->links_, [&](const auto& entry) {
            if (entry.second.step == steps_) return false;
            RigidBody* other = entry.second.other;
            other->links_.erase(each.first);
            events_.push_back(each.first < entry.first ? Event{body, other} : Event{other, body});
            return true;
        });
    }
}

void Dynamics::tell(const Event& event) const {
    std::optional<Contact> mirrored = event.contact;
    if (mirrored) mirrored->normal = glm::vec3(0) - mirrored->normal;
    listener_(*event.older, *event.newer, mirrored ? &*mirrored : nullptr);
    listener_(*event.newer, *event.older, event.contact ? &*event.contact : nullptr);
}

void Dynamics::warn_once(bool& warned, std::string_view message) const {
    if (!std::exchange(warned, true)) log_.warn(message);
}

std::optional<Hit> Dynamics::cast_ray(glm::dvec3 from, glm::dvec3 direction, double distance,
                                      const QueryFilter& filter) const {
    // A long ray is coarse all along, so it is cast in pieces that each start where the last ended.
    constexpr double first_piece = 100, growth = 10, overlap = 0.999;
    const double length = std::min(distance / scale_, 4.0 * max_reach);
    from /= scale_;
    if (!(glm::length(from) <= 2 * max_reach)) return std::nullopt;
    double start = 0, end = first_piece;
    while (start < length) {
        const double begin = start * overlap, span = std::min(end, length) - begin;
        if (span < 1e-9) break;
        const RayHit hit = simulation_->cast_ray(from + direction * begin, direction * span, filter);
        start = std::exchange(end, end * growth);
        if (!hit.body) continue;
        const double along = begin + span * hit.fraction;
        return Hit{hit.body, (from + direction * along) * double{scale_}, hit.normal, along * scale_};
    }
    return std::nullopt;
}

RigidBody* Dynamics::body_at(glm::dvec3 point, const QueryFilter& filter) const {
    RigidBody* newest = nullptr;
    simulation_->find_at(in_reach(point, scale_), filter, [&](RigidBody* body) {
        if (!newest || body->serial_ > newest->serial_) newest = body;
    });
    return newest;
}

} // namespace molt::physics
