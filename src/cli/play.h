#pragma once

#include "cli/play_options.h"

namespace molt::cli {

/// Each returns the exit code, and throws for a game that fails.
int run(PlayOptions options);
int view(PlayOptions options);
/// Runs the game that this program was packed with. Its failure goes to stderr and, if it has a window, a
/// dialog.
int run_packed(PlayOptions options);

} // namespace molt::cli
