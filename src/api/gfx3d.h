#pragma once

// The nodes of molt.gfx3d, and drawing them.

#include "api/algebra.h"
#include "api/gfx3d_assets.h"

namespace molt::api {

// In gfx3d_nodes.cpp:

[[nodiscard]] Handle<Node> make_node(Engine& engine, const NodeOptions& options);
void set_parent(Node& node, const std::optional<Ref<Node>>& parent);
void set_light(Node& node, const std::optional<three::PointLight>& light);
void set_effect(Engine& engine, Node& node, const std::optional<Ref<LoadedShader>>& shader, Value bind);
void dispose(Engine& engine, Node& node);
void look_at(Node& node, glm::vec3 target, glm::vec3 up);
[[nodiscard]] Handle<Node> find_below(const Node& root, std::string_view name);
[[nodiscard]] std::vector<Handle<Node>> children_of(const Node& node);
/// Throws unless the node was made with a model.
[[nodiscard]] Rig& rig_of(const Node& node);
void play(Node& node, const Which& which, const PlayOptions& options);
[[nodiscard]] std::optional<std::string_view> animation_of(const Node& node);
/// Calls `visit` with that target's weight in the part, or in each part of the model. Throws if none has it.
void each_morph(const Node& node, const Which& which, FunctionRef<void(float&)> visit);

// In gfx3d_views.cpp:

[[nodiscard]] three::Camera camera_of(Engine& engine, const CameraOptions& options);
void draw_tree(Engine& engine, const Node& root, const SceneOptions& options);
/// Where it starts, and its direction.
[[nodiscard]] std::tuple<glm::vec3, glm::vec3> ray(const three::Camera& camera, Vec2 at);

template <class T>
[[nodiscard]] Held<T> hold(const std::optional<Ref<T>>& given) {
    return given ? Held(given->handle, **given) : Held<T>();
}

template <class T>
[[nodiscard]] std::optional<Ref<T>> ref_to(const Held<T>& held) {
    return held ? std::optional(Ref<T>{held.handle(), &*held}) : std::nullopt;
}

void declare_node_properties(auto& api) {
    using Self = Ref<Node>;
    api.property(
        "name", "For `find`.", [](Engine&, Self self) { return std::string_view(self->name); },
        [](Engine&, Self self, std::string_view name) { self->name = name; });
    api.property(
        "parent", "Nil for a root. A node keeps its position, rotation and scale when this changes.",
        [](Engine&, Self self) {
            return self->parent ? std::optional(Self{self->parent->handle, self->parent}) : std::nullopt;
        },
        [](Engine&, Self self, std::optional<Self> parent) { set_parent(*self, parent); });
    api.property(
        "position", "In its parent's space.", [](Engine&, Self self) { return self->position; },
        [](Engine&, Self self, glm::vec3 position) { self->position = position; });
    api.property(
        "rotation", "In its parent's space.", [](Engine&, Self self) { return self->rotation; },
        [](Engine&, Self self, glm::quat rotation) { self->rotation = rotation; });
    api.property(
        "scale", "Along its own axes. It may be set to one number.",
        [](Engine&, Self self) { return self->scale; },
        [](Engine&, Self self, Scale scale) { self->scale = vector_of(scale); });
    api.property(
        "mesh", "What it shows, or nil.", [](Engine&, Self self) { return ref_to(self->mesh); },
        [](Engine&, Self self, std::optional<Ref<Mesh>> mesh) { self->mesh = hold(mesh); });
    api.property(
        "material", "Of its mesh or its model. With nil, plain white or the model's own.",
        [](Engine&, Self self) { return ref_to(self->material); },
        [](Engine&, Self self, std::optional<Ref<Material>> material) { self->material = hold(material); });
    api.property(
        "color", "Multiplies the colour of its mesh or its model. Alpha lets the rest show through.",
        [](Engine&, Self self) { return self->color; },
        [](Engine&, Self self, Color color) { self->set_color(color); });
    api.property(
        "visible", "False hides it and all below it, with their lights and shadows.",
        [](Engine&, Self self) { return self->visible; },
        [](Engine&, Self self, bool visible) { self->visible = visible; });
    api.property(
        "casts_shadow", "Whether its mesh or its model does.",
        [](Engine&, Self self) { return self->casts_shadow; },
        [](Engine&, Self self, bool casts) { self->casts_shadow = casts; });
    api.property(
        "light", "A copy of its point light, or nil. Assign a whole one to change it.",
        [](Engine&, Self self) { return self->light; },
        [](Engine&, Self self, std::optional<three::PointLight> light) { set_light(*self, light); });
    api.property("world_position", "Where it is in the world.",
                 [](Engine&, Self self) { return self->world()[3]; });
    api.property("world_matrix", "From its own space to the world's.",
                 [](Engine&, Self self) { return glm::mat4(self->world()); });
}

void declare_node_methods(auto& api) {
    using Self = Ref<Node>;
    api.acts("set_position(self, x, y, z)", "Sets `position` without making a vector.",
             [](Engine&, Self self, float x, float y, float z) { self->position = {x, y, z}; });
    api.acts("set_rotation(self, pitch, yaw, roll)",
             "Sets `rotation`: it rolls about z, then pitches about x, then yaws about y.",
             [](Engine&, Self self, float pitch, float yaw, float roll) {
                 self->rotation = algebra::from_euler(pitch, yaw, roll);
             });
    api.acts("set_scale(self, x, y, z)", "Sets `scale`. `y` and `z` default to `x`.",
             [](Engine&, Self self, float x, MaybeFloat y, MaybeFloat z) {
                 self->scale = {x, y.value_or(x), z.value_or(x)};
             });
    api.acts("look_at(self, target, up)", "Turns its -z to a point of the world.",
             [](Engine&, Self self, glm::vec3 target, std::optional<glm::vec3> up) {
                 look_at(*self, target, up.value_or(algebra::world_up));
             });
    api.reads("find(self, name) -> node", "The first node below it with that name, or nil.",
              [](Engine&, Self self, std::string_view name) { return find_below(*self, name); });
    api.reads("children(self) -> nodes", "A new list of them, the oldest first.",
              [](Engine&, Self self) { return children_of(*self); });
    api.reads("bounds(self) -> min, max",
              "The corners of a box in the world round its visible meshes and those below it, or nil.",
              [](Engine& e, Self self) { return corners_of(e.space().box(*self)); });
    api.acts("set_effect(self, shader, bind)",
             "Shows it and all below it through a fragment shader, with a copy of `bind`. Nil removes that.",
             [](Engine& e, Self self, std::optional<Ref<LoadedShader>> shader, Value bind) {
                 set_effect(e, *self, shader, bind);
             });
    api.acts("dispose(self)", "Frees it and all below it. Using any of them is then an error.",
             [](Engine& e, Self self) { dispose(e, *self); });
}

void declare_node_animation(auto& api) {
    using Self = Ref<Node>;
    api.acts("play(self, animation, options)",
             "Plays an animation of its model, by name or by index from 1. One that is playing goes on.",
             [](Engine&, Self self, const Which& which, std::optional<PlayOptions> options) {
                 play(*self, which, options.value_or(PlayOptions()));
             });
    api.acts("stop(self, fade)", "Goes back to the pose of its model's file, over `fade` seconds.",
             [](Engine&, Self self, MaybeFloat fade) {
                 const float seconds = at_least_zero("fade", fade.value_or(0));
                 if (Rig& rig = rig_of(*self); rig.playing()) rig.play({}, seconds);
             });
    api.property("animation", "The name of the animation that it played last, or nil once stopped.",
                 [](Engine&, Self self) { return animation_of(*self); });
    api.property("playing", "Whether that animation has yet to end.",
                 [](Engine&, Self self) { return animation_of(*self) && self->rig->is_playing(); });
    api.property("animation_time", "How many seconds into that animation it is.",
                 [](Engine&, Self self) { return animation_of(*self) ? self->rig->playing()->time : 0.0; });
    api.acts("set_morph(self, target, weight)",
             "Sets a morph target's weight, by name or by index from 1, in a part or in all of a model.",
             [](Engine&, Self self, const Which& which, float weight) {
                 each_morph(*self, which, [&](float& each) { each = weight; });
             });
    api.reads("morph(self, target) -> weight", "A morph target's weight.",
              [](Engine&, Self self, const Which& which) {
                  float weight = 0;
                  each_morph(*self, which, [&](const float& each) { weight = each; });
                  return weight;
              });
}

void declare_gfx3d(auto& api) {
    api.module("gfx3d", "Lit 3D scenes: trees of nodes with meshes, materials, models and lights.");
    api.acts("node(options) -> node", "A new node. It lives while a script holds any node of its tree.",
             [](Engine& e, const std::optional<NodeOptions>& options) {
                 return make_node(e, options.value_or(NodeOptions()));
             });
    api.acts("draw(root, options)", "Draws a node and all below it, in order with 2D calls.",
             [](Engine& e, Ref<Node> root, const std::optional<SceneOptions>& options) {
                 draw_tree(e, *root, options.value_or(SceneOptions()));
             });
    api.reads("project(point, camera) -> x, y, depth",
              "Where a point of the world is drawn, and how far it is in front of the camera.",
              [](Engine& e, glm::vec3 point, const std::optional<CameraOptions>& camera) {
                  const glm::vec3 at = camera_of(e, camera.value_or(CameraOptions())).project(point);
                  return std::tuple(at.x, at.y, at.z);
              });
    api.reads("ray(x, y, camera) -> origin, direction",
              "The line of sight through a point of the picture, such as the mouse.",
              [](Engine& e, float x, float y, const std::optional<CameraOptions>& camera) {
                  return ray(camera_of(e, camera.value_or(CameraOptions())), {x, y});
              });
    api.reads("stats() -> stats", "Figures for tuning. Keep them out of the game's rules.",
              [](Engine& e) { return e.space().stats(); });

    api.template methods_of<Node>();
    declare_node_properties(api);
    declare_node_methods(api);
    declare_node_animation(api);
    declare_gfx3d_assets(api);
}

} // namespace molt::api
