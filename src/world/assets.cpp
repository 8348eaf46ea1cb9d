#include "world/assets.h"

#include "core/error.h"
#include "draw/passes/passes.h"
#include "draw/passes/textures.h"
#include "files/files.h"

namespace molt {
namespace {

/// Makes each of a model's images into a sheet when it is first used, as colours or as data.
class ModelSheets {
public:
    ModelSheets(const Model& model, Passes& passes) : model_(model), passes_(passes) {}

    three::Map map(const Model::Texture& texture, bool srgb) {
        if (texture.image == Model::none) return {};
        std::shared_ptr<Sheet>& sheet = sheets_[{texture.image, srgb}];
        if (!sheet) sheet = make(model_.images[static_cast<std::size_t>(texture.image)].pixels, srgb);
        return {.own = sheet,
                .sampler = {texture.nearest ? gpu::Filter::Nearest : gpu::Filter::Linear,
                            static_cast<gpu::Wrap>(texture.wrap_x), static_cast<gpu::Wrap>(texture.wrap_y)},
                .uv_set = texture.uv_set,
                .transform = texture.transform};
    }

private:
    std::shared_ptr<Sheet> make(const Pixels& pixels, bool srgb) {
        const gpu::TextureShape shape{.size = pixels.size,
                                      .format = srgb ? gpu::Format::Rgba8Srgb : gpu::Format::Rgba8,
                                      .mips = gpu::full_mips(pixels.size)};
        check_shape(shape);
        auto sheet = std::make_shared<Sheet>(
            shape, std::string(reinterpret_cast<const char*>(pixels.data.data()), shape.bytes()));
        passes_.make_mipmaps(sheet);
        return sheet;
    }

    const Model& model_;
    Passes& passes_;
    std::map<std::pair<int, bool>, std::shared_ptr<Sheet>> sheets_;
};

three::Surface surface_of(const Model::Material& from, ModelSheets& sheets) {
    return {.color = from.base_color,
            .emissive = from.emissive * from.emissive_strength,
            .metallic = from.metallic,
            .roughness = from.roughness,
            .normal_scale = from.normal_scale,
            .occlusion_strength = from.occlusion_strength,
            .alpha_cutoff = from.alpha_cutoff,
            .alpha_mode = from.alpha_mode,
            .double_sided = from.double_sided,
            .unlit = from.unlit,
            .maps = {sheets.map(from.base_color_texture, true), sheets.map(from.emissive_texture, true),
                     sheets.map(from.normal_texture, false),
                     sheets.map(from.metallic_roughness_texture, false),
                     sheets.map(from.occlusion_texture, false)}};
}

void drop_vertices(Model::Mesh& mesh) {
    Model::Mesh kept{.material = mesh.material};
    for (const Model::MorphTarget& target : mesh.morph_targets)
        kept.morph_targets.push_back({target.name, target.weight});
    mesh = std::move(kept);
}

} // namespace

ModelContent::ModelContent(std::string_view path, Model decoded, Passes& passes) : model(std::move(decoded)) {
    try {
        for (Model::Mesh& mesh : model.meshes) {
            geometries.emplace_back(mesh);
            drop_vertices(mesh);
        }
        ModelSheets sheets(model, passes);
        for (const Model::Material& material : model.materials)
            surfaces.push_back(surface_of(material, sheets));
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
    model.images.clear();
}

std::span<const Model::MorphTarget> ModelContent::morph_targets(const Model::Node& node) const {
    if (node.meshes.empty()) return {};
    return model.meshes[static_cast<std::size_t>(node.meshes[0])].morph_targets;
}

three::Box ModelContent::box() const {
    std::vector<three::Transform> worlds, joints;
    for (const Model::Node& node : model.nodes) {
        const three::Transform own = transform_of(node.position, node.rotation, node.scale);
        worlds.push_back(node.parent == Model::none ? own : three::joined(worlds[node.parent], own));
    }
    three::Box all;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        const Model::Node& node = model.nodes[i];
        std::vector<float> weights;
        for (const Model::MorphTarget& target : morph_targets(node)) weights.push_back(target.weight);
        joints.clear();
        if (node.skin != Model::none) pose_joints(model.skins[node.skin], worlds, joints);
        for (const int mesh : node.meshes) {
            const three::Box posed = geometries[mesh].posed_box({weights, joints});
            all.add(joints.empty() ? posed.box_after(worlds[i]) : posed);
        }
    }
    return all;
}

void LoadedModel::load(const Files& from, Passes& passes) {
    std::map<std::string, std::uint64_t> read;
    Model model = decode_model(key, [&](const std::string& path) {
        const std::string normal = normalize_path(path);
        failed_files.insert(normal);
        std::uint64_t& hash = read[normal]; // a missing texture may be only a warning, and may come later
        std::string bytes = from.read(normal);
        hash = StringHash()(bytes);
        return bytes;
    });
    content = std::make_shared<ModelContent>(key, std::move(model), passes);
    files = std::move(read);
    failed_files.clear();
}

bool LoadedModel::is_outdated_by(const Files& from, const std::string& path) const {
    const auto known = files.find(path);
    if (known == files.end()) return failed_files.contains(path);
    // Of many files that were saved together, the first has brought in them all.
    return !failed_files.empty() || known->second != StringHash()(from.read(path));
}

void pose_joints(const Model::Skin& skin, std::span<const three::Transform> worlds,
                 std::vector<three::Transform>& joints) {
    joints.clear();
    for (std::size_t i = 0; i < skin.joints.size(); ++i)
        joints.push_back(
            three::joined(worlds[skin.joints[i]], three::Transform(skin.inverse_bind_matrices[i])));
}

} // namespace molt
