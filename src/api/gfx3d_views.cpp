#include "api/effects.h"
#include "api/gfx3d.h"

#include <numbers>

namespace molt::api {
namespace {

constexpr float default_fov = 0.9f, default_height = 10;
constexpr int least_shadow_size = 64, max_shadow_size = 8192;

/// All that 2D calls could draw on here: the game, or a target that counts in its own pixels.
Rect whole_area(Engine& engine) {
    const std::shared_ptr<Sheet>& target = engine.canvas().target();
    if (target && target != engine.screen_sheet() && target->units == Affine())
        return PixelRect{0, 0, target->size().width, target->size().height}.rect();
    const Vec2 size = engine.viewport().game_size;
    return {0, 0, size.x, size.y};
}

three::Transform place_of(const CameraOptions& options) {
    const glm::vec3 one(1);
    if (options.node) {
        if (options.position || options.target || options.up)
            fail(R"(a camera takes a "node", or else a "position", a "target" and an "up", but not both)");
        const auto [position, rotation, scale] = algebra::decompose((*options.node)->world());
        return transform_of(position, rotation, one);
    }
    const glm::vec3 position = options.position.value_or(glm::vec3(0, 2, 5));
    const glm::vec3 direction = options.target.value_or(glm::vec3(0)) - position;
    if (direction == glm::vec3(0)) fail("a camera's position and its target must differ");
    return transform_of(position, algebra::look_rotation(direction, options.up.value_or(algebra::world_up)),
                        one);
}

three::Sun sun_of(const std::variant<bool, three::Sun>& given) {
    const auto* options = std::get_if<three::Sun>(&given);
    three::Sun sun = options ? *options : three::Sun{.intensity = std::get<bool>(given) ? 1.f : 0.f};
    if (sun.direction == glm::vec3(0)) fail("the sun's direction can't be zero");
    sun.direction = algebra::unit(algebra::wide(sun.direction));
    at_least_zero("the sun's intensity", sun.intensity);
    above_zero("shadow_distance", sun.shadow_distance);
    if (sun.shadow_size < least_shadow_size || sun.shadow_size > max_shadow_size)
        fail("shadow_size must be from {} to {}, not {}", least_shadow_size, max_shadow_size,
             sun.shadow_size);
    return sun;
}

three::Ambient ambient_of(const std::variant<three::Ambient, Color>& given) {
    if (const auto* color = std::get_if<Color>(&given)) return {*color, *color};
    at_least_zero("the ambient intensity", std::get<three::Ambient>(given).intensity);
    return std::get<three::Ambient>(given);
}

} // namespace

three::Camera camera_of(Engine& engine, const CameraOptions& options) {
    three::Camera camera{.place = place_of(options),
                         .orthographic = options.projection == Projection::Orthographic,
                         .z_near = options.z_near,
                         .z_far = options.z_far};
    if (camera.orthographic) {
        if (options.fov) fail(R"(an orthographic camera has a "height", not a "fov")");
        camera.half_height = above_zero("height", options.height.value_or(default_height)) / 2;
    } else {
        if (options.height) fail(R"("height" needs projection = "orthographic")");
        const float fov = options.fov.value_or(default_fov);
        if (fov <= 0 || fov >= std::numbers::pi_v<float>)
            fail("fov is in radians, and must be between 0 and pi, not {}", fov);
        camera.half_height = std::tan(fov / 2);
        above_zero("near", camera.z_near);
    }
    if (camera.z_far <= camera.z_near)
        fail("far must be beyond near, and they are {} and {}", camera.z_far, camera.z_near);
    const auto& area = options.area;
    camera.area = area ? Rect{area->x, area->y, above_zero("an area's width", area->z),
                              above_zero("an area's height", area->w)}
                       : whole_area(engine);
    return camera;
}

void draw_tree(Engine& engine, const Node& root, const SceneOptions& options) {
    (void)canvas(engine);
    if (options.samples != 1 && options.samples != 4) fail("samples must be 1 or 4, not {}", options.samples);
    engine.space().draw(root,
                        {camera_of(engine, options.camera), sun_of(options.sun), ambient_of(options.ambient),
                         options.background.value_or(transparent),
                         at_least_zero("exposure", options.exposure), options.tone_mapping, options.samples},
                        &effects(engine));
}

std::tuple<glm::vec3, glm::vec3> ray(const three::Camera& camera, Vec2 at) {
    three::Camera centred = camera; // far from the origin, a difference of two points would be coarse
    centred.place[3] = {};
    const glm::vec3 direction = centred.unproject(at, 1) - centred.unproject(at, 0);
    return {camera.unproject(at, 0), algebra::unit(algebra::wide(direction))};
}

} // namespace molt::api
