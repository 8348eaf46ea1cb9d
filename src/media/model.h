#pragma once

// A model file as plain data. Space is right-handed with y up, a triangle's front is anticlockwise, colours
// are linear with straight alpha, and UVs start at an image's top left.
//
// Whatever the file held, `decode_model` keeps every promise made here, so its callers need check nothing: an
// index is in range, or `Model::none` where that is allowed; a number is finite; a direction or rotation has
// length 1.

#include "core/function_ref.h"
#include "media/pixels.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace molt {

struct Model {
    static constexpr int none = -1;

    // A file over one of these limits is refused.
    static constexpr std::size_t max_nodes = 65'536;
    static constexpr std::size_t max_depth = 256;          ///< Nodes from a root to a leaf.
    static constexpr std::size_t max_joints = 1024;        ///< In one skin.
    static constexpr std::size_t max_morph_targets = 256;  ///< In one mesh.
    static constexpr std::size_t max_vertices = 4'000'000; ///< In one mesh.
    static constexpr std::size_t max_bytes = 1u << 30;     ///< Of all but the images, and of the images.

    /// What a weight of 1 adds to each vertex.
    struct MorphTarget {
        std::string name;                 ///< May be empty.
        float weight = 0;                 ///< Where no animation sets it.
        std::vector<glm::vec3> positions; ///< One a vertex.
        std::vector<glm::vec3> normals;   ///< One a vertex, or empty.
    };

    /// Triangles of one material. Each list of attributes has one element a vertex, or is empty if the file
    /// has none; there are always positions and normals.
    struct Mesh {
        std::string name;
        std::vector<std::uint32_t> indices; ///< Three a triangle, and at least one triangle.
        std::vector<glm::vec3> positions, normals;
        /// w is 1 or -1, and `cross(normal, tangent) * w` points the way of a normal map's green: up the
        /// image.
        std::vector<glm::vec4> tangents;
        std::array<std::vector<glm::vec2>, 2> uvs;
        std::vector<glm::vec4> colors; ///< From 0 to 1. They multiply the base colour.
        /// Places in `Skin::joints`, in range for the skin of every node that has both a skin and this mesh.
        /// A node with no skin draws the mesh as if it had no joints.
        std::vector<std::array<std::uint16_t, 4>> joints;
        std::vector<glm::vec4> weights; ///< Present with `joints`. None is negative, and they add up to 1.
        std::vector<MorphTarget> morph_targets;
        glm::vec3 min{0}, max{0}; ///< The box round `positions`, before morphing and skinning.
        int material = 0;         ///< Never `none`.
    };

    struct Image {
        std::string name; ///< Its path in the game, or a description of an embedded one.
        Pixels pixels;    ///< As stored: whether they are sRGB depends on the use.
    };

    enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };

    /// One use of an image by a material.
    struct Texture {
        int image = none; ///< `none` if the material lacks this texture.
        int uv_set = 0;   ///< 0 or 1. Where a mesh lacks the set, its UVs count as (0, 0).
        Wrap wrap_x = Wrap::Repeat, wrap_y = Wrap::Repeat;
        bool nearest = false;   ///< Magnified without blending texels.
        glm::mat3 transform{1}; ///< Sample at `(transform * vec3(uv, 1)).xy`.
    };

    enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

    /// glTF's metallic-roughness material. A texture multiplies its factors. Factors are from 0 to 1, unless
    /// they say otherwise.
    struct Material {
        std::string name;
        glm::vec4 base_color{1};
        float metallic = 0, roughness = 1;
        glm::vec3 emissive{0};
        float emissive_strength = 1; ///< 0 or more; multiplies `emissive`.
        float normal_scale = 1;      ///< Any number; multiplies the x and y of the normal map.
        float occlusion_strength = 1;
        AlphaMode alpha_mode = AlphaMode::Opaque;
        float alpha_cutoff = 0.5f; ///< 0 or more. With `Mask`, what has less alpha isn't drawn.
        bool double_sided = false, unlit = false;

        Texture base_color_texture;         ///< sRGB.
        Texture metallic_roughness_texture; ///< Linear: roughness in green, metallic in blue.
        Texture normal_texture;             ///< Linear, in tangent space.
        Texture occlusion_texture;          ///< Linear, in red.
        Texture emissive_texture;           ///< sRGB.
    };

    struct Node {
        std::string name;  ///< As in the file, so it may be empty or shared with another node.
        int parent = none; ///< Less than the node's own index. There may be several roots.
        glm::vec3 position{0};
        glm::quat rotation = glm::quat::wxyz(1, 0, 0, 0);
        glm::vec3 scale{1};      ///< May be negative or 0.
        std::vector<int> meshes; ///< They all have the same number of morph targets.
        int skin = none;         ///< If set, every one of `meshes` has joints.
    };

    /// A vertex goes to the weighted sum of `joint's world matrix * inverse bind matrix * position`. The
    /// transform of the node that has the skin plays no part.
    struct Skin {
        std::vector<int> joints;                      ///< Nodes; at least one.
        std::vector<glm::mat4> inverse_bind_matrices; ///< One a joint.
    };

    enum class Property : std::uint8_t { Position, Rotation, Scale, MorphWeights };
    enum class Interpolation : std::uint8_t { Step, Linear, CubicSpline };

    /// One property of one node, over time. Before its first key and after its last, it holds that key's
    /// value.
    struct Channel {
        int node = 0;
        Property property = Property::Position;
        Interpolation interpolation = Interpolation::Linear;
        std::vector<float> times; ///< Seconds from 0 up, strictly rising; at least one.
        /// The numbers in a value: 3, 4 for a rotation (x, y, z, w), or one for each of the node's morph
        /// targets.
        std::size_t width = 3;
        /// A value for each time; for a cubic spline three: the slope in, the value and the slope out.
        std::vector<float> values;

        /// Writes the value at `time` to `out`, which has `width` elements.
        void sample(float time, std::span<float> out) const;
        /// For a position or a scale.
        [[nodiscard]] glm::vec3 vector_at(float time) const;
        /// Has length 1.
        [[nodiscard]] glm::quat rotation_at(float time) const;
    };

    struct Animation {
        std::string name;              ///< Not empty, and unique in the model.
        float duration = 0;            ///< The last key's time in seconds, which may be 0.
        std::vector<Channel> channels; ///< At least one, and no two for the same property of a node.
    };

    std::vector<Node> nodes; ///< At least one. A model need not have a mesh.
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<Skin> skins;
    std::vector<Animation> animations;
    std::vector<std::string> warnings; ///< What was left out or mended. Each starts with the file's path.
};

/// Returns the content of a path relative to the game. Throws an `Error` if it is missing or outside the
/// game.
using ReadFile = FunctionRef<std::string(const std::string& path)>;

/// Whether `decode_model` knows the ending of `path`.
[[nodiscard]] bool is_model_path(std::string_view path);

/// Loads the model at `path`, reading it and every file that it names through `read_file`.
/// Throws an `Error` that names the file and the cause. It starts a process and waits for it, which takes 10
/// ms or more.
[[nodiscard]] Model decode_model(std::string_view path, ReadFile read_file);

/// Why models can't be loaded, or "" if they can. This imports a small one.
[[nodiscard]] std::string model_problem();

} // namespace molt
