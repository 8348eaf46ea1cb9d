#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace molt {

[[nodiscard]] std::string_view version();

/// The folder of the running program, if that is a packed game's: one with lib/molt/ right beside it.
[[nodiscard]] std::optional<std::filesystem::path> packed_folder();

/// lib/molt/ beside the running program's bin/, or in a packed game's folder: modules loaded at first use,
/// and the fallback driver.
[[nodiscard]] std::filesystem::path module_folder();

/// The first file of that name in a folder of the PATH.
[[nodiscard]] std::optional<std::filesystem::path> find_on_path(std::string_view program);

} // namespace molt
