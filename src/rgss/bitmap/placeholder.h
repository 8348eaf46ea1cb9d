#pragma once

#include "media/pixels.h"

#include <string_view>

namespace molt::rgss {

/// What `--placeholders` shows for a missing image. It has the size that its folder calls for in that version
/// of RGSS, since games work out their frames from it.
[[nodiscard]] Pixels placeholder(std::string_view name, int version);

} // namespace molt::rgss
