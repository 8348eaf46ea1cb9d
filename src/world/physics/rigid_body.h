#pragma once

#include "core/handle.h"
#include "world/physics/form.h"

#include <map>

namespace molt::physics {

class Dynamics;
class Joint;

/// What a body is like, apart from its shapes.
struct Makeup {
    Traits traits;             ///< Its mass is worked out from the two below.
    std::optional<float> mass; ///< In place of a density.
    float density = 1;
};

/// A body of the plane or of 3D, as a game sees it. Lengths are in the game's units, and in the plane z is 0.
/// It is loose until a `Dynamics` takes it, and must leave that before it goes.
///
/// Whatever throws here has changed nothing.
class RigidBody {
public:
    RigidBody(Form form, const Makeup& makeup);
    RigidBody(const RigidBody&) = delete;
    RigidBody& operator=(const RigidBody&) = delete;
    ~RigidBody() = default;

    [[nodiscard]] const Form& form() const { return form_; }
    [[nodiscard]] const Makeup& makeup() const { return makeup_; }
    [[nodiscard]] const Traits& traits() const { return makeup_.traits; }
    /// As given, or as follows from a given mass.
    [[nodiscard]] float density() const {
        return makeup_.mass && form_.measure > 0 ? *makeup_.mass / form_.measure : makeup_.density;
    }
    void set_form(Form form);
    void set_makeup(const Makeup& makeup);

    [[nodiscard]] bool loose() const { return !native_; }
    /// Whether it takes part in its simulation.
    [[nodiscard]] bool present() const { return present_; }
    /// Rises with each body that is added. All order among bodies follows it.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[nodiscard]] bool awake() const { return native_ && native_->awake(); }
    /// Whether it was awake for any of the last step.
    [[nodiscard]] bool moved() const { return moved_; }
    void set_awake(bool awake);

    [[nodiscard]] Velocity velocity() const;
    /// It is held to `max_speed` and `max_spin`.
    void set_velocity(glm::dvec3 linear, glm::dvec3 angular);

    // These throw while it is loose. A place beyond `max_reach` counts as the nearest within it.

    [[nodiscard]] glm::dvec3 position() const;
    [[nodiscard]] glm::quat rotation() const { return native().pose().rotation; }
    /// See `solver::Body`.
    void move_to(glm::dvec3 position, glm::quat rotation, bool jump);
    /// With no `at`, on its centre of mass.
    void apply_force(glm::dvec3 force, std::optional<glm::dvec3> at);
    void apply_impulse(glm::dvec3 impulse, std::optional<glm::dvec3> at);
    void apply_torque(glm::dvec3 torque) const;
    void apply_angular_impulse(glm::dvec3 impulse) const;

    /// In order.
    [[nodiscard]] std::vector<RigidBody*> touching() const;
    [[nodiscard]] solver::Body& native() const;
    [[nodiscard]] glm::vec3 to_metres(glm::dvec3 place) const;

    Handle<void> owner; ///< For whatever holds it.

private:
    friend class Dynamics;

    struct Link {
        RigidBody* other = nullptr;
        std::uint64_t step = 0; ///< The last in which they were seen to touch.
    };

    [[nodiscard]] glm::dvec3 moment_of(glm::dvec3 push, std::optional<glm::dvec3> at) const;

    Form form_;
    Makeup makeup_;
    Velocity first_velocity_;
    std::unique_ptr<solver::Body> native_;
    std::uint64_t serial_ = 0;
    bool present_ = false, moved_ = false;
    bool stirred_ = false;                ///< Its contacts may have changed in this step.
    std::map<std::uint64_t, Link> links_; ///< By the other's serial.
    std::vector<Handle<Joint>> joints_;
};

/// `place / scale`, held within `max_reach`.
[[nodiscard]] glm::vec3 in_reach(glm::dvec3 place, double scale);

} // namespace molt::physics
