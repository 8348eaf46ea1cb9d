#pragma once

#include "world/physics/rigid_body.h"

#include <array>

namespace molt::physics {

inline constexpr std::array<std::string_view, 8> joint_names{"fixed", "point", "hinge",  "slider",
                                                             "rod",   "rope",  "spring", "drag"};

/// What a game may change about a joint, in its own units. Each kind of joint takes only some.
struct JointSettings {
    std::optional<float> min, max, motor_speed, strength, length, frequency, damping;
};

/// Places and directions are the world's, as the bodies stand now.
struct JointPlan {
    JointKind kind = JointKind::Fixed;
    RigidBody *body = nullptr, *to = nullptr;
    std::optional<glm::dvec3> anchor, to_anchor, axis;
    bool collide = false;
    JointSettings settings;
};

/// Holds a body to another, or to the world. Whatever throws here has changed nothing.
class Joint {
public:
    Joint(solver::Simulation& simulation, const JointPlan& plan);

    [[nodiscard]] JointKind kind() const { return kind_; }
    [[nodiscard]] RigidBody& body() const { return *body_; }
    /// Null for the world.
    [[nodiscard]] RigidBody* to() const { return to_; }

    /// With the defaults filled in for what its kind takes.
    [[nodiscard]] const JointSettings& settings() const { return settings_; }
    void set_settings(const JointSettings& settings);
    /// Throws unless it is a drag.
    void set_target(glm::dvec3 target);

    /// See `solver::Joint`.
    [[nodiscard]] float position() const;
    [[nodiscard]] float force() const { return native_->force() * scale(); }
    [[nodiscard]] std::pair<glm::vec3, glm::vec3> anchors() const;

private:
    [[nodiscard]] float scale() const { return body_->form().scale; }
    [[nodiscard]] JointFrame frame_of(const JointPlan& plan) const;
    /// Checks them and keeps them.
    void take(JointSettings settings);

    JointKind kind_;
    RigidBody *body_, *to_;
    JointSettings settings_;
    JointTuning tuning_;
    std::unique_ptr<solver::Joint> native_;
};

} // namespace molt::physics
