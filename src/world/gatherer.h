#pragma once

#include "draw/three/scene.h"
#include "world/rig.h"

namespace molt {

/// Walks the visible nodes of a tree, and works out where their meshes are and how they are posed. It keeps
/// its memory from use to use.
class Gatherer {
public:
    /// The subtree of a node that has an effect. Layer 0 is all the rest.
    struct Layer {
        const KeptEffect* effect = nullptr;
        std::uint32_t outer = 0; ///< The layer that it lies in.
        glm::vec3 position{0};
    };
    static constexpr std::size_t max_layers = 64;

    void gather(const Node& root, three::Scene& scene);
    /// Round the meshes, in the world. Empty if there are none.
    [[nodiscard]] three::Box box(const Node& root);

    /// Those that `gather` found.
    [[nodiscard]] std::span<const Layer> layers() const { return layers_; }

private:
    /// A node whose children are being walked.
    struct Level {
        three::Transform world{1};
        std::uint32_t layer = 0;
    };

    void walk(const Node& root, auto& sink);
    void add_part(const Node& node, const Level& level, auto& sink);

    three::Surface plain_;
    std::vector<Level> levels_;
    std::vector<Layer> layers_;
    const Rig* placed_ = nullptr; ///< Whose parts `worlds_` has.
    std::vector<three::Transform> worlds_, joints_;
};

} // namespace molt
