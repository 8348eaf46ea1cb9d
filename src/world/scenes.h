#pragma once

#include "core/hash.h"
#include "core/scoped.h"
#include "world/actors/system.h"

#include <optional>

namespace molt::world {

/// What a game says of a scene. Any of it may be empty.
struct SceneCode {
    std::function<void(Value data)> init;
    std::function<void()> enter;
    std::function<void(double dt)> update;
    std::function<void(double alpha)> draw;
    std::function<void()> leave;
    std::vector<std::string> images; ///< Loaded before it starts, and kept until it ends.
};

/// One visit to a scene.
struct Scene {
    enum class State : std::uint8_t { Loading, Current, Ended, Failed };

    SceneId id = no_scene;
    std::string name; ///< Empty for the one that a game starts in.
    State state = State::Loading;
    bool started = false, leaving = false;
    std::uint32_t failures = 0; ///< Of its images, so far.
    std::string problem;        ///< The latest.
    int holds = 0;              ///< By scripts.
};

/// The current scene, and the next while it is being prepared.
class Scenes {
public:
    explicit Scenes(Stage& stage);
    ~Scenes();

    /// By name. A scene that is running takes up a new definition at once.
    StringMap<std::shared_ptr<const SceneCode>> definitions;

    /// Runs the scene's `init`, and has it start once its images are there. It takes the place of any that
    /// was being prepared. If `init` throws, all is as it was. While a scene is ending, this does nothing,
    /// and gives the scene that comes next.
    Handle<Scene> go_to(std::string_view name, Value data);
    /// Between steps: starts the next scene if it is ready, or gives it up if it has failed.
    void swap_if_ready();
    void update(double dt);
    void draw(double alpha);

    [[nodiscard]] SceneId current() const { return current_id_; }
    [[nodiscard]] Handle<Scene> current_handle() const { return current_; }
    /// The scene that new things belong to: the current one, unless the code of the next is running.
    [[nodiscard]] SceneId owner() const {
        return running_ != no_scene && exists(running_) ? running_ : current_id_;
    }
    /// Whether its things take part in the game. Persistent ones always do.
    [[nodiscard]] bool is_running(SceneId scene) const { return scene == no_scene || scene == current_id_; }
    /// Whether it is the current one, or is being prepared.
    [[nodiscard]] bool exists(SceneId scene) const { return scene == no_scene || live(scene); }

    /// For a search of the world, which sees only what is active. Throws in the `init` of a scene.
    void refuse_while_preparing() const;

    /// Whose code is running: a scene's, or with `no_scene` the game's own.
    [[nodiscard]] SceneId running() const { return running_; }
    class Running : Scoped<SceneId> {
    public:
        Running(Scenes& scenes, SceneId scene) : Scoped(scenes.running_, scene) {}
    };

    /// Stands for the current scene's requests from now on, for `images_ready`.
    [[nodiscard]] std::int64_t watch_images() const;
    /// Throws if one has failed, or the scene has ended.
    [[nodiscard]] bool images_ready(std::int64_t watch) const;
    void note_failure(SceneId scene, const std::string& problem);

    [[nodiscard]] Scene* find(Handle<Scene> handle) const { return pool_.find(handle); }
    /// Forgets it, if it is over and no script holds it.
    void release(Handle<Scene> handle);

private:
    class Preloads;

    [[nodiscard]] Scene* live(SceneId scene) const;
    [[nodiscard]] std::shared_ptr<const SceneCode> code_of(Handle<Scene> scene) const;
    void swap();
    Handle<Scene> add(std::string_view name);
    /// Disposes all that it owns. Throws what its components raise, and ends it even so.
    void end(Handle<Scene> handle, Scene::State state);

    Stage& stage_;
    Pool<Scene> pool_;
    std::vector<Handle<Scene>> live_;
    std::unique_ptr<Preloads> preloads_;
    Handle<Scene> current_, next_;
    SceneId current_id_ = no_scene, running_ = no_scene, last_id_ = no_scene;
    bool preparing_ = false, ending_ = false;
};

} // namespace molt::world
