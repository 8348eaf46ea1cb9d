#pragma once

#include "api/components.h"
#include "api/gfx.h"
#include "api/spaces.h"
#include "world/cameras.h"

namespace molt::api {

template <>
struct Class<world::Camera> {
    static constexpr std::string_view name = "Camera", doc = "Looks at the 2D world. Each scene has its own.";
    static world::Camera* find(Engine& engine, Handle<world::Camera> handle) {
        return engine.stage().cameras->find(handle);
    }
};

/// All three are needed, and are optional only so that one that is missing can be named.
struct GivenPoint {
    std::optional<double> x, y;
    std::optional<PointSpace> space;
};

template <>
struct Record<GivenPoint> {
    static constexpr std::string_view name = "PointLike", doc = "A Point, or a table with its three fields.";
    static void fields(auto&& field) {
        field("x", &GivenPoint::x, "To the right.");
        field("y", &GivenPoint::y, "Downwards.");
        field("space", &GivenPoint::space, "What they are measured in.");
    }
};

struct TaggedPoint {
    Number x, y;
    PointSpace space = PointSpace::World;

    static TaggedPoint of(Point at, PointSpace space) { return {{at.x}, {at.y}, space}; }
};

template <>
struct Record<TaggedPoint> {
    static constexpr std::string_view name = "Point", doc = "A place that knows which space it is in.";
    static void fields(auto&& field) {
        field("x", &TaggedPoint::x, "To the right.");
        field("y", &TaggedPoint::y, "Downwards.");
        field("space", &TaggedPoint::space, "What they are measured in.");
    }
};

struct FollowOptions {
    std::optional<double> responsiveness, offset_x, offset_y;
    std::optional<world::Region> bounds;
};

template <>
struct Record<FollowOptions> {
    static constexpr std::string_view name = "FollowOptions",
                                      doc = "Each sets the camera's field of that name, if it is given.";
    static void fields(auto&& field) {
        field("responsiveness", &FollowOptions::responsiveness, "Higher is tighter, and 0 is immediate.");
        field("offset_x", &FollowOptions::offset_x, "Added to the actor's position.");
        field("offset_y", &FollowOptions::offset_y, "Likewise.");
        field("bounds", &FollowOptions::bounds, "The view stays inside it.");
    }
};

/// For what depends on the screen's size: throws while that isn't known.
[[nodiscard]] const world::Cameras& sized_cameras(Engine& engine);
[[nodiscard]] double checked_zoom(double zoom);
[[nodiscard]] double checked_responsiveness(double responsiveness);
void follow(Engine& engine, world::Camera& camera, std::optional<Ref<world::Actor>> target,
            const FollowOptions& options);
/// Through the scene's camera. Throws unless the point is in the other space.
[[nodiscard]] TaggedPoint convert(Engine& engine, const GivenPoint& point, PointSpace to);

void declare_camera_fields(auto& api) {
    using Self = Ref<world::Camera>;
    using world::within_reach;

    api.property(
        "x", "The place in the world that is in the middle of the screen.",
        [](Engine& e, Self self) { return Number{sized_cameras(e).centre(*self).x}; },
        [](Engine&, Self self, double x) { self->x = within_reach("x", x); });
    api.property(
        "y", "Likewise.", [](Engine& e, Self self) { return Number{sized_cameras(e).centre(*self).y}; },
        [](Engine&, Self self, double y) { self->y = within_reach("y", y); });
    api.property(
        "zoom", "At 2, things look twice as large.", [](Engine&, Self self) { return Number{self->zoom}; },
        [](Engine&, Self self, double zoom) { self->zoom = checked_zoom(zoom); });
    api.property(
        "rotation", "Clockwise, in radians, so the world seems to turn the other way.",
        [](Engine&, Self self) { return Number{self->rotation}; },
        [](Engine&, Self self, double rotation) { self->rotation = within_reach("rotation", rotation); });
    api.property(
        "bounds", "The view stays inside it, and is centred on it where it is too small. Nil for none.",
        [](Engine&, Self self) { return copy_of(self->bounds); },
        [](Engine&, Self self, std::optional<world::Region> bounds) { self->bounds = checked(bounds); });
    api.property("target", "The actor that it follows, or nil.", [](Engine& e, Self self) {
        return e.stage().actors.find(self->target) ? std::optional(self->target) : std::nullopt;
    });
    api.property(
        "responsiveness",
        "The gap to its target shrinks by a factor of e to this power each second. 0 is immediate.",
        [](Engine&, Self self) { return Number{self->responsiveness}; },
        [](Engine&, Self self, double rate) { self->responsiveness = checked_responsiveness(rate); });
    api.property(
        "offset_x", "Added to its target's position.",
        [](Engine&, Self self) { return Number{self->offset.x}; },
        [](Engine&, Self self, double x) { self->offset.x = within_reach("offset_x", x); });
    api.property(
        "offset_y", "Likewise.", [](Engine&, Self self) { return Number{self->offset.y}; },
        [](Engine&, Self self, double y) { self->offset.y = within_reach("offset_y", y); });
}

void declare_cameras(auto& api) {
    using Self = Ref<world::Camera>;

    api.module("world");
    api.reads("camera() -> camera", "The scene's camera. It goes with the scene.",
              [](Engine& e) { return e.stage().cameras->of(e.stage().scenes.owner()); });
    api.reads("point(x, y) -> point", "A point in the world.",
              [](Engine&, double x, double y) { return TaggedPoint::of({x, y}, PointSpace::World); });
    api.reads("screen_point(x, y) -> point", "A point on the screen, in game units.",
              [](Engine&, double x, double y) { return TaggedPoint::of({x, y}, PointSpace::Screen); });
    api.reads("to_screen(point) -> point", "Where on the screen the camera shows a point of the world.",
              [](Engine& e, const GivenPoint& point) { return convert(e, point, PointSpace::Screen); });
    api.reads("to_world(point) -> point", "What the camera shows at a point of the screen.",
              [](Engine& e, const GivenPoint& point) { return convert(e, point, PointSpace::World); });
    api.reads("mouse() -> point", "The point of the world that is under the mouse.", [](Engine& e) {
        return convert(e, {e.input().mouse().x, e.input().mouse().y, PointSpace::Screen}, PointSpace::World);
    });

    api.template methods_of<world::Camera>();
    declare_camera_fields(api);
    api.acts("follow(self, actor, options)",
             "Moves after an actor at the end of each step, once all else has moved. Nil stops that.",
             [](Engine& e, Self self, std::optional<Ref<world::Actor>> actor,
                const std::optional<FollowOptions>& options) {
                 follow(e, *self, actor, options.value_or(FollowOptions()));
             });
    api.acts("snap(self)",
             "Cuts to its target, or to where it has just been put, and isn't drawn on the way.",
             [](Engine& e, Self self) { e.stage().cameras->snap(*self); });
    api.acts("shake(self, strength, seconds)",
             "Jolts the view by up to `strength` game units, dying away over `seconds`; 0.3.",
             [](Engine& e, Self self, double strength, std::optional<double> seconds) {
                 e.stage().cameras->shake(*self,
                                          not_negative("strength", world::within_reach("strength", strength)),
                                          not_negative("seconds", seconds.value_or(0.3)));
             });
    api.reads("visible_area(self) -> x, y, width, height",
              "The part of the world that the window shows; if it is rotated, the box round that.",
              [](Engine& e, Self self) {
                  const world::Region area = sized_cameras(e).visible(*self);
                  return std::tuple(Number{area.x}, Number{area.y}, Number{area.width}, Number{area.height});
              });
    api.acts("apply(self)", "Makes `gfx` draw in the world's space, until the next `gfx.pop`.",
             [](Engine& e, Self self) { canvas(e).transform_by(sized_cameras(e).view(*self).place({})); });
}

} // namespace molt::api
