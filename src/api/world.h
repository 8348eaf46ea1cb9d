#pragma once

// The actors and scenes of molt.world.

#include "api/renderables.h"
#include "api/spaces.h"
#include "api/transforms.h"

namespace molt::api {

template <>
struct Enum<world::Scene::State> {
    static constexpr std::string_view name = "SceneState", doc = "How far a visit to a scene has got.";
    static constexpr std::array<std::string_view, 4> values{"loading", "current", "ended", "failed"};
};

template <>
struct Class<world::Scene> {
    static constexpr std::string_view name = "Scene", doc = "One visit to a scene.";
    static world::Scene* find(Engine& engine, Handle<world::Scene> handle) {
        return engine.stage().scenes.find(handle);
    }
    static void released(Engine& engine, Handle<world::Scene> handle) {
        engine.stage().scenes.release(handle);
    }
};

template <>
struct Record<world::SceneCode> {
    static constexpr std::string_view name = "SceneDefinition",
                                      doc = "What a scene does. All of it is optional.";
    static void fields(auto&& field) {
        field("init", &world::SceneCode::init, "Makes its actors, at `go_to`, from the data given there.");
        field("enter", &world::SceneCode::enter,
              "Runs once it has become the current scene, before any update.");
        field("update", &world::SceneCode::update,
              "Gets `dt` in each step, after the game's update and tasks.");
        field("draw", &world::SceneCode::draw,
              "Gets `alpha`, and draws in screen space after the game's `draw`.");
        field("leave", &world::SceneCode::leave, "Runs just before the next scene takes its place.");
        field("images", &world::SceneCode::images, "Files to load before it starts, and keep until it ends.");
    }
};

struct ActorOptions {
    std::string_view name;
    std::optional<Ref<world::Actor>> parent;
    bool enabled = true;
    std::optional<PointSpace> space;
    std::optional<bool> persistent;
};

template <>
struct Record<ActorOptions> {
    static constexpr std::string_view name = "ActorOptions", doc = "How an actor starts.";
    static void fields(auto&& field) {
        field("name", &ActorOptions::name, "For `world.find`.");
        field("parent", &ActorOptions::parent, "It has its parent's space and scene.");
        field("enabled", &ActorOptions::enabled, "True by default.");
        field("space", &ActorOptions::space,
              "\"screen\" is for the HUD: over the world, and without the camera.");
        field("persistent", &ActorOptions::persistent, "Makes it outlast every scene.");
    }
};

[[nodiscard]] Handle<world::Actor> make_actor(Engine& engine, const ActorOptions& options);
void set_persistent(Engine& engine, world::Index actor, bool persistent);
void define_scene(Engine& engine, const std::string& name, world::SceneCode code);
/// Throws if it never will.
[[nodiscard]] bool has_started(const world::Scene& scene);

void declare_actor(auto& api) {
    using Self = Ref<world::Actor>;
    static constexpr auto all = [](Engine& e) -> world::Actors& { return e.stage().actors; };

    api.template methods_of<world::Actor>();
    api.template provided<AnyComponent(Self, AnyComponent)>(
        Effect::Acts, "add(self, component) -> component",
        "Adds a new component. An actor has at most one of each kind, and must have those that it needs.");
    api.template provided<std::optional<AnyComponent>(Self, ComponentKind)>(
        Effect::Reads, "get(self, kind) -> component",
        "Its component of a kind, such as `world.Transform`, or nil.");
    api.template provided<AnyComponent(Self, ComponentKind)>(
        Effect::Reads, "require(self, kind) -> component", "The same, and an error if it has none.");
    api.template provided<bool(Self, Any)>(
        Effect::Acts, "remove(self, kind) -> removed",
        "Frees its component of that kind, or that very component. One that another needs can't be removed.");
    api.acts("dispose(self)", "Frees it with its components and children. Doing so again does nothing.",
             [](Engine& e, Handle<world::Actor> self) {
                 if (all(e).find(self)) all(e).dispose(self.index);
             });
    api.reads("children(self) -> actors", "A new list of them, in the order that they joined it.",
              [](Engine& e, Self self) {
                  std::vector<Handle<world::Actor>> children;
                  for (world::Index child = self->first_child; child != world::none;
                       child = all(e)[child].next)
                      children.push_back(all(e).handle(child));
                  return children;
              });
    api.property("disposed", "Whether it has been freed. Only this and `dispose` then work.",
                 [](Engine& e, Handle<world::Actor> self) { return !all(e).find(self); });
    api.property(
        "enabled", "False stops its updates, contacts and drawing, and those of its children.",
        [](Engine&, Self self) { return self->enabled; },
        [](Engine& e, Self self, bool enabled) { all(e).set_enabled(self.handle.index, enabled); });
    api.property(
        "parent", "Nil for none. Its Transform's values stay as they are when this changes.",
        [](Engine& e, Self self) {
            return self->parent == world::none ? std::nullopt : std::optional(all(e).handle(self->parent));
        },
        [](Engine& e, Self self, std::optional<Self> parent) {
            all(e).set_parent(self.handle.index, parent ? parent->handle.index : world::none);
        });
    api.property(
        "name", "For `world.find`; \"\" for none.",
        [](Engine& e, Self self) { return all(e).name(self.handle.index); },
        [](Engine& e, Self self, std::string_view name) { all(e).set_name(self.handle.index, name); });
    api.property(
        "space", "\"screen\" is for the HUD. A child has its parent's.",
        [](Engine&, Self self) { return self->on_screen ? PointSpace::Screen : PointSpace::World; },
        [](Engine& e, Self self, PointSpace space) {
            all(e).set_on_screen(self.handle.index, space == PointSpace::Screen);
        });
    api.property(
        "persistent", "Whether it outlasts every scene. A child has its parent's.",
        [](Engine&, Self self) { return self->scene == world::no_scene; },
        [](Engine& e, Self self, bool persistent) { set_persistent(e, self.handle.index, persistent); });
}

void declare_scenes(auto& api) {
    using Self = Ref<world::Scene>;
    api.module("world");
    api.declares("scene(name, options)", "Defines a scene for `go_to`.",
                 [](Engine& e, const std::string& name, const world::SceneCode& code) {
                     define_scene(e, name, code);
                 });
    api.acts("go_to(name, data) -> scene",
             "Runs a scene's `init` with `data`, and swaps to it once its images are there. If either fails, "
             "the current scene stays.",
             [](Engine& e, std::string_view name, Value data) { return e.stage().scenes.go_to(name, data); });
    api.reads("current_scene() -> scene", "The scene that is running.",
              [](Engine& e) { return e.stage().scenes.current_handle(); });
    api.waits(
        "when_ready()",
        "Suspends the running task until the current scene's images have loaded. It raises ASSET_LOAD_FAILED "
        "if one fails, and GAME_DISPOSED if the scene ends first.",
        [](Engine& e) { return e.stage().scenes.watch_images(); },
        [](Engine& e, std::int64_t watch) { return e.stage().scenes.images_ready(watch); });

    api.template methods_of<world::Scene>();
    api.property("name", "\"\" for the one that a game starts in.",
                 [](Engine&, Self self) { return std::string_view(self->name); });
    api.property("state", "How far it has got.", [](Engine&, Self self) { return self->state; });
    api.waits(
        "wait(self) -> self",
        "Suspends the running task until it has started. It raises ASSET_LOAD_FAILED if an image fails, "
        "and GAME_DISPOSED if a later `go_to` takes its place.",
        [](Engine&, Self self) { return has_started(*self); });
}

void declare_world(auto& api) {
    api.module("world", "A retained 2D world of actors and scenes, which the engine steps and draws.");
    api.acts("actor(options) -> actor", "A new actor with no components, in the current scene.",
             [](Engine& e, const std::optional<ActorOptions>& options) {
                 return make_actor(e, options.value_or(ActorOptions()));
             });
    api.template provided<Any(std::string_view, Value)>(
        Effect::Declares, "component(name, defaults) -> kind",
        "Defines a kind of component, which is called to make one. `needs` lists the kinds that it depends "
        "on, "
        "and it may have the methods `init`, `update(dt)`, `draw` and `removed`.");
    api.template provided<std::vector<Handle<world::Actor>>(std::optional<ComponentKind>)>(
        Effect::Reads, "actors(kind) -> actors",
        "A new list of the scene's actors, the oldest first; or of those with a component of that kind.");
    api.reads("find(name) -> actor", "The scene's oldest actor with that name, or nil.",
              [](Engine& e, std::string_view name) {
                  const Handle<world::Actor> found = e.stage().actors.named(e.stage().scenes.owner(), name);
                  return found ? std::optional(found) : std::nullopt;
              });
    api.acts("draw()",
             "Draws the world now, through the current transform, and not under the rest of this frame.",
             [](Engine& e) { e.stage().draw(canvas(e)); });
    api.acts("set_paused(on)",
             "Stops or restarts the world's time: components, timers, tweens, physics, animations, particles "
             "and the camera. The game's and the scene's update, tasks and sound go on. A new scene ends it.",
             [](Engine& e, bool on) { e.stage().paused = on; });
    api.reads("paused() -> on", "Whether `set_paused` has stopped the world.",
              [](Engine& e) { return e.stage().paused; });
    declare_actor(api);
    declare_scenes(api);
    declare_transform(api);
    declare_motion(api);
    declare_renderable(api);
}

} // namespace molt::api
