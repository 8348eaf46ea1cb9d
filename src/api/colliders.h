#pragma once

// Collider, and the searches of molt.world.

#include "api/transforms.h"
#include "world/collision/colliders.h"

namespace molt::api {

template <>
struct Class<world::Collider> : ComponentClass<world::Collider, &world::Stage::colliders> {
    static constexpr std::string_view
        name = "Collider",
        doc = "A circle or an upright box that meets others. It needs a Transform.";
};

template <>
struct Enum<world::Collider::Kind> {
    static constexpr std::string_view
        name = "ColliderKind",
        doc = "A trigger stops nothing. A solid slides along solids and walls. A wall stops, pushes and "
              "carries "
              "solids, and nothing stops it. A one-way wall stops only what comes down onto it.";
    static constexpr std::array<std::string_view, 4> values{"trigger", "solid", "wall", "one_way"};
};

template <>
struct Record<world::Contact> {
    static constexpr std::string_view name = "Contact",
                                      doc = "How a collider has met another, or a tile map.";
    static void fields(auto&& field) {
        field("x", &world::Contact::x, "Where, in the world.");
        field("y", &world::Contact::y, "Likewise.");
        field("normal_x", &world::Contact::normal_x, "The direction away from the other, of length 1.");
        field("normal_y", &world::Contact::normal_y, "Likewise.");
        field("depth", &world::Contact::depth, "How far they overlap at the end of the step.");
        field("layer", &world::Contact::layer, "The other's.");
    }
};

template <>
struct Record<world::collision::RayHit> {
    using Hit = world::collision::RayHit;
    static constexpr std::string_view name = "RaycastHit", doc = "What a ray has hit.";
    static void fields(auto&& field) {
        field("actor", &Hit::actor, "The one with the collider or the tile map.");
        field("x", &Hit::x, "Where, in the world.");
        field("y", &Hit::y, "Likewise.");
        field("normal_x", &Hit::normal_x, "The direction out of the surface, of length 1.");
        field("normal_y", &Hit::normal_y, "Likewise.");
        field("distance", &Hit::distance, "From the ray's start.");
        field("layer", &Hit::layer, "Of what was hit.");
    }
};

/// One layer's name, or a list of them.
using LayerChoice = std::variant<std::string_view, List<std::string_view>>;

struct ColliderOptions {
    std::optional<double> radius, width, height;
    double offset_x = 0, offset_y = 0;
    world::Collider::Kind kind = world::Collider::Kind::Trigger;
    std::string_view layer = "default";
    std::optional<LayerChoice> meets;
    world::Collider::Callback on_enter, on_stay, on_exit;
};

template <>
struct Record<ColliderOptions> {
    static constexpr std::string_view
        name = "ColliderOptions",
        doc = "How a Collider starts. It needs a radius, or a width and a height.";
    static void fields(auto&& field) {
        field("radius", &ColliderOptions::radius, "Makes it a circle.");
        field("width", &ColliderOptions::width, "Makes it a box.");
        field("height", &ColliderOptions::height, "Likewise.");
        field("offset_x", &ColliderOptions::offset_x, "From its actor to its centre; 0.");
        field("offset_y", &ColliderOptions::offset_y, "Likewise.");
        field("kind", &ColliderOptions::kind, "\"trigger\" by default.");
        field("layer", &ColliderOptions::layer, "Any name; \"default\".");
        field("meets", &ColliderOptions::meets,
              "The layers that it meets, if they meet its own; all by default.");
        field("on_enter", &ColliderOptions::on_enter,
              "Gets its actor, the other and the contact, when one begins.");
        field("on_stay", &ColliderOptions::on_stay, "The same, in each later step that the contact lasts.");
        field("on_exit", &ColliderOptions::on_exit,
              "The same, when it has ended. The other may be disposed.");
    }
};

struct SearchOptions {
    std::optional<LayerChoice> layers;
    std::optional<Handle<world::Actor>> ignore;
    bool triggers = true;
};

template <>
struct Record<SearchOptions> {
    static constexpr std::string_view name = "SearchOptions",
                                      doc = "Which colliders and tile maps may be found.";
    static void fields(auto&& field) {
        field("layers", &SearchOptions::layers, "All by default.");
        field("ignore", &SearchOptions::ignore, "An actor to leave out.");
        field("triggers", &SearchOptions::triggers, "False leaves them out.");
    }
};

[[nodiscard]] Handle<world::Collider> make_collider(Engine& engine, const ColliderOptions& options);
/// Returns `value`, or throws if a shape can't be that large or small.
[[nodiscard]] double shape_size(std::string_view name, double value);
[[nodiscard]] world::collision::Shape box_of(double width, double height);
[[nodiscard]] world::collision::Layers layers_of(Engine& engine, const std::optional<LayerChoice>& choice);
/// It refers to `options`.
[[nodiscard]] world::collision::Search search_of(Engine& engine, const std::optional<SearchOptions>& options);

template <world::Contact::Event event>
void declare_contact_callback(auto& api, std::string_view name, std::string_view doc) {
    using Self = Ref<world::Collider>;
    api.property(
        name, doc,
        [](Engine&, Self self) {
            const world::Collider::Callback* callback = self->callback(event);
            return callback ? std::optional(*callback) : std::nullopt;
        },
        [](Engine&, Self self, const std::optional<world::Collider::Callback>& callback) {
            self->set_callback(event, callback.value_or(nullptr));
        });
}

void declare_collider(auto& api) {
    using Self = Ref<world::Collider>;
    using Event = world::Contact::Event;
    using world::collision::Shape;
    static constexpr auto all = Class<world::Collider>::store;
    static constexpr auto set = []<class T>(Engine& e, Self self, T& field, T value) {
        if (std::exchange(field, value) != value) all(e).changed(self.handle.index);
    };

    api.module("world");
    api.acts("Collider(options) -> collider", "A new Collider, to add to an actor.",
             [](Engine& e, const ColliderOptions& options) { return make_collider(e, options); });
    api.acts("set_debug_draw(on)", "Whether the world is drawn with outlines of its colliders on top; false.",
             [](Engine& e, bool on) { all(e).outlined = on; });

    declare_component<world::Collider>(api);
    api.property(
        "radius", "Of a circle; 0 for a box. Setting it makes it a circle.",
        [](Engine&, Self self) { return Number{self->shape.radius}; },
        [](Engine& e, Self self, double radius) {
            set(e, self, self->shape, Shape{{}, shape_size("radius", radius)});
        });
    api.property(
        "width", "Setting it makes it a box.",
        [](Engine&, Self self) { return Number{2 * self->shape.extent().x}; },
        [](Engine& e, Self self, double width) {
            set(e, self, self->shape, box_of(width, 2 * self->shape.extent().y));
        });
    api.property(
        "height", "Likewise.", [](Engine&, Self self) { return Number{2 * self->shape.extent().y}; },
        [](Engine& e, Self self, double height) {
            set(e, self, self->shape, box_of(2 * self->shape.extent().x, height));
        });
    api.property(
        "offset_x", "From its actor to its centre, in the world.",
        [](Engine&, Self self) { return Number{self->offset.x}; },
        [](Engine& e, Self self, double x) {
            set(e, self, self->offset.x, world::within_reach("offset_x", x));
        });
    api.property(
        "offset_y", "Likewise.", [](Engine&, Self self) { return Number{self->offset.y}; },
        [](Engine& e, Self self, double y) {
            set(e, self, self->offset.y, world::within_reach("offset_y", y));
        });
    api.property(
        "kind", "What it stops, and what stops it.", [](Engine&, Self self) { return self->kind; },
        [](Engine& e, Self self, world::Collider::Kind kind) { set(e, self, self->kind, kind); });
    api.property(
        "layer", "Any name.", [](Engine& e, Self self) { return all(e).layers.name(self->layer); },
        [](Engine& e, Self self, std::string_view name) {
            set(e, self, self->layer, all(e).layers.add(name));
        });
    api.property(
        "meets", "The layers that it meets, if they meet its own; nil for all. It reads as a new list.",
        [](Engine& e, Self self) {
            return self->meets == world::collision::all_layers
                       ? std::nullopt
                       : std::optional(all(e).layers.names(self->meets));
        },
        [](Engine& e, Self self, const std::optional<LayerChoice>& layers) {
            set(e, self, self->meets, layers_of(e, layers));
        });
    declare_contact_callback<Event::Enter>(api, "on_enter",
                                           "Gets its actor, the other and the contact, when one begins.");
    declare_contact_callback<Event::Stay>(api, "on_stay",
                                          "The same, in each later step that the contact lasts.");
    declare_contact_callback<Event::Exit>(api, "on_exit",
                                          "The same, when it has ended. The other may be disposed.");
    api.property("crushed", "Whether this solid ended the latest step inside a wall, with no way out.",
                 [](Engine&, Self self) { return self->crushed; });
    api.reads("touching(self, options) -> actors",
              "A new list of those that it is in contact with now, the oldest first.",
              [](Engine& e, Self self, const std::optional<SearchOptions>& options) {
                  return all(e).finder.touching(*self, search_of(e, options));
              });
}

void declare_searches(auto& api) {
    using Options = std::optional<SearchOptions>;
    static constexpr auto overlapping = [](Engine& e, const world::collision::Shape& shape, double x,
                                           double y, const Options& options) {
        return e.stage().colliders->finder.overlapping(shape, reachable(x, y), search_of(e, options));
    };

    api.module("world");
    api.reads("raycast(x1, y1, x2, y2, options) -> hit",
              "The first collider or tile that a line goes into from outside, or nil.",
              [](Engine& e, double x1, double y1, double x2, double y2, const Options& options) {
                  return e.stage().colliders->finder.cast_ray(reachable(x1, y1), reachable(x2, y2),
                                                              search_of(e, options));
              });
    api.reads("overlap_point(x, y, options) -> actors",
              "A new list of those whose collider or tiles cover a point, the oldest first.",
              [](Engine& e, double x, double y, const Options& options) {
                  return overlapping(e, {}, x, y, options);
              });
    api.reads("overlap_circle(x, y, radius, options) -> actors", "The same for any part of a circle.",
              [](Engine& e, double x, double y, double radius, const Options& options) {
                  return overlapping(e, {{}, world::within_reach("radius", not_negative("radius", radius))},
                                     x, y, options);
              });
    api.reads("overlap_box(x, y, width, height, options) -> actors",
              "The same for a box, whose centre is at `x`, `y`.",
              [](Engine& e, double x, double y, double width, double height, const Options& options) {
                  const Point size{world::within_reach("width", not_negative("width", width)),
                                   world::within_reach("height", not_negative("height", height))};
                  return overlapping(e, {size * 0.5}, x, y, options);
              });
}

} // namespace molt::api
