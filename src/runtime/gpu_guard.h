#pragma once

#include "gpu/device.h"
#include "runtime/engine.h"

#include <cstdlib>

namespace molt {

/// For a device that is to run a game's own shaders. If it gets stuck, the process says so and ends.
inline void guard_against_hangs(gpu::Device& device, const Engine& engine) {
    // How long past the time limit the GPU may take over one frame. Compiling a large shader takes seconds.
    constexpr double grace_seconds = 10;
    device.guard_against_hangs(engine.settings().time_limit + grace_seconds, [&log = engine.log()] {
        log.error("the GPU is stuck, most likely in a shader's endless loop; Molt has to stop");
        std::quick_exit(EXIT_FAILURE);
    });
}

} // namespace molt
