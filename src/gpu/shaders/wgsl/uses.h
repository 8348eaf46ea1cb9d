#pragma once

#include "gpu/shaders/wgsl/syntax.h"

namespace molt::gpu::wgsl {

/// The module's declarations that `declaration` itself names, as often as it does.
[[nodiscard]] std::vector<const Declaration*> named_by(const Syntax& syntax, const Declaration& declaration);

/// Those, and all that they name in turn, once each and in the module's order.
[[nodiscard]] std::vector<const Declaration*> reached_from(const Syntax& syntax, const Declaration& start);

} // namespace molt::gpu::wgsl
