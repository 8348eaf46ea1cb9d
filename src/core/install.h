#pragma once

#include <filesystem>
#include <string_view>

namespace molt {

[[nodiscard]] std::string_view version();

/// lib/molt/ beside the running program's bin/: modules loaded at first use, and the fallback driver.
[[nodiscard]] std::filesystem::path module_folder();

} // namespace molt
