#pragma once

#include "core/geometry.h"
#include "world/physics/realm.h"

namespace molt::world {

struct Actor;

/// A `physics::Contact` in the plane.
struct BodyContact {
    float x = 0, y = 0, normal_x = 0, normal_y = 0, speed = 0;
};

/// Makes its actor a rigid body in the plane.
struct Body : Component {
    /// What its Transform said when the two last agreed. A difference since is the game's doing.
    struct Place {
        Point position;
        double angle = 0;
        std::uint8_t jumps = 0;

        friend bool operator==(const Place&, const Place&) = default;
    };

    std::unique_ptr<physics::RigidBody> rigid;
    std::function<void(Handle<Actor> actor, Handle<Actor> other, BodyContact contact)> on_enter;
    std::function<void(Handle<Actor> actor, Handle<Actor> other)> on_exit;
    Place agreed;
    bool returning = false; ///< It has been inactive, so it didn't travel to where it is.
};

/// The plane's simulation, and the Transforms that it drives.
class Bodies final : public Components<Body> {
public:
    explicit Bodies(Stage& owner);

    physics::Realm realm;
    bool outlined = false; ///< Whether debug drawing covers the world.

    /// Loose.
    Handle<Body> make_body(Body body);
    /// Moves it to its Transform, if the game has changed that. A step does so for all.
    void follow_transform(Body& body);
    void step(double dt);

    [[nodiscard]] Handle<Body> handle_of(const physics::RigidBody* rigid) const {
        return rigid ? Handle<Body>{rigid->owner.index, rigid->owner.generation} : Handle<Body>();
    }
    [[nodiscard]] Handle<Actor> actor_of(const physics::RigidBody& rigid) const;

    void added(Index index) override;
    void removing(Index index) override;
    void actor_changed(Index index) override;
    void scene_ended(SceneId scene) override { realm.forget(scene); }
    void gather(Painter& painter) override;
    void paint(Index index, Canvas& canvas, const View& view) override;

private:
    [[nodiscard]] Body::Place place_of(const Body& body) const;
    void drive_transform(Body& body, double dt);
    void post(const physics::RigidBody& rigid, const physics::RigidBody& other,
              const physics::Contact* contact);

    /// The bodies that this step may move, each with how many ancestors it has.
    std::vector<std::pair<int, Body*>> moving_;
};

} // namespace molt::world
