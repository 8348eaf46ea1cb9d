#include "media/model/importer/gltf_plain.h"

#include <nlohmann/json.hpp>

namespace molt::models {
namespace {

/// assimp would pass over a member of the wrong type in silence.
void copy_number(const Field& from, Json& to, const char* key) {
    if (from[key]) to[key] = from[key].number();
}

void copy_numbers(const Field& from, Json& to, const char* key, std::size_t count) {
    if (from[key]) to[key] = from[key].numbers(count);
}

/// The texture's image, which is optional.
Field source_of(const Field& texture) {
    const Field webp = texture["extensions"]["EXT_texture_webp"]["source"];
    return webp ? webp : texture["source"];
}

void copy_texture(const GltfFile& file, const Field& use, Json& to, const char* key) {
    if (!use || !source_of(file.follow(use["index"], "textures"))) return;
    const Field transform = use["extensions"]["KHR_texture_transform"];
    Json& copy = to[key];
    copy["index"] = use["index"].whole();
    copy["texCoord"] = transform["texCoord"].whole_or(use["texCoord"].whole_or(0));
    copy_number(use, copy, "scale");
    copy_number(use, copy, "strength");
    if (!transform) return;
    Json& moved = copy["extensions"]["KHR_texture_transform"] = Json::object();
    copy_numbers(transform, moved, "offset", 2);
    copy_numbers(transform, moved, "scale", 2);
    copy_number(transform, moved, "rotation");
}

Json copy_surface(const GltfFile& file, const Field& material) {
    Json copy = Json::object();
    const Field surface = material["pbrMetallicRoughness"];
    const Field glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    if (glossy && !surface) {
        if (glossy["diffuseFactor"]) copy["baseColorFactor"] = glossy["diffuseFactor"].numbers(4);
        copy_texture(file, glossy["diffuseTexture"], copy, "baseColorTexture");
        copy["metallicFactor"] = 0.0;
        // A texture would scale the factor, by about a half on average.
        const float glossiness = glossy["glossinessFactor"] ? glossy["glossinessFactor"].number() : 1;
        copy["roughnessFactor"] = 1 - (glossy["specularGlossinessTexture"] ? glossiness / 2 : glossiness);
        return copy;
    }
    copy_numbers(surface, copy, "baseColorFactor", 4);
    for (const char* key : {"metallicFactor", "roughnessFactor"}) copy_number(surface, copy, key);
    for (const char* key : {"baseColorTexture", "metallicRoughnessTexture"})
        copy_texture(file, surface[key], copy, key);
    return copy;
}

Json copy_material(const GltfFile& file, const Field& material) {
    Json copy{{"name", material["name"].text()}, {"pbrMetallicRoughness", copy_surface(file, material)}};
    for (const char* key : {"normalTexture", "occlusionTexture", "emissiveTexture"})
        copy_texture(file, material[key], copy, key);
    copy_numbers(material, copy, "emissiveFactor", 3);
    copy_number(material, copy, "alphaCutoff");
    copy["doubleSided"] = material["doubleSided"] && material["doubleSided"].json() == true;
    if (const Field mode = material["alphaMode"]) {
        if (mode.text() != "OPAQUE" && mode.text() != "MASK" && mode.text() != "BLEND")
            mode.refuse(R"(must be "OPAQUE", "MASK" or "BLEND")");
        copy["alphaMode"] = mode.text();
    }
    const Field extensions = material["extensions"];
    if (extensions["KHR_materials_unlit"]) copy["extensions"]["KHR_materials_unlit"] = Json::object();
    if (const Field strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"])
        copy["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength.number();
    return copy;
}

} // namespace

void copy_materials(const GltfFile& file, Json& plain) {
    plain["extensionsUsed"] = {"KHR_texture_transform", "KHR_materials_unlit",
                               "KHR_materials_emissive_strength"};
    for (const Field& material : file["materials"].items())
        plain["materials"].push_back(copy_material(file, material));
    for (std::size_t i = 0; i < file["images"].size(); ++i)
        plain["images"].push_back({{"uri", std::to_string(i)}});
    for (const Field& texture : file["textures"].items()) {
        Json copy = Json::object();
        if (const Field source = source_of(texture)) copy["source"] = source.index_in(file["images"]);
        if (const Field sampler = texture["sampler"]) copy["sampler"] = sampler.index_in(file["samplers"]);
        plain["textures"].push_back(std::move(copy));
    }
    for (const Field& sampler : file["samplers"].items()) {
        Json copy = Json::object();
        for (const char* key : {"wrapS", "wrapT", "magFilter"})
            if (sampler[key]) copy[key] = sampler[key].whole();
        plain["samplers"].push_back(std::move(copy));
    }
}

} // namespace molt::models
