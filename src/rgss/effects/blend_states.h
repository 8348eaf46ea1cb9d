#pragma once

#include "gpu/render_state.h"

#include <string_view>

namespace molt::rgss {

/// Reads an effect's `blend_states`: a name such as "addition", or changes to normal blending such as
/// "src_color=dst; dst_color=zero". Throws at a word that it doesn't know.
[[nodiscard]] gpu::BlendState read_blend_states(std::string_view text);

} // namespace molt::rgss
