#pragma once

#include "gpu/shaders/shader_code.h"

namespace molt::gpu {

/// On the GL back end naga writes no offsets, so a block lies as std140 or std430 has it whatever the shader
/// says. This gives each uniform the layout that it really has there, which nobody sees who binds by name. A
/// storage buffer's bytes are the game's own, so one that would lie differently is an error.
void adapt_to_gl(ShaderCode& code);

} // namespace molt::gpu
