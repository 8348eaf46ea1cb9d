#include "api/cameras.h"

namespace molt::api {

using world::Camera;
using world::within_reach;

const world::Cameras& sized_cameras(Engine& engine) {
    (void)engine.viewport();
    return *engine.stage().cameras;
}

double checked_zoom(double zoom) {
    if (zoom < Camera::least_zoom || zoom > Camera::most_zoom)
        fail("zoom must be from {} to {}, not {}", Camera::least_zoom, Camera::most_zoom, zoom);
    return zoom;
}

double checked_responsiveness(double responsiveness) {
    return within_reach("responsiveness", not_negative("responsiveness", responsiveness));
}

void follow(Engine& engine, Camera& camera, std::optional<Ref<world::Actor>> target,
            const FollowOptions& options) {
    if (target && (*target)->transform == world::none) fail("the actor needs a Transform to be followed");
    if (target && (*target)->on_screen) fail("the actor is in screen space, where the camera doesn't apply");
    Camera next = camera;
    next.responsiveness = checked_responsiveness(options.responsiveness.value_or(camera.responsiveness));
    next.offset = {within_reach("offset_x", options.offset_x.value_or(camera.offset.x)),
                   within_reach("offset_y", options.offset_y.value_or(camera.offset.y))};
    if (options.bounds) next.bounds = checked(options.bounds);
    camera = next;
    engine.stage().cameras->follow(camera, target ? target->handle : Handle<world::Actor>());
}

TaggedPoint convert(Engine& engine, const GivenPoint& point, PointSpace to) {
    const bool to_world = to == PointSpace::World;
    const std::string_view maker = to_world ? "world.screen_point(x, y)" : "world.point(x, y)";
    if (!point.x || !point.y || !point.space)
        fail("the point must have an x, a y and a space; make one with {}", maker);
    if (point.space == to)
        fail("the point is in {} space already; this takes a {} point, as from {}",
             to_world ? "world" : "screen", to_world ? "screen" : "world", maker);

    const world::Cameras& cameras = sized_cameras(engine);
    const Camera& camera = *cameras.find(engine.stage().cameras->of(engine.stage().scenes.owner()));
    const Point from{within_reach("x", *point.x), within_reach("y", *point.y)};
    return TaggedPoint::of(to_world ? cameras.to_world(camera, from) : cameras.to_screen(camera, from), to);
}

} // namespace molt::api
