#pragma once

#include <string>

namespace molt::tools {

struct Diagnosis {
    std::string report;
    bool can_run_games = false;
};

/// Tries the graphics adapters, the display, audio, gamepads, modules and optional tools of this machine.
[[nodiscard]] Diagnosis diagnose();

} // namespace molt::tools
