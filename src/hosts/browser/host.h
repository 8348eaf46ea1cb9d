#pragma once

#include "runtime/host.h"

#include <functional>
#include <memory>

namespace molt {

/// The page's canvas, as a window. Only with `tools` do the function keys give Molt's commands.
/// `frames_to_skip`, if given, says how many are yet to come before the first whose picture is wanted.
[[nodiscard]] std::unique_ptr<Host> make_browser_host(const Settings& settings, bool tools,
                                                      std::function<std::int64_t()> frames_to_skip);

} // namespace molt
