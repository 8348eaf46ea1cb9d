#pragma once

#include <string>

namespace molt::tools {

/// All that an RPG Maker game's scripts can call, as "text", "json" or "html". `program` is a molt-rgss.
[[nodiscard]] std::string rgss_reference(std::string_view format, const std::string& program);

} // namespace molt::tools
