#pragma once

#include <string>

namespace molt::gpu {

/// Valid UTF-8 with no null character, whose lines end in `\n`. wgpu takes it on trust that text is so.
[[nodiscard]] std::string clean_text(const std::string& raw);

} // namespace molt::gpu
