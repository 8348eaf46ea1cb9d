#pragma once

// The API as Haxe's package `molt`.

#include "api/schema.h"

#include <map>

namespace molt::tools {

/// One module that needs nothing else, under any name.
[[nodiscard]] std::string api_as_haxe(const api::Schema& schema);
/// The package, as a file for each type: its path in a class path, and its text.
[[nodiscard]] std::map<std::string, std::string> api_as_haxe_files(const api::Schema& schema);

} // namespace molt::tools
