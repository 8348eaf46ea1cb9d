// How an engine takes in saved files.

#include "draw/passes/services.h"
#include "runtime/engine_parts.h"
#include "runtime/journal/words.h"
#include "world/actors/pictures.h"
#include "world/space.h"
#include "world/stage.h"

namespace molt {

void Engine::report_resource(const std::string& topic, std::string_view problem) {
    overlay_.clear(topic);
    if (problem.empty()) return;
    if (open_device()) open_device()->check_alive();
    log_.error(fmt("{}\nThe last good version stays in use.", problem));
    overlay_.notify(topic, Overlay::Tone::Error, std::string(problem));
}

bool Engine::reload_resource(const std::string& path, std::vector<std::string>& applied) {
    try {
        const bool retried = stage_->pictures->file_saved(path);
        const bool image = images_.reload(path), font = fonts_.reload(path),
                   texture = gpu_->textures.reload(path);
        const bool model = space_->reload(path, [&](const std::string& file) { report_resource(file, ""); });
        const bool sound = audio().reload(path);
        if (retried || image || font || texture || model || sound) applied.push_back(path);
        report_resource(path, "");
        return true;
    } catch (const Error& error) {
        report_resource(path, error.what());
        return false;
    }
}

void Engine::take_saves() {
    std::vector<std::string> paths = files_.changes();
    if (paths.empty()) return;
    if (!initialised_ && options_.restartable) { // nothing has been played yet, so there is nothing to keep
        start();
        return;
    }
    for (const std::string& path : paths) files_.remember(path);
    const bool taken = apply_saves(paths);
    parts_->travel.note(taken ? TimeTravel::Cause::Taken : TimeTravel::Cause::Refused, std::move(paths));
}

bool Engine::apply_saves(std::vector<std::string> paths) {
    const Profiler::Zone zone(profiler(), "reload");
    for (const std::string& path : paths) journal().comment(fmt("{} was edited here", quoted_word(path)));
    std::vector<std::string> applied;
    const std::size_t broken =
        std::erase_if(paths, [&](const std::string& path) { return !reload_resource(path, applied); });
    gpu_->shaders.reload(paths);
    if (paths.empty()) return false;

    Reload result;
    if (!attempt([&] { result = game_->reload(paths); })) return false;
    const std::string topic = "/reload"; // no path starts so
    overlay_.clear(topic);
    if (result.error) {
        log_.error(result.error->report() + "\nThe last good version keeps running.");
        result.error->traceback.clear();
        overlay_.notify(topic, Overlay::Tone::Error, result.error->report());
    }
    if (!result.applied.empty()) {
        configure(result.settings);
        overlay_.error.reset();
    }
    applied.insert(applied.end(), result.applied.begin(), result.applied.end());
    std::ranges::sort(applied);
    applied.erase(std::ranges::unique(applied).begin(), applied.end());
    for (const std::string& path : applied) {
        log_.info("reloaded " + path);
        if (!paused()) attempt([&] { game_->reloaded(path); });
    }
    return !result.error && broken == 0;
}

void Engine::restart_stale_code() {
    attempt([&] { game_->restart_stale_code(); });
}

} // namespace molt
