#pragma once

#include "cli/play_options.h"

namespace molt::cli {

/// Each returns the exit code, and throws for a game that fails.
int run(PlayOptions options);
int view(PlayOptions options);
/// Runs the game that this program was packed with. Its failure goes to stderr and, if it has a window, a
/// dialog.
int run_packed(PlayOptions options);

/// Whether `run` is asked for an RPG Maker game, or a script in place of one.
[[nodiscard]] bool is_for_rgss(const PlayOptions& options);
[[nodiscard]] bool has_rgss_flags(const PlayOptions& options);
/// Replaces this process with molt-rgss.
[[noreturn]] void become_rgss(std::vector<std::string> words);

} // namespace molt::cli
