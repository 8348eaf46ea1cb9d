#pragma once

// The module's own classes. Only the files of this folder see Jolt.

#include "world/physics/solver.h"

// Jolt.h must come before its other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Body/BodyInterface.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace JPH {
class PhysicsSystem;
}

namespace molt::physics::jolt {

inline JPH::Vec3 to_jolt(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
inline JPH::Quat to_jolt(glm::quat q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}
inline glm::vec3 to_glm(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline glm::quat to_glm(JPH::Quat q) {
    return glm::quat::wxyz(q.GetW(), q.GetX(), q.GetY(), q.GetZ());
}

struct Solid final : solver::Solid {
    JPH::RefConst<JPH::Shape> shape;
    /// The inertia of 1 kg, about its principal axes.
    JPH::Vec3 inertia = JPH::Vec3::sOne();
    JPH::Quat inertia_axes = JPH::Quat::sIdentity();
    bool flat = false;
    bool seamed = false; ///< It has edges inside it, on which nothing should catch.

    [[nodiscard]] float volume() const override { return shape->GetVolume(); }
};

std::unique_ptr<solver::Solid> make_solid(std::span<Shape> shapes, const FlatMass* flat,
                                          std::string& problem);

class Body;
class Joint;

/// What a simulation shares with its bodies and joints.
struct Context {
    JPH::PhysicsSystem& system;
    JPH::BodyInterface& control;
    std::vector<Body*> bodies; ///< By slot, with nulls.
    std::vector<std::size_t> free_slots;
    std::vector<Joint*> joints;
    std::size_t insertions = 0; ///< Into the broad phase, since it was last rebuilt.
    float substep = 1;          ///< The length of the last.

    /// Each body has an object layer of its own, so that the broad phase can ask about that very body.
    [[nodiscard]] Body& body_in(JPH::ObjectLayer layer) const { return *bodies[layer / 2]; }
    [[nodiscard]] static bool moves(JPH::ObjectLayer layer) { return layer % 2 == 1; }
};

class Body final : public solver::Body {
public:
    Body(Context& context, RigidBody* owner, const Solid& solid, const Traits& traits, const Pose& pose);
    ~Body() override;
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;

    void set_solid(const solver::Solid& solid) override;
    void set_traits(const Traits& traits) override;
    void set_present(bool present) override;
    [[nodiscard]] Pose pose() const override;
    [[nodiscard]] glm::vec3 centre() const override { return to_glm(body_->GetCenterOfMassPosition()); }
    void move_to(const Pose& pose, bool jump) override;
    [[nodiscard]] Velocity velocity() const override;
    void set_velocity(const Velocity& velocity) override;
    void push(glm::dvec3 force, glm::dvec3 torque) override;
    void kick(glm::dvec3 impulse, glm::dvec3 angular_impulse) override;
    [[nodiscard]] bool awake() const override { return body_->IsActive(); }
    void set_awake(bool awake) override;

    void begin_step(float seconds);
    void begin_substep();
    /// False if its numbers had to be mended.
    [[nodiscard]] bool end_substep();
    void end_step();

    [[nodiscard]] bool collides_with(const Body& other) const;
    [[nodiscard]] bool passes(const QueryFilter& filter) const;
    [[nodiscard]] bool present() const { return body_->IsInBroadPhase(); }
    [[nodiscard]] float mass() const { return traits_.mass; }
    [[nodiscard]] RigidBody* owner() const { return owner_; }
    [[nodiscard]] JPH::Body& native() const { return *body_; }

    std::vector<Joint*> joints;

private:
    [[nodiscard]] JPH::ObjectLayer object_layer() const;
    void apply_mass();
    void place(const Pose& pose);
    /// Puts it at its destination, if it has one.
    void arrive();
    void count_insertion();
    /// Jolt leaves sleepers asleep when what they rest on changes.
    void wake_neighbours();

    Context& context_;
    RigidBody* owner_;
    std::size_t slot_ = 0;
    JPH::Body* body_ = nullptr;
    Solid solid_;
    Traits traits_;
    Pose last_sound_pose_;
    bool keeps_neighbours_awake_ = false; ///< It moved all through the last substep.
    glm::dvec3 force_{0}, torque_{0};
    std::optional<Pose> destination_; ///< Of a kinematic body, in this step.
    Velocity own_velocity_;           ///< What it goes back to on arriving.
};

class Joint final : public solver::Joint {
public:
    Joint(Context& context, Body& body, Body* to, const JointFrame& frame, const JointTuning& tuning);
    ~Joint() override;
    Joint(const Joint&) = delete;
    Joint& operator=(const Joint&) = delete;

    void tune(const JointTuning& tuning) override;
    [[nodiscard]] float position() const override;
    [[nodiscard]] float force() const override;
    [[nodiscard]] std::pair<glm::vec3, glm::vec3> anchors() const override;

    /// Follows a change to one of its bodies.
    void refresh() { tune(tuning_); }
    void begin_step(float seconds);
    [[nodiscard]] bool separates(const Body& other) const {
        return !collide_ && (&other == &body_ || &other == to_);
    }
    [[nodiscard]] JPH::TwoBodyConstraint& native() const { return *constraint_; }

private:
    template <class T>
    [[nodiscard]] T& as() const {
        return static_cast<T&>(*constraint_);
    }
    void wake();

    Context& context_;
    Body& body_;
    Body* to_;
    JointKind kind_;
    bool collide_;
    std::size_t slot_;
    JointTuning tuning_;
    JPH::Ref<JPH::TwoBodyConstraint> constraint_;
};

} // namespace molt::physics::jolt
