// assimp builds a glTF's tree, meshes, skins and materials from a plain copy. Transforms and animations come
// from the file itself, because assimp loses what they mean: it multiplies a transform into a matrix, from
// which a negative or zero scale can't be told back, invents channels, and drops the interpolation and sign
// of morph weights.

#include "core/error.h"
#include "media/model/importer/gltf_plain.h"
#include "media/model/importer/import.h"

#include <glm/gtc/type_ptr.hpp>

namespace molt::models {
namespace {

constexpr std::array<std::string_view, 5> supported{"EXT_texture_webp", "KHR_materials_emissive_strength",
                                                    "KHR_materials_unlit", "KHR_mesh_quantization",
                                                    "KHR_texture_transform"};

void check_extensions(const GltfFile& file, Model& model) {
    for (const std::string list : {"extensionsRequired", "extensionsUsed"}) {
        for (const Field& item : file[list].items()) {
            const std::string name = item.text();
            if (std::ranges::count(supported, name) > 0) continue;
            if (name == "KHR_materials_pbrSpecularGlossiness")
                warn(model, fmt("the extension {} is only approximated", name));
            // Blender requires its lights, though the model is whole without them.
            else if (list == "extensionsUsed" || name == "KHR_lights_punctual")
                warn(model, fmt("the extension {} is not supported, and is ignored", name));
            else
                fail("it needs the extension {}, which is not supported; export it without", name);
        }
    }
}

void read_transform(const Field& from, Model::Node& node) {
    if (const Field matrix = from["matrix"]) set_transform(node, glm::make_mat4(matrix.numbers(16).data()));
    if (const Field position = from["translation"])
        node.position = glm::make_vec3(position.numbers(3).data());
    if (const Field scale = from["scale"]) node.scale = glm::make_vec3(scale.numbers(3).data());
    if (const Field rotation = from["rotation"]) {
        const std::vector<float> q = rotation.numbers(4);
        node.rotation = glm::quat::wxyz(q[3], q[0], q[1], q[2]);
    }
}

/// Takes away the plain copy's root, and gives the other nodes their names and transforms.
/// Returns where each of the file's nodes is in the model.
std::vector<int> restore_nodes(const GltfFile& file, Model& model) {
    model.nodes.erase(model.nodes.begin());
    for (Model::Skin& skin : model.skins)
        for (int& joint : skin.joints) --joint;

    std::vector<int> places(file["nodes"].size(), Model::none);
    for (int place = 0; place < std::ssize(model.nodes); ++place) {
        Model::Node& node = model.nodes[place];
        --node.parent;
        if (node.name.empty()) continue; // added to hold some of its parent's meshes
        const std::size_t index = std::stoul(node.name);
        places.at(index) = place;
        node.name = file["nodes"].at(index)["name"].text();
        read_transform(file["nodes"].at(index), node);
    }
    return places;
}

void restore_image(GltfFile& file, ImageSource& source) {
    const Field image = file["images"].at(std::stoul(source.name));
    source.name = image.place();
    if (image["bufferView"])
        source.bytes = file.view(image["bufferView"]);
    else if (std::optional<std::string> data = data_of(image["uri"]))
        source.bytes = std::move(*data);
    else
        source.paths = {path_of(image["uri"])};
}

Model::Interpolation read_interpolation(const Field& field) {
    if (!field || field.text() == "LINEAR") return Model::Interpolation::Linear;
    if (field.text() == "STEP") return Model::Interpolation::Step;
    if (field.text() == "CUBICSPLINE") return Model::Interpolation::CubicSpline;
    field.refuse(R"(must be "LINEAR", "STEP" or "CUBICSPLINE")");
}

Model::Property read_property(const Field& path) {
    if (path.text() == "translation") return Model::Property::Position;
    if (path.text() == "rotation") return Model::Property::Rotation;
    if (path.text() == "scale") return Model::Property::Scale;
    if (path.text() == "weights") return Model::Property::MorphWeights;
    path.refuse(R"(must be "translation", "rotation", "scale" or "weights")");
}

void read_keys(GltfFile& file, const Field& sampler, Model::Channel& channel) {
    channel.interpolation = read_interpolation(sampler["interpolation"]);
    channel.times = file.floats(sampler["input"], 1);
    channel.values =
        file.floats(sampler["output"], channel.property == Model::Property::MorphWeights ? 1 : channel.width);
    const std::size_t parts = channel.interpolation == Model::Interpolation::CubicSpline ? 3 : 1;
    const std::size_t needed = channel.times.size() * channel.width * parts;
    if (channel.values.size() != needed)
        sampler.refuse(fmt("has {} numbers, but its {} keys need {}", channel.values.size(),
                           channel.times.size(), needed));
}

Model::Animation read_animation(GltfFile& file, const Field& from, const Model& model,
                                const std::vector<int>& places) {
    Model::Animation animation{from["name"].text()};
    for (const Field& each : from["channels"].items()) {
        // With no node, the target is an extension's.
        const Field target = each["target"];
        const int node = target["node"] ? places[target["node"].index_in(file["nodes"])] : Model::none;
        if (node == Model::none) continue;

        Model::Channel channel{node, read_property(target["path"])};
        const std::vector<int>& meshes = model.nodes[node].meshes;
        if (channel.property == Model::Property::Rotation) channel.width = 4;
        if (channel.property == Model::Property::MorphWeights)
            channel.width = meshes.empty() ? 0 : model.meshes[meshes[0]].morph_targets.size();
        if (channel.width == 0) continue;
        read_keys(file, from["samplers"].at(each["sampler"].index_in(from["samplers"])), channel);
        animation.channels.push_back(std::move(channel));
    }
    return animation;
}

} // namespace

Imported import_gltf(std::string content, ReadFile read_file) {
    GltfFile file(std::move(content), read_file);
    Model notes;
    check_extensions(file, notes);
    PlainGltf plain = make_plain(file, notes);

    const auto serve = [&](const std::string& path) {
        return std::move(path.ends_with(PlainGltf::buffer_name) ? plain.buffer : plain.json);
    };
    Imported imported = run_assimp("plain.gltf", Dialect::Gltf, serve);
    Model& model = imported.model;
    model.warnings.insert(model.warnings.begin(), notes.warnings.begin(), notes.warnings.end());

    const std::vector<int> places = restore_nodes(file, model);
    for (ImageSource& image : imported.images) restore_image(file, image);
    for (const Field& animation : file["animations"].items())
        model.animations.push_back(read_animation(file, animation, model, places));
    return imported;
}

} // namespace molt::models
