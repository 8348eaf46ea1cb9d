#include "draw/three/solids.h"

#include <numbers>

namespace molt::three {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

float fraction(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

std::uint32_t add_vertex(Model::Mesh& mesh, glm::vec3 position, glm::vec3 normal, glm::vec2 uv) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uvs[0].push_back(uv);
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

/// A face of a box, on which an image is upright when `up` is.
void add_face(Model::Mesh& mesh, glm::vec3 size, glm::vec3 normal, glm::vec3 up) {
    const glm::vec3 right = glm::cross(up, normal);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0)})
        add_vertex(mesh, (normal * 0.5f + right * (uv.x - 0.5f) + up * (0.5f - uv.y)) * size, normal, uv);
    for (const std::uint32_t corner : {0u, 1u, 2u, 0u, 2u, 3u}) mesh.indices.push_back(first + corner);
}

/// A point of an outline: how far out and up it is, the same for its normal, and its v.
struct Ring {
    glm::vec2 place, normal;
    float v = 0;
};

/// Spins an outline, which runs down the outside, about y. The seam is at the back.
void add_lathed(Model::Mesh& mesh, std::span<const Ring> rings, int segments) {
    const auto row = static_cast<std::uint32_t>(segments + 1);
    for (std::size_t r = 0; r < rings.size(); ++r) {
        const Ring& ring = rings[r];
        for (int s = 0; s <= segments; ++s) {
            const float angle = 2 * pi * fraction(s % segments, segments);
            const auto spun = [&](glm::vec2 v) {
                return glm::vec3(-std::sin(angle) * v.x, v.y, -std::cos(angle) * v.x);
            };
            const std::uint32_t at =
                add_vertex(mesh, spun(ring.place), spun(ring.normal), {fraction(s, segments), ring.v});
            if (r == 0 || s == 0) continue;
            if (ring.place.x != 0) mesh.indices.insert(mesh.indices.end(), {at - row - 1, at - 1, at});
            if (rings[r - 1].place.x != 0)
                mesh.indices.insert(mesh.indices.end(), {at - row - 1, at, at - row});
        }
    }
}

/// A disc that faces up if `y` is above 0, or else down, with an image flat on it.
void add_cap(Model::Mesh& mesh, float radius, float y, int segments) {
    const float side = y > 0 ? 1 : -1;
    const Ring middle{{0, y}, {0, side}}, rim{{radius, y}, {0, side}};
    const std::size_t first = mesh.positions.size();
    add_lathed(mesh, y > 0 ? std::array{middle, rim} : std::array{rim, middle}, segments);
    for (std::size_t i = first; i < mesh.positions.size(); ++i)
        mesh.uvs[0][i] = glm::vec2(mesh.positions[i].x, mesh.positions[i].z * side) / (2 * radius) + 0.5f;
}

} // namespace

Model::Mesh box_mesh(glm::vec3 size) {
    Model::Mesh mesh;
    for (const float side : {1.f, -1.f}) {
        add_face(mesh, size, {side, 0, 0}, {0, 1, 0});
        add_face(mesh, size, {0, side, 0}, {0, 0, -side});
        add_face(mesh, size, {0, 0, side}, {0, 1, 0});
    }
    return mesh;
}

Model::Mesh plane_mesh(glm::vec2 size) {
    Model::Mesh mesh;
    add_face(mesh, {size.x, 0, size.y}, {0, 1, 0}, {0, 0, -1});
    return mesh;
}

Model::Mesh cylinder_mesh(float radius, float height, int segments) {
    Model::Mesh mesh;
    add_lathed(mesh,
               std::array{Ring{{radius, height / 2}, {1, 0}, 0}, Ring{{radius, -height / 2}, {1, 0}, 1}},
               segments);
    add_cap(mesh, radius, height / 2, segments);
    add_cap(mesh, radius, -height / 2, segments);
    return mesh;
}

Model::Mesh cone_mesh(float radius, float height, int segments) {
    const glm::vec2 normal = glm::vec2(height, radius) / std::hypot(height, radius);
    // With no normal at the tip, each side blends those of its base, and shows no facets.
    const std::array rings{Ring{{0, height / 2}, {0, 0}, 0}, Ring{{radius, -height / 2}, normal, 1}};
    Model::Mesh mesh;
    add_lathed(mesh, rings, segments);
    add_cap(mesh, radius, -height / 2, segments);
    return mesh;
}

Model::Mesh capsule_mesh(float radius, float height, int segments) {
    const float waist = std::max(height - 2 * radius, 0.f), length = pi * radius + waist;
    const int steps = (segments + 3) / 4;
    std::vector<Ring> rings;
    for (const int half : {0, 1}) {
        for (int i = half == 1 && waist == 0 ? 1 : 0; i <= steps; ++i) {
            const float angle = pi * fraction(half * steps + i, 2 * steps);
            const float drop = half == 0 ? 0 : waist;
            const glm::vec2 normal(half == 1 && i == steps ? 0 : std::sin(angle), std::cos(angle));
            rings.push_back(
                {normal * radius + glm::vec2(0, waist / 2 - drop), normal, (angle * radius + drop) / length});
        }
    }
    Model::Mesh mesh;
    add_lathed(mesh, rings, segments);
    return mesh;
}

Model::Mesh torus_mesh(float radius, float tube_radius, int segments) {
    const int steps = std::max(segments / 2, 3);
    std::vector<Ring> rings;
    for (int i = 0; i <= steps; ++i) {
        const float angle = 2 * pi * fraction(i % steps, steps);
        const glm::vec2 normal(-std::cos(angle), std::sin(angle));
        rings.push_back({glm::vec2(radius, 0) + normal * tube_radius, normal, fraction(i, steps)});
    }
    Model::Mesh mesh;
    add_lathed(mesh, rings, segments);
    return mesh;
}

} // namespace molt::three
