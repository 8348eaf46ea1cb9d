#pragma once

#include <string>
#include <string_view>

namespace molt {

class Files;

/// The file that the normalised, missing `path` was probably meant to name, or "" if none is close.
[[nodiscard]] std::string similar_file(const Files& files, std::string_view path);

} // namespace molt
