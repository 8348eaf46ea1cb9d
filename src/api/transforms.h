#pragma once

// Transform and Motion.

#include "api/components.h"
#include "world/actors/motions.h"
#include "world/actors/transforms.h"

namespace molt::api {

template <>
struct Class<world::Transform> : ComponentClass<world::Transform, &world::Stage::transforms> {
    static constexpr std::string_view name = "Transform",
                                      doc = "Where an actor is, in the space of its parent.";
};

template <>
struct Class<world::Motion> : ComponentClass<world::Motion, &world::Stage::motions> {
    static constexpr std::string_view name = "Motion", doc = "Moves its actor. It needs a Transform.";
};

struct TransformOptions {
    double x = 0, y = 0, rotation = 0, scale = 1;
    std::optional<double> scale_x, scale_y;
};

template <>
struct Record<TransformOptions> {
    static constexpr std::string_view name = "TransformOptions", doc = "How a Transform starts.";
    static void fields(auto&& field) {
        field("x", &TransformOptions::x, "In game units; 0.");
        field("y", &TransformOptions::y, "Likewise, downwards.");
        field("rotation", &TransformOptions::rotation, "Clockwise, in radians.");
        field("scale", &TransformOptions::scale, "The default of the two below; 1.");
        field("scale_x", &TransformOptions::scale_x, "A negative one mirrors.");
        field("scale_y", &TransformOptions::scale_y, "Likewise.");
    }
};

struct MotionOptions {
    double x = 0, y = 0, spin = 0, acceleration_x = 0, acceleration_y = 0, drag = 0;
};

template <>
struct Record<MotionOptions> {
    static constexpr std::string_view name = "MotionOptions",
                                      doc = "How a Motion starts. All are 0 by default.";
    static void fields(auto&& field) {
        field("x", &MotionOptions::x, "In units a second.");
        field("y", &MotionOptions::y, "Likewise.");
        field("spin", &MotionOptions::spin, "Clockwise, in radians a second.");
        field("acceleration_x", &MotionOptions::acceleration_x, "Added to `x` each second.");
        field("acceleration_y", &MotionOptions::acceleration_y, "Added to `y` each second.");
        field("drag", &MotionOptions::drag, "The speed falls by a factor of e to this power each second.");
    }
};

[[nodiscard]] Handle<world::Transform> make_transform(Engine& engine, const TransformOptions& options);
[[nodiscard]] Handle<world::Motion> make_motion(Engine& engine, const MotionOptions& options);

[[nodiscard]] inline Point reachable(double x, double y) {
    return {world::within_reach("x", x), world::within_reach("y", y)};
}

[[nodiscard]] inline float reachable_float(std::string_view name, double value) {
    return static_cast<float>(world::within_reach(name, value));
}

void declare_transform(auto& api) {
    using Self = Ref<world::Transform>;
    static constexpr auto all = Class<world::Transform>::store;
    static constexpr auto position = [](Engine& e, Self self) { return all(e).position(self.handle.index); };
    static constexpr auto move_to = [](Engine& e, Self self, double x, double y) {
        all(e).move_to(self.handle.index, reachable(x, y));
    };
    static constexpr auto turn = [](Engine& e, Self self) { return all(e).turn(self.handle.index); };
    static constexpr auto set_scale = [](Engine& e, Self self, double x, double y) {
        all(e).set_turn(self.handle.index,
                        {turn(e, self).rotation, {reachable_float("scale", x), reachable_float("scale", y)}});
    };

    api.module("world");
    api.acts("Transform(options) -> transform", "A new Transform, to add to an actor.",
             [](Engine& e, const std::optional<TransformOptions>& options) {
                 return make_transform(e, options.value_or(TransformOptions()));
             });

    declare_component<world::Transform>(api);
    api.property(
        "x", "In game units.", [](Engine& e, Self self) { return Number{position(e, self).x}; },
        [](Engine& e, Self self, double x) { move_to(e, self, x, position(e, self).y); });
    api.property(
        "y", "Likewise, downwards.", [](Engine& e, Self self) { return Number{position(e, self).y}; },
        [](Engine& e, Self self, double y) { move_to(e, self, position(e, self).x, y); });
    api.property(
        "rotation", "Clockwise, in radians.", [](Engine& e, Self self) { return turn(e, self).rotation; },
        [](Engine& e, Self self, double rotation) {
            all(e).set_turn(self.handle.index, {reachable_float("rotation", rotation), turn(e, self).scale});
        });
    api.property(
        "scale", "Sets both scales, and reads as `scale_x`.",
        [](Engine& e, Self self) { return turn(e, self).scale.x; },
        [](Engine& e, Self self, double scale) { set_scale(e, self, scale, scale); });
    api.property(
        "scale_x", "A negative one mirrors.", [](Engine& e, Self self) { return turn(e, self).scale.x; },
        [](Engine& e, Self self, double x) { set_scale(e, self, x, turn(e, self).scale.y); });
    api.property(
        "scale_y", "Likewise.", [](Engine& e, Self self) { return turn(e, self).scale.y; },
        [](Engine& e, Self self, double y) { set_scale(e, self, turn(e, self).scale.x, y); });
    api.acts("move(self, x, y)", "Adds to `x` and `y`.", [](Engine& e, Self self, double x, double y) {
        move_to(e, self, position(e, self).x + x, position(e, self).y + y);
    });
    api.acts("teleport(self, x, y)",
             "Sets `x` and `y` at once: it isn't drawn on the way, and meets nothing there.",
             [](Engine& e, Self self, double x, double y) {
                 all(e).teleport(self.handle.index, reachable(x, y));
             });
    api.reads("world_position(self, x, y) -> x, y",
              "Where a point of its own space is, with all its ancestors applied. By default, its origin.",
              [](Engine& e, Self self, std::optional<double> x, std::optional<double> y) {
                  const Point at =
                      all(e).pose(self.handle.index).point(reachable(x.value_or(0), y.value_or(0)));
                  return std::tuple(Number{at.x}, Number{at.y});
              });
}

void declare_motion(auto& api) {
    using Self = Ref<world::Motion>;
    static constexpr auto set = []<class T>(Engine& e, Self self, T& field, std::string_view name,
                                            double value) {
        field = static_cast<T>(world::within_reach(name, value));
        e.stage().motions->changed(self.handle.index);
    };

    api.module("world");
    api.acts("Motion(options) -> motion", "A new Motion, to add to an actor.",
             [](Engine& e, const std::optional<MotionOptions>& options) {
                 return make_motion(e, options.value_or(MotionOptions()));
             });

    declare_component<world::Motion>(api);
    api.property(
        "x", "In units a second, in the space of the actor's parent.",
        [](Engine&, Self self) { return Number{self->velocity.x}; },
        [](Engine& e, Self self, double x) { set(e, self, self->velocity.x, "x", x); });
    api.property(
        "y", "Likewise.", [](Engine&, Self self) { return Number{self->velocity.y}; },
        [](Engine& e, Self self, double y) { set(e, self, self->velocity.y, "y", y); });
    api.property(
        "spin", "Clockwise, in radians a second.", [](Engine&, Self self) { return self->spin; },
        [](Engine& e, Self self, double spin) { set(e, self, self->spin, "spin", spin); });
    api.property(
        "acceleration_x", "Added to `x` each second.",
        [](Engine&, Self self) { return self->acceleration.x; },
        [](Engine& e, Self self, double x) { set(e, self, self->acceleration.x, "acceleration_x", x); });
    api.property(
        "acceleration_y", "Added to `y` each second.",
        [](Engine&, Self self) { return self->acceleration.y; },
        [](Engine& e, Self self, double y) { set(e, self, self->acceleration.y, "acceleration_y", y); });
    api.property(
        "drag", "The speed falls by a factor of e to this power each second.",
        [](Engine&, Self self) { return self->drag; },
        [](Engine& e, Self self, double drag) {
            set(e, self, self->drag, "drag", not_negative("drag", drag));
        });
}

} // namespace molt::api
