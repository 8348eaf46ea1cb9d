#pragma once

#include "media/model/importer/gltf_file.h"

namespace molt::models {

/// A glTF rewritten in the part of the format that assimp reads rightly. Given the file itself, it misreads
/// quantised attributes and colours without alpha, drops triangles with a bad index in silence, crashes on a
/// skin without matrices, and mixes up a mesh's skins and nodes that share a name.
///
/// Nodes and images are named by their index in the file. There are no transforms and no animations.
struct PlainGltf {
    static constexpr const char* buffer_name = "buffer.bin";
    std::string json, buffer;
};

/// Checks all that it copies. Adds warnings to `model`.
[[nodiscard]] PlainGltf make_plain(GltfFile& file, Model& model);

/// Adds the file's materials, textures, samplers and images to `plain`.
void copy_materials(const GltfFile& file, Json& plain);

} // namespace molt::models
