#include "world/physics/jolt/jolt.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace molt::physics::jolt {
namespace {

using Axis = JPH::SixDOFConstraintSettings::EAxis;
constexpr std::array drag_axes{Axis::TranslationX, Axis::TranslationY, Axis::TranslationZ};

/// For each kilogram that a motor or a drag moves. With no limit, one would force its way through things.
constexpr float default_strength = 1000;
/// The rate at which a dragged body stops swinging, per second.
constexpr float drag_damping = 4;

template <class Settings>
Settings settings_for(const JointFrame& frame) {
    Settings settings;
    settings.mPoint1 = to_jolt(frame.to_anchor);
    settings.mPoint2 = to_jolt(frame.anchor);
    return settings;
}

/// Jolt measures and drives its second body against its first.
JPH::TwoBodyConstraint* make_constraint(const JointFrame& frame, JPH::Body& to, JPH::Body& body) {
    const JPH::Vec3 axis = to_jolt(frame.axis);
    switch (frame.kind) {
    case JointKind::Fixed: return settings_for<JPH::FixedConstraintSettings>(frame).Create(to, body);
    case JointKind::Point: return settings_for<JPH::PointConstraintSettings>(frame).Create(to, body);
    case JointKind::Hinge: {
        auto settings = settings_for<JPH::HingeConstraintSettings>(frame);
        settings.mHingeAxis1 = settings.mHingeAxis2 = axis;
        settings.mNormalAxis1 = settings.mNormalAxis2 = axis.GetNormalizedPerpendicular();
        return settings.Create(to, body);
    }
    case JointKind::Slider: {
        auto settings = settings_for<JPH::SliderConstraintSettings>(frame);
        settings.SetSliderAxis(axis);
        return settings.Create(to, body);
    }
    case JointKind::Drag: {
        JPH::SixDOFConstraintSettings settings; // free, with its first frame at the world's origin
        settings.mPosition2 = to_jolt(frame.anchor);
        return settings.Create(to, body);
    }
    default: return settings_for<JPH::DistanceConstraintSettings>(frame).Create(to, body);
    }
}

} // namespace

Joint::Joint(Context& context, Body& body, Body* to, const JointFrame& frame, const JointTuning& tuning)
    : context_(context), body_(body), to_(to), kind_(frame.kind), collide_(frame.collide),
      slot_(context.joints.size()),
      constraint_(make_constraint(frame, to ? to->native() : JPH::Body::sFixedToWorld, body.native())) {
    // Chains stretch with the 10 and 2 that contacts need.
    constraint_->SetNumVelocityStepsOverride(20);
    constraint_->SetNumPositionStepsOverride(4);
    context.system.AddConstraint(constraint_);
    context.joints.push_back(this);
    body.joints.push_back(this);
    if (to) to->joints.push_back(this);
    tune(tuning);
}

Joint::~Joint() {
    wake();
    context_.system.RemoveConstraint(constraint_);
    context_.joints[slot_] = context_.joints.back();
    context_.joints[slot_]->slot_ = slot_;
    context_.joints.pop_back();
    std::erase(body_.joints, this);
    if (to_) std::erase(to_->joints, this);
}

void Joint::wake() {
    body_.set_awake(true);
    if (to_) to_->set_awake(true);
}

void Joint::tune(const JointTuning& tuning) {
    tuning_ = tuning;
    constraint_->SetEnabled(body_.present() && (!to_ || to_->present()));
    const float mass = body_.mass() + (to_ && to_->native().IsDynamic() ? to_->mass() : 0);
    const float strength = tuning.strength.value_or(default_strength * mass);
    const auto motor = tuning.motor_speed ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
    const JPH::SpringSettings spring(JPH::ESpringMode::FrequencyAndDamping, tuning.frequency, tuning.damping);
    switch (kind_) {
    case JointKind::Fixed:
    case JointKind::Point: break;
    case JointKind::Hinge: {
        auto& hinge = as<JPH::HingeConstraint>();
        hinge.SetLimits(tuning.min.value_or(-JPH::JPH_PI), tuning.max.value_or(JPH::JPH_PI));
        hinge.GetMotorSettings().SetTorqueLimit(strength);
        hinge.SetTargetAngularVelocity(tuning.motor_speed.value_or(0));
        hinge.SetMotorState(motor);
        break;
    }
    case JointKind::Slider: {
        auto& slider = as<JPH::SliderConstraint>();
        slider.SetLimits(tuning.min.value_or(-FLT_MAX), tuning.max.value_or(FLT_MAX));
        slider.GetMotorSettings().SetForceLimit(strength);
        slider.SetTargetVelocity(tuning.motor_speed.value_or(0));
        slider.SetMotorState(motor);
        break;
    }
    case JointKind::Spring: as<JPH::DistanceConstraint>().SetLimitsSpringSettings(spring); [[fallthrough]];
    case JointKind::Rod: as<JPH::DistanceConstraint>().SetDistance(tuning.length, tuning.length); break;
    case JointKind::Rope: as<JPH::DistanceConstraint>().SetDistance(0, tuning.length); break;
    case JointKind::Drag: {
        auto& drag = as<JPH::SixDOFConstraint>();
        for (const Axis axis : drag_axes) {
            drag.GetMotorSettings(axis).mSpringSettings = spring;
            drag.GetMotorSettings(axis).SetForceLimit(strength);
            drag.SetMotorState(axis, JPH::EMotorState::Position);
        }
        drag.SetTargetPositionCS(to_jolt(tuning.target));
        break;
    }
    }
    wake();
}

void Joint::begin_step(float seconds) {
    if (!constraint_->GetEnabled()) return;
    if (tuning_.motor_speed.value_or(0) != 0) wake();
    if (JPH::Body& body = body_.native(); kind_ == JointKind::Drag && body.IsDynamic())
        body.SetAngularVelocityClamped(body.GetAngularVelocity() / (1 + drag_damping * seconds));
}

float Joint::position() const {
    if (kind_ == JointKind::Hinge) return as<JPH::HingeConstraint>().GetCurrentAngle();
    if (kind_ == JointKind::Slider) return as<JPH::SliderConstraint>().GetCurrentPosition();
    const auto [from, to] = anchors();
    return glm::distance(from, to);
}

float Joint::force() const {
    const auto impulse = [&]() -> JPH::Vec3 {
        switch (kind_) {
        case JointKind::Fixed: return as<JPH::FixedConstraint>().GetTotalLambdaPosition();
        case JointKind::Point: return as<JPH::PointConstraint>().GetTotalLambdaPosition();
        case JointKind::Hinge: return as<JPH::HingeConstraint>().GetTotalLambdaPosition();
        case JointKind::Drag: return as<JPH::SixDOFConstraint>().GetTotalLambdaMotorTranslation();
        case JointKind::Slider: {
            const auto& slider = as<JPH::SliderConstraint>();
            const auto across = slider.GetTotalLambdaPosition();
            return {across[0], across[1],
                    slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor()};
        }
        default: return {as<JPH::DistanceConstraint>().GetTotalLambdaPosition(), 0, 0};
        }
    };
    const float force = impulse().Length() / context_.substep;
    return constraint_->GetEnabled() && std::isfinite(force) ? force : 0;
}

std::pair<glm::vec3, glm::vec3> Joint::anchors() const {
    const auto on = [](const JPH::Body* body, const JPH::Mat44& frame) {
        return to_glm(body->GetCenterOfMassTransform() * frame.GetTranslation());
    };
    return {on(constraint_->GetBody2(), constraint_->GetConstraintToBody2Matrix()),
            kind_ == JointKind::Drag
                ? tuning_.target
                : on(constraint_->GetBody1(), constraint_->GetConstraintToBody1Matrix())};
}

} // namespace molt::physics::jolt
