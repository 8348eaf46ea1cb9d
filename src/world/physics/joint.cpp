#include "world/physics/joint.h"

#include "core/error.h"
#include "core/suggest.h"

#include <algorithm>
#include <numbers>

namespace molt::physics {
namespace {

using enum JointKind;
using Kinds = std::initializer_list<JointKind>;

constexpr double max_strength = 1e15, min_frequency = 0.01, max_frequency = 1000, max_damping = 100;

/// Whether a joint of `kind` takes the option. Throws if it doesn't, and the option was given.
bool takes(JointKind kind, std::string_view option, bool given, Kinds kinds) {
    const bool taken = std::ranges::count(kinds, kind) > 0;
    if (taken || !given) return taken;
    std::vector<std::string_view> names;
    for (const JointKind each : kinds) names.push_back(joint_names[static_cast<std::size_t>(each)]);
    fail(R"("{}" is for a {} joint, and this is a "{}" one)", option, quoted_list(names),
         joint_names[static_cast<std::size_t>(kind)]);
}

} // namespace

Joint::Joint(solver::Simulation& simulation, const JointPlan& plan)
    : kind_(plan.kind), body_(plan.body), to_(plan.to) {
    const JointFrame frame = frame_of(plan);
    tuning_.length = glm::distance(frame.anchor, frame.to_anchor);
    tuning_.target = frame.anchor;
    take(plan.settings);
    native_ = simulation.add_joint(body_->native(), to_ ? &to_->native() : nullptr, frame, tuning_);
}

JointFrame Joint::frame_of(const JointPlan& plan) const {
    if (body_ == to_) fail("a joint can't hold a body to itself");
    takes(kind_, "to", to_ != nullptr, {Fixed, Point, Hinge, Slider, Rod, Rope, Spring});
    const auto anchor_on = [](const RigidBody& body, std::optional<glm::dvec3> given) {
        return given ? body.to_metres(*given) : body.native().pose().position;
    };
    JointFrame frame{.kind = kind_, .anchor = anchor_on(*body_, plan.anchor), .collide = plan.collide};
    frame.to_anchor = frame.anchor;
    if (takes(kind_, "to_anchor", plan.to_anchor.has_value(), {Rod, Rope, Spring})) {
        if (!to_ && !plan.to_anchor)
            fail(R"(this joint needs a body "to" hang from, or a place: "to_anchor")");
        frame.to_anchor = anchor_on(to_ ? *to_ : *body_, plan.to_anchor);
    }
    if (takes(kind_, "axis", plan.axis.has_value(), {Hinge, Slider})) {
        if (!plan.axis || *plan.axis == glm::dvec3(0)) fail(R"(this joint needs an "axis" that isn't zero)");
        frame.axis = glm::normalize(*plan.axis);
    }
    return frame;
}

void Joint::take(JointSettings settings) {
    JointTuning tuning = tuning_;
    // A hinge counts in radians, and its strength is a torque.
    const double unit = kind_ == Hinge ? 1 : scale(),
                 force_unit = kind_ == Hinge ? scale() * scale() : scale();
    const auto convert = [&](std::string_view name, std::optional<float> value, double least, double most,
                             double per, Kinds kinds) -> std::optional<float> {
        if (!takes(kind_, name, value.has_value(), kinds) || !value) return std::nullopt;
        return static_cast<float>(
            std::clamp(checked(name, *value, least * per, most * per) / per, least, most));
    };
    const double travel = kind_ == Hinge ? std::numbers::pi : max_reach;
    const double speed = kind_ == Hinge ? max_spin : max_speed;
    tuning.min = convert("min", settings.min, -travel, 0, unit, {Hinge, Slider});
    tuning.max = convert("max", settings.max, 0, travel, unit, {Hinge, Slider});
    tuning.motor_speed = convert("motor_speed", settings.motor_speed, -speed, speed, unit, {Hinge, Slider});
    tuning.strength =
        convert("strength", settings.strength, 0, max_strength, force_unit, {Hinge, Slider, Drag});
    if (kind_ == Hinge && tuning.min.has_value() != tuning.max.has_value()) {
        // Past half a turn, the angle would wrap round to the far side of the one limit.
        constexpr float nearly_half_a_turn = 3;
        tuning.min = tuning.min.value_or(-nearly_half_a_turn);
        tuning.max = tuning.max.value_or(nearly_half_a_turn);
    }

    tuning.length =
        convert("length", settings.length, 0, max_reach, unit, {Rod, Rope, Spring}).value_or(tuning.length);
    tuning.frequency =
        convert("frequency", settings.frequency, min_frequency, max_frequency, 1, {Spring, Drag})
            .value_or(kind_ == Drag ? 5.f : 2.f);
    tuning.damping = convert("damping", settings.damping, 0, max_damping, 1, {Spring, Drag})
                         .value_or(kind_ == Drag ? 0.75f : 0.25f);
    if (kind_ == Rod || kind_ == Rope || kind_ == Spring)
        settings.length = settings.length.value_or(std::min(tuning.length, max_reach) * scale());
    if (kind_ == Spring || kind_ == Drag) {
        settings.frequency = tuning.frequency;
        settings.damping = tuning.damping;
    }
    settings_ = settings;
    tuning_ = tuning;
}

void Joint::set_settings(const JointSettings& settings) {
    take(settings);
    native_->tune(tuning_);
}

void Joint::set_target(glm::dvec3 target) {
    takes(kind_, "target", true, {Drag});
    tuning_.target = body_->to_metres(target);
    native_->tune(tuning_);
}

float Joint::position() const {
    return native_->position() * (kind_ == Hinge ? 1 : scale());
}

std::pair<glm::vec3, glm::vec3> Joint::anchors() const {
    const auto [from, to] = native_->anchors();
    return {from * scale(), to * scale()};
}

} // namespace molt::physics
