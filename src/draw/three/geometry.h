#pragma once

#include "draw/passes/store.h"
#include "draw/three/bounds.h"
#include "media/model.h"

namespace molt::three {

/// How one instance of a mesh is bent.
struct Pose {
    std::span<const float> morph_weights; ///< One for each target, or none.
    std::span<const Transform> joints;    ///< From the mesh's own space to the world's; none without a skin.
};

/// A mesh as the GPU draws it.
class Geometry {
public:
    /// The mesh keeps the promises of `Model::Mesh`, though its box is ignored. Throws if it is too large.
    explicit Geometry(const Model::Mesh& mesh);

    [[nodiscard]] static const RowLayout& vertex_layout();

    /// Round all that the pose can make of it: in the world if that has joints, or else in its own space.
    [[nodiscard]] Box posed_box(const Pose& pose) const;

    BufferRange vertices, indices;
    /// Rows of two vec4f for each vertex: first its joints and their weights if it has any, then what each
    /// morph target adds to its position and its normal. No store if there are no rows.
    BufferRange bends;
    std::uint32_t vertex_count = 0;
    Box box;

    [[nodiscard]] bool has_joints() const { return !joint_boxes_.empty(); }

private:
    void add_bends(const Model::Mesh& mesh);

    std::vector<Box> joint_boxes_; ///< Round the vertices that each joint moves.
    std::vector<Box> morph_boxes_; ///< Round what each target adds.
};

/// Gives each vertex the mean of the normals of its triangles, weighed by their areas.
void compute_normals(Model::Mesh& mesh);

} // namespace molt::three
