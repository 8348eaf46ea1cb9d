#include "api/gfx3d_assets.h"

#include "core/memory.h"
#include "core/suggest.h"
#include "draw/three/solids.h"

namespace molt::api {
namespace {

constexpr int max_segments = 512;
/// Roughly, with its triangles and its copy for the GPU.
constexpr std::uint64_t bytes_a_vertex = 128;

/// Adds values with no padding in them to a hash.
template <class... T>
std::uint64_t mixed(std::uint64_t hash, const T&... values) {
    ((hash = stable_hash({reinterpret_cast<const char*>(&values), sizeof(T)}, hash)), ...);
    return hash;
}

template <class T>
std::size_t hash_of(const std::vector<T>& items) {
    return StringHash()({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)});
}

/// The asset with that key. It is given what `make` returns unless it has that already, or a top level is
/// only repeating itself.
template <class T>
Handle<Declared<T>> declare(Engine& engine, ResourceCache<Declared<T>>& cache, std::string_view key,
                            std::uint64_t hash, const auto& make) {
    TopLevel& top_level = engine.top_level();
    const bool repeated =
        top_level.running() && top_level.repeats(fmt("{} {}", Class<Declared<T>>::name, key), hash);
    const Handle<Declared<T>> handle = cache.ask(key);
    Declared<T>* known = cache.find(handle);
    if (known && (repeated || known->hash == hash)) return handle;
    auto content = std::make_shared<const T>(make());
    if (!known) return cache.add(key, {.content = std::move(content), .hash = hash});
    if (top_level.reloading())
        top_level.on_undo([known, before = std::pair(known->content, known->hash)] {
            std::tie(known->content, known->hash) = before;
        });
    known->content = std::move(content);
    known->hash = hash;
    return handle;
}

/// No name has a zero in it, so these keys are apart from those of shapes that have none.
std::string_view checked_name(std::string_view name) {
    if (name.find('\0') != std::string_view::npos) fail("a name can't have a zero byte in it");
    return name;
}

Model::Mesh make_solid(const SolidRecipe& recipe) {
    const auto& [solid, size, segments] = recipe;
    check_memory(bytes_a_vertex * static_cast<std::uint64_t>(segments * segments));
    switch (solid) {
    case Solid::Box: return three::box_mesh(size);
    case Solid::Plane: return three::plane_mesh(size);
    case Solid::Cylinder: return three::cylinder_mesh(size.x, size.y, segments);
    case Solid::Cone: return three::cone_mesh(size.x, size.y, segments);
    case Solid::Torus: return three::torus_mesh(size.x, size.y, segments);
    default: return three::capsule_mesh(size.x, size.y, segments);
    }
}

template <class Vector>
std::vector<Vector> vectors_of(std::string_view option, const Vectors<Vector>& given) {
    if (const auto* vectors = std::get_if<List<Vector>>(&given)) return {vectors->begin(), vectors->end()};
    const auto& numbers = std::get<List<float>>(given);
    constexpr auto width = static_cast<std::size_t>(Vector::length());
    if (numbers.size() % width != 0)
        fail("\"{}\" must have {} numbers for each vertex, and has {} in all", option, width, numbers.size());
    std::vector<Vector> vectors(numbers.size() / width);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        vectors[i / width][static_cast<int>(i % width)] = numbers[i];
    return vectors;
}

void check_mesh(const Model::Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (count == 0) fail(R"(a mesh needs "positions")");
    for (const auto& [option, size] : {std::pair{"normals", mesh.normals.size()},
                                       {"uvs", mesh.uvs[0].size()},
                                       {"colors", mesh.colors.size()}})
        if (size != 0 && size != count) fail("there are {} positions, and {} {}", count, size, option);
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0)
        fail("each triangle takes 3 corners, and there are {}", mesh.indices.size());
    if (const std::uint32_t last = std::ranges::max(mesh.indices); last >= count)
        fail("there is no vertex {}: indices count from 0, and the last is {}", last, count - 1);
}

float unit_range(std::string_view option, float value) {
    if (value < 0 || value > 1) fail("{} must be from 0 to 1, not {}", option, value);
    return value;
}

Held<Image> texture_for(Engine& engine, const TextureChoice& choice, bool is_color) {
    if (!choice) return {};
    if (const auto* path = std::get_if<std::string_view>(&*choice)) {
        engine.top_level().uses_file(*path);
        const Handle<Image> handle = engine.gpu().textures.load({path, 1}, {.srgb = is_color});
        return {handle, *engine.images().find(handle)};
    }
    const auto& image = std::get<Ref<Image>>(*choice);
    if (image->whole)
        fail(R"(a texture can't be a region; give the whole image, "uv_scale" and "uv_offset")");
    if (!image->sheet->is_picture()) fail("a material's texture must be 2D, and of bytes or 16-bit floats");
    if (!is_color && image->sheet->shape().format == gpu::Format::Rgba8Srgb)
        fail("a map of normals, roughness or occlusion can't be an sRGB texture");
    return {image.handle, *image};
}

} // namespace

float at_least_zero(std::string_view option, float value) {
    if (value < 0) fail("{} must be 0 or more, not {}", option, value);
    return value;
}

float above_zero(std::string_view option, float value) {
    if (value <= 0) fail("{} must be above 0, not {}", option, value);
    return value;
}

SolidRecipe recipe_of(Solid solid, const BoxOptions& options) {
    const glm::vec3 size = vector_of(options.size);
    above_zero("size", std::min({size.x, size.y, size.z}));
    return {solid, size};
}

SolidRecipe recipe_of(Solid solid, const PlaneOptions& options) {
    const glm::vec2 size = std::visit([](auto given) { return glm::vec2(given); }, options.size);
    return recipe_of(solid, BoxOptions{glm::vec3(size, 1)});
}

SolidRecipe recipe_of(Solid solid, const SphereOptions& options) {
    if (options.segments < 3 || options.segments > max_segments)
        fail("segments must be from 3 to {}, not {}", max_segments, options.segments);
    return {solid, {above_zero("radius", options.radius), 0, 0}, options.segments};
}

SolidRecipe recipe_of(Solid solid, const RoundOptions& options) {
    SolidRecipe recipe = recipe_of(solid, static_cast<const SphereOptions&>(options));
    const bool capsule = solid == Solid::Capsule;
    recipe.size.y = above_zero("height", options.height.value_or(capsule ? 4 * options.radius : 1));
    if (capsule && recipe.size.y < 2 * options.radius)
        fail("a capsule's height must be at least twice its radius, and {} isn't", recipe.size.y);
    return recipe;
}

SolidRecipe recipe_of(Solid solid, const TorusOptions& options) {
    SolidRecipe recipe = recipe_of(solid, static_cast<const SphereOptions&>(options));
    recipe.size.y = above_zero("tube_radius", options.tube_radius.value_or(options.radius / 3));
    return recipe;
}

Handle<Mesh> solid_mesh(Engine& engine, const std::string_view* name, const SolidRecipe& recipe) {
    const std::string_view bytes(reinterpret_cast<const char*>(&recipe), sizeof recipe);
    return declare(engine, engine.space().meshes, name ? checked_name(*name) : bytes, stable_hash(bytes),
                   [&] { return make_solid(recipe); });
}

Handle<Mesh> mesh(Engine& engine, std::string_view name, const MeshData& data) {
    Model::Mesh made{.positions = vectors_of("positions", data.positions),
                     .normals = vectors_of("normals", data.normals),
                     .uvs = {vectors_of("uvs", data.uvs)}};
    for (const Color color : data.colors) made.colors.push_back(three::linear(color));
    if (data.indices)
        made.indices.assign(data.indices->begin(), data.indices->end());
    else
        for (std::uint32_t i = 0; i < made.positions.size(); ++i) made.indices.push_back(i);
    check_mesh(made);
    const std::uint64_t hash = mixed(1, hash_of(made.positions), hash_of(made.normals), hash_of(made.uvs[0]),
                                     hash_of(made.colors), hash_of(made.indices));
    return declare(engine, engine.space().meshes, checked_name(name), hash, [&] {
        check_memory(bytes_a_vertex * made.positions.size());
        if (made.normals.empty()) three::compute_normals(made);
        return std::move(made);
    });
}

Handle<Material> material(Engine& engine, std::string_view name, const MaterialOptions& options) {
    three::Surface made;
    const bool mapped = options.metallic_roughness_texture.has_value();
    made.color = three::linear(options.color);
    made.emissive = three::linear(options.emissive.value_or(options.emissive_texture ? white : black)) *
                    at_least_zero("emissive_strength", options.emissive_strength);
    made.metallic = unit_range("metallic", options.metallic.value_or(mapped ? 1 : made.metallic));
    made.roughness = unit_range("roughness", options.roughness.value_or(mapped ? 1 : made.roughness));
    made.normal_scale = options.normal_scale;
    made.alpha_cutoff = unit_range("alpha_cutoff", options.alpha_cutoff);
    made.alpha_mode = options.alpha_mode.value_or(options.color.a < 255 ? Model::AlphaMode::Blend
                                                                        : Model::AlphaMode::Opaque);
    made.double_sided = options.double_sided;
    made.unlit = options.unlit;

    const glm::vec2 scale = std::visit([](auto given) { return glm::vec2(given); }, options.uv_scale);
    std::uint64_t hash = mixed(1, made.color, made.emissive, made.metallic, made.roughness, made.normal_scale,
                               made.alpha_cutoff, made.alpha_mode, made.double_sided, made.unlit, scale,
                               options.uv_offset, options.filter, options.wrap);
    const std::array choices{&options.texture, &options.emissive_texture, &options.normal_texture,
                             &options.metallic_roughness_texture, &options.occlusion_texture};
    for (std::size_t slot = 0; slot < choices.size(); ++slot) {
        made.maps[slot] = {.image = texture_for(engine, *choices[slot], three::Surface::is_color(slot)),
                           .sampler = {options.filter, options.wrap, options.wrap},
                           .transform = {{scale.x, 0, 0}, {0, scale.y, 0}, glm::vec3(options.uv_offset, 1)}};
        const Held<Image>& image = made.maps[slot].image;
        hash = mixed(hash, image ? StringHash()(image->key) : 0);
    }
    return declare(engine, engine.space().materials, name, hash, [&] { return std::move(made); });
}

Handle<LoadedModel> model(Engine& engine, std::string_view path) {
    const TopLevel& top_level = engine.top_level();
    top_level.uses_file(path);
    const Handle<LoadedModel> handle = engine.space().load_model(path);
    if (top_level.running())
        for (const auto& [file, hash] : engine.space().models.find(handle)->files) top_level.uses_file(file);
    return handle;
}

Corners corners_of(const three::Box& box) {
    return box.empty() ? Corners() : Corners(box.min, box.max);
}

std::vector<std::string_view> animation_names(const Model& model) {
    std::vector<std::string_view> names;
    names.reserve(model.animations.size());
    for (const Model::Animation& animation : model.animations) names.emplace_back(animation.name);
    return names;
}

int find_animation(const LoadedModel& model, const Which& which) {
    const std::vector<Model::Animation>& all = model.content->model.animations;
    if (all.empty()) fail("{} has no animations", model.key);
    if (const int* index = std::get_if<int>(&which)) {
        if (*index < 1 || std::cmp_greater(*index, all.size()))
            fail("{} has no animation {}: its animations go from 1 to {}", model.key, *index, all.size());
        return *index - 1;
    }
    const auto name = std::get<std::string_view>(which);
    const auto found = std::ranges::find(all, name, &Model::Animation::name);
    if (found == all.end())
        fail("{} has no animation \"{}\"{}", model.key, name,
             suggestion(name, animation_names(model.content->model)));
    return static_cast<int>(found - all.begin());
}

} // namespace molt::api
