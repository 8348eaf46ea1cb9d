#pragma once

#include "gpu/shaders/shader_code.h"

#include <optional>

namespace molt::gpu {

class Device;

/// Why WebGPU won't take a module.
struct Refusal {
    int line = 0; ///< In the WGSL, or 0.
    std::string what;
    std::string function; ///< The one at fault, if it says.
};

[[nodiscard]] std::optional<Refusal> validate(Device& device, const ModuleCode& code);

} // namespace molt::gpu
