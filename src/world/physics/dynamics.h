#pragma once

#include "world/physics/joint.h"

namespace molt {
class Log;
}

namespace molt::physics {

/// How one body met another, in the game's units.
struct Contact {
    glm::vec3 point{0};
    glm::vec3 normal{0}; ///< From the other body towards this one.
    float speed = 0;     ///< At which they were closing.
};

struct Hit {
    RigidBody* body = nullptr;
    glm::dvec3 point{0};
    glm::vec3 normal{0};
    double distance = 0;
};

/// One simulation: the plane's, or that of 3D. It owns the joints, but not the bodies.
class Dynamics {
public:
    /// Hears for each of two bodies that they have met, or with no contact that they have parted. It must not
    /// change the simulation.
    using Listener = std::function<void(RigidBody& body, RigidBody& other, const Contact* contact)>;

    /// `scale` is the game's units in a metre.
    Dynamics(float scale, const Log& log, Listener listener);
    Dynamics(const Dynamics&) = delete;
    Dynamics& operator=(const Dynamics&) = delete;
    ~Dynamics();

    /// It starts absent. Throws if there is no room.
    void add(RigidBody& body, glm::dvec3 position, glm::quat rotation);
    /// It is loose again, and its joints go.
    void remove(RigidBody& body);
    void set_present(RigidBody& body, bool present);

    [[nodiscard]] Handle<Joint> join(const JointPlan& plan);
    void remove(Handle<Joint> joint);
    [[nodiscard]] Joint* find(Handle<Joint> joint) const { return joints_.find(joint); }

    /// Contacts are told in the order of their older body, and then of their newer one.
    void step(float seconds, glm::vec3 gravity);

    /// `direction` has length 1.
    [[nodiscard]] std::optional<Hit> cast_ray(glm::dvec3 from, glm::dvec3 direction, double distance,
                                              const QueryFilter& filter) const;
    /// The newest body that has the point inside it, or null.
    [[nodiscard]] RigidBody* body_at(glm::dvec3 point, const QueryFilter& filter) const;

    /// By serial.
    [[nodiscard]] const std::map<std::uint64_t, RigidBody*>& bodies() const { return bodies_; }
    /// The joints that were made with this as their `body`.
    void each_joint(const RigidBody& body, FunctionRef<void(const Joint&)> visit) const;

private:
    struct Event {
        RigidBody *older = nullptr, *newer = nullptr;
        std::optional<Contact> contact; ///< As the newer sees it.
    };

    void find_meetings(std::span<const Touch> touches);
    void find_partings();
    void tell(const Event& event) const;
    void warn_once(bool& warned, std::string_view message) const;

    float scale_;
    const Log& log_;
    Listener listener_;
    std::unique_ptr<solver::Simulation> simulation_;
    std::map<std::uint64_t, RigidBody*> bodies_;
    Pool<Joint> joints_;
    std::uint64_t serials_ = 0, steps_ = 0;
    std::vector<Event> events_;
    bool warned_of_crowd_ = false, warned_of_instability_ = false;
};

} // namespace molt::physics
