#pragma once

// What WebGPU would refuse only when a frame is submitted, found while the script's line is still known.

#include "draw/passes/pass_list.h"

namespace molt {

/// Returns the size that the pass draws at.
[[nodiscard]] Size check_targets(const PassOptions& options);

/// Checks that `program` can draw with `state` onto `formats`, and takes from `state` what has no effect
/// there.
void settle_state(gpu::RenderState& state, const gpu::Program& program, const gpu::PassFormats& formats);

void check_viewport(PixelRect viewport);

/// Checks that nothing which a call writes is also read by it. `resources` are as in `PassList::Setup`, and
/// `pass` is null for a dispatch. Returns whether it writes to any of them.
bool check_hazards(const gpu::Program& program, std::span<const PassList::Resource> resources,
                   const PassList::Render* pass);

} // namespace molt
