#pragma once

// The steps of the importer program. Each throws an `Error` with the cause, to which the engine adds the
// file's name. Paths given to `read_file` start from the model's folder.

#include "media/model/messages.h"

#include <algorithm>

struct aiMaterial;
struct aiMesh;
struct aiScene;

namespace molt::models {

/// glTF says what its numbers mean. For the older formats we follow what their exporters do.
enum class Dialect { Gltf, Classic };

[[nodiscard]] Imported import_gltf(std::string content, ReadFile read_file);
[[nodiscard]] Imported import_classic(const std::string& name, std::string content, ReadFile read_file);

/// Has assimp read the file `name`, by the importer for its ending alone, and converts what it makes.
[[nodiscard]] Imported run_assimp(const std::string& name, Dialect dialect, ReadFile read_file);

[[nodiscard]] Imported convert_scene(const aiScene& scene, Dialect dialect);
/// Only the triangles, of which there may be none. Joints are places in the mesh's list of bones.
[[nodiscard]] Model::Mesh convert_mesh(const aiMesh& mesh, Dialect dialect, Model& model);
/// Adds its images to `imported`, named as assimp names them.
[[nodiscard]] Model::Material convert_material(const aiMaterial& material, Dialect dialect,
                                               Imported& imported);

/// Any shear is lost.
void set_transform(Model::Node& node, const glm::mat4& matrix);
/// From sRGB.
[[nodiscard]] glm::vec3 to_linear(glm::vec3 color);

/// Says each thing once, and no more than a screenful.
inline void warn(Model& model, std::string warning) {
    if (model.warnings.size() < 40 && std::ranges::count(model.warnings, warning) == 0)
        model.warnings.push_back(std::move(warning));
}

} // namespace molt::models
