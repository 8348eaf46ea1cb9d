#include "api/physics_shapes.h"

#include "core/error.h"
#include "files/path.h"
#include "runtime/engine.h"
#include "world/assets.h"

#include <algorithm>
#include <numeric>

namespace molt::api {
namespace {

using physics::checked_size;
using physics::PlaneShape;
using physics::Shape;

constexpr float default_side = 32;
constexpr std::size_t max_model_points = 4'000'000;

/// Throws if the options have any field but those named, and say what it is that has none.
template <class Options>
void allow_only(const Options& options, std::initializer_list<std::string_view> names,
                std::string_view what) {
    Options::fields([&](std::string_view name, auto member, std::string_view) {
        if ((options.*member).has_value() && std::ranges::count(names, name) == 0)
            fail(R"({} takes no "{}")", what, name);
    });
}

template <class Kind>
std::string describe(Kind kind) {
    return fmt(R"(the shape "{}")", Enum<Kind>::values[static_cast<std::size_t>(kind)]);
}

/// Half the length of a capsule's straight part.
float capsule_half(float radius, std::optional<float> height, float scale) {
    if (!height) return radius;
    if (checked_size("height", *height, scale) < 2 * radius)
        fail("a capsule's height includes its ends, so it must be at least twice the radius {}, not {}",
             radius, *height);
    return *height / 2 - radius;
}

PlaneShape shape_of(const PlaneShapeOptions& options, float scale) {
    using enum PlaneShape::Kind;
    PlaneShape shape{.kind = options.shape.value_or(Box), .closed = options.closed.value_or(false)};
    const auto takes = [&](auto... names) { allow_only(options, {"shape", names...}, describe(shape.kind)); };
    switch (shape.kind) {
    case Box:
        takes("width", "height");
        shape.half = {checked_size("width", options.width.value_or(default_side), scale) / 2,
                      checked_size("height", options.height.value_or(default_side), scale) / 2};
        return shape;
    case Circle: takes("radius"); break;
    case Capsule: takes("radius", "height"); break;
    case Polygon: takes("points"); break;
    case Chain: takes("points", "closed"); break;
    }
    if (shape.kind == Circle || shape.kind == Capsule)
        shape.half.x = checked_size("radius", options.radius.value_or(default_side / 2), scale);
    if (shape.kind == Capsule) shape.half.y = capsule_half(shape.half.x, options.height, scale);
    if (options.points)
        for (const Vec2 point : options.points->points) shape.points.emplace_back(point.x, point.y);
    return shape;
}

glm::vec3 vector_of(const std::optional<std::variant<float, glm::vec3>>& given) {
    return std::visit([](auto value) { return glm::vec3(value); }, given.value_or(1.f));
}

/// Appends triangles, and keeps their fronts outside even if `place` is a mirror.
void append(Shape& shape, std::span<const glm::vec3> points, std::span<const std::uint32_t> indices,
            const glm::mat4& place) {
    const auto first = static_cast<std::uint32_t>(shape.points.size());
    for (const glm::vec3 point : points) shape.points.emplace_back(place * glm::vec4(point, 1));
    if (shape.kind != Shape::Kind::Mesh) return;
    for (const std::uint32_t index : indices) shape.indices.push_back(first + index);
    if (glm::determinant(place) < 0)
        std::reverse(shape.indices.end() - std::ssize(indices), shape.indices.end());
}

/// As its file poses it, with no skin or morph.
void append_model(Engine& engine, Shape& shape, std::string_view path, const glm::mat4& place) {
    const Model model = decode_model(normalize_path(path), [&](const std::string& file) {
        return engine.files().read(normalize_path(file));
    });
    std::vector<glm::mat4> places;
    for (const Model::Node& node : model.nodes) {
        places.push_back((node.parent == Model::none ? place : places[node.parent]) *
                         glm::mat4(transform_of(node.position, node.rotation, node.scale)));
        for (const int index : node.meshes) {
            const Model::Mesh& mesh = model.meshes[index];
            if (shape.points.size() + shape.indices.size() + mesh.positions.size() > max_model_points)
                fail("{} is too detailed to collide with; use a simpler model", path);
            append(shape, mesh.positions, mesh.indices, places.back());
        }
    }
}

void append_given(Shape& shape, const SpaceShapeOptions& options, const glm::mat4& place) {
    if (!options.points) fail(R"({} needs "points" or a "model")", describe(shape.kind));
    std::vector<glm::vec3> points;
    if (const auto* vectors = std::get_if<List<glm::vec3>>(&*options.points)) {
        points.assign(vectors->begin(), vectors->end());
    } else {
        const auto& flat = std::get<List<float>>(*options.points);
        if (flat.size() % 3 != 0)
            fail(R"("points" must have 3 numbers for each, and has {} in all)", flat.size());
        for (std::size_t i = 0; i < flat.size(); i += 3)
            points.emplace_back(flat[i], flat[i + 1], flat[i + 2]);
    }
    std::vector<std::uint32_t> in_turn(points.size());
    std::iota(in_turn.begin(), in_turn.end(), 0);
    append(shape, points, options.indices ? std::span<const std::uint32_t>(*options.indices) : in_turn,
           place);
}

Shape shape_of(Engine& engine, const SpaceShapeOptions& options) {
    using enum Shape::Kind;
    Shape shape{.kind = options.shape.value_or(Box)};
    const auto takes = [&](auto... names) { allow_only(options, {"shape", names...}, describe(shape.kind)); };
    const auto radius = [&] { return checked_size("radius", options.radius.value_or(0.5f), 1); };
    switch (shape.kind) {
    case Box:
        takes("size");
        for (int axis = 0; axis < 3; ++axis)
            shape.half[axis] = checked_size("size", vector_of(options.size)[axis], 1) / 2;
        return shape;
    case Sphere:
        takes("radius");
        shape.half.x = radius();
        return shape;
    case Capsule:
        takes("radius", "height");
        shape.half = {radius(), capsule_half(radius(), options.height, 1), 0};
        return shape;
    case Cylinder:
        takes("radius", "height");
        shape.half = {radius(), checked_size("height", options.height.value_or(1), 1) / 2, 0};
        return shape;
    case Hull: takes("points", "model", "scale"); break;
    case Mesh: takes("points", "indices", "model", "scale"); break;
    }
    const glm::mat4 place(transform_of({}, physics::Pose().rotation, vector_of(options.scale)));
    if (options.model) {
        allow_only(options, {"shape", "model", "scale"}, R"(a shape with a "model")");
        append_model(engine, shape, *options.model, place);
    } else {
        append_given(shape, options, place);
    }
    return shape;
}

} // namespace

physics::Form form_of(std::span<const PlacedPlaneShape> shapes, float scale) {
    physics::check_shape_count(shapes.size());
    std::vector<PlaneShape> made;
    for (const PlacedPlaneShape& each : shapes) {
        PlaneShape& shape = made.emplace_back(shape_of(each, scale));
        shape.offset = {each.x, each.y};
        shape.rotation = each.rotation;
    }
    return physics::plane_form(std::move(made), scale);
}

physics::Form form_of(const PlaneShapeOptions& one, const std::optional<List<PlacedPlaneShape>>& list,
                      float scale) {
    if (!list) return physics::plane_form({shape_of(one, scale)}, scale);
    allow_only(one, {}, R"(a body with "shapes")");
    return form_of(*list, scale);
}

physics::Form form_of(Engine& engine, std::span<const PlacedSpaceShape> shapes) {
    physics::check_shape_count(shapes.size());
    std::vector<Shape> made;
    for (const PlacedSpaceShape& each : shapes)
        made.emplace_back(shape_of(engine, each)).pose = {each.position, each.rotation};
    return physics::space_form(std::move(made));
}

physics::Form form_of(Engine& engine, const SpaceShapeOptions& one,
                      const std::optional<List<PlacedSpaceShape>>& list) {
    if (!list) return physics::space_form({shape_of(engine, one)});
    allow_only(one, {}, R"(a body with "shapes")");
    return form_of(engine, *list);
}

} // namespace molt::api
