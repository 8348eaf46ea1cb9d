#pragma once

// The meshes, materials and models of molt.gfx3d.

#include "api/gfx3d_options.h"

namespace molt::api {

struct BoxOptions {
    Scale size = 1.f;
};
struct PlaneOptions {
    std::variant<float, glm::vec2> size = 1.f;
};
struct SphereOptions {
    float radius = 0.5f;
    int segments = 32;
};
struct RoundOptions : SphereOptions {
    std::optional<float> height;
};
struct TorusOptions : SphereOptions {
    std::optional<float> tube_radius;
};

template <>
struct Record<BoxOptions> {
    static constexpr std::string_view name = "BoxOptions", doc = "A box's measure.";
    static void fields(auto&& field) {
        field("size", &BoxOptions::size, "One number, or one for each axis; 1.");
    }
};

template <>
struct Record<PlaneOptions> {
    static constexpr std::string_view name = "PlaneOptions", doc = "A plane's measure.";
    static void fields(auto&& field) {
        field("size", &PlaneOptions::size, "One number, or one for x and one for z; 1.");
    }
};

template <>
struct Record<SphereOptions> {
    static constexpr std::string_view name = "SphereOptions", doc = "A sphere's measure.";
    static void fields(auto&& field) {
        field("radius", &SphereOptions::radius, "0.5 by default.");
        field("segments", &SphereOptions::segments, "The flat sides that go round it, from 3 to 512; 32.");
    }
};

template <>
struct Record<RoundOptions> {
    static constexpr std::string_view name = "RoundShapeOptions",
                                      doc = "The measure of a cylinder, a cone or a capsule.";
    static void fields(auto&& field) {
        Record<SphereOptions>::fields(field);
        field("height", &RoundOptions::height, "From end to end; 1, or for a capsule four times its radius.");
    }
};

template <>
struct Record<TorusOptions> {
    static constexpr std::string_view name = "TorusOptions", doc = "A torus's measure.";
    static void fields(auto&& field) {
        Record<SphereOptions>::fields(field);
        field("tube_radius", &TorusOptions::tube_radius, "A third of the radius by default.");
    }
};

template <class Vector>
using Vectors = std::variant<List<float>, List<Vector>>;

struct MeshData {
    Vectors<glm::vec3> positions, normals;
    Vectors<glm::vec2> uvs;
    List<Color> colors;
    std::optional<List<std::uint32_t>> indices;
};

template <>
struct Record<MeshData> {
    static constexpr std::string_view
        name = "MeshData",
        doc =
            "Triangles, whose corners go anticlockwise. Vectors come as a list of them, or as flat numbers.";
    static void fields(auto&& field) {
        field("positions", &MeshData::positions, "One for each vertex.");
        field("normals", &MeshData::normals, "By default, the mean of those of a vertex's triangles.");
        field("uvs", &MeshData::uvs, "From 0, 0 at a texture's top left.");
        field("colors", &MeshData::colors, "They multiply the material's.");
        field("indices", &MeshData::indices,
              "Three vertices for each triangle, counting from 0. By default, each three in turn.");
    }
};

template <>
struct Enum<Model::AlphaMode> {
    static constexpr std::string_view
        name = "AlphaMode",
        doc = "Whether alpha is ignored, cuts holes, or lets the rest show through.";
    static constexpr std::array<std::string_view, 3> values{"opaque", "mask", "blend"};
};

using TextureChoice = std::optional<std::variant<std::string_view, Ref<Image>>>;

struct MaterialOptions {
    Color color = white;
    std::optional<Color> emissive;
    std::optional<float> metallic, roughness;
    float emissive_strength = 1, normal_scale = 1, alpha_cutoff = 0.5f;
    std::optional<Model::AlphaMode> alpha_mode;
    bool double_sided = false, unlit = false;
    TextureChoice texture, emissive_texture, normal_texture, metallic_roughness_texture, occlusion_texture;
    std::variant<float, glm::vec2> uv_scale = 1.f;
    glm::vec2 uv_offset{0};
    gpu::Filter filter = gpu::Filter::Linear;
    gpu::Wrap wrap = gpu::Wrap::Repeat;
};

template <>
struct Record<MaterialOptions> {
    using Self = MaterialOptions;
    static constexpr std::string_view
        name = "MaterialOptions",
        doc = "A metallic-roughness material. A texture is a path or an image, and multiplies its factor.";
    static void fields(auto&& field) {
        field("color", &Self::color, "White by default.");
        field("metallic", &Self::metallic, "From 0 to 1; 0, or 1 with its texture.");
        field("roughness", &Self::roughness, "From 0 to 1; 0.6, or 1 with its texture.");
        field("emissive", &Self::emissive, "The light that it gives; black, or white with its texture.");
        field("emissive_strength", &Self::emissive_strength, "Multiplies that; 1.");
        field("alpha_mode", &Self::alpha_mode, R"("opaque" by default, or "blend" if `color` isn't opaque.)");
        field("alpha_cutoff", &Self::alpha_cutoff, "With \"mask\", what has less alpha is a hole; 0.5.");
        field("double_sided", &Self::double_sided, "Whether triangles show from behind; false.");
        field("unlit", &Self::unlit, "Shows its colour exactly, whatever the light; false.");
        field("texture", &Self::texture, "For `color`.");
        field("emissive_texture", &Self::emissive_texture, "For `emissive`.");
        field("normal_texture", &Self::normal_texture, "A normal map, with green for up the image.");
        field("normal_scale", &Self::normal_scale, "The depth of its bumps; 1.");
        field("metallic_roughness_texture", &Self::metallic_roughness_texture,
              "Roughness in green, and metallic in blue.");
        field("occlusion_texture", &Self::occlusion_texture, "In red, how much ambient light arrives.");
        field("uv_scale", &Self::uv_scale, "How many times the textures repeat; 1.");
        field("uv_offset", &Self::uv_offset, "Added to UVs after that; {0, 0}.");
        field("filter", &Self::filter, "Of the textures; \"linear\".");
        field("wrap", &Self::wrap, "Of the textures; \"repeat\".");
    }
};

enum class Solid { Box, Plane, Sphere, Cylinder, Cone, Capsule, Torus };

/// A built-in shape's kind and measure.
struct SolidRecipe {
    Solid solid = Solid::Box;
    glm::vec3 size{1}; ///< Of a round one, its radius and then its height or its tube's radius.
    int segments = 3;
};

// In gfx3d_assets.cpp:

[[nodiscard]] SolidRecipe recipe_of(Solid solid, const BoxOptions& options);
[[nodiscard]] SolidRecipe recipe_of(Solid solid, const PlaneOptions& options);
[[nodiscard]] SolidRecipe recipe_of(Solid solid, const SphereOptions& options);
[[nodiscard]] SolidRecipe recipe_of(Solid solid, const RoundOptions& options);
[[nodiscard]] SolidRecipe recipe_of(Solid solid, const TorusOptions& options);
[[nodiscard]] Handle<Mesh> solid_mesh(Engine& engine, const std::string_view* name,
                                      const SolidRecipe& recipe);
[[nodiscard]] Handle<Mesh> mesh(Engine& engine, std::string_view name, const MeshData& data);
[[nodiscard]] Handle<Material> material(Engine& engine, std::string_view name,
                                        const MaterialOptions& options);
[[nodiscard]] Handle<LoadedModel> model(Engine& engine, std::string_view path);
/// Two nils for an empty box.
using Corners = std::tuple<std::optional<glm::vec3>, std::optional<glm::vec3>>;
[[nodiscard]] Corners corners_of(const three::Box& box);
[[nodiscard]] std::vector<std::string_view> animation_names(const Model& model);
/// A name, or an index from 1.
using Which = std::variant<std::string_view, int>;
[[nodiscard]] int find_animation(const LoadedModel& model, const Which& which);

template <Solid solid, class Options>
void declare_solid(auto& api, std::string_view signature, std::string_view doc) {
    api.declares(signature, doc,
                 [](Engine& e, const std::optional<std::variant<std::string_view, Options>>& first,
                    const std::optional<Options>& second) {
                     const Options* alone = first ? std::get_if<Options>(&*first) : nullptr;
                     if (alone && second) fail("there are two tables of options");
                     return solid_mesh(e, first ? std::get_if<std::string_view>(&*first) : nullptr,
                                       recipe_of(solid, alone ? *alone : second.value_or(Options())));
                 });
}

void declare_gfx3d_assets(auto& api) {
    api.module("gfx3d");
    declare_solid<Solid::Box, BoxOptions>(
        api, "box(name, options) -> mesh",
        "A box about the origin. For any shape the name may be left out; with one, other options change the "
        "mesh in place.");
    declare_solid<Solid::Plane, PlaneOptions>(api, "plane(name, options) -> mesh",
                                              "A rectangle that faces up.");
    declare_solid<Solid::Sphere, SphereOptions>(api, "sphere(name, options) -> mesh", "A sphere.");
    declare_solid<Solid::Cylinder, RoundOptions>(api, "cylinder(name, options) -> mesh",
                                                 "A cylinder on the y axis.");
    declare_solid<Solid::Cone, RoundOptions>(api, "cone(name, options) -> mesh", "A cone that points up.");
    declare_solid<Solid::Capsule, RoundOptions>(api, "capsule(name, options) -> mesh",
                                                "A cylinder with round ends.");
    declare_solid<Solid::Torus, TorusOptions>(api, "torus(name, options) -> mesh", "A ring that lies flat.");
    api.declares("mesh(name, data) -> mesh",
                 "A mesh from code. Other data under the same name changes it in place.",
                 [](Engine& e, std::string_view name, const MeshData& data) { return mesh(e, name, data); });
    api.declares("material(name, options) -> material",
                 "A material. Other options under the same name change it in place.",
                 [](Engine& e, std::string_view name, const std::optional<MaterialOptions>& options) {
                     return material(e, name, options.value_or(MaterialOptions()));
                 });
    api.declares("model(path) -> model", "A glTF, GLB, OBJ or other model file. Asking again is cheap.",
                 [](Engine& e, std::string_view path) { return model(e, path); });

    api.template methods_of<Material>();
    api.template methods_of<Mesh>();
    api.reads("bounds(self) -> min, max", "The corners of the box round it.", [](Engine&, Ref<Mesh> self) {
        return std::tuple(self->content->box.min, self->content->box.max);
    });

    api.template methods_of<LoadedModel>();
    api.reads("bounds(self) -> min, max",
              "The corners of a box round it, as its file poses it. Nil if it has no mesh.",
              [](Engine&, Ref<LoadedModel> self) { return corners_of(self->content->box()); });
    api.reads("animations(self) -> names", "The names of its animations.",
              [](Engine&, Ref<LoadedModel> self) { return animation_names(self->content->model); });
    api.reads("duration(self, animation) -> seconds", "Of an animation, by name or by index from 1.",
              [](Engine&, Ref<LoadedModel> self, const Which& which) {
                  return self->content->model.animations[find_animation(*self, which)].duration;
              });
}

} // namespace molt::api
