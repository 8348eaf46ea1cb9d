#pragma once

// What nodes are made of. Each can be given new content under its handle, which its nodes then show.

#include "draw/three/geometry.h"
#include "draw/three/surface.h"

#include <map>
#include <set>

namespace molt {

class Files;
class Passes;

/// Something that a script has declared under a name.
template <class T>
struct Declared : Resource {
    std::shared_ptr<const T> content;
    std::uint64_t hash = 0; ///< Of the declaration.
};

using Mesh = Declared<three::Geometry>;
using Material = Declared<three::Surface>;

/// One version of a model file, ready to draw.
struct ModelContent {
    /// Throws an error that names `path` if the model is too large for the GPU.
    ModelContent(std::string_view path, Model decoded, Passes& passes);

    Model model;                             ///< Less its vertices and its images.
    std::vector<three::Geometry> geometries; ///< By mesh.
    std::vector<three::Surface> surfaces;    ///< By material.

    /// Those of a node's meshes, which all have the same.
    [[nodiscard]] std::span<const Model::MorphTarget> morph_targets(const Model::Node& node) const;
    /// Round its meshes as the file poses them. Empty if it has none.
    [[nodiscard]] three::Box box() const;
};

struct LoadedModel : Resource {
    std::shared_ptr<const ModelContent> content;
    /// The files that it was made from, and a hash of each.
    std::map<std::string, std::uint64_t> files;
    /// The files that a reload has asked for since, if it failed.
    std::set<std::string> failed_files;

    /// Reads the file that `key` names. A failure keeps the content that there is.
    void load(const Files& from, Passes& passes);
    /// Whether a save of `path` calls for loading again.
    [[nodiscard]] bool is_outdated_by(const Files& from, const std::string& path) const;
};

/// Scales, turns, and then moves.
[[nodiscard]] inline three::Transform transform_of(glm::vec3 position, glm::quat rotation, glm::vec3 scale) {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z, position};
}

/// Fills `joints` for a `three::Pose`, from the transforms of all of the model's nodes.
void pose_joints(const Model::Skin& skin, std::span<const three::Transform> worlds,
                 std::vector<three::Transform>& joints);

} // namespace molt
