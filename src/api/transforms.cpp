#include "api/transforms.h"

namespace molt::api {

Handle<world::Transform> make_transform(Engine& engine, const TransformOptions& options) {
    const Vec2 scale{reachable_float("scale", options.scale_x.value_or(options.scale)),
                     reachable_float("scale", options.scale_y.value_or(options.scale))};
    const world::Turn turn{reachable_float("rotation", options.rotation), scale};
    return engine.stage().transforms->make(reachable(options.x, options.y), turn);
}

Handle<world::Motion> make_motion(Engine& engine, const MotionOptions& options) {
    world::Motion motion;
    motion.velocity = reachable(options.x, options.y);
    motion.acceleration = {reachable_float("acceleration_x", options.acceleration_x),
                           reachable_float("acceleration_y", options.acceleration_y)};
    motion.spin = reachable_float("spin", options.spin);
    motion.drag = reachable_float("drag", not_negative("drag", options.drag));
    return engine.stage().motions->make(motion);
}

} // namespace molt::api
