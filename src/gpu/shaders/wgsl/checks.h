#pragma once

// What has to be refused before naga sees it.

#include "gpu/shaders/wgsl/syntax.h"

namespace molt::gpu::wgsl {

/// Refuses the types that naga takes and a back end then aborts on.
void check_features(const ShaderText& text, std::span<const Token> tokens);

/// Holds the module to the limits on chains of declarations and on types.
void check_sizes(const Syntax& syntax);

/// Refuses what naga turns into GLSL that no driver takes. `syntax` is of a valid module.
void check_for_gl(const Syntax& syntax);

} // namespace molt::gpu::wgsl
