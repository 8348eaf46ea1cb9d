#pragma once

#include "world/actors/actors.h"
#include "world/actors/painter.h"
#include "world/region.h"

#include <map>
#include <optional>

namespace molt::world {

/// How a camera frames the world at one moment.
struct Shot {
    Point centre; ///< The place in the world that is in the middle of the screen.
    double zoom = 1, rotation = 0;
    Point jolt; ///< Of a shake, in the screen's units.
};

/// Looks at one scene. Scripts write the first group of fields, and `Cameras` the rest.
struct Camera {
    static constexpr double least_zoom = 1e-6, most_zoom = 1e6;

    /// Until they are set, they are such that the world and the screen coincide at any size of screen.
    std::optional<double> x, y;
    double zoom = 1, rotation = 0;
    std::optional<Region> bounds;
    double responsiveness = 0;
    Point offset;

    Handle<Actor> target;
    std::optional<std::uint8_t> target_jumps; ///< As of the latest step in which it was followed.

    struct Shake {
        double strength = 0, seconds = 0, elapsed = 0;
        std::uint64_t number = 0; ///< Gives each shake a course of its own.
    } shake;

    Shot before, after; ///< The latest step's two ends.
    bool cut = true;    ///< Drawing doesn't glide from `before`.
    bool stepped = false;
};

/// Has a camera for each scene.
class Cameras final : public System {
public:
    explicit Cameras(Stage& owner);

    /// The scene must exist.
    [[nodiscard]] Handle<Camera> of(SceneId scene);
    [[nodiscard]] Camera* find(Handle<Camera> handle) const { return pool_.find(handle); }

    /// A null `target` stops following.
    void follow(Camera& camera, Handle<Actor> target) const;
    /// Puts it where following would bring it in the end, with no glide.
    void snap(Camera& camera) const;
    /// Does nothing while a stronger one is under way.
    void shake(Camera& camera, double strength, double seconds) const;
    void step(double dt);

    /// Within its bounds, as the simulation has it.
    [[nodiscard]] Point centre(const Camera& camera) const { return latest_shot(camera).centre; }

    // These follow the stage's `alpha`, so that they agree with what is being drawn.
    [[nodiscard]] View view(const Camera& camera) const;
    [[nodiscard]] Point to_screen(const Camera& camera, Point in_world) const;
    [[nodiscard]] Point to_world(const Camera& camera, Point on_screen) const;
    /// The least that holds all that the window shows.
    [[nodiscard]] Region visible(const Camera& camera) const;

    void scene_started(SceneId scene) override { (void)of(scene); }
    void scene_ended(SceneId scene) override;

private:
    [[nodiscard]] Point middle() const;
    /// What the window shows, measured from the shot's centre.
    [[nodiscard]] Region reach(const Shot& shot) const;
    [[nodiscard]] Point confined(const Camera& camera, const Shot& shot) const;
    [[nodiscard]] Point jolt(const Camera::Shake& shake) const;
    [[nodiscard]] Shot latest_shot(const Camera& camera) const;
    [[nodiscard]] Shot drawn_shot(const Camera& camera) const;
    /// The slot of its target's Transform, or `none`.
    [[nodiscard]] Index followed(const Camera& camera) const;
    void pursue(Camera& camera, Index transform, double dt) const;

    Pool<Camera> pool_;
    std::map<SceneId, Handle<Camera>> by_scene_;
};

} // namespace molt::world
