#pragma once

#include "hosts/hosts.h"
#include "runtime/engine.h"

namespace molt::cli {

/// The flags of `molt run` and `molt view`.
struct PlayOptions {
    std::string path = ".";
    EngineOptions engine;
    HostOptions host;
    std::string capture;
    std::optional<std::int64_t> capture_frame;
};

/// Each returns the exit code, and throws for a game that fails.
int run(PlayOptions options);
int view(PlayOptions options);
/// Runs the game that this program was packed with. Its failure goes to stderr and, if it has a window, a
/// dialog.
int run_packed(PlayOptions options);

} // namespace molt::cli
