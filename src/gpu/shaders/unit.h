#pragma once

#include "gpu/shaders/shader_code.h"

#include <string_view>

namespace molt::gpu {

/// Where a binding's numbers are written in its module: in bytes of WGSL, or words of SPIR-V.
struct BindingSite {
    struct Span {
        std::size_t start = 0, size = 0;
    };
    Span group, index;
};

/// One module with what it declares. Its indices count within it.
struct Unit {
    std::string name; ///< The user's file.
    ModuleCode module;
    std::vector<EntryPoint> entry_points;
    std::vector<Binding> bindings;
    std::vector<BindingSite> sites; ///< One for each binding.
    std::vector<Override> overrides;
    bool shadertoy = false;
};

/// Makes one shader of several modules. Bindings of one name become one, and those that clash get other
/// numbers.
[[nodiscard]] ShaderCode link(std::vector<Unit> units);

} // namespace molt::gpu
