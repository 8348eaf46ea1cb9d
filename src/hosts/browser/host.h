#pragma once

#include "runtime/host.h"

#include <memory>

namespace molt {

/// The page's canvas, as a window. Only with `tools` do the function keys give Molt's commands.
[[nodiscard]] std::unique_ptr<Host> make_browser_host(const Settings& settings, bool tools);

} // namespace molt
