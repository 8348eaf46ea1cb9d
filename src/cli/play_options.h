#pragma once

#include "hosts/hosts.h"
#include "rgss/launch.h"
#include "runtime/engine.h"

namespace molt::cli {

/// The flags of `molt run` and `molt view`.
struct PlayOptions {
    std::string path = ".";
    EngineOptions engine;
    HostOptions host;
    rgss::Launch launch;
    std::string capture;
    std::optional<std::int64_t> capture_frame;
};

/// With a host and a last frame as the flags ask. `options` must outlive the engine's making.
[[nodiscard]] EngineOptions engine_options(const PlayOptions& options, const Log& log);
/// Does what `--capture` asks, if anything, once the game has ended.
void save_capture(Engine& engine, const PlayOptions& options);

} // namespace molt::cli
