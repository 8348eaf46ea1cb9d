#include "core/error.h"
#include "media/model/importer/assimp_types.h"
#include "media/model/importer/import.h"

#include <assimp/GltfMaterial.h>
#include <assimp/ObjMaterial.h>
#include <assimp/material.h>

#include <glm/gtc/color_space.hpp>

namespace molt::models {
namespace {

constexpr int gl_nearest = 9728;

template <class T>
T get(const aiMaterial& material, const char* key, unsigned type, unsigned index, T otherwise) {
    material.Get(key, type, index, otherwise);
    return otherwise;
}

std::string texture_name(const aiMaterial& material, aiTextureType type) {
    return get(material, AI_MATKEY_TEXTURE(type, 0), aiString()).C_Str();
}

Model::Wrap to_wrap(int mode) {
    if (mode == aiTextureMapMode_Wrap) return Model::Wrap::Repeat;
    return mode == aiTextureMapMode_Mirror ? Model::Wrap::Mirror : Model::Wrap::Clamp;
}

/// assimp turns the other way, about the image's middle, with v up. This undoes what it does to glTF's
/// transform.
glm::mat3 to_matrix(const aiUVTransform& transform) {
    const float cos = std::cos(transform.mRotation), sin = -std::sin(transform.mRotation);
    const float x = transform.mScaling.x, y = transform.mScaling.y;
    return {{cos * x, -sin * x, 0},
            {sin * y, cos * y, 0},
            {transform.mTranslation.x - x * (sin - cos + 1) / 2,
             1 - y - transform.mTranslation.y + y * (sin + cos - 1) / 2, 1}};
}

int image_index(std::vector<ImageSource>& images, const std::string& name, bool maybe_heights) {
    const auto same = [&](const ImageSource& image) {
        return image.name == name && image.maybe_heights == maybe_heights;
    };
    const auto index = std::ranges::find_if(images, same) - images.begin();
    if (index == std::ssize(images)) images.push_back({.name = name, .maybe_heights = maybe_heights});
    return static_cast<int>(index);
}

/// The first of `types` that the material has.
Model::Texture convert_texture(const aiMaterial& from, std::initializer_list<aiTextureType> types,
                               Imported& imported) {
    for (const aiTextureType type : types) {
        const std::string name = texture_name(from, type);
        if (name.empty()) continue;
        Model::Texture texture{image_index(imported.images, name, type == aiTextureType_HEIGHT)};
        texture.uv_set = get(from, AI_MATKEY_UVWSRC(type, 0), 0);
        if (texture.uv_set > 1)
            warn(imported.model,
                 fmt("material \"{}\" uses UV set {}; only 0 and 1 are supported, so it gets 0",
                     from.GetName().C_Str(), texture.uv_set));
        texture.wrap_x = to_wrap(get<int>(from, AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap));
        texture.wrap_y = to_wrap(get<int>(from, AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap));
        texture.nearest = get(from, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0), 0) == gl_nearest;
        texture.transform = to_matrix(get(from, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform()));
        return texture;
    }
    return {};
}

void convert_gltf(const aiMaterial& from, Model::Material& material, Imported& imported) {
    material.base_color = to_glm(get(from, AI_MATKEY_BASE_COLOR, aiColor4D(1)));
    material.metallic = get(from, AI_MATKEY_METALLIC_FACTOR, 1.0f);
    material.roughness = get(from, AI_MATKEY_ROUGHNESS_FACTOR, 1.0f);
    material.emissive = to_glm(get(from, AI_MATKEY_COLOR_EMISSIVE, aiColor4D(0)));
    material.emissive_strength = get(from, AI_MATKEY_EMISSIVE_INTENSITY, 1.0f);
    material.normal_scale = get(from, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1.0f);
    material.occlusion_strength = get(from, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1.0f);
    const std::string alpha_mode = get(from, AI_MATKEY_GLTF_ALPHAMODE, aiString()).C_Str();
    if (alpha_mode == "MASK") material.alpha_mode = Model::AlphaMode::Mask;
    if (alpha_mode == "BLEND") material.alpha_mode = Model::AlphaMode::Blend;
    material.alpha_cutoff = get(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
    material.unlit = get(from, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_Unlit;

    material.base_color_texture = convert_texture(from, {aiTextureType_BASE_COLOR}, imported);
    material.metallic_roughness_texture = convert_texture(from, {aiTextureType_METALNESS}, imported);
    material.normal_texture = convert_texture(from, {aiTextureType_NORMALS}, imported);
    material.occlusion_texture = convert_texture(from, {aiTextureType_LIGHTMAP}, imported);
    material.emissive_texture = convert_texture(from, {aiTextureType_EMISSIVE}, imported);
}

void convert_classic(const aiMaterial& from, Model::Material& material, Imported& imported) {
    material.base_color_texture =
        convert_texture(from, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, imported);
    material.emissive_texture = convert_texture(from, {aiTextureType_EMISSIVE}, imported);
    material.normal_texture = convert_texture(from, {aiTextureType_NORMALS, aiTextureType_HEIGHT}, imported);
    material.normal_scale = get(from, AI_MATKEY_OBJ_BUMPMULT_HEIGHT(0), 1.0f);

    // A texture replaces its colour, for which exporters write grey, black or nothing.
    const auto color = [](const Model::Texture& texture, const aiColor4D& plain) {
        return texture.image == Model::none ? to_linear(to_glm(plain)) : glm::vec3(1);
    };
    const aiColor4D diffuse =
        get(from, AI_MATKEY_BASE_COLOR, get(from, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(1)));
    material.base_color = {color(material.base_color_texture, diffuse), get(from, AI_MATKEY_OPACITY, 1.0f)};
    // Exporters disagree on which end is opaque, and none means a mesh to be unseen.
    if (material.base_color.a == 0) material.base_color.a = 1;
    material.emissive = color(material.emissive_texture, get(from, AI_MATKEY_COLOR_EMISSIVE, aiColor4D(0)));

    // The inverse of how Blender turns roughness into a Phong exponent.
    const float shininess = std::clamp(get(from, AI_MATKEY_SHININESS, 0.0f), 0.0f, 1000.0f);
    material.roughness = get(from, AI_MATKEY_ROUGHNESS_FACTOR, 1 - std::sqrt(shininess / 1000));
    material.metallic = get(from, AI_MATKEY_METALLIC_FACTOR, 0.0f);

    const std::string opacity = texture_name(from, aiTextureType_OPACITY);
    const bool own_alpha = !opacity.empty() && opacity == texture_name(from, aiTextureType_DIFFUSE);
    if (material.base_color.a < 1 || own_alpha) material.alpha_mode = Model::AlphaMode::Blend;
    for (const std::string& name : {own_alpha ? "" : opacity, texture_name(from, aiTextureType_METALNESS),
                                    texture_name(from, aiTextureType_DIFFUSE_ROUGHNESS)})
        if (!name.empty())
            warn(imported.model,
                 fmt("a texture is left out: {} holds opacity, metalness or roughness alone; export as glTF",
                     name));
}

} // namespace

glm::vec3 to_linear(glm::vec3 color) {
    return glm::convertSRGBToLinear(glm::clamp(color, 0.0f, 1.0f));
}

Model::Material convert_material(const aiMaterial& material, Dialect dialect, Imported& imported) {
    Model::Material result{material.GetName().C_Str()};
    result.double_sided = get(material, AI_MATKEY_TWOSIDED, 0) != 0;
    if (dialect == Dialect::Gltf)
        convert_gltf(material, result, imported);
    else if (result.name == AI_DEFAULT_MATERIAL_NAME && texture_name(material, aiTextureType_DIFFUSE).empty())
        result = {}; // assimp's is grey, which would darken a mesh's own colours
    else
        convert_classic(material, result, imported);
    return result;
}

} // namespace molt::models
