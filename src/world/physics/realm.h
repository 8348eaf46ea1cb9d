#pragma once

#include "world/actors/system.h"
#include "world/physics/dynamics.h"

namespace molt::physics {

/// A simulation as a game sets it up: its scale, its layers and each scene's gravity. Only the current
/// scene's bodies are present in it. Jolt is loaded when the simulation is first needed.
class Realm {
public:
    static constexpr std::size_t max_layers = 64;

    Realm(world::Stage& stage, float scale, glm::vec3 down, Dynamics::Listener listener);

    [[nodiscard]] Dynamics& dynamics();
    /// Null until `dynamics` is called.
    [[nodiscard]] Dynamics* started() const { return dynamics_.get(); }
    void step(double dt);

    /// The game's units in a metre.
    [[nodiscard]] float scale() const { return scale_; }
    /// Throws if it is a change, and the simulation has started.
    void set_scale(float scale);

    /// That of the scene whose code is running, or else of the current one.
    [[nodiscard]] glm::vec3 gravity() const;
    /// From a scene's code, for that scene. From the game's own, for the current scene and all that set none.
    void set_gravity(glm::vec3 gravity);
    void forget(world::SceneId scene) { gravities_.erase(scene); }

    /// The bits of those layers. Throws if there is no room for the new ones, and then adds none.
    [[nodiscard]] std::uint64_t add_layers(std::span<const std::string_view> names);
    /// The same, less those that no body has named.
    [[nodiscard]] std::uint64_t find_layers(std::span<const std::string_view> names) const;
    [[nodiscard]] std::vector<std::string_view> layer_names(std::uint64_t bits) const;

private:
    [[nodiscard]] glm::vec3 gravity_of(world::SceneId scene) const;

    world::Stage& stage_;
    float scale_;
    glm::vec3 down_;
    Dynamics::Listener listener_;
    std::map<world::SceneId, glm::vec3> gravities_; ///< The game's own is under `no_scene`.
    std::vector<std::string> layers_{"default"};
    std::unique_ptr<Dynamics> dynamics_;
};

} // namespace molt::physics
