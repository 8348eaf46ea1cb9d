#pragma once

#include "gpu/parameters.h"

namespace molt::rgss {

/// A binding that its GLSL gives a number, as in `layout(set = 2, binding = 1) uniform sampler picker;`.
struct Slot {
    /// What is in each set: the projection, the node's transform, and what a script gives.
    static constexpr int scene_set = 0, object_set = 1, script_set = 2;

    int set = 0, number = 0;
    const gpu::Parameters::Parameter* parameter = nullptr;
};

/// Adds the slots that `glsl` declares. The compiler numbers bindings afresh, so only the text has them.
void find_slots(std::string_view glsl, const gpu::Parameters& parameters, std::vector<Slot>& slots);

} // namespace molt::rgss
