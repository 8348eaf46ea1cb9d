#include "draw/three/geometry.h"

#include "core/error.h"

namespace molt::three {
namespace {

struct Vertex {
    glm::vec3 position, normal;
    glm::vec4 tangent; ///< Zero if the mesh has none.
    glm::vec4 uvs, color;
};

template <class T>
void check_room(std::size_t count, std::string_view what) {
    if (count > Store::max_size / sizeof(T))
        fail("a mesh's {} can take {} MB, and these would take {}; split it up", what, Store::max_size >> 20,
             count * sizeof(T) >> 20);
}

template <class T>
BufferRange stored(const std::vector<T>& items) {
    return BufferRange::all_of(std::make_shared<Store>(
        std::string(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T))));
}

template <class T>
T item_or(const std::vector<T>& items, std::size_t index, T otherwise) {
    return items.empty() ? otherwise : items[index];
}

} // namespace

Geometry::Geometry(const Model::Mesh& mesh)
    : vertex_count(static_cast<std::uint32_t>(mesh.positions.size())) {
    check_room<Vertex>(vertex_count, "vertices");
    check_room<std::uint32_t>(mesh.indices.size(), "indices");
    std::vector<Vertex> rows(vertex_count);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = {mesh.positions[i],
                   mesh.normals[i],
                   item_or(mesh.tangents, i, glm::vec4(0)),
                   {item_or(mesh.uvs[0], i, glm::vec2(0)), item_or(mesh.uvs[1], i, glm::vec2(0))},
                   item_or(mesh.colors, i, glm::vec4(1))};
        box.add(mesh.positions[i]);
    }
    vertices = stored(rows);
    indices = stored(mesh.indices);
    add_bends(mesh);
}

void Geometry::add_bends(const Model::Mesh& mesh) {
    check_room<glm::vec4>(2 * (mesh.joints.size() + mesh.morph_targets.size() * vertex_count),
                          "joints and morph targets");
    std::vector<glm::vec4> rows;
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        const auto [a, b, c, d] = mesh.joints[i];
        rows.emplace_back(a, b, c, d);
        rows.push_back(mesh.weights[i]);
        for (int k = 0; k < 4; ++k) {
            if (mesh.weights[i][k] == 0) continue;
            const std::size_t joint = mesh.joints[i][static_cast<std::size_t>(k)];
            joint_boxes_.resize(std::max(joint_boxes_.size(), joint + 1));
            joint_boxes_[joint].add(mesh.positions[i]);
        }
    }
    for (const Model::MorphTarget& target : mesh.morph_targets) {
        Box& reach = morph_boxes_.emplace_back();
        for (std::size_t i = 0; i < vertex_count; ++i) {
            rows.emplace_back(target.positions[i], 0);
            rows.emplace_back(item_or(target.normals, i, glm::vec3(0)), 0);
            reach.add(target.positions[i]);
        }
    }
    if (!rows.empty()) bends = stored(rows);
}

const RowLayout& Geometry::vertex_layout() {
    constexpr auto f32 = gpu::Scalar::F32;
    static const RowLayout layout{sizeof(Vertex),
                                  {{"position", offsetof(Vertex, position), f32, 3},
                                   {"normal", offsetof(Vertex, normal), f32, 3},
                                   {"tangent", offsetof(Vertex, tangent), f32, 4},
                                   {"uvs", offsetof(Vertex, uvs), f32, 4},
                                   {"color", offsetof(Vertex, color), f32, 4}}};
    return layout;
}

Box Geometry::posed_box(const Pose& pose) const {
    glm::vec3 below(0), above(0);
    for (std::size_t i = 0; i < pose.morph_weights.size(); ++i) {
        const glm::vec3 one = morph_boxes_[i].min * pose.morph_weights[i];
        const glm::vec3 other = morph_boxes_[i].max * pose.morph_weights[i];
        below += glm::min(one, other);
        above += glm::max(one, other);
    }
    if (pose.joints.empty()) return {box.min + below, box.max + above};
    // A vertex is a mean of where its joints would each put it, so it stays among their boxes.
    Box all;
    for (std::size_t i = 0; i < joint_boxes_.size(); ++i)
        if (const Box& part = joint_boxes_[i]; !part.empty())
            all.add(Box{part.min + below, part.max + above}.box_after(pose.joints[i]));
    return all;
}

void compute_normals(Model::Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return glm::dvec3(mesh.positions[mesh.indices[i + k]]); };
        const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t k = 0; k < 3; ++k) sums[mesh.indices[i + k]] += normal;
    }
    mesh.normals.clear();
    for (const glm::dvec3& sum : sums)
        mesh.normals.emplace_back(glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0));
}

} // namespace molt::three
