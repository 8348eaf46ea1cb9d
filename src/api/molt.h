#pragma once

#include "core/api.h"
#include "core/install.h"
#include "runtime/engine.h"

namespace molt::api {

struct CacheStats {
    int entries = 0;
};

struct ImageStats {
    std::size_t entries = 0, references = 0, pending = 0;
    std::int64_t loads = 0;
};

struct WorldStats {
    std::size_t actors = 0, bytes = 0;
    double step_time = 0, draw_time = 0;
};

struct GpuStats {
    int shaders = 0, pipelines = 0, buffers = 0, textures = 0, readbacks = 0;
    std::int64_t buffer_uploads = 0;
};

struct LuaStats {
    std::size_t bytes = 0;
    double gc_time = 0;
};

struct Stats : FrameStats {
    ImageStats images;
    CacheStats fonts;
    GpuStats gpu;
    WorldStats world;
    LuaStats lua;
};

[[nodiscard]] Stats stats(Engine& engine);

template <>
struct Record<GpuStats> {
    static constexpr std::string_view name = "GpuStats",
                                      doc = "What is on the GPU, the engine's own included.";
    static void fields(auto&& field) {
        field("shaders", &GpuStats::shaders, "Compiled shader modules.");
        field("pipelines", &GpuStats::pipelines,
              "One for each shader with each state that it has been used with.");
        field("buffers", &GpuStats::buffers, "Buffers.");
        field("textures", &GpuStats::textures, "Textures.");
        field("readbacks", &GpuStats::readbacks, "Those under way.");
        field("buffer_uploads", &GpuStats::buffer_uploads,
              "How often the game has given a buffer new data, in all.");
    }
};

template <>
struct Record<CacheStats> {
    static constexpr std::string_view name = "CacheStats", doc = "The resources of one kind.";
    static void fields(auto&& field) { field("entries", &CacheStats::entries, "How many are in memory."); }
};

template <>
struct Record<ImageStats> {
    static constexpr std::string_view name = "ImageStats", doc = "The images, and their loads.";
    static void fields(auto&& field) {
        field("entries", &ImageStats::entries, "How many are in memory, or on their way.");
        field("references", &ImageStats::references,
              "Held by Renderables, and by the other components and scenes that name images.");
        field("pending", &ImageStats::pending,
              "Background loads under way. Requests for one file share one.");
        field("loads", &ImageStats::loads, "The loads of files that have been started, in all.");
    }
};

template <>
struct Record<WorldStats> {
    static constexpr std::string_view name = "WorldStats", doc = "What `molt.world` holds, and what it cost.";
    static void fields(auto&& field) {
        field("actors", &WorldStats::actors, "In all scenes.");
        field("bytes", &WorldStats::bytes,
              "The engine's memory for actors and components, spare room included.");
        field("step_time", &WorldStats::step_time, "The part of `script_time` that its latest step took.");
        field("draw_time", &WorldStats::draw_time, "The part of `script_time` that drawing it took.");
    }
};

template <>
struct Record<LuaStats> {
    static constexpr std::string_view name = "LuaStats", doc = "Lua's memory, and its garbage collector.";
    static void fields(auto&& field) {
        field("bytes", &LuaStats::bytes, "In use now, garbage included.");
        field("gc_time", &LuaStats::gc_time, "Spent in collecting garbage, finalizers included.");
    }
};

template <>
struct Record<Stats> {
    static constexpr std::string_view name = "Stats",
                                      doc = "What the last frame cost. Times are in seconds of real time.";

    static void fields(auto&& field) {
        field("draw_calls", &Stats::draw_calls, "The GPU draw calls that the game's drawing became.");
        field("quads", &Stats::quads, "The quads drawn: one for each sprite, glyph, rectangle or circle.");
        field("script_time", &Stats::script_time, "Spent in updates, tasks and `draw`.");
        field("submit_time", &Stats::submit_time, "Spent in handing the frame to the GPU.");
        field("driver_time", &Stats::driver_time,
              "The part of `submit_time` that WebGPU and the driver took to check and queue the frame.");
        field("gpu_wait_time", &Stats::gpu_wait_time,
              "Spent in waiting for the GPU to finish the frame before.");
        field("images", &Stats::images, "Images, regions and targets.");
        field("fonts", &Stats::fonts, "The game's own fonts.");
        field("gpu", &Stats::gpu, "GPU objects.");
        field("world", &Stats::world, "Actors.");
        field("lua", &Stats::lua, "Scripts.");
    }
};

void declare_molt(auto& api) {
    api.module("", "The engine: time, tasks and ending the game.");

    api.constant("version", "Molt's version, such as \"0.1.0\".", [](Engine&) { return version(); });
    api.constant("args", "What came after `--` on the command line.",
                 [](Engine& e) { return e.options().args; });

    api.reads("frame() -> frame", "The number of the latest update: 1 in the first, and 0 before it.",
              [](Engine& e) { return e.now().frame; });
    api.reads("time() -> seconds", "Game time: the updates so far, each as long as its `dt`.",
              [](Engine& e) { return e.now().seconds; });
    api.reads("stats() -> stats",
              "Figures for tuning. They differ from run to run, so keep them out of the game's rules.",
              [](Engine& e) { return stats(e); });
    api.acts("quit(code)", "Ends the game after this frame, with an exit code from 0 (the default) to 255.",
             [](Engine& e, std::optional<int> code) {
                 if (code && (*code < 0 || *code > 255)) fail("code must be from 0 to 255, not {}", *code);
                 e.quit(code.value_or(0));
             });

    api.template provided<Any(std::string_view, Callback)>(
        Effect::Declares, "once(key, fn) -> result",
        "Runs `fn` the first time that `key` is seen, and returns its result from then on, through every "
        "reload.");
    api.template provided<void(std::string_view, Callback)>(
        Effect::Declares, "task(name, fn)",
        "Starts `fn` as a task, unless one of that name is running. Tasks run after `update`, in the order "
        "started.");
    api.template provided<void()>(Effect::Acts, "next_frame()",
                                  "Suspends the running task until the next update.");
    api.template provided<void(double)>(
        Effect::Acts, "wait(seconds)",
        "Suspends the running task for that much game time, and at least until the next update.");
    api.template provided<void(std::string_view)>(
        Effect::Acts, "restart_task(name)", "Starts a task again from its beginning, on the newest code.");
    api.template provided<void(std::string_view)>(Effect::Acts, "stop_task(name)",
                                                  "Ends a task, if it is running.");
}

} // namespace molt::api
