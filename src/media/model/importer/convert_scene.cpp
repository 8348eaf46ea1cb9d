#include "core/error.h"
#include "media/model/importer/assimp_types.h"
#include "media/model/importer/import.h"

#include <assimp/scene.h>

#include <map>

namespace molt::models {
namespace {

/// What assimp assumes where a file has no rate.
constexpr double default_ticks_a_second = 25;

void append(std::vector<float>& values, const aiVector3D& v) {
    values.insert(values.end(), {v.x, v.y, v.z});
}

void append(std::vector<float>& values, const aiQuaternion& q) {
    values.insert(values.end(), {q.x, q.y, q.z, q.w});
}

/// Converts what the nodes use, and nothing else.
class Converter {
public:
    Converter(const aiScene& scene, Dialect dialect) : scene_(scene), dialect_(dialect) {}

    Imported convert() && {
        add_node(*scene_.mRootNode, Model::none, 1);
        // Bones name nodes, so meshes wait until all of those are known.
        for (std::size_t i = 0; i < sources_.size(); ++i) add_meshes(static_cast<int>(i), *sources_[i]);
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations))
            add_animation(*animation);
        for (ImageSource& image : result_.images) embed(image);
        return std::move(result_);
    }

private:
    void add_node(const aiNode& from, int parent, std::size_t depth) {
        // One more, for the root that assimp may add.
        if (depth > Model::max_depth + 1) fail("its nodes are nested over {} deep", Model::max_depth);
        const int index = static_cast<int>(model_.nodes.size());
        model_.nodes.push_back({from.mName.C_Str(), parent});
        set_transform(model_.nodes.back(), to_glm(from.mTransformation));
        sources_.push_back(&from);
        nodes_by_name_.emplace(from.mName.C_Str(), index);
        for (const aiNode* child : std::span(from.mChildren, from.mNumChildren))
            add_node(*child, index, depth + 1);
    }

    [[nodiscard]] int find_node(const std::string& name) const {
        const auto found = nodes_by_name_.find(name);
        return found == nodes_by_name_.end() ? Model::none : found->second;
    }

    /// assimp gives each mesh bones and targets of its own. Meshes that differ from the node's first go to
    /// children.
    void add_meshes(int node, const aiNode& from) {
        std::map<std::pair<int, std::size_t>, int> holders;
        for (const unsigned source : std::span(from.mMeshes, from.mNumMeshes)) {
            const auto [mesh, skin] = use_mesh(source);
            if (mesh == Model::none) continue;
            const auto [holder, fresh] =
                holders.try_emplace({skin, model_.meshes[mesh].morph_targets.size()}, node);
            if (fresh && holders.size() > 1) {
                holder->second = static_cast<int>(model_.nodes.size());
                model_.nodes.push_back({.parent = node});
            }
            model_.nodes[holder->second].meshes.push_back(mesh);
            model_.nodes[holder->second].skin = skin;
        }
    }

    struct UsedMesh {
        int mesh = Model::none, skin = Model::none;
    };

    UsedMesh use_mesh(unsigned source) {
        const auto [entry, fresh] = meshes_.try_emplace(source);
        if (!fresh) return entry->second;
        const aiMesh& from = *scene_.mMeshes[source];
        Model::Mesh mesh = convert_mesh(from, dialect_, model_);
        if (mesh.indices.empty()) return {};
        mesh.material = use_material(from.mMaterialIndex);
        entry->second = {static_cast<int>(model_.meshes.size()),
                         mesh.joints.empty() ? Model::none : use_skin(from)};
        model_.meshes.push_back(std::move(mesh));
        return entry->second;
    }

    int use_material(unsigned source) {
        const auto [entry, fresh] = materials_.try_emplace(source, model_.materials.size());
        if (fresh)
            model_.materials.push_back(convert_material(*scene_.mMaterials[source], dialect_, result_));
        return entry->second;
    }

    int use_skin(const aiMesh& from) {
        Model::Skin skin;
        for (const aiBone* bone : std::span(from.mBones, from.mNumBones)) {
            skin.joints.push_back(find_node(bone->mName.C_Str()));
            if (skin.joints.back() == Model::none)
                fail("mesh \"{}\" has the joint \"{}\", which is not a node", from.mName.C_Str(),
                     bone->mName.C_Str());
            skin.inverse_bind_matrices.push_back(to_glm(bone->mOffsetMatrix));
        }
        const auto same = [&](const Model::Skin& other) {
            return other.joints == skin.joints && other.inverse_bind_matrices == skin.inverse_bind_matrices;
        };
        const auto index = std::ranges::find_if(model_.skins, same) - model_.skins.begin();
        if (index == std::ssize(model_.skins)) model_.skins.push_back(std::move(skin));
        return static_cast<int>(index);
    }

    void add_animation(const aiAnimation& from) {
        const double rate = from.mTicksPerSecond > 0 ? from.mTicksPerSecond : default_ticks_a_second;
        Model::Animation animation{from.mName.C_Str()};
        for (const aiNodeAnim* moves : std::span(from.mChannels, from.mNumChannels)) {
            const int node = find_node(moves->mNodeName.C_Str());
            const auto add = [&](Model::Property property, auto keys) {
                if (node == Model::none || keys.empty()) return;
                Model::Channel channel{node, property};
                for (const auto& key : keys) {
                    channel.times.push_back(static_cast<float>(key.mTime / rate));
                    append(channel.values, key.mValue);
                }
                channel.width = channel.values.size() / keys.size();
                animation.channels.push_back(std::move(channel));
            };
            add(Model::Property::Position, std::span(moves->mPositionKeys, moves->mNumPositionKeys));
            add(Model::Property::Rotation, std::span(moves->mRotationKeys, moves->mNumRotationKeys));
            add(Model::Property::Scale, std::span(moves->mScalingKeys, moves->mNumScalingKeys));
        }
        // assimp merges the curves of FBX's and COLLADA's targets into keys that each list only some of them.
        if (from.mNumMorphMeshChannels > 0)
            warn(model_,
                 fmt("the morph weights of animation \"{}\" are left out; export as glTF", animation.name));
        model_.animations.push_back(std::move(animation));
    }

    void embed(ImageSource& image) const {
        const aiTexture* texture = scene_.GetEmbeddedTexture(image.name.c_str());
        // With no height it is a file, and its width is its size.
        if (!texture || texture->mHeight != 0) return;
        image.bytes.assign(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
        image.name = fmt("the embedded image {}", image.name);
    }

    const aiScene& scene_;
    Dialect dialect_;
    Imported result_;
    Model& model_ = result_.model;
    std::vector<const aiNode*> sources_; ///< Of the nodes that assimp made.
    std::map<std::string, int> nodes_by_name_;
    std::map<unsigned, UsedMesh> meshes_;
    std::map<unsigned, int> materials_;
};

} // namespace

void set_transform(Model::Node& node, const glm::mat4& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i)
        if (scale[i] != 0) axes[i] /= scale[i];
    // An axis squashed to nothing lies across the other two.
    for (int i = 0; i < 3; ++i)
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    node.position = matrix[3];
    node.rotation = glm::quat(glm::quat_cast(axes));
    node.scale = scale;
}

Imported convert_scene(const aiScene& scene, Dialect dialect) {
    return Converter(scene, dialect).convert();
}

} // namespace molt::models
