#include "media/model/importer/gltf_plain.h"

#include "core/error.h"
#include "media/model/importer/import.h"

#include <nlohmann/json.hpp>

namespace molt::models {
namespace {

enum Mode { Triangles = 4, TriangleStrip, TriangleFan };

/// Each node's parent, checked to form trees.
std::vector<int> find_parents(const Field& nodes) {
    if (nodes.size() > Model::max_nodes)
        fail("it has {} nodes; the most is {}", nodes.size(), Model::max_nodes);
    std::vector<int> parents(nodes.size(), Model::none);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Field& child : nodes.at(i)["children"].items()) {
            int& parent = parents[child.index_in(nodes)];
            if (parent != Model::none)
                child.refuse(fmt("is {}, which is already a child of nodes[{}]", child.whole(), parent));
            parent = static_cast<int>(i);
        }
    }
    for (int i = 0; i < std::ssize(parents); ++i) {
        std::size_t depth = 1;
        for (int above = parents[i]; above != Model::none; above = parents[above]) {
            if (above == i) nodes.at(i).refuse("is its own ancestor");
            if (++depth > Model::max_depth)
                nodes.at(i).refuse(fmt("is nested over {} deep", Model::max_depth));
        }
    }
    return parents;
}

class Rewriter {
public:
    Rewriter(GltfFile& file, Model& model)
        : file_(file), model_(model), nodes_(file["nodes"]), parents_(find_parents(nodes_)),
          added_(parents_.size()) {}

    PlainGltf rewrite() && {
        plain_["asset"]["version"] = "2.0";
        copy_materials(file_, plain_);
        // Node 0 holds the file's roots, so that assimp's root is never one of them.
        plain_["nodes"].push_back({{"name", "root"}});
        for (std::size_t i = 0; i < nodes_.size(); ++i)
            plain_["nodes"].push_back({{"name", std::to_string(i)}});
        plain_["scenes"].push_back({{"nodes", Json::array({0})}});
        plain_["scene"] = 0;

        if (file_["scene"] || file_["scenes"].size() > 0) {
            const Field scene =
                file_["scene"] ? file_.follow(file_["scene"], "scenes") : file_["scenes"].at(0);
            for (const Field& root : scene["nodes"].items()) add_tree_of(root.index_in(nodes_), true);
        } else {
            for (std::size_t i = 0; i < nodes_.size(); ++i) add_tree_of(i, true);
        }
        // Some exporters leave a skeleton out of the scene.
        for (const std::size_t joint : joints_) add_tree_of(joint, false);

        if (!buffer_.empty())
            plain_["buffers"].push_back({{"uri", PlainGltf::buffer_name}, {"byteLength", buffer_.size()}});
        return {plain_.dump(), std::move(buffer_)};
    }

private:
    std::size_t add(const char* list, Json element) {
        plain_[list].push_back(std::move(element));
        return plain_[list].size() - 1;
    }

    void add_tree_of(std::size_t node, bool with_meshes) {
        while (parents_[node] != Model::none) node = parents_[node];
        if (!added_[node]) add_node(node, 0, with_meshes);
    }

    void add_node(std::size_t index, std::size_t plain_parent, bool with_meshes) {
        const Field node = nodes_.at(index);
        added_[index] = true;
        plain_["nodes"][plain_parent]["children"].push_back(index + 1);
        if (with_meshes && node["mesh"]) plain_["nodes"][index + 1].update(use_mesh(node));
        for (const Field& child : node["children"].items()) add_node(child.whole(), index + 1, with_meshes);
    }

    /// The members that give a plain node the mesh of `node`. assimp keeps a skin and morph weights in the
    /// mesh, so nodes that differ in those get a copy each.
    const Json& use_mesh(const Field& node) {
        const Field mesh = file_.follow(node["mesh"], "meshes"), skin = node["skin"];
        const Field weights = node["weights"] ? node["weights"] : mesh["weights"];
        const auto [entry, fresh] = meshes_.try_emplace(
            {mesh.place(), skin ? skin.index_in(file_["skins"]) + 1 : 0, weights.numbers(weights.size())},
            Json::object());
        if (!fresh) return entry->second;

        const std::string name = mesh["name"].text().empty() ? mesh.place() : mesh["name"].text();
        // assimp adds to the name in a buffer of fixed size.
        Json copy{{"name", name.size() > 900 ? mesh.place() : name},
                  {"weights", weights.numbers(weights.size())}};
        if (mesh["extras"] && mesh["extras"].json().is_object())
            for (const Field& target : mesh["extras"]["targetNames"].items())
                copy["extras"]["targetNames"].push_back(target.text());

        std::size_t target_count = 0;
        for (const Field& primitive : mesh["primitives"].items())
            target_count = std::max(target_count, primitive["targets"].size());
        if (target_count > Model::max_morph_targets)
            mesh.refuse(fmt("has {} morph targets; the most is {}", target_count, Model::max_morph_targets));
        const std::size_t joint_count = skin ? file_.follow(skin, "skins")["joints"].size() : 0;
        for (const Field& primitive : mesh["primitives"].items())
            if (has_triangles(primitive, name))
                copy["primitives"].push_back(copy_primitive(primitive, target_count, joint_count));

        if (!copy.contains("primitives")) return entry->second;
        entry->second["mesh"] = add("meshes", std::move(copy));
        if (skin) entry->second["skin"] = add("skins", copy_skin(file_.follow(skin, "skins")));
        return entry->second;
    }

    Json copy_skin(const Field& skin) {
        const std::size_t count = skin["joints"].size();
        if (count == 0 || count > Model::max_joints)
            skin.refuse(fmt("has {} joints; it must have from 1 to {}", count, Model::max_joints));
        Json copy;
        for (const Field& joint : skin["joints"].items()) {
            joints_.push_back(joint.index_in(nodes_));
            copy["joints"].push_back(joints_.back() + 1);
        }
        std::vector<float> matrices(count * 16);
        for (std::size_t i = 0; i < matrices.size(); ++i) matrices[i] = i % 16 % 5 == 0 ? 1 : 0;
        if (const Field given = skin["inverseBindMatrices"]) matrices = file_.floats(given, 16);
        if (matrices.size() < count * 16)
            skin.refuse(fmt("has {} joints, but {} matrices", count, matrices.size() / 16));
        copy["inverseBindMatrices"] = add_accessor(matrices, Float32, 16);
        return copy;
    }

    [[nodiscard]] std::size_t count_of(const Field& accessor) const {
        return file_.follow(accessor, "accessors")["count"].whole();
    }

    bool has_triangles(const Field& primitive, const std::string& mesh) {
        const std::size_t mode = primitive["mode"].whole_or(Triangles);
        const Field positions = primitive["attributes"]["POSITION"], indices = primitive["indices"];
        if (mode > TriangleFan) primitive["mode"].refuse("must be from 0 to 6");
        if (mode < Triangles)
            warn(model_, fmt("the {} of mesh \"{}\" are left out; only triangles are drawn",
                             mode == 0 ? "points" : "lines", mesh));
        else if (!positions || count_of(indices ? indices : positions) < 3)
            warn(model_, fmt("{} is left out, since it has no whole triangle", primitive.place()));
        else
            return true;
        return false;
    }

    Json copy_primitive(const Field& primitive, std::size_t target_count, std::size_t joint_count) {
        const Field attributes = primitive["attributes"];
        const std::size_t count = count_of(attributes["POSITION"]);
        Json copy{{"mode", primitive["mode"].whole_or(Triangles)}};
        if (const Field material = primitive["material"])
            copy["material"] = material.index_in(file_["materials"]);
        if (const Field indices = primitive["indices"]) {
            const auto values = file_.wholes(indices, 1);
            if (const auto highest = std::ranges::max(values); highest >= count)
                indices.refuse(fmt("has the index {}, but there are {} vertices", highest, count));
            copy["indices"] = add_accessor(values, Uint32, 1);
        }

        const auto copy_attribute = [&](const Field& from, Json& to, const std::string& name,
                                        std::size_t width) {
            if (from[name]) to[name] = use_attribute(from[name], width, count);
        };
        for (const auto& [name, width] : {std::pair{"POSITION", 3},
                                          {"NORMAL", 3},
                                          {"TANGENT", 4},
                                          {"TEXCOORD_0", 2},
                                          {"TEXCOORD_1", 2},
                                          {"COLOR_0", 4}})
            copy_attribute(attributes, copy["attributes"], name, width);
        // assimp refuses the second set of UVs alone.
        if (attributes["TEXCOORD_1"] && !attributes["TEXCOORD_0"])
            copy["attributes"]["TEXCOORD_0"] = add_accessor(std::vector<float>(count * 2), Float32, 2);
        for (int set = 0; joint_count > 0 && attributes[fmt("JOINTS_{}", set)]; ++set) {
            const std::string joints = fmt("JOINTS_{}", set), weights = fmt("WEIGHTS_{}", set);
            copy["attributes"][weights] = use_attribute(attributes[weights], 4, count);
            copy["attributes"][joints] = copy_joints(attributes[joints], attributes[weights], joint_count);
        }
        for (std::size_t i = 0; i < target_count; ++i) {
            Json target = Json::object();
            for (const char* name : {"POSITION", "NORMAL"})
                copy_attribute(primitive["targets"].at(i), target, name, 3);
            copy["targets"].push_back(std::move(target));
        }
        return copy;
    }

    void check_count(const Field& accessor, std::size_t vertex_count) const {
        if (count_of(accessor) != vertex_count)
            accessor.refuse(
                fmt("has {} elements, but there are {} vertices", count_of(accessor), vertex_count));
    }

    std::size_t use_attribute(const Field& accessor, std::size_t width, std::size_t vertex_count) {
        check_count(accessor, vertex_count);
        const auto [entry, fresh] = attributes_.try_emplace({accessor.whole(), width});
        if (!fresh) return entry->second;
        const bool lacks_alpha = accessor.place().ends_with("COLOR_0") &&
                                 file_.follow(accessor, "accessors")["type"].text() == "VEC3";
        std::vector<float> values = file_.floats(accessor, lacks_alpha ? 3 : width);
        if (lacks_alpha) {
            const auto rgb = std::exchange(values, std::vector<float>(vertex_count * 4, 1));
            for (std::size_t i = 0; i < rgb.size(); ++i) values[i + i / 3] = rgb[i];
        }
        return entry->second = add_accessor(values, Float32, width);
    }

    std::size_t copy_joints(const Field& joints, const Field& weights, std::size_t joint_count) {
        check_count(joints, count_of(weights));
        const auto values = file_.wholes(joints, 4);
        const auto pulls = file_.floats(weights, 4);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (values[i] >= joint_count && pulls[i] > 0)
                joints.refuse(fmt("has the joint {}, but the skin has {} joints", values[i], joint_count));
        return add_accessor(std::vector<std::uint16_t>(values.begin(), values.end()), Uint16, 4);
    }

    template <class T>
    std::size_t add_accessor(const std::vector<T>& values, ComponentType type, std::size_t width) {
        const std::size_t size = values.size() * sizeof(T);
        if (buffer_.size() + size > Model::max_bytes)
            fail("the model is over {} MiB", Model::max_bytes >> 20);
        const std::size_t view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}});
        buffer_.append(reinterpret_cast<const char*>(values.data()), size);
        return add("accessors", {{"bufferView", view},
                                 {"componentType", type},
                                 {"count", values.size() / width},
                                 {"type", type_name(width)}});
    }

    GltfFile& file_;
    Model& model_;
    Field nodes_;
    std::vector<int> parents_;
    std::vector<bool> added_;
    std::vector<std::size_t> joints_;
    std::map<std::tuple<std::string, std::size_t, std::vector<float>>, Json> meshes_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> attributes_;
    Json plain_;
    std::string buffer_;
};

} // namespace

PlainGltf make_plain(GltfFile& file, Model& model) {
    return Rewriter(file, model).rewrite();
}

} // namespace molt::models
