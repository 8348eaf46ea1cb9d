#pragma once

// Writers whose bytes depend on the items alone: not on the time, the user or the files' dates.

#include "core/function_ref.h"
#include "tools/pack/item.h"

#include <cstdint>

namespace molt::tools {

/// Gives an item's bytes, a piece at a time.
void read_item(const Item& item, FunctionRef<void(std::string_view)> take);

/// Makes the zip, or adds to it.
void add_to_zip(const std::filesystem::path& file, const Items& items);

/// The CRC-32 of each entry by its name, or nothing if it can't be read as a zip.
[[nodiscard]] std::map<std::string, std::uint32_t> zip_checksums(const std::filesystem::path& file);

/// With the items inside the folder `top`.
void write_tar_gz(const std::filesystem::path& file, const Items& items, const std::string& top);

/// Whether `write_tar_gz` wrote it.
[[nodiscard]] bool is_own_tar_gz(const std::filesystem::path& file);

} // namespace molt::tools
