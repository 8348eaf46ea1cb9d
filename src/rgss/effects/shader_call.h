#pragma once

#include "draw/effects/pictures.h"
#include "rgss/effects/mesh.h"

namespace molt::rgss {

class Effect;

/// One draw with an effect's own program.
struct ShaderCall {
    Mesh mesh;
    std::shared_ptr<Sheet> picture; ///< In the form in which the shader reads it.
    /// Whether slot 0 has the picture even if the script has set it.
    bool picture_wins = false;
    Affine screen_to_picture; ///< Between fractions of each, for the mouse.
    gpu::BlendState blend;
};

/// Gives the shader the script's values, fills in the rest, and draws in the innermost pass.
void call_shader(Runtime& runtime, PictureCopies& copies, Effect& effect, const ShaderCall& call);

} // namespace molt::rgss
