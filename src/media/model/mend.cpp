#include "media/model/mend.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace molt::models {
namespace {

constexpr float largest = std::numeric_limits<float>::max();

bool in_range(int index, std::size_t count) {
    return index >= 0 && static_cast<std::size_t>(index) < count;
}

bool finite(float number) {
    return std::isfinite(number);
}

/// For a vector or a matrix.
template <class T>
bool finite(const T& value) {
    for (int i = 0; i < T::length(); ++i)
        if (!finite(value[i])) return false;
    return true;
}

bool all_finite(const auto& list) {
    return std::ranges::all_of(list, [](const auto& value) { return finite(value); });
}

void zero_unless_finite(auto& list) {
    for (auto& value : list)
        if (!finite(value)) value = std::remove_reference_t<decltype(value)>(0);
}

/// Gives `value` length 1, or returns false if it has no direction.
template <class T>
bool normalize(T& value) {
    double squares = 0;
    for (int i = 0; i < T::length(); ++i) squares += static_cast<double>(value[i]) * value[i];
    if (!std::isnormal(squares)) return false;
    const double length = std::sqrt(squares);
    for (int i = 0; i < T::length(); ++i) value[i] = static_cast<float>(value[i] / length);
    return true;
}

glm::vec4 unit_rotation(glm::vec4 xyzw) {
    return normalize(xyzw) ? xyzw : glm::vec4(0, 0, 0, 1);
}

/// NaN gives `low`.
void limit(float& number, float low = 0, float high = 1) {
    number = number >= low ? std::min(number, high) : low;
}

template <class T>
void limit_each(T& color) {
    for (int i = 0; i < T::length(); ++i) limit(color[i]);
}

/// A normal with no direction takes that of a triangle that it belongs to.
void mend_normals(Model::Mesh& mesh) {
    bool whole = true;
    for (glm::vec3& normal : mesh.normals) whole &= normalize(normal);
    if (whole) return;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        glm::vec3& normal = mesh.normals[mesh.indices[i]];
        if (normalize(normal)) continue;
        const auto corner = [&](std::size_t n) { return mesh.positions[mesh.indices[i / 3 * 3 + n]]; };
        normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    }
    for (glm::vec3& normal : mesh.normals)
        if (!normalize(normal)) normal = {0, 1, 0};
}

void mend_tangents(Model::Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.tangents.size(); ++i) {
        const glm::vec3 normal = mesh.normals[i];
        glm::vec3 along(mesh.tangents[i]);
        if (!normalize(along))
            along = glm::normalize(
                glm::cross(normal, std::abs(normal.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
        mesh.tangents[i] = {along, mesh.tangents[i].w < 0 ? -1 : 1};
    }
}

void mend_weights(Model::Mesh& mesh) {
    for (glm::vec4& weights : mesh.weights) {
        for (int i = 0; i < 4; ++i) limit(weights[i], 0, largest / 4);
        const float sum = weights.x + weights.y + weights.z + weights.w;
        weights = std::isnormal(sum) ? weights / sum : glm::vec4(1, 0, 0, 0);
    }
}

void mend_mesh(Model::Mesh& mesh, std::size_t material_count) {
    const std::size_t count = mesh.positions.size();
    if (count > Model::max_vertices)
        fail("mesh \"{}\" has {} vertices; the most is {}", mesh.name, count, Model::max_vertices);
    if (mesh.morph_targets.size() > Model::max_morph_targets)
        fail("mesh \"{}\" has {} morph targets; the most is {}", mesh.name, mesh.morph_targets.size(),
             Model::max_morph_targets);

    const auto fits = [&](const auto&... lists) { return ((lists.empty() || lists.size() == count) && ...); };
    const auto target_fits = [&](const auto& each) {
        return each.positions.size() == count && fits(each.normals);
    };
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0 || std::ranges::max(mesh.indices) >= count ||
        mesh.normals.size() != count || mesh.joints.size() != mesh.weights.size() ||
        !fits(mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors, mesh.joints) ||
        !std::ranges::all_of(mesh.morph_targets, target_fits) || !in_range(mesh.material, material_count))
        fail("mesh \"{}\" is damaged", mesh.name);
    if (!all_finite(mesh.positions))
        fail("mesh \"{}\" has a position that is infinite or not a number", mesh.name);

    mend_normals(mesh);
    mend_tangents(mesh);
    mend_weights(mesh);
    for (auto& uvs : mesh.uvs) zero_unless_finite(uvs);
    for (glm::vec4& color : mesh.colors) limit_each(color);
    for (Model::MorphTarget& target : mesh.morph_targets) {
        if (!finite(target.weight)) target.weight = 0;
        zero_unless_finite(target.positions);
        zero_unless_finite(target.normals);
    }
    mesh.min = mesh.max = mesh.positions[0];
    for (const glm::vec3 position : mesh.positions) {
        mesh.min = glm::min(mesh.min, position);
        mesh.max = glm::max(mesh.max, position);
    }
}

void mend_material(Model::Material& material, std::size_t image_count) {
    limit_each(material.base_color);
    limit_each(material.emissive);
    for (float* factor : {&material.metallic, &material.roughness, &material.occlusion_strength})
        limit(*factor);
    for (float* factor : {&material.emissive_strength, &material.alpha_cutoff}) limit(*factor, 0, largest);
    if (!finite(material.normal_scale)) material.normal_scale = 1;
    material.alpha_mode = std::min(material.alpha_mode, Model::AlphaMode::Blend);
    for (Model::Texture* texture : textures_of(material)) {
        if (!in_range(texture->image, image_count)) *texture = {};
        if (texture->uv_set != 1) texture->uv_set = 0;
        for (Model::Wrap* wrap : {&texture->wrap_x, &texture->wrap_y})
            *wrap = std::min(*wrap, Model::Wrap::Mirror);
        if (!finite(texture->transform)) texture->transform = glm::mat3(1);
    }
}

void check_skin(const Model::Skin& skin, std::size_t node_count) {
    if (skin.joints.size() > Model::max_joints)
        fail("a skin has {} joints; the most is {}", skin.joints.size(), Model::max_joints);
    if (skin.joints.empty() || skin.joints.size() != skin.inverse_bind_matrices.size() ||
        !std::ranges::all_of(skin.joints, [&](int joint) { return in_range(joint, node_count); }))
        fail("a skin is damaged");
    if (!all_finite(skin.inverse_bind_matrices)) fail("a skin has a matrix that is infinite or not a number");
}

/// How many joints a skin must have to move `mesh`; more than any has if it can't be skinned.
std::size_t joints_needed(const Model::Mesh& mesh) {
    if (mesh.joints.empty()) return Model::max_joints + 1;
    std::uint16_t highest = 0;
    for (const auto& joints : mesh.joints) highest = std::max(highest, std::ranges::max(joints));
    return highest + 1u;
}

std::size_t morph_target_count(const Model& model, const Model::Node& node) {
    return node.meshes.empty() ? 0 : model.meshes[node.meshes[0]].morph_targets.size();
}

void mend_nodes(Model& model) {
    if (model.nodes.empty()) model.nodes.emplace_back();
    if (model.nodes.size() > Model::max_nodes)
        fail("it has {} nodes; the most is {}", model.nodes.size(), Model::max_nodes);
    std::vector<std::size_t> depths, needed(model.meshes.size());
    std::ranges::transform(model.meshes, needed.begin(), joints_needed);

    for (Model::Node& node : model.nodes) {
        const bool skinned = node.skin != Model::none;
        const auto suits = [&](int mesh) {
            return in_range(mesh, model.meshes.size()) &&
                   model.meshes[mesh].morph_targets.size() == morph_target_count(model, node) &&
                   (!skinned || needed[mesh] <= model.skins[node.skin].joints.size());
        };
        if ((node.parent != Model::none && !in_range(node.parent, depths.size())) ||
            (skinned && !in_range(node.skin, model.skins.size())) || !std::ranges::all_of(node.meshes, suits))
            fail("node \"{}\" is damaged", node.name);
        depths.push_back(node.parent == Model::none ? 1 : depths[node.parent] + 1);
        if (depths.back() > Model::max_depth) fail("its nodes are nested over {} deep", Model::max_depth);

        if (!finite(node.position) || !finite(node.scale))
            fail("node \"{}\" has a transform that is infinite or not a number", node.name);
        const glm::vec4 turn =
            unit_rotation({node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w});
        node.rotation = glm::quat::wxyz(turn.w, turn.x, turn.y, turn.z);
    }
}

void mend_keys(Model::Channel& channel, float start, const std::string& animation) {
    if (!all_finite(channel.times) || !all_finite(channel.values))
        fail("animation \"{}\" has a key that is infinite or not a number", animation);
    if (!std::ranges::is_sorted(channel.times))
        fail("animation \"{}\" has keys whose times go backwards", animation);
    // Two keys at one time are a jump, which the least step in time keeps.
    float earliest = 0;
    for (float& time : channel.times) {
        time = std::max(time - start, earliest);
        earliest = std::max(std::nextafter(time, std::numeric_limits<float>::infinity()), 1e-30f);
    }
    if (!finite(channel.times.back())) fail("animation \"{}\" is too long", animation);

    if (channel.property != Model::Property::Rotation) return;
    const bool spline = channel.interpolation == Model::Interpolation::CubicSpline;
    for (std::size_t at = spline ? 4 : 0; at < channel.values.size(); at += spline ? 12 : 4) {
        float* key = &channel.values[at];
        const glm::vec4 rotation = unit_rotation({key[0], key[1], key[2], key[3]});
        for (int i = 0; i < 4; ++i) key[i] = rotation[i];
    }
}

bool well_formed(const Model& model, const Model::Channel& channel) {
    if (!in_range(channel.node, model.nodes.size()) || channel.property > Model::Property::MorphWeights ||
        channel.interpolation > Model::Interpolation::CubicSpline)
        return false;
    std::size_t width = channel.property == Model::Property::Rotation ? 4 : 3;
    if (channel.property == Model::Property::MorphWeights)
        width = morph_target_count(model, model.nodes[channel.node]);
    const std::size_t parts = channel.interpolation == Model::Interpolation::CubicSpline ? 3 : 1;
    return !channel.values.empty() && channel.width == width &&
           channel.values.size() == channel.times.size() * width * parts;
}

void mend_animation(const Model& model, Model::Animation& animation) {
    std::set<std::pair<int, Model::Property>> seen;
    std::erase_if(animation.channels,
                  [&](const auto& each) { return !seen.emplace(each.node, each.property).second; });
    float start = 0;
    for (const Model::Channel& channel : animation.channels) {
        if (!well_formed(model, channel)) fail("animation \"{}\" is damaged", animation.name);
        start = std::min(start, channel.times[0]);
    }
    animation.duration = 0;
    for (Model::Channel& channel : animation.channels) {
        mend_keys(channel, start, animation.name);
        animation.duration = std::max(animation.duration, channel.times.back());
    }
}

/// The first to have a name keeps it. The others gain their place in the list, counted from 1.
void name_animations(std::vector<Model::Animation>& animations) {
    std::set<std::string> taken;
    std::vector<std::size_t> unnamed;
    for (std::size_t i = 0; i < animations.size(); ++i)
        if (animations[i].name.empty() || !taken.insert(animations[i].name).second) unnamed.push_back(i);
    for (const std::size_t i : unnamed) {
        std::string& name = animations[i].name;
        if (name.empty()) name = "animation";
        do name += fmt(" {}", i + 1);
        while (!taken.insert(name).second);
    }
}

} // namespace

void mend(Model& model, std::size_t image_count) {
    for (Model::Mesh& mesh : model.meshes) mend_mesh(mesh, model.materials.size());
    for (Model::Material& material : model.materials) mend_material(material, image_count);
    for (const Model::Skin& skin : model.skins) check_skin(skin, model.nodes.size());
    mend_nodes(model);
    std::erase_if(model.animations, [](const auto& animation) { return animation.channels.empty(); });
    name_animations(model.animations);
    for (Model::Animation& animation : model.animations) mend_animation(model, animation);
}

} // namespace molt::models
