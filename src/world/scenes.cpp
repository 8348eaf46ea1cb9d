#include "world/scenes.h"

#include "core/log.h"
#include "core/suggest.h"
#include "world/actors/pictures.h"
#include "world/stage.h"

#include <map>

namespace molt::world {

/// The images that scenes name. A request's handle is its place in the list, and its scene.
class Scenes::Preloads final : public Pictures::User {
public:
    std::map<SceneId, std::vector<Pictures::Request>> requests;

    [[nodiscard]] Pictures::Request* request_of(Handle<void> handle) override {
        const auto found = requests.find(handle.generation);
        return found == requests.end() ? nullptr : &found->second[handle.index];
    }
    [[nodiscard]] SceneId scene_of(Handle<void> handle) const override { return handle.generation; }
};

Scenes::Scenes(Stage& stage) : stage_(stage), preloads_(std::make_unique<Preloads>()) {
    current_ = add("");
    current_id_ = last_id_;
    find(current_)->state = Scene::State::Current;
    find(current_)->started = true;
}

Scenes::~Scenes() = default;

Handle<Scene> Scenes::add(std::string_view name) {
    return live_.emplace_back(pool_.add({++last_id_, std::string(name)}));
}

Scene* Scenes::live(SceneId scene) const {
    const auto found =
        std::ranges::find(live_, scene, [&](Handle<Scene> handle) { return find(handle)->id; });
    return found == live_.end() ? nullptr : find(*found);
}

std::shared_ptr<const SceneCode> Scenes::code_of(Handle<Scene> scene) const {
    const auto found = definitions.find(find(scene)->name);
    return found == definitions.end() ? nullptr : found->second;
}

Handle<Scene> Scenes::go_to(std::string_view name, Value data) {
    if (ending_) return next_ ? next_ : current_;
    if (preparing_) fail("a scene can't be left in its init; do it in its enter");
    if (!definitions.contains(name)) {
        std::vector<std::string_view> names;
        for (const auto& [known, code] : definitions) names.emplace_back(known);
        std::ranges::sort(names);
        fail("there is no scene \"{}\"{}", name,
             names.empty() ? "; define one with world.scene" : suggestion(name, names));
    }
    const Scoped preparing(preparing_, true);
    const Handle<Scene> made = add(name);
    const SceneId id = last_id_;
    const std::shared_ptr<const SceneCode> code = code_of(made);
    try {
        std::vector<Pictures::Request>& requests = preloads_->requests[id];
        requests.resize(code->images.size());
        for (std::uint32_t i = 0; i < requests.size(); ++i)
            stage_.pictures->want(requests[i], {code->images[i]}, Pictures::Waiter{preloads_.get(), {i, id}});
        const Running running(*this, id);
        if (code->init) code->init(data);
    } catch (...) {
        end(made, Scene::State::Failed);
        throw;
    }
    // Only now, so that the loads which the two share go on.
    if (const Handle<Scene> replaced = std::exchange(next_, made)) end(replaced, Scene::State::Ended);
    return made;
}

void Scenes::end(Handle<Scene> handle, Scene::State state) {
    const SceneId id = find(handle)->id;
    const Scoped ending(ending_, true);
    const Finally forgetting([&] {
        for (Pictures::Request& request : preloads_->requests[id]) stage_.pictures->clear(request);
        preloads_->requests.erase(id);
        std::erase(live_, handle);
        for (const auto& system : stage_.systems()) system->scene_ended(id);
        find(handle)->state = state;
        release(handle);
    });
    stage_.actors.dispose_scene(id);
}

void Scenes::release(Handle<Scene> handle) {
    if (find(handle)->holds == 0 && std::ranges::find(live_, handle) == live_.end()) pool_.remove(handle);
}

void Scenes::swap_if_ready() {
    if (!next_) return;
    Scene& next = *find(next_);
    const Pictures::Progress progress = stage_.pictures->progress([&](SceneId of) { return of == next.id; });
    if (!progress.problem.empty()) {
        next.problem = progress.problem;
        stage_.log.error(
            fmt("scene \"{}\" can't start without its images, so the current one stays", next.name));
        end(std::exchange(next_, {}), Scene::State::Failed);
        return;
    }
    if (progress.loading) return;
    swap();
    const Running running(*this, current_id_);
    if (const auto code = code_of(current_); code && code->enter) code->enter();
}

void Scenes::swap() {
    const Scoped ending(ending_, true);
    Scene& next = *find(next_);
    const std::shared_ptr<const SceneCode> code = code_of(current_);
    if (code && code->leave && !std::exchange(find(current_)->leaving, true)) {
        const Running running(*this, current_id_);
        code->leave();
    }
    const Finally starting([&] {
        current_ = std::exchange(next_, {});
        current_id_ = next.id;
        next.state = Scene::State::Current;
        next.started = true;
        stage_.actors.activate(next.id);
        stage_.paused = false;
        for (const auto& system : stage_.systems()) system->scene_started(next.id);
    });
    end(current_, Scene::State::Ended);
}

void Scenes::refuse_while_preparing() const {
    if (preparing_ && owner() != current_id_)
        fail("a scene can't be searched in its init, while its actors lie dormant; do it in its enter");
}

void Scenes::update(double dt) {
    if (const auto code = code_of(current_); code && code->update) code->update(dt);
}

void Scenes::draw(double alpha) {
    const Running running(*this, current_id_);
    if (const auto code = code_of(current_); code && code->draw) code->draw(alpha);
}

void Scenes::note_failure(SceneId scene, const std::string& problem) {
    Scene& whose = *live(scene == no_scene ? current_id_ : scene);
    ++whose.failures;
    whose.problem = problem;
}

std::int64_t Scenes::watch_images() const {
    return static_cast<std::int64_t>(std::uint64_t{current_id_} << 32 | find(current_)->failures);
}

bool Scenes::images_ready(std::int64_t watch) const {
    if (static_cast<SceneId>(watch >> 32) != current_id_)
        fail("GAME_DISPOSED: the scene ended while its images were loading");
    // Even if the game has since replaced the request that failed.
    if (watch != watch_images()) fail("{}", find(current_)->problem);
    const Pictures::Progress progress = stage_.pictures->progress([&](SceneId of) { return is_running(of); });
    if (!progress.problem.empty()) fail("{}", progress.problem);
    return !progress.loading;
}

} // namespace molt::world
