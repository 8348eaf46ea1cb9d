#pragma once

// What the module that holds Jolt offers, in metres, kilograms, seconds and radians. The caller has checked
// every number against limits.h. No exception crosses.

#include "core/function_ref.h"
#include "core/math.h"
#include "world/physics/limits.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace molt::physics {

class RigidBody;

struct Pose {
    glm::vec3 position{0};
    glm::quat rotation = glm::quat::wxyz(1, 0, 0, 0);

    friend bool operator==(const Pose&, const Pose&) = default;
    [[nodiscard]] glm::vec3 point(glm::vec3 local) const { return position + rotation * local; }
};

struct Shape {
    enum class Kind : std::uint8_t { Box, Sphere, Capsule, Cylinder, Hull, Mesh };

    Kind kind = Kind::Box;
    Pose pose; ///< In its body.
    /// Half its size. A round one has its radius in x, and stands along y; a capsule's caps are extra.
    glm::vec3 half{0};
    std::vector<glm::vec3> points;
    /// Three for each triangle of a mesh. `Module::make_solid` gives a hull two for each of its edges.
    std::vector<std::uint32_t> indices;
};

/// How the mass of a body in the plane is spread, which its shapes' depth must not affect.
struct FlatMass {
    glm::vec2 centre{0};
    float inertia = 1; ///< Of 1 kg, about the centre.
};

enum class BodyKind : std::uint8_t { Dynamic, Static, Kinematic };

struct Traits {
    BodyKind kind = BodyKind::Dynamic;
    float mass = 1, friction = 0.5f, bounce = 0, damping = 0, angular_damping = 0.05f, gravity_scale = 1;
    bool fixed_rotation = false, bullet = false, sensor = false, can_sleep = true;
    std::uint64_t layer = 1, mask = ~0ull; ///< A bit for each layer.
};

struct Velocity {
    glm::vec3 linear{0}, angular{0};

    [[nodiscard]] bool still() const { return linear == glm::vec3(0) && angular == glm::vec3(0); }
};

enum class JointKind : std::uint8_t { Fixed, Point, Hinge, Slider, Rod, Rope, Spring, Drag };

/// What is settled when a joint is made. Places and directions are the world's.
struct JointFrame {
    JointKind kind = JointKind::Fixed;
    glm::vec3 anchor{0}, to_anchor{0};
    glm::vec3 axis{0, 0, 1}; ///< Has length 1.
    bool collide = false;
};

/// What may change afterwards. Each kind of joint uses only some of it.
struct JointTuning {
    std::optional<float> min, max; ///< Either side of 0.
    std::optional<float> motor_speed;
    std::optional<float> strength; ///< The most force or torque of a motor or a drag.
    float length = 0;
    float frequency = 1, damping = 0;
    glm::vec3 target{0};
};

/// Two bodies that are in contact, or nearly.
struct Touch {
    RigidBody *a = nullptr, *b = nullptr;
    glm::vec3 point{0}, normal{0}; ///< The normal points from `a` to `b`.
    float speed = 0;               ///< At which they were closing.
    bool firm = false;             ///< False while there is still a gap.
};

struct RayHit {
    RigidBody* body = nullptr;
    glm::vec3 normal{0};
    float fraction = 0;
};

struct QueryFilter {
    std::uint64_t mask = ~0ull;
    bool sensors = false;
    const RigidBody* ignore = nullptr;
};

namespace solver {

/// The shapes of a body, ready to collide.
class Solid {
public:
    virtual ~Solid() = default;
    [[nodiscard]] virtual float volume() const = 0;
};

/// It must go after its joints, and before its simulation.
class Body {
public:
    virtual ~Body() = default;

    virtual void set_solid(const Solid& solid) = 0;
    virtual void set_traits(const Traits& traits) = 0;
    /// An absent body keeps its state, and it and its joints take no part in anything. It starts absent.
    virtual void set_present(bool present) = 0;

    [[nodiscard]] virtual Pose pose() const = 0;
    /// The centre of mass, in the world.
    [[nodiscard]] virtual glm::vec3 centre() const = 0;
    /// Unless it is far or a `jump`, a kinematic body travels there in the next step, and so carries others.
    virtual void move_to(const Pose& pose, bool jump) = 0;

    [[nodiscard]] virtual Velocity velocity() const = 0;
    virtual void set_velocity(const Velocity& velocity) = 0;
    /// Acts through all of the next step. This and `kick` take any finite numbers.
    virtual void push(glm::dvec3 force, glm::dvec3 torque) = 0;
    virtual void kick(glm::dvec3 impulse, glm::dvec3 angular_impulse) = 0;

    [[nodiscard]] virtual bool awake() const = 0;
    virtual void set_awake(bool awake) = 0;
};

class Joint {
public:
    virtual ~Joint() = default;

    virtual void tune(const JointTuning& tuning) = 0;
    /// A hinge's angle, how far a slider has gone, or else the distance between the anchors.
    [[nodiscard]] virtual float position() const = 0;
    /// With which it held its anchors in the last step.
    [[nodiscard]] virtual float force() const = 0;
    /// Where `JointFrame`'s two are now.
    [[nodiscard]] virtual std::pair<glm::vec3, glm::vec3> anchors() const = 0;
};

/// The same calls always give the same results, and all run on the caller's thread.
class Simulation {
public:
    struct Report {
        std::span<const Touch> touches; ///< Of awake bodies. A pair may come several times.
        bool crowded = false;           ///< Some contacts were left out.
        bool unstable = false;          ///< A body left the range of numbers, and was put back and stopped.
    };

    virtual ~Simulation() = default;

    [[nodiscard]] virtual std::unique_ptr<Body> add_body(RigidBody* owner, const Solid& solid,
                                                         const Traits& traits, const Pose& pose) = 0;
    /// With no `to`, it holds `body` to the world.
    [[nodiscard]] virtual std::unique_ptr<Joint> add_joint(Body& body, Body* to, const JointFrame& frame,
                                                           const JointTuning& tuning) = 0;
    /// A change wakes all bodies.
    virtual void set_gravity(glm::vec3 gravity) = 0;
    virtual Report step(float seconds) = 0;

    /// The nearest. A ray doesn't hit a shape that it starts in.
    [[nodiscard]] virtual RayHit cast_ray(glm::vec3 from, glm::vec3 by, const QueryFilter& filter) const = 0;
    virtual void find_at(glm::vec3 point, const QueryFilter& filter,
                         FunctionRef<void(RigidBody*)> found) const = 0;
};

struct Module {
    /// With `flat` it is for the plane. Null on failure, which `problem` then explains.
    std::unique_ptr<Solid> (*make_solid)(std::span<Shape> shapes, const FlatMass* flat, std::string& problem);
    std::unique_ptr<Simulation> (*make_simulation)();
    /// False if the Jolt library isn't the one that the module was built for. Nothing else works then.
    bool usable;
};

/// The module's one export. Its number goes up with any change to this file's types.
inline constexpr const char* entry_name = "molt_physics_module_1";

/// Loads the module. Throws if it is missing, or if this processor can't run it.
[[nodiscard]] const Module& load();

} // namespace solver
} // namespace molt::physics
