#pragma once

// The table that a game's main file returns.

#include "core/api.h"
#include "runtime/settings.h"

#include <optional>

namespace molt::api {

template <>
struct Enum<Aspect> {
    static constexpr std::string_view name = "Aspect";
    static constexpr std::string_view doc = "How the game meets a window of another shape: centred between "
                                            "black bars, cropped, or as large as the window.";
    static constexpr std::array<std::string_view, 3> values{"fit", "fill", "adaptive"};
};

template <>
struct Enum<gpu::Filter> {
    static constexpr std::string_view name = "Filter",
                                      doc = "How images are scaled: smoothly, or with hard pixels.";
    static constexpr std::array<std::string_view, 2> values{"linear", "nearest"};
};

template <>
struct Enum<HostKind> {
    static constexpr std::string_view name = "Host", doc = "Where the game is shown.";
    static constexpr std::array<std::string_view, 3> values{"window", "headless", "terminal"};
};

template <>
struct Enum<gpu::Backend> {
    static constexpr std::string_view name = "Backend", doc = "The graphics API under WebGPU.";
    static constexpr auto values = gpu::backend_names;
};

template <>
struct Record<Settings> {
    static constexpr std::string_view name = "Game";
    static constexpr std::string_view doc =
        "What main.lua returns. All of it is optional, and it may hold fields of your own.";

    static void fields(auto&& field) {
        field("title", &Settings::title, "The window's title.");
        field("width", &Settings::width, "The width in game units; 640.");
        field("height", &Settings::height, "The height in game units; 360.");
        field("aspect", &Settings::aspect, "\"fit\" by default.");
        field("integer_scale", &Settings::integer_scale,
              "Makes a game unit a whole number of pixels, for pixel art.");
        field("filter", &Settings::filter, "\"linear\" by default.");
        field("rate", &Settings::rate, "Updates a second; 60.");
        field("id", &Settings::id,
              "Names the game's data folder; by default, the name of the game's own folder.");
        field("host", &Settings::host, "\"window\" by default. A flag beats it.");
        field("backend", &Settings::backend, "\"auto\" by default. A flag beats it.");
        field("time_limit", &Settings::time_limit,
              "The seconds that a callback may run before it counts as stuck; 5.");
        field("readback_depth", &Settings::readback_depth,
              "How many readbacks may be under way before `gpu.read` waits for them, from 1 to 32; 8.");
        field("unsafe", &Settings::unsafe, "Allows os.execute, io.popen, C modules and all of debug.");
        field(
            "modules", &Settings::modules,
            R"(What `molt pack` includes besides what it sees the game use: "svg", "glsl", "models", "physics", )"
            R"("sound", or "lavapipe" to draw with no graphics driver.)");
    }
};

void declare_callbacks(auto& api) {
    api.template callback<void()>("init()", "Runs once, before the first update.");
    api.template callback<void(double)>("update(dt)", "Moves the game on by one fixed step of `dt` seconds.");
    api.template callback<void(double)>(
        "draw(alpha)", "Draws the game. `alpha`, from 0 to 1, is the way to the next update.");
    api.template callback<void()>(
        "main()", "A task called \"main\", started after `init`. The game ends when it returns.");
    api.template callback<std::optional<bool>()>("running() -> running",
                                                 "Asked after each update; false ends the game.");
    api.template callback<void(std::string_view)>(
        "reloaded(path)", "Runs for each saved file, once its edit has been applied.");
    api.template callback<void()>("quit()", "Runs once, when the game ends without an error.");
}

} // namespace molt::api
