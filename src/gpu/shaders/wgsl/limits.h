#pragma once

// Refuses what would overflow a stack or use up memory, in our reader, in naga or in a driver.

#include "gpu/shaders/wgsl/syntax.h"

namespace molt::gpu::wgsl {

/// Comes before anything else looks at the tokens.
void check_limits(const ShaderText& text, std::span<const Token> tokens);

} // namespace molt::gpu::wgsl
