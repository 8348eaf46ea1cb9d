#include "core/error.h"
#include "media/model/importer/assimp_types.h"
#include "media/model/importer/import.h"

#include <assimp/mesh.h>

#include <numeric>

namespace molt::models {
namespace {

/// One value a vertex, or none if assimp has no `source`.
template <class Make>
auto per_vertex(const aiMesh& mesh, const void* source, Make make) {
    std::vector<decltype(make(0u))> values;
    if (!source) return values;
    values.reserve(mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) values.push_back(make(i));
    return values;
}

void convert_attributes(const aiMesh& from, Dialect dialect, Model::Mesh& mesh) {
    mesh.positions = per_vertex(from, from.mVertices, [&](unsigned i) { return to_glm(from.mVertices[i]); });
    mesh.normals = per_vertex(from, from.mNormals, [&](unsigned i) { return to_glm(from.mNormals[i]); });
    if (from.mNormals && from.mBitangents) {
        mesh.tangents = per_vertex(from, from.mTangents, [&](unsigned i) {
            const glm::vec3 tangent = to_glm(from.mTangents[i]), up = to_glm(from.mBitangents[i]);
            return glm::vec4(tangent, glm::dot(glm::cross(mesh.normals[i], tangent), up) < 0 ? -1 : 1);
        });
    }
    for (std::size_t set = 0; set < mesh.uvs.size(); ++set) {
        const aiVector3D* uvs = from.mTextureCoords[set]; // from the bottom left
        mesh.uvs[set] = per_vertex(from, uvs, [&](unsigned i) { return glm::vec2(uvs[i].x, 1 - uvs[i].y); });
    }
    mesh.colors = per_vertex(from, from.mColors[0], [&](unsigned i) {
        const glm::vec4 color = to_glm(from.mColors[0][i]);
        return dialect == Dialect::Gltf ? color : glm::vec4(to_linear(color), color.a);
    });
}

/// assimp lists each bone's vertices. Returns whether a vertex had more than four, of which it keeps the
/// heaviest.
bool convert_weights(const aiMesh& from, Model::Mesh& mesh) {
    if (from.mNumBones > Model::max_joints)
        fail("mesh \"{}\" has {} joints; the most is {}", mesh.name, from.mNumBones, Model::max_joints);
    bool crowded = false;
    for (unsigned joint = 0; joint < from.mNumBones; ++joint) {
        const aiBone& bone = *from.mBones[joint];
        for (const aiVertexWeight& pull : std::span(bone.mWeights, bone.mNumWeights)) {
            if (!(pull.mWeight > 0) || pull.mVertexId >= from.mNumVertices) continue;
            mesh.joints.resize(from.mNumVertices);
            mesh.weights.resize(from.mNumVertices, glm::vec4(0));
            glm::vec4& weights = mesh.weights[pull.mVertexId];
            int lightest = 0;
            for (int i = 1; i < 4; ++i)
                if (weights[i] < weights[lightest]) lightest = i;
            crowded |= weights[lightest] > 0;
            if (pull.mWeight <= weights[lightest]) continue;
            weights[lightest] = pull.mWeight;
            mesh.joints[pull.mVertexId][lightest] = static_cast<std::uint16_t>(joint);
        }
    }
    return crowded;
}

/// assimp's targets hold where a vertex ends up, not how far it goes.
Model::MorphTarget convert_target(const aiAnimMesh& from, const aiMesh& base, Dialect dialect) {
    if (from.mNumVertices != base.mNumVertices)
        fail("mesh \"{}\" has a damaged morph target", base.mName.C_Str());
    // For other formats assimp gives 1 where the file has no weight.
    Model::MorphTarget target{from.mName.C_Str(), dialect == Dialect::Gltf ? from.mWeight : 0};
    target.positions = per_vertex(base, base.mVertices, [&](unsigned i) {
        return from.mVertices ? to_glm(from.mVertices[i] - base.mVertices[i]) : glm::vec3(0);
    });
    if (base.mNormals)
        target.normals = per_vertex(base, from.mNormals,
                                    [&](unsigned i) { return to_glm(from.mNormals[i] - base.mNormals[i]); });
    return target;
}

/// Gives each corner of each triangle a vertex of its own.
void separate_triangles(Model::Mesh& mesh) {
    const auto spread = [&](auto& values) {
        if (values.empty()) return;
        const auto shared = std::move(values);
        values.clear();
        values.reserve(mesh.indices.size());
        for (const std::uint32_t index : mesh.indices) values.push_back(shared[index]);
    };
    [&](auto&... lists) { (spread(lists), ...); }(mesh.positions, mesh.uvs[0], mesh.uvs[1], mesh.colors,
                                                  mesh.joints, mesh.weights);
    for (Model::MorphTarget& target : mesh.morph_targets) spread(target.positions);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0u);
}

/// In doubles, since the square of a small triangle's area is too small for a float. Zero for one with no
/// area.
glm::vec3 face_normal(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    return normal == glm::dvec3(0) ? normal : glm::normalize(normal);
}

void add_flat_normals(Model::Mesh& mesh) {
    separate_triangles(mesh);
    for (std::size_t i = 0; i < mesh.positions.size(); i += 3) {
        const glm::vec3* corners = &mesh.positions[i];
        const glm::vec3 normal = face_normal(corners[0], corners[1], corners[2]);
        mesh.normals.insert(mesh.normals.end(), 3, normal);
        for (Model::MorphTarget& target : mesh.morph_targets) {
            const auto moved = [&](std::size_t n) { return corners[n] + target.positions[i + n]; };
            target.normals.insert(target.normals.end(), 3,
                                  face_normal(moved(0), moved(1), moved(2)) - normal);
        }
    }
}

/// Each vertex gets the mean of its triangles' normals.
void add_smooth_normals(Model::Mesh& mesh) {
    mesh.normals.assign(mesh.positions.size(), glm::vec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corners = std::span(mesh.indices).subspan(i, 3);
        const glm::vec3 normal =
            face_normal(mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]);
        for (const std::uint32_t corner : corners) mesh.normals[corner] += normal;
    }
}

} // namespace

Model::Mesh convert_mesh(const aiMesh& mesh, Dialect dialect, Model& model) {
    Model::Mesh result{mesh.mName.C_Str()};
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == 3)
            result.indices.insert(result.indices.end(), face.mIndices, face.mIndices + 3);
    if (result.indices.empty()) {
        warn(model,
             fmt("the points or lines of mesh \"{}\" are left out; only triangles are drawn", result.name));
        return result;
    }

    convert_attributes(mesh, dialect, result);
    if (std::ranges::max(result.indices) >= result.positions.size())
        fail("mesh \"{}\" has a triangle whose corner is not one of its vertices", result.name);
    if (convert_weights(mesh, result))
        warn(model, fmt("mesh \"{}\" has vertices with more than four joints; the weakest are left out",
                        result.name));
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        result.morph_targets.push_back(convert_target(*target, mesh, dialect));
    if (result.normals.empty() && dialect == Dialect::Gltf) add_flat_normals(result);
    if (result.normals.empty()) add_smooth_normals(result);
    return result;
}

} // namespace molt::models
