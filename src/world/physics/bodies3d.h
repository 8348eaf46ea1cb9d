#pragma once

#include "world/physics/realm.h"

namespace molt {
struct Node;
class Nodes;
} // namespace molt

namespace molt::world {

/// A rigid body in 3D. It lasts until it is disposed or its scene ends.
struct Body3d {
    std::unique_ptr<physics::RigidBody> rigid;
    std::function<void(Handle<Body3d> body, Handle<Body3d> other, physics::Contact contact)> on_enter;
    std::function<void(Handle<Body3d> body, Handle<Body3d> other)> on_exit;
    SceneId scene = no_scene;
    bool enabled = true;
    Handle<Node> node;           ///< It holds this, so that the node's tree stays.
    physics::Pose before, after; ///< At either end of the latest step, for drawing.
};

/// The 3D simulation, and the nodes that it drives.
class Physics final : public System {
public:
    explicit Physics(Stage& owner);

    Handle<Body3d> add(Body3d body, const physics::Pose& pose, Handle<Node> node);
    void dispose(Handle<Body3d> handle);
    [[nodiscard]] Body3d* find(Handle<Body3d> handle) const { return pool_.find(handle); }
    [[nodiscard]] Handle<Body3d> handle_of(const physics::RigidBody* rigid) const {
        return rigid ? Handle<Body3d>{rigid->owner.index, rigid->owner.generation} : Handle<Body3d>();
    }

    void set_enabled(Body3d& body, bool enabled);
    void set_node(Body3d& body, Handle<Node> node);
    void move_to(Body3d& body, const physics::Pose& pose, bool jump);
    void step(double dt);

    /// For drawing: while this lasts, the nodes stand where their bodies were `alpha` through the latest
    /// step.
    class Between {
    public:
        Between(const Physics& bodies, double alpha);
        ~Between();
        Between(const Between&) = delete;
        Between& operator=(const Between&) = delete;

    private:
        const Nodes& nodes_;
        std::vector<std::pair<Handle<Node>, physics::Pose>> moved_; ///< With what to put back.
    };

    void scene_started(SceneId scene) override;
    void scene_ended(SceneId scene) override;

private:
    [[nodiscard]] std::vector<Handle<Body3d>> of_scene(SceneId scene) const;
    /// The bodies that take part and have a node. Each comes after those that drive its node's ancestors.
    [[nodiscard]] std::vector<Body3d*> drivers() const;
    /// Puts its node where it is, with no way to glide.
    void settle(Body3d& body) const;
    void post(const physics::RigidBody& rigid, const physics::RigidBody& other,
              const physics::Contact* contact);

    Pool<Body3d> pool_;

public:
    physics::Realm realm; ///< Last, since it must go before the bodies.
};

/// Whatever the scales of its ancestors.
[[nodiscard]] glm::quat world_rotation(const Node& node);

} // namespace molt::world
