#pragma once

#include "gpu/adapter.h"
#include "gpu/render_state.h"

#include <string>
#include <vector>

namespace molt {

enum class Aspect { Fit, Fill, Adaptive };
enum class HostKind { Window, Headless, Terminal };

/// What a game says about itself. api/game.h documents each field.
struct Settings {
    std::string title = "Molt";
    int width = 640, height = 360;
    Aspect aspect = Aspect::Fit;
    bool integer_scale = false;
    gpu::Filter filter = gpu::Filter::Linear;
    double rate = 60;
    std::string id;
    HostKind host = HostKind::Window;
    gpu::Backend backend = gpu::Backend::Auto;
    double time_limit = 5;
    int readback_depth = 8;
    bool unsafe = false;
    std::vector<std::string> modules;

    friend bool operator==(const Settings&, const Settings&) = default;

    /// Throws if a value is out of range.
    void check() const;
};

} // namespace molt
