#include "model_files.h"

#include "encoders.h"

#include "core/error.h"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <set>

namespace molt::test {
namespace {

bool within(int index, const auto& list) {
    return index >= 0 && index < std::ssize(list);
}

bool unit(float length) {
    return std::abs(length - 1) < 1e-4f;
}

/// For a list of floats, vectors or matrices.
template <class T>
bool finite(const std::vector<T>& list) {
    const std::span numbers(reinterpret_cast<const float*>(list.data()),
                            list.size() * sizeof(T) / sizeof(float));
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

void require_promises(const Model::Mesh& mesh) {
    using std::ranges::all_of;
    const std::size_t count = mesh.positions.size();
    REQUIRE(
        (!mesh.indices.empty() && mesh.indices.size() % 3 == 0 && std::ranges::max(mesh.indices) < count));
    REQUIRE((mesh.normals.size() == count && mesh.joints.size() == mesh.weights.size()));
    for (const std::size_t size : {mesh.tangents.size(), mesh.uvs[0].size(), mesh.uvs[1].size(),
                                   mesh.colors.size(), mesh.joints.size()})
        REQUIRE((size == 0 || size == count));
    REQUIRE((finite(mesh.positions) && finite(mesh.uvs[0]) && finite(mesh.uvs[1])));
    REQUIRE(all_of(mesh.positions, [&](glm::vec3 p) { return glm::clamp(p, mesh.min, mesh.max) == p; }));
    REQUIRE(all_of(mesh.normals, [](glm::vec3 n) { return unit(glm::length(n)); }));
    REQUIRE(all_of(mesh.tangents,
                   [](glm::vec4 t) { return unit(glm::length(glm::vec3(t))) && std::abs(t.w) == 1; }));
    REQUIRE(all_of(mesh.colors, [](glm::vec4 c) { return glm::clamp(c, 0.0f, 1.0f) == c; }));
    REQUIRE(
        all_of(mesh.weights, [](glm::vec4 w) { return glm::abs(w) == w && unit(w.x + w.y + w.z + w.w); }));
    for (const Model::MorphTarget& target : mesh.morph_targets) {
        REQUIRE(
            (target.positions.size() == count && (target.normals.empty() || target.normals.size() == count)));
        REQUIRE((finite(target.positions) && finite(target.normals) && std::isfinite(target.weight)));
    }
}

void require_promises(const Model& model, const Model::Node& node) {
    REQUIRE((node.parent >= Model::none && node.parent < &node - model.nodes.data()));
    REQUIRE((finite(std::vector{node.position, node.scale}) && unit(glm::length(node.rotation))));
    for (const int index : node.meshes) {
        const Model::Mesh& mesh = model.meshes.at(index);
        REQUIRE(mesh.morph_targets.size() == model.meshes[node.meshes[0]].morph_targets.size());
        if (node.skin == Model::none) continue;
        REQUIRE(!mesh.joints.empty());
        for (const auto& joints : mesh.joints)
            REQUIRE(within(std::ranges::max(joints), model.skins.at(node.skin).joints));
    }
}

void require_promises(const Model& model, const Model::Animation& animation) {
    REQUIRE(!animation.channels.empty());
    for (const Model::Channel& channel : animation.channels) {
        const Model::Node& node = model.nodes.at(channel.node);
        if (channel.property == Model::Property::MorphWeights)
            REQUIRE(channel.width == model.meshes.at(node.meshes.at(0)).morph_targets.size());
        REQUIRE((channel.times.at(0) >= 0 && channel.times.back() <= animation.duration));
        REQUIRE(std::ranges::adjacent_find(channel.times, std::greater_equal()) == channel.times.end());
        const std::size_t parts = channel.interpolation == Model::Interpolation::CubicSpline ? 3 : 1;
        REQUIRE(channel.values.size() == channel.times.size() * channel.width * parts);
        std::vector<float> value(channel.width);
        channel.sample(animation.duration / 3, value);
        REQUIRE((finite(value) && finite(channel.values) && finite(channel.times)));
    }
}

} // namespace

void require_promises(const Model& model) {
    REQUIRE(!model.nodes.empty());
    for (const Model::Mesh& mesh : model.meshes) {
        require_promises(mesh);
        REQUIRE(within(mesh.material, model.materials));
    }
    for (const Model::Material& m : model.materials) {
        REQUIRE(glm::clamp(m.base_color, 0.0f, 1.0f) == m.base_color);
        for (const auto& texture : {m.base_color_texture, m.metallic_roughness_texture, m.normal_texture,
                                    m.occlusion_texture, m.emissive_texture})
            REQUIRE(((texture.image == Model::none || within(texture.image, model.images)) &&
                     (texture.uv_set | 1) == 1));
    }
    for (const Model::Skin& skin : model.skins) {
        REQUIRE(
            (skin.joints.size() == skin.inverse_bind_matrices.size() && finite(skin.inverse_bind_matrices)));
        for (const int joint : skin.joints) REQUIRE(within(joint, model.nodes));
    }
    for (const Model::Node& node : model.nodes) require_promises(model, node);
    std::set<std::string> names{""};
    for (const Model::Animation& animation : model.animations) {
        require_promises(model, animation);
        REQUIRE(names.insert(animation.name).second);
    }
}

Model load_model(const FileSet& files, const std::string& path) {
    Model model = decode_model(path, [&](const std::string& name) {
        if (!files.contains(name)) fail("{}: not found", name);
        return files.at(name);
    });
    require_promises(model);
    return model;
}

std::string model_error(const FileSet& files, const std::string& path) {
    try {
        load_model(files, path);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

Gltf& Gltf::raw(std::string_view data, std::string_view accessor) {
    const std::string_view comma = count_++ > 0 ? "," : "";
    views_ +=
        fmt(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", comma, buffer_.size(), data.size());
    accessors_ += fmt("{}{{{}}}", comma, accessor);
    buffer_ += data;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return *this;
}

template <class T>
Gltf& Gltf::add(std::string_view type, int component, const std::vector<T>& values, std::string_view more) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    return raw({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)},
               fmt(R"("bufferView": {}, "type": "{}", "componentType": {}, "count": {}{})", count_, type,
                   component, values.size() / width, more));
}

Gltf& Gltf::floats(std::string_view type, const std::vector<float>& values, std::string_view more) {
    return add(type, 5126, values, more);
}

Gltf& Gltf::bytes(std::string_view type, const std::vector<std::uint8_t>& values, std::string_view more) {
    return add(type, 5121, values, more);
}

Gltf& Gltf::shorts(std::string_view type, const std::vector<std::int16_t>& values, std::string_view more) {
    return add(type, 5122, values, more);
}

std::string Gltf::json(std::string_view uri, std::string_view members) const {
    return fmt(
        R"({{"asset": {{"version": "2.0"}}, "buffers": [{{{}"byteLength": {}}}], "bufferViews": [{}], "accessors": [{}], {}}})",
        uri, buffer_.size(), views_, accessors_, members);
}

FileSet Gltf::files(std::string_view members) const {
    return {{"m.gltf", json(R"("uri": "m.bin", )", members)}, {"m.bin", buffer_}};
}

std::string Gltf::glb(std::string_view members) const {
    std::string text = json("", members);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        little(std::ssize(text), 4) + "JSON" + text + little(std::ssize(buffer_), 4) + "BIN" + '\0' + buffer_;
    return "glTF" + little(2, 4) + little(12 + std::ssize(chunks), 4) + chunks;
}

Gltf triangle() {
    return Gltf().floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    return text.replace(text.find(from), from.size(), to);
}

bool near(glm::vec3 a, glm::vec3 b) {
    return glm::distance(a, b) < 1e-3f;
}

} // namespace molt::test
