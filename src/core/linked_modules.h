#pragma once

#include "core/module.h"

#include <string_view>

namespace molt {

/// A page can't load a module, so each web engine is linked with some, and defines this to find them by
/// their entry's name. Null for one that it lacks.
[[nodiscard]] detail::ModuleEntry find_linked_module(std::string_view entry);

} // namespace molt
