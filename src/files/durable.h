#pragma once

// Changes to files that survive a kill, a full disk and a power cut. Each waits for the disk, which takes
// milliseconds. Errors call the file `name`.

#include <filesystem>
#include <string_view>

namespace molt {

/// Whatever happens, `path` holds all of its old content or all of the new. Its folder must exist.
void write_durably(const std::filesystem::path& path, std::string_view content, std::string_view name);

/// A file that isn't there is no error.
void remove_durably(const std::filesystem::path& path, std::string_view name);

} // namespace molt
