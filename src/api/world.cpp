#include "api/world.h"

namespace molt::api {

Handle<world::Actor> make_actor(Engine& engine, const ActorOptions& options) {
    world::Actors& actors = engine.stage().actors;
    const Handle<world::Actor> made = actors.make(engine.stage().scenes.owner());
    try {
        if (options.parent) actors.set_parent(made.index, options.parent->handle.index);
        if (options.space) actors.set_on_screen(made.index, options.space == PointSpace::Screen);
        if (options.persistent) set_persistent(engine, made.index, *options.persistent);
    } catch (const Error&) {
        actors.dispose(made.index);
        throw;
    }
    actors.set_enabled(made.index, options.enabled);
    if (!options.name.empty()) actors.set_name(made.index, options.name);
    return made;
}

void set_persistent(Engine& engine, world::Index actor, bool persistent) {
    world::Stage& stage = engine.stage();
    if (persistent != (stage.actors[actor].scene == world::no_scene))
        stage.actors.set_scene(actor, persistent ? world::no_scene : stage.scenes.owner());
}

void define_scene(Engine& engine, const std::string& name, world::SceneCode code) {
    if (name.empty()) fail("a scene's name can't be empty");
    for (std::string& path : code.images) path = source_of(path).path;
    auto& all = engine.stage().scenes.definitions;
    const auto forget = [&all, name] { all.erase(name); };
    (void)engine.top_level().repeats("scene " + name, 1, forget);
    if (const auto known = all.find(name); known == all.end())
        engine.top_level().on_undo(forget);
    else
        engine.top_level().on_undo([&all, name, before = known->second] { all[name] = before; });
    all[name] = std::make_shared<world::SceneCode>(std::move(code));
}

bool has_started(const world::Scene& scene) {
    if (scene.state == world::Scene::State::Failed) fail("{}", scene.problem);
    if (scene.state == world::Scene::State::Ended && !scene.started)
        fail("GAME_DISPOSED: scene \"{}\" was given up for another", scene.name);
    return scene.started;
}

} // namespace molt::api
