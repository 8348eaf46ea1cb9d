#pragma once

#include <filesystem>

namespace molt {

/// Where the user's programs keep their data. Empty if there is no such place.
[[nodiscard]] std::filesystem::path user_data_folder();

} // namespace molt
